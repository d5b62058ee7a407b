namespace Statewick
{
    using System;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Linq;
    using Statewick.Internal;

    /// <summary>A JSON value. One of another kind reads as false, 0, null or empty.</summary>
    public sealed class Json
    {
        internal static readonly Json Null = new Json(null);

        private static readonly List<Json> NoItems = new List<Json>();
        private static readonly Dictionary<string, Json> NoMembers = new Dictionary<string, Json>();

        private readonly object content;

        /// <param name="content">Null, a bool, a double, a string, a list or a dictionary.</param>
        internal Json(object content)
        {
            this.content = content;
        }

        public bool IsNull => content == null;
        public bool IsBool => content is bool;
        public bool IsNumber => content is double;
        public bool IsString => content is string;
        public bool IsList => content is List<Json>;
        public bool IsObject => content is Dictionary<string, Json>;

        public bool AsBool => IsBool && (bool)content;
        public double AsFloat => IsNumber ? (double)content : 0;
        public int AsInt => (int)AsFloat;
        public string AsString => content as string;
        public IReadOnlyList<Json> Items => content as List<Json> ?? NoItems;
        public IReadOnlyDictionary<string, Json> Members => content as Dictionary<string, Json> ?? NoMembers;

        /// <summary>Null if there is no such key.</summary>
        public Json this[string key]
        {
            get
            {
                Json member;
                return Members.TryGetValue(key, out member) ? member : null;
            }
        }

        /// <summary>Null if there is no such item.</summary>
        public Json this[int position] => position >= 0 && position < Items.Count ? Items[position] : null;

        public override string ToString()
        {
            if (IsList)
            {
                return "[" + string.Join(",", Items) + "]";
            }
            if (IsObject)
            {
                return "{" + string.Join(",", Members.Select(each => $"{Spell(each.Key)}:{each.Value}")) + "}";
            }
            if (IsNumber)
            {
                return Spell(AsFloat);
            }
            return IsString ? Spell(AsString) : IsNull ? "null" : AsBool ? "true" : "false";
        }

        internal static Json Of(Value value)
        {
            if (value.Kind == ValueKind.Bool)
            {
                return new Json(value.AsBool);
            }
            return value.Kind >= ValueKind.String ? new Json(value.AsString) : new Json(value.AsFloat);
        }

        internal static Json ListOf(IEnumerable<Json> items) => new Json(items.ToList());
        internal static Json NewObject() => new Json(new Dictionary<string, Json>());

        /// <summary>Adds a member to an object, unless it is null.</summary>
        internal Json With(string key, Json member)
        {
            if (member != null)
            {
                ((Dictionary<string, Json>)content)[key] = member;
            }
            return this;
        }

        internal bool Flag(string key) => this[key]?.AsBool ?? false;
        internal string Text(string key) => this[key]?.AsString ?? "";
        internal IReadOnlyList<Json> List(string key) => this[key]?.Items ?? NoItems;

        internal string[] Texts(string key) => List(key).Select(item => item.AsString).ToArray();

        internal bool IsWhole(double least, double most) =>
            IsNumber && AsFloat >= least && AsFloat <= most && Math.Floor(AsFloat) == AsFloat;

        /// <summary>Null unless it suits the kind.</summary>
        internal Value? ToValue(ValueKind kind)
        {
            bool suits = kind == ValueKind.Bool    ? IsBool
                         : kind == ValueKind.Int   ? IsWhole(int.MinValue, int.MaxValue)
                         : kind == ValueKind.Float ? IsNumber
                                                   : IsString || (IsNull && kind == ValueKind.Agent);
            return suits ? new Value(kind, AsBool ? 1 : AsFloat, AsString) : default(Value?);
        }

        private static string Spell(string text) => "\"" + string.Concat(text.Select(Escape)) + "\"";

        private static string Escape(char letter)
        {
            if (letter == '"' || letter == '\\')
            {
                return "\\" + letter;
            }
            return letter < ' ' ? $"\\u{(int)letter:x4}" : char.ToString(letter);
        }

        private static string Spell(double number)
        {
            if (double.IsNaN(number) || double.IsInfinity(number))
            {
                return "null";
            }
            string brief = number.ToString("G15", CultureInfo.InvariantCulture);
            return Decimals.Parse(brief) == number ? brief : number.ToString("G17", CultureInfo.InvariantCulture);
        }
    }
}
