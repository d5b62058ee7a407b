namespace Statewick.Internal
{
    using System.Collections.Generic;
    using System.Linq;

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

        /// <summary>Only those that hold records.</summary>
        private readonly Dictionary<State, List<StackRecord>> stacks = new Dictionary<State, List<StackRecord>>();

        public void Clear()
        {
            Histories.Clear();
            stacks.Clear();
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
                stacks.Add(stack.Key, stack.Value.ToList());
            }
        }

        /// <summary>Oldest first.</summary>
        public List<StackRecord> RecordsOf(State owner) => stacks.ContainsKey(owner) ? stacks[owner] : new List<StackRecord>();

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
            List<StackRecord> records = RecordsOf(owner);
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
