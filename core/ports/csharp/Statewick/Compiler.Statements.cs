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
            footprint = new Footprint();
            Json tree = code["tree"];
            Demand(tree[0]?.AsString == "command" && !state.IsRoot && !state.IsFinal && !state.IsHistory && !state.IsChoice);
            HostFunction task = ItemOf(definition.Host, tree[1]);
            Demand(task.IsTask && task.Result == null);
            state.SetTask(task, code.Text("text"), ArgumentsOf(tree, 2, tree.Items.Count, task.Params));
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
                    return Command(command, ArgumentsOf(tree, 2, length, command.Params));
                case "action":
                    Demand(length == 2);
                    return Use("actions", tree[1], null).Statement;
                case "raise":
                    Event raised = ItemOf(definition.Events, tree[1]);
                    Arguments values = ArgumentsOf(tree, 2, length, raised.Params);
                    return Statement.Of(context => context.Raise(raised, Arguments.Evaluate(values, context)));
                case "send":
                    return Send(tree, length);
                case "cancel":
                    Demand(length == 2 && tree[1].IsString);
                    string label = tree[1].AsString;
                    return Statement.Of(context => context.Cancel(label));
                case "if":
                    Demand(length >= 3);
                    return Branches(tree, length);
                default:
                    Demand(tree[0].AsString == "log" && length == 2);
                    Expression logged = ExpressionOf(tree[1]);
                    return Statement.Of(context => context.Listeners.TellLog(logged.Evaluate(context)));
            }
        }

        private static Statement Command(HostFunction command, Arguments arguments) => new Statement {
            Run = context =>
            {
                context.Do(command.Index, arguments);
                return false;
            },
            Command = command,
            Arguments = arguments,
        };

        private static Statement Block(Statement[] parts)
        {
            Truth run = context =>
            {
                foreach (Statement part in parts)
                {
                    part.Run(context);
                }
                return false;
            };
            return parts.Length == 1 ? parts[0] : new Statement { Run = run, Parts = parts };
        }

        private Statement Assignment(Field variable, int index, Json tree)
        {
            Expression value = ExpressionOf(tree, variable.Kind);
            footprint.Writes.Add(index);
            if (variable.Kind >= ValueKind.String)
            {
                return Statement.Of(context => context.Variables[index] = value.Evaluate(context));
            }
            Truth run = context =>
            {
                double number = value.Kind != ValueKind.Bool ? variable.Clamped(value.Number(context)) : value.Truth(context) ? 1 : 0;
                Value.Renumber(ref context.Variables[index], number);
                return false;
            };
            return new Statement { Run = run };
        }

        private Statement Send(Json tree, int length)
        {
            Event sent = ItemOf(definition.Events, tree[1]);
            Arguments values = ArgumentsOf(tree, 3, length - 2, sent.Params);
            Demand(tree[2].IsString);
            string label = tree[2].AsString;
            Number delay = tree[length - 2].IsNull ? null : ExpressionOf(tree[length - 2], ValueKind.Int).Number;
            Text recipient = tree[length - 1].IsNull ? null : ExpressionOf(tree[length - 1], ValueKind.Agent).Text;
            return Statement.Of(context => context.Send(sent, label, Arguments.Evaluate(values, context), delay?.Invoke(context),
                                                        recipient == null ? context.Self : recipient(context)));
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
            Truth run = context =>
            {
                int taken = 0;
                while (taken < conditions.Length && !conditions[taken](context))
                {
                    ++taken;
                }
                return blocks[taken] != null && blocks[taken].Run(context);
            };
            return new Statement { Run = run };
        }
    }
}
