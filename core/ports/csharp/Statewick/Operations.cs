namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Text;

    /// <summary>Each operation of the language, with the types that it takes and the delegate that computes it.</summary>
    internal static class Operations
    {
        public const int StringBytes = 1 << 20;

        private static readonly string[] Numeric = { "int", "float" };
        private static readonly Dictionary<string, Func<Expression[], Expression>> Table = DefineAll();

        /// <param name="signature">"operation result operands..."</param>
        /// <param name="operands">They have the types of the signature.</param>
        /// <returns>Null if there is no such operation.</returns>
        public static Expression Build(string signature, Expression[] operands) =>
            Table.ContainsKey(signature) ? Table[signature](operands) : null;

        /// <summary>Whether its operation depends on nothing but its operands and `self`, and cannot fault.</summary>
        public static bool IsPure(Expression built)
        {
            switch (built.Operation)
            {
                case "div":
                case "rem":
                    return (built.Operands[1].Constant?.AsFloat ?? 0) != 0;
                case "add":
                    return built.Kind != ValueKind.String;
                case "random":
                case "chance":
                    return false;
                default:
                    return built.Operands.Length > 0 || built.Operation == "self";
            }
        }

        public static string Limited(string text)
        {
            if (text.Length * 3L > StringBytes && Encoding.UTF8.GetByteCount(text) > StringBytes)
            {
                throw new CodeFaultException($"a string grew past the limit of 1 MiB");
            }
            return text;
        }

        // In the delegates, `c` is the context.
        private static Dictionary<string, Func<Expression[], Expression>> DefineAll()
        {
            var table = new Builders {
                { "eventName string", o => Texts(c => c.Event.Name) },
                { "eventSender agent", o => Texts(c => c.Sender) },
                { "eventDt int", o => Numbers(c => c.TickLength) },
                { "resumed bool", o => Truths(c => c.IsResuming) },
                { "self agent", o => Texts(c => c.Self) },
                { "not bool bool", o => Truths(c => !o[0].Truth(c)) },
                { "float float int", o => Numbers(o[0].Number) },
                { "int int float", o => Numbers(c => Truncate(o[0].Number(c))) },
                { "round int float", o => Numbers(c => Round(o[0].Number(c))) },
                { "neg int int", o => Numbers(c => Truncate(-o[0].Number(c))) },
                { "abs int int", o => Numbers(c => Truncate(Math.Abs(o[0].Number(c)))) },
                { "neg float float", o => Numbers(c => -o[0].Number(c)) },
                { "abs float float", o => Numbers(c => Math.Abs(o[0].Number(c))) },
                { "add string string string", o => Texts(c => Limited(o[0].Text(c) + o[1].Text(c))) },
                { "len int string", o => Numbers(c => o[0].Text(c).Count(letter => !char.IsLowSurrogate(letter))) },
                { "str string bool", o => Texts(c => o[0].Evaluate(c).ToString()) },
                { "str string int", o => Texts(c => o[0].Evaluate(c).ToString()) },
                { "chance bool float", o => Truths(c => c.Chance(o[0].Number(c))) },
            };
            DefineArithmetic(table);
            DefineComparisons(table);
            return table;
        }

        private static void DefineArithmetic(Builders table)
        {
            table.Binary("add", "int", (a, b) => c => Truncate(a(c) + b(c)));
            table.Binary("sub", "int", (a, b) => c => Truncate(a(c) - b(c)));
            table.Binary("mul", "int", (a, b) => c => Truncate(a(c) * b(c)));
            table.Binary("div", "int", (a, b) => c => Truncate(a(c) / Divisor(b(c))));
            table.Binary("rem", "int", (a, b) => c => (long)a(c) % (long)Divisor(b(c)));
            table.Binary("random", "int", (a, b) => c => c.Draw((int)a(c), (int)b(c)));
            table.Binary("add", "float", (a, b) => c => a(c) + b(c));
            table.Binary("sub", "float", (a, b) => c => a(c) - b(c));
            table.Binary("mul", "float", (a, b) => c => a(c) * b(c));
            table.Binary("div", "float", (a, b) => c => a(c) / Divisor(b(c)));
            table.Binary("rem", "float", (a, b) => c => a(c) % Divisor(b(c)));
            foreach (string type in Numeric)
            {
                table.Binary("min", type, (a, b) => c => Lesser(a(c), b(c)));
                table.Binary("max", type, (a, b) => c => Greater(a(c), b(c)));
            }
        }

        private static void DefineComparisons(Builders table)
        {
            foreach (string type in Numeric)
            {
                table.Comparison("eq", type, Order.Equal, (a, b) => c => a(c) == b(c), (a, b) => c => a(c) == b);
                table.Comparison("ne", type, ~Order.Equal, (a, b) => c => a(c) != b(c), (a, b) => c => a(c) != b);
                table.Comparison("lt", type, Order.Less, (a, b) => c => a(c) < b(c), (a, b) => c => a(c) < b);
                table.Comparison("le", type, Order.Less | Order.Equal, (a, b) => c => a(c) <= b(c), (a, b) => c => a(c) <= b);
                table.Comparison("gt", type, Order.Greater, (a, b) => c => a(c) > b(c), (a, b) => c => a(c) > b);
                table.Comparison("ge", type, Order.Greater | Order.Equal, (a, b) => c => a(c) >= b(c), (a, b) => c => a(c) >= b);
            }
            foreach (string type in Value.KindWords.Except(Numeric))
            {
                table.Add($"eq bool {type} {type}", o => Truths(c => o[0].Evaluate(c) == o[1].Evaluate(c)));
                table.Add($"ne bool {type} {type}", o => Truths(c => o[0].Evaluate(c) != o[1].Evaluate(c)));
            }
            foreach (string type in Value.KindWords)
            {
                table.Add($"cond {type} bool {type} {type}",
                          o => Expression.Of(o[1].Kind, c => o[o[0].Truth(c) ? 1 : 2].Evaluate(c)));
            }
        }

        private static Expression Truths(Truth truth) => new Expression { Truth = truth };
        private static Expression Numbers(Number number) => new Expression { Number = number };
        private static Expression Texts(Text text) => new Expression { Text = text };

        // Unlike Math.Min and Math.Max, these two keep their left side when either is NaN.
        private static double Lesser(double left, double right) => right < left ? right : left;
        private static double Greater(double left, double right) => left < right ? right : left;

        /// <summary>It saturates, and NaN gives 0.</summary>
        private static int Truncate(double number)
        {
            if (number >= int.MinValue && number <= int.MaxValue)
            {
                return (int)number;
            }
            return number > 0 ? int.MaxValue : number < 0 ? int.MinValue : 0;
        }

        /// <summary>Math.Round takes the number just below a half up, too.</summary>
        private static int Round(double number)
        {
            double whole = Math.Truncate(number);
            return Truncate(Math.Abs(number - whole) >= 0.5 ? whole + Math.Sign(number) : whole);
        }

        private static double Divisor(double number)
        {
            if (number == 0)
            {
                throw new CodeFaultException($"division by zero");
            }
            return number;
        }

        private sealed class Builders : Dictionary<string, Func<Expression[], Expression>>
        {
            public void Binary(string name, string type, Func<Number, Number, Number> make) =>
                Add($"{name} {type} {type} {type}", o => Numbers(make(o[0].Number, o[1].Number)));

            /// <summary>Most guards compare with a constant.</summary>
            public void Comparison(string name, string type, Order orders, Func<Number, Number, Truth> make,
                                   Func<Number, double, Truth> against) =>
                Add($"{name} bool {type} {type}", o => new Expression {
                    Truth = o[1].Constant.HasValue ? against(o[0].Number, o[1].Constant.Value.AsFloat) : make(o[0].Number, o[1].Number),
                    Orders = orders,
                });
        }
    }
}
