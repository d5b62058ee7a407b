namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Linq;
    using System.Text;
    using System.Text.RegularExpressions;

    /// <summary>Reads strict JSON.</summary>
    internal sealed class JsonParser
    {
        private const int MostLevels = 700;
        private const string NotJson = "this is not plain JSON";

        private static readonly Regex Number = new Regex(@"\G-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?");

        private readonly string text;
        private int at;

        private JsonParser(string text)
        {
            this.text = text;
        }

        /// <exception cref="FormatException">With the line and column.</exception>
        public static Json Parse(string text)
        {
            var parser = new JsonParser(text.TrimStart('\uFEFF'));
            Json root = parser.ReadValue(0);
            parser.SkipSpace();
            parser.Demand(parser.at == parser.text.Length);
            return root;
        }

        private void Demand(bool holds, string finding = NotJson)
        {
            if (!holds)
            {
                string before = text.Substring(0, Math.Min(at, text.Length));
                int line = before.Count(letter => letter == '\n') + 1;
                int column = before.Length - before.LastIndexOf('\n');
                string cause = at < text.Length ? finding : "it is cut short";
                throw new FormatException($"{cause}, at line {line}, column {column}");
            }
        }

        private void SkipSpace()
        {
            while (at < text.Length && " \t\r\n".IndexOf(text[at]) >= 0)
            {
                ++at;
            }
        }

        private bool Takes(string word)
        {
            SkipSpace();
            bool isNext = string.CompareOrdinal(text, at, word, 0, word.Length) == 0;
            at += isNext ? word.Length : 0;
            return isNext;
        }

        private Json ReadValue(int depth)
        {
            Demand(depth <= MostLevels, "brackets are nested too deeply");
            if (Takes("\""))
            {
                return new Json(ReadString());
            }
            if (Takes("["))
            {
                return ReadList(depth + 1);
            }
            if (Takes("{"))
            {
                return ReadObject(depth + 1);
            }
            return Takes("true") ? new Json(true) : Takes("false") ? new Json(false) : Takes("null") ? Json.Null : ReadNumber();
        }

        private Json ReadNumber()
        {
            Match match = Number.Match(text, at);
            Demand(match.Success);
            double number = Decimals.Parse(match.Value);
            Demand(!double.IsInfinity(number), "this number is too large");
            at += match.Length;
            return new Json(number);
        }

        private Json ReadList(int depth)
        {
            var items = new List<Json>();
            while (!Takes("]"))
            {
                Demand(items.Count == 0 || Takes(","));
                items.Add(ReadValue(depth));
            }
            return new Json(items);
        }

        private Json ReadObject(int depth)
        {
            var members = new Dictionary<string, Json>();
            while (!Takes("}"))
            {
                Demand((members.Count == 0 || Takes(",")) && Takes("\""));
                string key = ReadString();
                Demand(!members.ContainsKey(key), "a key is repeated");
                Demand(Takes(":"));
                members[key] = ReadValue(depth);
            }
            return new Json(members);
        }

        private char ReadLetter()
        {
            Demand(at < text.Length && text[at] >= ' ');
            return text[at++];
        }

        private string ReadString()
        {
            var content = new StringBuilder();
            for (char letter = ReadLetter(); letter != '"'; letter = ReadLetter())
            {
                content.Append(letter == '\\' ? ReadEscape() : letter);
            }
            return content.ToString();
        }

        private char ReadEscape()
        {
            char letter = ReadLetter();
            int simple = "\"\\/bfnrt".IndexOf(letter);
            if (simple >= 0)
            {
                return "\"\\/\b\f\n\r\t"[simple];
            }
            string digits = new string(new[] { ReadLetter(), ReadLetter(), ReadLetter(), ReadLetter() });
            Demand(letter == 'u' && digits.All(Uri.IsHexDigit));
            return (char)int.Parse(digits, NumberStyles.HexNumber, CultureInfo.InvariantCulture);
        }
    }
}
