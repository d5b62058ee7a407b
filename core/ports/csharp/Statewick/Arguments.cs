namespace Statewick.Internal
{
    using System.Runtime.CompilerServices;

    /// <summary>The arguments of one call in a chart's code, or the params of an event that it sends.</summary>
    internal sealed class Arguments
    {
        /// <summary>Machines that advance by seconds have ticks of two or three lengths in one frame.</summary>
        private const int Lengths = 4;

        private readonly Expression[] operands;
        private readonly ValueLists lists = new ValueLists();
        /// <summary>Whether they are just `event.dt`, as for most calls in a tick block.</summary>
        private readonly bool isTickLength;
        /// <summary>Most calls have the same as the time before in a tick of the same length. Null until there has been one.</summary>
        private readonly Value[][] latest = new Value[Lengths][];

        private Arguments(Expression[] operands)
        {
            this.operands = operands;
            isTickLength = operands.Length == 1 && operands[0].Operation == "eventDt";
        }

        /// <summary>Null stands for none.</summary>
        public static Arguments Of(Expression[] operands) => operands.Length == 0 ? null : new Arguments(operands);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Value[] Evaluate(Arguments arguments, Context context)
        {
            if (arguments == null)
            {
                return Event.NoValues;
            }
            Value[] known = arguments.latest[context.TickLength & (Lengths - 1)];
            return arguments.isTickLength && known != null && known[0].AsInt == context.TickLength
                ? known
                : arguments.Compare(known, context);
        }

        /// <summary>Evaluates the operands in order. While they agree with the known values, they need no other place.</summary>
        private Value[] Compare(Value[] known, Context context)
        {
            for (int position = 0; position < operands.Length; ++position)
            {
                Expression operand = operands[position];
                double number = 0;
                string text = null;
                if (operand.Kind >= ValueKind.String)
                {
                    text = operand.Text(context);
                }
                else
                {
                    number = operand.Kind != ValueKind.Bool ? operand.Number(context) : operand.Truth(context) ? 1 : 0;
                }
                if (known == null || !known[position].Is(operand.Kind, number, text))
                {
                    var differing = new Value(operand.Kind, number, text);
                    return latest[context.TickLength & (Lengths - 1)] = Gather(known, position, differing, context);
                }
            }
            return known;
        }

        /// <summary>Goes on from the first operand that differs, on the context's stack.</summary>
        private Value[] Gather(Value[] known, int differing, Value value, Context context)
        {
            int height = context.Stack.Count;
            try
            {
                for (int position = 0; position < operands.Length; ++position)
                {
                    Value next = position < differing    ? known[position]
                                 : position == differing ? value
                                                         : operands[position].Evaluate(context);
                    context.Stack.Add(next);
                }
                return lists.Of(context.Stack.Items, height, operands.Length);
            }
            finally
            {
                context.Stack.Count = height;
            }
        }
    }
}
