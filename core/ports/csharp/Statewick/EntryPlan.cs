namespace Statewick.Internal
{
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>Works out which states a transition enters.</summary>
    internal sealed class EntryPlan
    {
        private readonly Memory memory;
        private readonly List<State> entered = new List<State>();

        public EntryPlan(Memory memory)
        {
            this.memory = memory;
        }

        public bool UsesHistory { get; private set; }

        /// <summary>Replaces each history by what it stands for.</summary>
        public State[] Effective(IEnumerable<State> targets) =>
            targets.SelectMany(target => target.IsHistory ? Recall(target) : new[] { target }).ToArray();

        /// <summary>What is entered below a state, in document order; with no targets, its initial states.</summary>
        public State[] Below(State domain, State[] targets)
        {
            Descend(domain, targets);
            return entered.ToArray();
        }

        private State[] Recall(State history)
        {
            UsesHistory = true;
            State owner = history.Parent;
            State[] noted = memory.Histories.ContainsKey(owner) ? memory.Histories[owner] : new State[0];
            State[] recalled = noted.Where(each => history.IsDeepHistory ? each.IsLeaf : each.Parent == owner).ToArray();
            return recalled.Length > 0 ? recalled : Effective(history.Initial);
        }

        private void Descend(State state, State[] targets)
        {
            State[] wanted = Effective(targets.Length > 0 ? targets : state.Initial);
            foreach (State child in state.Children.Where(each => state.IsParallel ? each.IsRegion : each.IsOrHolds(wanted[0])))
            {
                entered.Add(child);
                Descend(child, wanted.Where(child.Holds).ToArray());
            }
        }
    }
}
