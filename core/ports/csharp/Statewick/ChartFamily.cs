namespace Statewick.Internal
{
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>What a chart and its variants share. Each variant is built when first asked for.</summary>
    internal sealed class ChartFamily
    {
        public readonly Chart Plain;
        /// <summary>The edit that the link last offered it.</summary>
        public string OfferedEdit;

        private readonly Dictionary<string, Chart> variants = new Dictionary<string, Chart>();
        /// <summary>Null unless it has variants.</summary>
        private Json export;

        public ChartFamily(string text)
        {
            Json read = Format.Export.Read(text);
            Plain = new Chart(this, null, new Definition(read, null, new Warnings(read)));
            Keep(read, text);
        }

        /// <summary>Of the export, which the link sends to the editor.</summary>
        public string Text { get; private set; }

        public Chart Variant(string name)
        {
            Json variant = FindVariant(export, name);
            lock (variants)
            {
                if (!variants.ContainsKey(name))
                {
                    variants[name] = new Chart(this, name, new Definition(export, variant, Plain.Definition.Warnings));
                }
                return variants[name];
            }
        }

        /// <summary>Whatever can fail comes before anything changes.</summary>
        public List<string> Reload(string text)
        {
            Json read = Format.Export.Read(text);
            var newer = new Definition(read, null, new Warnings(read));
            if (newer.Id != Plain.Id)
            {
                throw new StatewickException(
                    $"this is an export of another chart, {Errors.Quote(newer.Name)} with the id {Errors.Quote(newer.Id)}, " +
                    $"and not of {Errors.Quote(Plain.Name)} with the id {Errors.Quote(Plain.Id)}; load it as a new chart");
            }
            Dictionary<Chart, Definition> definitions = variants.ToDictionary(
                each => each.Value, each => new Definition(read, FindVariant(read, each.Key), newer.Warnings));
            definitions[Plain] = newer;
            List<Context> contexts = Census.Contexts().FindAll(context => context.Machine.Chart.Family == this);
            contexts.ForEach(context => Reloading.DemandMovable(context, newer));
            Keep(read, text);
            foreach (KeyValuePair<Chart, Definition> each in definitions)
            {
                each.Key.Adopt(each.Value);
            }
            return Reloading.MoveToTheirCharts(contexts);
        }

        private static Json FindVariant(Json export, string name)
        {
            IReadOnlyList<Json> all = export?.List("variants") ?? new Json[0];
            Json variant = all.FirstOrDefault(each => each.Text("name") == name);
            if (variant == null)
            {
                string names = string.Join(", ", all.Select(each => each.Text("name")));
                throw new StatewickException($"unknown variant {Errors.Quote(name)}; " +
                                             (all.Count == 0 ? "the chart has none" : "name one of " + names));
            }
            return variant;
        }

        private void Keep(Json read, string text)
        {
            export = read.List("variants").Count > 0 ? read : null;
            Text = text;
        }
    }
}
