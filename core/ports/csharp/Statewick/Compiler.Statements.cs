namespace Statewick.Internal
{
    using System;
    using System.Linq;

    internal sealed partial class Compiler
    {
        /// <summary>Gives a state the function and the arguments of its `task`.</summary>
        public void ReadTask(State state, Json code)
        {
            text = code.Text("text");
            deepest = 0;
            size = 0;
            Json tree = code["tree"];
            Demand(tree[0]?.AsString == "command" && !state.IsRoot && !state.IsFinal && !state.IsHistory && !state.IsChoice);
            HostFunction task = ItemOf(definition.Host, tree[1]);
            Demand(task.IsTask && task.Result == null);
            state.SetTask(task, code.Text("text"), Arguments(tree, 2, tree.Items.Count, task.Params));
        }

        private Statement StatementOf(Json tree)
        {
            Demand(tree[0] != null);
            Count(1, 1);
            ++depth;
            Statement statement = BuildStatement(tree, tree.Items.Count);
            --depth;
            return statement;
        }

        private Statement BuildStatement(Json tree, int length)
        {
            switch (tree[0].AsString)
            {
                case "block":
                    return Block(tree.Items.Skip(1).Select(StatementOf).ToArray());
                case "assign":
                    Demand(length == 3);
                    return Assignment(ItemOf(definition.Variables, tree[1]), tree[1].AsInt, tree[2]);
                case "command":
                    HostFunction command = ItemOf(definition.Host, tree[1]);
                    Demand(command.Result == null && !command.IsTask);
                    Func<Context, Value[]> arguments = Arguments(tree, 2, length, command.Params);
                    return context => context.Do(command, arguments(context));
                case "action":
                    Demand(length == 2);
                    return Use("actions", tree[1], null).Statement;
                case "raise":
                    Event raised = ItemOf(definition.Events, tree[1]);
                    Func<Context, Value[]> values = Arguments(tree, 2, length, raised.Params);
                    return context => context.Raise(raised, values(context));
                case "send":
                    return Send(tree, length);
                case "cancel":
                    Demand(length == 2 && tree[1].IsString);
                    string label = tree[1].AsString;
                    return context => context.Cancel(label);
                case "if":
                    Demand(length >= 3);
                    return Branches(tree, length);
                default:
                    Demand(tree[0].AsString == "log" && length == 2);
                    Expression logged = ExpressionOf(tree[1]);
                    return context => context.Listeners.TellLog(logged.Evaluate(context));
            }
        }

        private static Statement Block(Statement[] statements)
        {
            if (statements.Length == 1)
            {
                return statements[0];
            }
            return context =>
            {
                foreach (Statement statement in statements)
                {
                    statement(context);
                }
            };
        }

        private Statement Assignment(Field variable, int index, Json tree)
        {
            Expression value = ExpressionOf(tree, variable.Kind);
            if (variable.HasRange)
            {
                return context => context.Variables[index] = variable.Clamped(value.Evaluate(context));
            }
            return context => context.Variables[index] = value.Evaluate(context);
        }

        private Statement Send(Json tree, int length)
        {
            Event sent = ItemOf(definition.Events, tree[1]);
            Func<Context, Value[]> values = Arguments(tree, 3, length - 2, sent.Params);
            Demand(tree[2].IsString);
            string label = tree[2].AsString;
            Number delay = tree[length - 2].IsNull ? null : ExpressionOf(tree[length - 2], ValueKind.Int).Number;
            Text recipient = tree[length - 1].IsNull ? null : ExpressionOf(tree[length - 1], ValueKind.Agent).Text;
            return context => context.Send(sent, label, values(context), delay?.Invoke(context),
                                           recipient == null ? context.Self : recipient(context));
        }

        private Statement Branches(Json tree, int length)
        {
            var conditions = new Truth[(length - 1) / 2];
            var blocks = new Statement[conditions.Length + 1];
            for (int branch = 0; branch < conditions.Length; ++branch)
            {
                conditions[branch] = ExpressionOf(tree[2 * branch + 1], ValueKind.Bool).Truth;
                blocks[branch] = StatementOf(tree[2 * branch + 2]);
            }
            blocks[conditions.Length] = length % 2 == 0 ? StatementOf(tree[length - 1]) : null;
            return context =>
            {
                int taken = 0;
                while (taken < conditions.Length && !conditions[taken](context))
                {
                    ++taken;
                }
                blocks[taken]?.Invoke(context);
            };
        }
    }
}
