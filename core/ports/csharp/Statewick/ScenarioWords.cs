namespace Statewick.Internal
{
    using System;
    using System.Globalization;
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

        public static string OutcomeLine(Event outcome) =>
            $"{(outcome.Kind == EventKind.TaskDone ? "finish" : "fail")} {outcome.TaskState.TaskFunction.Name} in " +
            Name(outcome.TaskState.Path);

        /// <summary>Expects a leaf, on a line of its own or else on the last.</summary>
        public static void AddLeaf(State leaf, bool isFirst, StringBuilder lines)
        {
            lines.Length -= isFirst ? 0 : 1;
            lines.Append(isFirst ? "expect " : " && ").Append(leaf.Expectation ?? (leaf.Expectation = "in(" + Quoted(leaf.Path) + ")\n"));
        }

        /// <summary>Expects the present states and variables; but not before the start, which that would bring about.</summary>
        public static void AddExpectations(Context context, StringBuilder lines)
        {
            if (context.Status == Status.NotStarted)
            {
                return;
            }
            for (int position = 1, start = lines.Length; position < context.Active.Count; ++position)
            {
                if (context.Active[position].IsLeaf)
                {
                    AddLeaf(context.Active[position], lines.Length == start, lines);
                }
            }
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

        private static bool IsWord(string name)
        {
            foreach (char letter in name)
            {
                if (letter != '_' && !(letter < 128 && char.IsLetterOrDigit(letter)))
                {
                    return false;
                }
            }
            return name.Length > 0 && !char.IsDigit(name[0]);
        }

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
