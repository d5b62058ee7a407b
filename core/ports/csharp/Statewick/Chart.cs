namespace Statewick
{
    using System.Collections.Generic;
    using System.Linq;
    using Statewick.Internal;

    /// <summary>A loaded export, which any number of machines share.</summary>
    public sealed class Chart
    {
        private readonly Dictionary<string, State> byPath = new Dictionary<string, State>();
        private readonly ILookup<string, State> byTail;

        /// <summary>Null unless it has variants.</summary>
        private readonly Json export;
        /// <summary>Those that have been asked for. A chart and its variants share the table.</summary>
        private readonly Dictionary<string, Chart> variants;

        private Chart(Json export, Json variant, Chart relative)
        {
            var definition = new Definition(export, variant, relative?.Definition.Warnings ?? new Warnings(export));
            Definition = definition;
            this.export = export.List("variants").Count > 0 ? export : null;
            variants = relative?.variants ?? new Dictionary<string, Chart>();
            foreach (State state in definition.States.Skip(1).Reverse())
            {
                byPath[state.Path] = state;
            }
            byTail = definition.States.SelectMany(TailsOf).ToLookup(tail => tail.Key, tail => tail.Value);
        }

        public string Id => Definition.Id;
        public string Name => Definition.Name;
        internal Definition Definition { get; }

        /// <exception cref="StatewickException">Unless the text is a sound export.</exception>
        public static Chart Load(string text) => new Chart(Format.Export.Read(text), null, null);

        /// <summary>The same chart with a variant's values. It is built once.</summary>
        /// <exception cref="StatewickException">If there is no such variant.</exception>
        public Chart Variant(string name)
        {
            IReadOnlyList<Json> all = export?.List("variants") ?? new Json[0];
            Json variant = all.FirstOrDefault(each => each.Text("name") == name);
            if (variant == null)
            {
                string names = string.Join(", ", all.Select(each => each.Text("name")));
                throw new StatewickException($"unknown variant {Errors.Quote(name)}; " +
                                             (all.Count == 0 ? "the chart has none" : "name one of " + names));
            }
            lock (variants)
            {
                return variants.ContainsKey(name) ? variants[name] : variants[name] = new Chart(export, variant, this);
            }
        }

        /// <summary>A value or a list. Null if the chart has no such constant.</summary>
        public Json Constant(string name) => Definition.ConstantCalled(name)?.Written;

        /// <summary>Null if the state has none.</summary>
        public Json Data(string state) => StateCalled(state).Data;

        /// <param name="reference">A full path, or a tail that fits one state.</param>
        internal State StateCalled(string reference)
        {
            State state;
            if (byPath.TryGetValue(reference, out state))
            {
                return state;
            }
            IEnumerable<State> found = byTail[reference];
            if (found.Count() == 1)
            {
                return found.First();
            }
            string rivals = string.Join(" and ", found.Take(2).Select(each => Errors.Quote(each.Path)));
            throw new StatewickException(found.Any() ? $"{Errors.Quote(reference)} fits both {rivals}; give more of its path"
                                                     : $"unknown state {Errors.Quote(reference)}");
        }

        private static IEnumerable<KeyValuePair<string, State>> TailsOf(State state)
        {
            for (int slash = state.Path.IndexOf('/'); slash >= 0; slash = state.Path.IndexOf('/', slash + 1))
            {
                yield return new KeyValuePair<string, State>(state.Path.Substring(slash + 1), state);
            }
        }
    }
}
