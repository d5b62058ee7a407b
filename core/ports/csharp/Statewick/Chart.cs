namespace Statewick
{
    using System.Collections.Generic;
    using System.Linq;
    using Statewick.Internal;

    /// <summary>A loaded export, which any number of machines share.</summary>
    public sealed class Chart
    {
        private Dictionary<string, State> byPath;
        private ILookup<string, State> byTail;

        internal Chart(ChartFamily family, string variantName, Definition definition)
        {
            Family = family;
            VariantName = variantName;
            Adopt(definition);
        }

        public string Id => Definition.Id;
        public string Name => Definition.Name;
        internal ChartFamily Family { get; }
        /// <summary>Null unless it is a variant.</summary>
        internal string VariantName { get; }
        internal Definition Definition { get; private set; }

        /// <exception cref="StatewickException">Unless the text is a sound export.</exception>
        public static Chart Load(string text) => new ChartFamily(text).Plain;

        /// <summary>The same chart with a variant's values. It is built once.</summary>
        /// <exception cref="StatewickException">If there is no such variant.</exception>
        public Chart Variant(string name) => Family.Variant(name);

        /// <summary>
        /// Moves all machines of this chart and its variants to a newer export, and returns what it had to drop, as sentences.
        /// Call it while no other thread uses a machine.
        /// </summary>
        /// <exception cref="StatewickException">If it cannot be done. Then nothing has changed.</exception>
        public IReadOnlyList<string> Reload(string text) => Family.Reload(text);

        /// <summary>A value or a list. Null if the chart has no such constant.</summary>
        public Json Constant(string name) => Definition.ConstantCalled(name)?.Written;

        /// <summary>Null if the state has none.</summary>
        public Json Data(string state) => StateCalled(state).Data;

        internal void Adopt(Definition definition)
        {
            Definition = definition;
            byPath = new Dictionary<string, State>();
            foreach (State state in definition.States.Skip(1).Reverse())
            {
                byPath[state.Path] = state;
            }
            byTail = definition.States.SelectMany(TailsOf).ToLookup(tail => tail.Key, tail => tail.Value);
        }

        /// <param name="reference">A full path, or a tail that fits one state, in this version or else in an earlier one.</param>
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
            state = Family.StateOnceCalled(reference, Definition);
            if (state != null)
            {
                return state;
            }
            string rivals = string.Join(" and ", found.Take(2).Select(each => Errors.Quote(each.Path)));
            throw new StatewickException(found.Any() ? $"{Errors.Quote(reference)} fits both {rivals}; give more of its path"
                                                     : $"unknown state {Errors.Quote(reference)}");
        }

        /// <summary>By its name in this version or else in an earlier one. -1 if it is unknown or gone.</summary>
        internal int IndexOfVariable(string name)
        {
            int index = Definition.IndexOfVariable(name);
            return index >= 0 ? index : Family.IndexOfVariableOnceCalled(name, Definition);
        }

        /// <summary>Each name that this version gives to a state. A path comes after a tail, which it overrules.</summary>
        internal IEnumerable<KeyValuePair<string, State>> StatesByName() =>
            byTail.Where(tail => tail.Count() == 1).ToDictionary(tail => tail.Key, tail => tail.First()).Concat(byPath);

        private static IEnumerable<KeyValuePair<string, State>> TailsOf(State state)
        {
            for (int slash = state.Path.IndexOf('/'); slash >= 0; slash = state.Path.IndexOf('/', slash + 1))
            {
                yield return new KeyValuePair<string, State>(state.Path.Substring(slash + 1), state);
            }
        }
    }
}
