namespace Statewick.Internal
{
    using System;

    internal delegate bool Truth(Context context);
    /// <summary>An int or a float. A double holds every int, and every sum that must saturate.</summary>
    internal delegate double Number(Context context);
    /// <summary>A string or an agent.</summary>
    internal delegate string Text(Context context);
    internal delegate void Statement(Context context);

    /// <summary>A compiled expression. Of its three delegates, the one for its kind is set.</summary>
    internal sealed class Expression
    {
        public ValueKind Kind;
        public Truth Truth;
        public Number Number;
        public Text Text;
        /// <summary>Of a number that is always the same.</summary>
        public double? Constant;

        /// <summary>For what is rare enough to go through a Value.</summary>
        public static Expression Of(ValueKind kind, Func<Context, Value> read) => new Expression {
            Kind = kind,
            Truth = context => read(context).AsBool,
            Number = context => read(context).AsFloat,
            Text = context => read(context).AsString,
        };

        public static Expression Of(Value value)
        {
            double number = value.AsFloat;
            Expression expression = Of(value.Kind, context => value);
            expression.Number = context => number;
            expression.Constant = number;
            return expression;
        }

        public Value Evaluate(Context context)
        {
            if (Kind == ValueKind.Bool)
            {
                return Truth(context);
            }
            return Kind >= ValueKind.String ? new Value(Kind, 0, Text(context)) : new Value(Kind, Number(context));
        }
    }

    /// <summary>A whole guard, delay, weight or block. A guard gives 1 or 0.</summary>
    internal sealed class Code
    {
        public Number Body;
        public string Key;
        public ICodeOwner Owner;
    }
}
