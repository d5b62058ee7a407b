namespace Statewick.Internal
{
    using System.Collections.Generic;

    /// <summary>What a `push` left.</summary>
    internal struct StackRecord
    {
        public State[] Leaves;
        public PausedTime[] Paused;
    }

    /// <summary>The histories and push-down stacks of one machine.</summary>
    internal sealed class Memory
    {
        public const int MostRecords = 32;

        /// <summary>What was active inside each parent of a history, when it was last left.</summary>
        public readonly Dictionary<State, State[]> Histories = new Dictionary<State, State[]>();

        /// <summary>One that has been emptied keeps its list.</summary>
        private readonly Dictionary<State, List<StackRecord>> stacks = new Dictionary<State, List<StackRecord>>();

        public void Clear()
        {
            Histories.Clear();
            foreach (KeyValuePair<State, List<StackRecord>> stack in stacks)
            {
                stack.Value.Clear();
            }
        }

        public void CopyFrom(Memory original)
        {
            Clear();
            foreach (KeyValuePair<State, State[]> history in original.Histories)
            {
                Histories.Add(history.Key, history.Value);
            }
            foreach (KeyValuePair<State, List<StackRecord>> stack in original.stacks)
            {
                foreach (StackRecord record in stack.Value)
                {
                    Push(stack.Key, record);
                }
            }
        }

        public State[] NotedIn(State owner) => Histories.ContainsKey(owner) ? Histories[owner] : State.None;

        public StackRecord TopOf(State owner) => stacks[owner][stacks[owner].Count - 1];

        /// <summary>Oldest first.</summary>
        public List<StackRecord> RecordsOf(State owner) => stacks.ContainsKey(owner) ? stacks[owner] : new List<StackRecord>();

        /// <summary>The owner of the nearest stack that holds a record, or null.</summary>
        public State StackAround(State state)
        {
            while (state != null && !HoldsRecords(state))
            {
                state = state.Parent;
            }
            return state;
        }

        /// <summary>Returns false if the oldest record had to go.</summary>
        public bool Push(State owner, StackRecord record)
        {
            List<StackRecord> records = stacks[owner] = RecordsOf(owner);
            records.Add(record);
            if (records.Count <= MostRecords)
            {
                return true;
            }
            records.RemoveAt(0);
            return false;
        }

        public void Pop(State owner)
        {
            if (HoldsRecords(owner))
            {
                stacks[owner].RemoveAt(stacks[owner].Count - 1);
            }
        }

        public void Forget(State owner)
        {
            if (HoldsRecords(owner))
            {
                stacks[owner].Clear();
            }
        }

        private bool HoldsRecords(State owner) => stacks.ContainsKey(owner) && stacks[owner].Count > 0;
    }
}
