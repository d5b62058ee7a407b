namespace Statewick.Internal
{
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>The histories and push-down stacks of one machine.</summary>
    internal sealed class Memory
    {
        public const int MostRecords = 32;

        /// <summary>What was active inside each parent of a history, when it was last left.</summary>
        public readonly Dictionary<State, State[]> Histories = new Dictionary<State, State[]>();

        /// <summary>Only those that hold records.</summary>
        private readonly Dictionary<State, List<State[]>> stacks = new Dictionary<State, List<State[]>>();

        /// <summary>Notes what is active in each parent of a history that is about to be left.</summary>
        public void Remember(List<State> active, State domain)
        {
            foreach (State owner in active)
            {
                if (owner.HasHistory && domain.Holds(owner))
                {
                    Histories[owner] = active.Where(owner.Remembers).ToArray();
                }
            }
        }

        /// <summary>Oldest first.</summary>
        public List<State[]> RecordsOf(State owner) => stacks.ContainsKey(owner) ? stacks[owner] : new List<State[]>();

        /// <summary>The owner of the nearest stack that holds a record, or null.</summary>
        public State StackAround(State state)
        {
            while (state != null && !stacks.ContainsKey(state))
            {
                state = state.Parent;
            }
            return state;
        }

        /// <summary>Returns false if the oldest record had to go.</summary>
        public bool Push(State owner, State[] leaves)
        {
            List<State[]> records = stacks[owner] = RecordsOf(owner);
            records.Add(leaves);
            if (records.Count <= MostRecords)
            {
                return true;
            }
            records.RemoveAt(0);
            return false;
        }

        public void Pop(State owner)
        {
            List<State[]> records = RecordsOf(owner);
            if (records.Count > 1)
            {
                records.RemoveAt(records.Count - 1);
            }
            else
            {
                Forget(owner);
            }
        }

        public void Forget(State owner) => stacks.Remove(owner);
    }
}
