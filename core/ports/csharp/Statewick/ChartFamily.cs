namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>What a chart and its variants share. Each variant is built when first asked for.</summary>
    internal sealed class ChartFamily
    {
        public readonly Chart Plain;
        /// <summary>The edit that the link last offered it.</summary>
        public string OfferedEdit;

        private readonly Dictionary<string, Chart> variants = new Dictionary<string, Chart>();
        // The game's code still has the names of earlier versions. These give their ids.
        private readonly Dictionary<string, string> stateIds = new Dictionary<string, string>();
        private readonly Dictionary<string, string> variableIds = new Dictionary<string, string>();
        // By id, what reloads took away. A variable leaves its declared values, by variant, with "" for the chart's own.
        private readonly Dictionary<string, State> goneStates = new Dictionary<string, State>();
        private readonly Dictionary<string, Dictionary<string, Value>> goneValues = new Dictionary<string, Dictionary<string, Value>>();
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
            RememberStates(newer);
            RememberVariables(newer);
            Keep(read, text);
            foreach (KeyValuePair<Chart, Definition> each in definitions)
            {
                each.Key.Adopt(each.Value);
            }
            return Reloading.MoveToTheirCharts(contexts);
        }

        /// <summary>For an id that some version had. It gives a stand-in if the state is gone.</summary>
        public State StateWithId(string id, Definition present) => present.StateWithId(id) ?? goneStates[id];

        /// <summary>Null unless an earlier version had the name.</summary>
        public State StateOnceCalled(string name, Definition present) =>
            stateIds.ContainsKey(name) ? StateWithId(stateIds[name], present) : null;

        /// <summary>-1 if it is gone, or if no earlier version had the name.</summary>
        public int IndexOfVariableOnceCalled(string name, Definition present) =>
            name != null && variableIds.ContainsKey(name) ? IndexOfVariableWithId(variableIds[name], present) : -1;

        /// <summary>What a variable that is gone was last declared with.</summary>
        /// <exception cref="StatewickException">If no version had the name.</exception>
        public Value GoneValue(string name, string variantName)
        {
            if (name == null || !variableIds.ContainsKey(name))
            {
                throw new StatewickException("unknown variable " + Errors.Quote(name));
            }
            Dictionary<string, Value> values = goneValues[variableIds[name]];
            return variantName != null && values.ContainsKey(variantName) ? values[variantName] : values[""];
        }

        /// <summary>An export need not give a variable an id.</summary>
        private static string IdOf(Field variable) => variable.Id.Length > 0 ? variable.Id : variable.Name;

        private static int IndexOfVariableWithId(string id, Definition definition) =>
            Array.FindIndex(definition.Variables, each => IdOf(each) == id);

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

        private void RememberStates(Definition newer)
        {
            foreach (KeyValuePair<string, State> each in Plain.StatesByName())
            {
                stateIds[each.Key] = each.Value.Id;
            }
            foreach (State state in Plain.Definition.States.Skip(1).Where(each => newer.StateWithId(each.Id) == null))
            {
                goneStates[state.Id] = new State(state);
            }
        }

        private void RememberVariables(Definition newer)
        {
            var kept = new HashSet<string>(newer.Variables.Select(IdOf));
            Field[] variables = Plain.Definition.Variables;
            foreach (Field variable in variables)
            {
                variableIds[variable.Name] = IdOf(variable);
                if (!kept.Contains(IdOf(variable)))
                {
                    goneValues[IdOf(variable)] = new Dictionary<string, Value> { [""] = variable.Initial };
                }
            }
            // From the export, since a variant may be first asked for after this.
            foreach (Json variant in export?.List("variants") ?? new Json[0])
            {
                foreach (Json entry in variant.List("variables"))
                {
                    Field variable = variables[entry["index"].AsInt];
                    if (!kept.Contains(IdOf(variable)))
                    {
                        goneValues[IdOf(variable)][variant.Text("name")] = variable.Clamped(entry["value"].ToValue(variable.Kind).Value);
                    }
                }
            }
        }

        private void Keep(Json read, string text)
        {
            export = read.List("variants").Count > 0 ? read : null;
            Text = text;
        }
    }
}
