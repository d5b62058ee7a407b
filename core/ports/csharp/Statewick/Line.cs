namespace Statewick.Internal
{
    using static ScenarioWords;

    internal enum LineKind { None, Text, Wait, Send, Outcome, Setup, Set, Stub, Roll }

    /// <summary>A line of a recording, which is spelled only when it is read.</summary>
    internal struct Line
    {
        /// <summary>The text, the event, the variable or the query.</summary>
        public object Subject;
        public Value[] Params;
        /// <summary>Of a `send`, the sender.</summary>
        public Value Value;
        public LineKind Kind;
        /// <summary>In which such callback the game acted, from 1; or 0 if it was in none.</summary>
        public int Turn;
        public int Callback;

        public static Line Of(string text) => new Line { Kind = LineKind.Text, Subject = text };

        public string Spell(Definition definition) =>
            Turn == 0 ? Spell() : $"during {Callbacks.NameOf(Callback, definition)}{(Turn > 1 ? " " + Whole(Turn) : "")}: {Spell()}";

        private string Spell()
        {
            switch (Kind)
            {
                case LineKind.Wait:
                    return WaitLine((long)Value.AsFloat);
                case LineKind.Send:
                    return SendLine((Event)Subject, Params, Value.AsString);
                case LineKind.Outcome:
                    return OutcomeLine((Event)Subject);
                case LineKind.Setup:
                case LineKind.Set:
                    return (Kind == LineKind.Set ? "set " : "setup ") + Name(((Field)Subject).Name) + " = " + Written(Value);
                case LineKind.Stub:
                    return StubLine((HostFunction)Subject, Value);
                case LineKind.Roll:
                    return "roll " + Written(Value);
                default:
                    return (string)Subject;
            }
        }
    }
}
