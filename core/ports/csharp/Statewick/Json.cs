namespace Statewick
{
    using System;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Linq;
    using System.Text;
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
            var text = new StringBuilder();
            AppendTo(text);
            return text.ToString();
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

        private static void AppendQuoted(StringBuilder text, string quoted)
        {
            int written = 0;
            text.Append('"');
            for (int at = 0; at < quoted.Length; ++at)
            {
                char letter = quoted[at];
                if (letter < ' ' || letter == '"' || letter == '\\')
                {
                    text.Append(quoted, written, at - written).Append('\\');
                    text.Append(letter < ' ' ? "u" + ((int)letter).ToString("x4", CultureInfo.InvariantCulture) : char.ToString(letter));
                    written = at + 1;
                }
            }
            text.Append(quoted, written, quoted.Length - written).Append('"');
        }

        private void AppendTo(StringBuilder text)
        {
            if (IsNumber)
            {
                text.Append(double.IsNaN(AsFloat) || double.IsInfinity(AsFloat) ? "null" : Decimals.Spell(AsFloat));
            }
            else if (IsString)
            {
                AppendQuoted(text, AsString);
            }
            else if (IsList)
            {
                AppendItems(text, (List<Json>)content);
            }
            else if (IsObject)
            {
                AppendMembers(text, (Dictionary<string, Json>)content);
            }
            else
            {
                text.Append(IsNull ? "null" : AsBool ? "true" : "false");
            }
        }

        private static void AppendItems(StringBuilder text, List<Json> items)
        {
            text.Append('[');
            for (int position = 0; position < items.Count; ++position)
            {
                items[position].AppendTo(position > 0 ? text.Append(',') : text);
            }
            text.Append(']');
        }

        private static void AppendMembers(StringBuilder text, Dictionary<string, Json> members)
        {
            int start = text.Append('{').Length;
            foreach (KeyValuePair<string, Json> member in members)
            {
                AppendQuoted(text.Length > start ? text.Append(',') : text, member.Key);
                member.Value.AppendTo(text.Append(':'));
            }
            text.Append('}');
        }
    }
}
