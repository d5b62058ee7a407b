namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>Turns the trees of an export into delegates, and checks every index and type on the way.</summary>
    internal sealed partial class Compiler
    {
        private const int MostLevels = 1024;
        private const int MostOperations = 1000000;

        private readonly Definition definition;
        private readonly Json export;
        /// <summary>Named guards and actions; null while one is being compiled.</summary>
        private readonly Dictionary<Json, Code> named = new Dictionary<Json, Code>();
        private string text = "";
        private int depth;
        private int deepest;
        private int size;
        private Footprint footprint;

        public Compiler(Definition definition, Json export)
        {
            this.definition = definition;
            this.export = export;
            foreach (Json guard in export.List("guards"))
            {
                CompileNamed(guard, ValueKind.Bool);
            }
            foreach (Json action in export.List("actions"))
            {
                CompileNamed(action, null);
            }
        }

        /// <summary>The code under a key, if there is any. A null kind stands for a block.</summary>
        public Code CodeOf(ICodeOwner owner, Json json, string key, ValueKind? kind)
        {
            Code code = json[key] == null ? null : Compile(json[key], kind);
            if (code != null)
            {
                code.Truth = code.Statement?.Run ?? code.Expression.Truth;
                code.Number = code.Expression?.Number;
                code.Key = key;
                code.Owner = owner;
            }
            return code;
        }

        private Code Compile(Json code, ValueKind? kind)
        {
            string outerText = text;
            int outerDeepest = deepest;
            int outerSize = size;
            Footprint outerFootprint = footprint;
            text = code.Text("text");
            deepest = depth;
            size = 0;
            footprint = new Footprint();
            var compiled = new Code {
                Expression = kind.HasValue ? ExpressionOf(code["tree"], kind.Value) : null,
                Statement = kind.HasValue ? null : StatementOf(code["tree"]),
                Height = deepest - depth,
                Size = size,
                Footprint = footprint,
            };
            text = outerText;
            deepest = outerDeepest;
            size = outerSize;
            footprint = outerFootprint;
            return compiled;
        }

        private Code CompileNamed(Json json, ValueKind? kind)
        {
            if (!named.ContainsKey(json))
            {
                named[json] = null;
                named[json] = Compile(json["code"], kind);
            }
            Errors.Demand(named[json] != null, "{0} uses itself, directly or through others", json.Text("name"));
            return named[json];
        }

        private Code Use(string list, Json index, ValueKind? kind)
        {
            Code compiled = CompileNamed(ItemOf(export.List(list), index), kind);
            Count(compiled.Height, compiled.Size);
            footprint.Parts.Add(compiled.Footprint);
            footprint.IsPure &= compiled.Footprint.IsPure;
            return compiled;
        }

        private void Demand(bool holds) => Errors.Demand(holds, "the tree of {0} is wrong", text);

        private T ItemOf<T>(IReadOnlyList<T> items, Json index)
        {
            Demand(index != null && index.IsWhole(0, items.Count - 1));
            return items[index.AsInt];
        }

        private void Count(int height, int operations)
        {
            deepest = Math.Max(deepest, depth + height);
            size += operations;
            Errors.Demand(deepest <= MostLevels && size <= MostOperations,
                          "some code is past the limit of 1,024 levels or 1,000,000 operations");
        }

        private Expression ExpressionOf(Json tree, ValueKind kind)
        {
            Demand(Field.KindOf(tree?[1]) == kind);
            return ExpressionOf(tree);
        }

        private Expression ExpressionOf(Json tree)
        {
            ValueKind kind = Field.KindOf(tree?[1]);
            Demand(kind >= 0 && tree[0].IsString);
            Count(1, 1);
            ++depth;
            Expression expression = (tree.Items.Count == 3 ? Reading(tree, kind) : null) ?? Computation(tree, kind);
            --depth;
            expression.Kind = kind;
            return expression;
        }

        /// <summary>What has an index or a literal, and no operands. Null for any other operation.</summary>
        private Expression Reading(Json tree, ValueKind kind)
        {
            switch (tree[0].AsString)
            {
                case "lit":
                    Demand(tree[2].ToValue(kind).HasValue);
                    return Expression.Of(tree[2].ToValue(kind).Value);
                case "var":
                    Demand(ItemOf(definition.Variables, tree[2]).Kind == kind);
                    footprint.Reads.Add(tree[2].AsInt);
                    return Variable(tree[2].AsInt);
                case "const":
                    Constant constant = ItemOf(definition.Constants, tree[2]);
                    Demand(constant.Kind == kind && !constant.IsList);
                    return Expression.Of(constant.Items[0]);
                case "param":
                    Field param = ItemOf(definition.Params, tree[2]);
                    Demand(param.Kind == kind);
                    footprint.IsPure = false;
                    return Expression.Of(kind, context => context.Param(param));
                case "in":
                    State state = ItemOf(definition.States, tree[2]);
                    Demand(kind == ValueKind.Bool);
                    return new Expression { Truth = context => context.IsActive(state) };
                case "elapsed":
                    State timed = ItemOf(definition.States, tree[2]);
                    Demand(kind == ValueKind.Int);
                    footprint.IsPure = false;
                    return new Expression { Number = context => Math.Min(Timekeeper.Elapsed(context, timed), int.MaxValue) };
                case "count":
                    Demand(kind == ValueKind.Int);
                    return Expression.Of(ItemOf(definition.Constants, tree[2]).Items.Length);
                case "guard":
                    Demand(kind == ValueKind.Bool);
                    return Use("guards", tree[2], kind).Expression;
                default:
                    return null;
            }
        }

        private static Expression Variable(int index) => new Expression {
            Truth = context => context.Variables[index].AsBool,
            Number = context => context.Variables[index].AsFloat,
            Text = context => context.Variables[index].AsString,
            Variable = index,
        };

        private static Expression Asking(HostFunction query, Arguments arguments) => new Expression {
            Truth = context => context.Ask(query, arguments) != 0,
            Number = context => context.Ask(query, arguments),
            Text = context => context.AskText(query, arguments),
            Query = query,
            Arguments = arguments,
        };

        private Expression Computation(Json tree, ValueKind kind)
        {
            string operation = tree[0].AsString;
            footprint.IsPure &= operation != "item" && operation != "query" && operation != "translate";
            if (operation == "item")
            {
                return Item(tree, kind);
            }
            if (operation == "query")
            {
                HostFunction query = ItemOf(definition.Host, tree[2]);
                Demand(query.Result?.Kind == kind);
                return Asking(query, ArgumentsOf(tree, 3, tree.Items.Count, query.Params));
            }
            Expression[] operands = tree.Items.Skip(2).Select(ExpressionOf).ToArray();
            if (operation == "and" || operation == "or")
            {
                Demand(kind == ValueKind.Bool && operands.Length >= 2 && operands.All(each => each.Kind == kind));
                Truth junction = Junction(operation == "or", Array.ConvertAll(operands, operand => operand.Truth));
                return new Expression { Truth = junction, Operation = operation, Operands = operands };
            }
            if (operation == "translate")
            {
                Demand(kind == ValueKind.String && operands.Length > 0 && operands.All(each => each.Kind == kind) &&
                       tree.Items.Skip(3).All(prefix => prefix[0].AsString == "lit"));
                string[] prefixes = tree.Items.Skip(3).Select(prefix => prefix[2].AsString).ToArray();
                return new Expression { Text = context => Translation.Of(context, operands[0].Text(context), prefixes) };
            }
            Demand(operation.IndexOf(' ') < 0);
            IEnumerable<string> types = tree.Items.Skip(2).Select(operand => " " + operand[1].AsString);
            Expression built = Operations.Build($"{operation} {tree[1].AsString}{string.Concat(types)}", operands);
            Demand(built != null);
            built.Kind = kind;
            built.Operation = operation;
            built.Operands = operands;
            bool isPure = Operations.IsPure(built);
            footprint.IsPure &= isPure;
            bool isConstant = isPure && operands.Length > 0 && operands.All(operand => operand.Constant.HasValue);
            return isConstant ? Expression.Of(built.Evaluate(null)) : built;
        }

        private static Truth Junction(bool decisive, Truth[] operands) => context =>
        {
            foreach (Truth operand in operands)
            {
                if (operand(context) == decisive)
                {
                    return decisive;
                }
            }
            return !decisive;
        };

        private Expression Item(Json tree, ValueKind kind)
        {
            Constant list = ItemOf(definition.Constants, tree[2]);
            Demand(list.Kind == kind && list.IsList && tree.Items.Count == 4);
            Number position = ExpressionOf(tree[3], ValueKind.Int).Number;
            return Expression.Of(kind, context => ItemAt(list, (int)position(context)));
        }

        private static Value ItemAt(Constant list, int index)
        {
            if (index < 0 || index >= list.Items.Length)
            {
                throw new CodeFaultException(
                    $"index {index} is outside the list {Errors.Quote(list.Name)}, whose length is {list.Items.Length}");
            }
            return list.Items[index];
        }

        private Arguments ArgumentsOf(Json tree, int begin, int end, Field[] fields)
        {
            Demand(end - begin == fields.Length);
            return Arguments.Of(fields.Select((field, at) => ExpressionOf(tree[begin + at], field.Kind)).ToArray());
        }
    }
}
