namespace Statewick.Internal
{
    using System;

    /// <summary>A condition; or a statement, which gives false, so that a frame runs both alike.</summary>
    internal delegate bool Truth(Context context);
    /// <summary>An int or a float. A double holds every int, and every sum that must saturate.</summary>
    internal delegate double Number(Context context);
    /// <summary>A string or an agent.</summary>
    internal delegate string Text(Context context);

    /// <summary>How one number stands to another. With NaN they are unordered.</summary>
    [Flags]
    internal enum Order { None = 0, Less = 1, Equal = 2, Greater = 4, Unordered = 8 }

    /// <summary>A compiled expression. Of its three delegates, the one for its kind is set.</summary>
    internal sealed class Expression
    {
        public ValueKind Kind;
        public Truth Truth;
        public Number Number;
        public Text Text;
        // What it is made of, as far as a frame's stages need to know.
        public string Operation;
        public Expression[] Operands;
        public Value? Constant;
        public int? Variable;
        public HostFunction Query;
        public Arguments Arguments;
        /// <summary>Of a comparison of numbers, those in which it holds.</summary>
        public Order Orders;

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
            return new Expression {
                Kind = value.Kind,
                Truth = context => number != 0,
                Number = context => number,
                Text = context => value.AsString,
                Constant = value,
            };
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

    /// <summary>A compiled statement, with what a frame's stages need to know of it.</summary>
    internal sealed class Statement
    {
        public Truth Run;
        /// <summary>Of a block.</summary>
        public Statement[] Parts;
        public HostFunction Command;
        public Arguments Arguments;

        public static Statement Of(Action<Context> action) => new Statement {
            Run = context =>
            {
                action(context);
                return false;
            },
        };
    }

    /// <summary>A whole guard, delay, weight or block.</summary>
    internal sealed class Code
    {
        /// <summary>Of a guard or a block.</summary>
        public Truth Truth;
        /// <summary>Of a delay or a weight.</summary>
        public Number Number;
        /// <summary>Null in a block.</summary>
        public Expression Expression;
        public Statement Statement;
        /// <summary>In operations, with those of the named guards and actions that it uses.</summary>
        public int Size;
        public int Height;
        public Footprint Footprint;
        public string Key;
        public ICodeOwner Owner;
    }
}
