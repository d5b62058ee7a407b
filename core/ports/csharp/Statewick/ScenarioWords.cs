namespace Statewick.Internal
{
    using System;
    using System.Globalization;
    using System.Linq;
    using System.Text;

    /// <summary>How a scenario spells names, values and what is true of a machine.</summary>
    internal static class ScenarioWords
    {
        /// <summary>No literal gives it, but this product does.</summary>
        private const string Infinity = "1e308 * 10.0";

        /// <summary>Of the control characters, only a tab and a line feed have escapes.</summary>
        public static bool CanBeWritten(string text)
        {
            foreach (char letter in text ?? "")
            {
                if (letter < ' ' && letter != '\t' && letter != '\n')
                {
                    return false;
                }
            }
            return true;
        }

        public static string Quoted(string text)
        {
            var quoted = new StringBuilder("\"", text.Length + 2);
            foreach (char letter in text)
            {
                int escape = "\"\\\n\t".IndexOf(letter);
                if (escape >= 0)
                {
                    quoted.Append('\\').Append("\"\\nt"[escape]);
                }
                else
                {
                    quoted.Append(letter < ' ' ? ' ' : letter);
                }
            }
            return quoted.Append('"').ToString();
        }

        public static string Name(string name) => IsWord(name) ? name : Quoted(name);

        public static string Whole(long number) => number.ToString(CultureInfo.InvariantCulture);

        public static string Written(Value value)
        {
            switch (value.Kind)
            {
                case ValueKind.Bool:
                    return value.AsBool ? "true" : "false";
                case ValueKind.Int:
                    return Whole(value.AsInt);
                case ValueKind.Float:
                    return Float(value.AsFloat);
                default:
                    return value.AsString == null ? "nobody" : Quoted(value.AsString);
            }
        }

        public static string WaitLine(long milliseconds) => "wait " + Whole(milliseconds) + "ms";

        public static string StubLine(HostFunction query, Value answer) => "stub " + query.Name + " = " + Written(answer);

        public static string SendLine(Event sent, Value[] values, string sender)
        {
            string line = "send " + Name(sent.Name);
            for (int position = 0; position < values.Length; ++position)
            {
                line += (position == 0 ? "(" : ", ") + sent.Params[position].Name + ": " + Written(values[position]);
            }
            return line + (values.Length > 0 ? ")" : "") + (sender == null ? "" : " from " + Quoted(sender));
        }

        public static string StatesLine(Context context)
        {
            string line = null;
            foreach (State state in context.Active)
            {
                if (state.IsLeaf)
                {
                    string own = state.Expectation ?? (state.Expectation = "expect in(" + Quoted(state.Path) + ")");
                    line = line == null ? own : line + " &&" + own.Substring("expect".Length);
                }
            }
            return line;
        }

        /// <summary>Expects the present states and variables; but not before the start, which that would bring about.</summary>
        public static void AddExpectations(Context context, StringBuilder lines)
        {
            if (context.Status == Status.NotStarted)
            {
                return;
            }
            lines.Append(StatesLine(context)).Append('\n');
            for (int index = 0; index < context.Variables.Length; ++index)
            {
                string name = context.Definition.Variables[index].Name;
                Value value = context.Variables[index];
                // NaN equals nothing.
                if (CanBeWritten(value.AsString) && !double.IsNaN(value.AsFloat))
                {
                    lines.Append("expect ").Append(Name(name)).Append(IsWord(name) ? " == " : " = ");
                    lines.Append(Written(value)).Append('\n');
                }
            }
        }

        private static bool IsWord(string name) =>
            name.Length > 0 && !char.IsDigit(name[0]) &&
            name.All(letter => letter == '_' || (letter < 128 && char.IsLetterOrDigit(letter)));

        private static string Float(double number)
        {
            if (double.IsNaN(number))
            {
                return Infinity + " * 0.0";
            }
            // Only the bits tell the two zeros apart.
            string sign = BitConverter.DoubleToInt64Bits(number) < 0 ? "-" : "";
            string digits = double.IsInfinity(number) ? Infinity : Decimals.Spell(Math.Abs(number)).Replace('E', 'e');
            return sign + digits + (digits.IndexOf('.') < 0 && digits.IndexOf('e') < 0 ? ".0" : "");
        }
    }
}
