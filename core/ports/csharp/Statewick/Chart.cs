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

        private Chart(Definition definition)
        {
            Definition = definition;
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
        public static Chart Load(string text) => new Chart(new Definition(Format.Export.Read(text)));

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
