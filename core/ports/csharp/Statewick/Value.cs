namespace Statewick
{
    using System;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Runtime.CompilerServices;

    public enum ValueKind { Bool, Int, Float, String, Agent }

    /// <summary>Setup values, or the params of an event, by name.</summary>
    public sealed class Values : Dictionary<string, Value> {}

    /// <summary>A scalar of the chart language.</summary>
    public struct Value : IEquatable<Value>
    {
        public static readonly Value Nobody = Agent(null);

        internal static readonly string[] KindWords = { "bool", "int", "float", "string", "agent" };

        private readonly string text;
        /// <summary>Mono copies a struct in whole words, and stalls on one that was written only in part.</summary>
        private readonly long kind;
        private double number;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal Value(ValueKind kind, double number) : this()
        {
            this.kind = (long)kind;
            this.number = number;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal Value(ValueKind kind, double number, string text) : this(kind, number)
        {
            this.text = text;
        }

        public ValueKind Kind => (ValueKind)kind;

        public bool AsBool
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get { return number != 0; }
        }

        public int AsInt => (int)number;
        /// <summary>Of a float or an int.</summary>
        public double AsFloat => number;
        /// <summary>A string's content or an agent's name; null for nobody.</summary>
        public string AsString => text;

        internal int QuickHash => text?.GetHashCode() ?? unchecked((int)number + (int)((number - (int)number) * 1009));

        public static implicit operator Value(bool value) => new Value(ValueKind.Bool, value ? 1 : 0);
        public static implicit operator Value(int value) => new Value(ValueKind.Int, value);
        public static implicit operator Value(double value) => new Value(ValueKind.Float, value);
        public static implicit operator Value(string text) => text == null ? Nobody : Text(text);
        public static bool operator ==(Value left, Value right) => left.Equals(right);
        public static bool operator !=(Value left, Value right) => !left.Equals(right);

        public static Value Agent(string name) => new Value(ValueKind.Agent, 0, name);

        public bool Equals(Value other) => Kind == other.Kind && number.Equals(other.number) && text == other.text;
        public override bool Equals(object obj) => obj is Value && Equals((Value)obj);
        public override int GetHashCode() => text?.GetHashCode() ?? number.GetHashCode();

        /// <summary>As a chart would spell it.</summary>
        public override string ToString()
        {
            if (Kind == ValueKind.Float && number % 1 == 0)
            {
                return number.ToString("F1", CultureInfo.InvariantCulture);
            }
            return this == Nobody ? "nobody" : Json.Of(this).ToString();
        }

        internal static Value Zero(ValueKind kind) => new Value(kind, 0, kind == ValueKind.String ? "" : null);

        /// <summary>Quicker than writing a whole value, whose string the garbage collector has to be told of.</summary>
        internal static void Renumber(ref Value value, double number) => value.number = number;

        internal static string WithArticle(ValueKind kind) =>
            (kind == ValueKind.Int || kind == ValueKind.Agent ? "an " : "a ") + KindWords[(int)kind];

        internal bool IsSameAs(Value other) => Is(other.Kind, other.number, other.text);

        /// <summary>Unlike Equals, it tells 0 from -0.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal bool Is(ValueKind otherKind, double otherNumber, string otherText) =>
            Kind == otherKind && BitConverter.DoubleToInt64Bits(number) == BitConverter.DoubleToInt64Bits(otherNumber) &&
            (ReferenceEquals(text, otherText) || text == otherText);

        /// <summary>An int widens to a float, and a string names an agent. Null if it does not suit.</summary>
        internal Value? As(ValueKind wanted)
        {
            bool suits = Kind == wanted || (Kind == ValueKind.Int && wanted == ValueKind.Float) ||
                         (Kind == ValueKind.String && wanted == ValueKind.Agent);
            return suits ? new Value(wanted, number, text) : default(Value?);
        }

        private static Value Text(string text) => new Value(ValueKind.String, 0, text);
    }
}
