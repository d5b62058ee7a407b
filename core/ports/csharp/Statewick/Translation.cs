namespace Statewick.Internal
{
    using System.Linq;
    using System.Text.RegularExpressions;

    /// <summary>Puts a chart's text into the player's language, and fills in each {name}.</summary>
    internal static class Translation
    {
        private static readonly Regex Placeholder = new Regex("{([^{}]*)}");

        /// <summary>The prefixes find a name in each including state.</summary>
        public static string Of(Context context, string source, string[] prefixes)
        {
            string translated = source.Length == 0 ? null : context.Translator?.Invoke(source);
            string template = string.IsNullOrEmpty(translated) ? source : translated;
            context.Recorder?.Translated(source, template);
            int added = 0;
            MatchEvaluator fill = match =>
            {
                string value = added > Operations.StringBytes ? null : Find(context, match.Groups[1].Value, prefixes);
                added += value?.Length ?? 0;
                return value ?? match.Value;
            };
            return Operations.Limited(Placeholder.Replace(template, fill));
        }

        private static string Find(Context context, string name, string[] prefixes)
        {
            foreach (string fullName in prefixes.Select(prefix => prefix + name).Concat(new[] { name }))
            {
                int variable = context.Definition.IndexOfVariable(fullName);
                if (variable >= 0)
                {
                    return Spell(context.Variables[variable]);
                }
                Constant constant = context.Definition.ConstantCalled(fullName);
                if (constant != null)
                {
                    return constant.IsList ? null : Spell(constant.Items[0]);
                }
            }
            return null;
        }

        private static string Spell(Value value)
        {
            if (value.Kind == ValueKind.String)
            {
                return value.AsString;
            }
            return value.Kind == ValueKind.Int || value.Kind == ValueKind.Bool ? value.ToString() : null;
        }
    }
}
