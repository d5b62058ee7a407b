namespace Statewick.Internal
{
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>Works out which states a transition enters.</summary>
    internal sealed class EntryPlan
    {
        private readonly List<State> entered = new List<State>();
        /// <summary>Each parent of a history that it has asked, and what that remembered.</summary>
        private readonly List<KeyValuePair<State, State[]>> asked = new List<KeyValuePair<State, State[]>>();
        /// <summary>Null once it is made, since it may outlive the machine.</summary>
        private Memory memory;

        private EntryPlan(Memory memory)
        {
            this.memory = memory;
        }

        public State[] States { get; private set; }

        /// <summary>The targets, with each history replaced by what it stands for.</summary>
        public static EntryPlan Ends(Memory memory, State[] targets)
        {
            var plan = new EntryPlan(memory);
            return plan.Finish(plan.Effective(targets));
        }

        /// <summary>What is entered below a state, in document order; with no targets, its initial states.</summary>
        public static EntryPlan Below(Memory memory, State domain, State[] targets)
        {
            var plan = new EntryPlan(memory);
            plan.Descend(domain, targets);
            return plan.Finish(plan.entered.ToArray());
        }

        /// <summary>Whether it would come out the same for this machine now.</summary>
        public bool Suits(Context context)
        {
            for (int position = 0; position < asked.Count; ++position)
            {
                if (context.Memory.NotedIn(asked[position].Key) != asked[position].Value)
                {
                    return false;
                }
            }
            return true;
        }

        private EntryPlan Finish(State[] states)
        {
            States = states;
            memory = null;
            return this;
        }

        private State[] Effective(IEnumerable<State> targets) =>
            targets.SelectMany(target => target.IsHistory ? Recall(target) : new[] { target }).ToArray();

        private State[] Recall(State history)
        {
            State owner = history.Parent;
            State[] noted = memory.NotedIn(owner);
            asked.Add(new KeyValuePair<State, State[]>(owner, noted));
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
