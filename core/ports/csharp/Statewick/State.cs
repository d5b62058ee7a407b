namespace Statewick.Internal
{
    using System.Collections.Generic;

    /// <summary>A state or a transition, as the place where a fault happened.</summary>
    internal interface ICodeOwner
    {
        string Describe();
    }

    internal sealed class State : ICodeOwner
    {
        public static readonly State[] None = {};

        public readonly string Id;
        public readonly string[] FormerIds;
        /// <summary>Its place in document order.</summary>
        public readonly int Index;
        /// <summary>Null for the root.</summary>
        public readonly State Parent;
        public readonly string Path;
        public readonly bool IsParallel;
        public readonly bool IsFinal;
        public readonly bool IsChoice;
        public readonly bool IsHistory;
        public readonly bool IsDeepHistory;
        public readonly bool IsRegion;
        /// <summary>Whether code asks for its `elapsed`.</summary>
        public readonly bool IsTimed;
        public readonly Status Outcome;
        public readonly Json Data;
        public readonly Event Done;
        public readonly List<State> Children = new List<State>();
        /// <summary>Those without a delay, in the order in which they are tried.</summary>
        public readonly List<Transition> Transitions = new List<Transition>();
        public readonly List<Transition> Timers = new List<Transition>();
        /// <summary>Those on its `elapsed`.</summary>
        public readonly List<Alarm> Alarms = new List<Alarm>();

        /// <summary>What a parent starts in, or a history's default.</summary>
        public State[] Initial;
        public Code Entry;
        public Code Exit;
        public Code Tick;
        public Code LeaveIf;
        /// <summary>Whether a `resume` leads to its history.</summary>
        public bool IsResumable;
        /// <summary>How a recording expects it, once needed. Threads that race to fill it write the same.</summary>
        public string Expectation;
        /// <summary>Of a leaf, once needed. Threads may race to fill this too.</summary>
        public Frame Frame;
        /// <summary>What its hooks have been told.</summary>
        public Recent<Change> RecentChanges;
        /// <summary>What its history or its stack has noted.</summary>
        public Recent<State[]> RecentNotes;

        private Event taskDone;
        private Event taskFailed;

        public State(Json json, int index, State parent)
        {
            string kind = json.Text("kind");
            Id = json.Text("id");
            FormerIds = json.Texts("formerIds");
            IsTimed = json.Flag("timed") && parent != null;
            Index = index;
            Parent = parent;
            Path = parent == null ? "" : (parent.IsRoot ? "" : parent.Path + "/") + json.Text("name");
            IsParallel = kind == "parallel";
            IsFinal = kind == "final";
            IsChoice = kind == "choice";
            IsDeepHistory = kind == "deep-history";
            IsHistory = kind == "history" || IsDeepHistory;
            IsRegion = parent != null && parent.IsParallel && !IsHistory;
            Outcome = json.Text("outcome") == "failure" ? Status.Failure : Status.Success;
            Data = json["data"];
            Done = new Event(EventKind.Done, Event.DonePrefix + Path) { Finished = this };
            for (State outer = this; outer != null; outer = outer.Parent)
            {
                outer.End = index + 1;
                outer.HoldsParallel |= IsParallel;
            }
            parent?.Adopt(this);
        }

        /// <summary>Stands in for a state that a reload took away. It holds nothing, not even itself.</summary>
        public State(State gone)
        {
            Id = gone.Id;
            Path = gone.Path;
            Data = gone.Data;
            Index = -1;
        }

        /// <summary>One past its last descendant.</summary>
        public int End { get; private set; }
        public bool HasHistory { get; private set; }
        public bool HasDeepHistory { get; private set; }
        /// <summary>Then several active leaves can reach the same transition of its own.</summary>
        public bool HoldsParallel { get; private set; }
        /// <summary>Null unless it has a task.</summary>
        public HostFunction TaskFunction { get; private set; }
        public string TaskText { get; private set; }
        public Code TaskStart { get; private set; }
        public bool IsGone => Index < 0;
        public bool IsRoot => Index == 0;
        public bool IsLeaf => End == Index + 1;

        public bool Holds(State other) => other.Index > Index && other.Index < End;
        public bool IsOrHolds(State other) => other.Index >= Index && other.Index < End;
        /// <summary>Whether its histories note that this state was active.</summary>
        public bool Remembers(State other) => HasDeepHistory ? Holds(other) : other.Parent == this;
        public string Describe() => "the state " + Path;

        public Event OutcomeEvent(bool succeeded) => succeeded ? taskDone : taskFailed;

        public void SetTask(HostFunction function, string text, Arguments arguments)
        {
            TaskFunction = function;
            TaskText = text;
            TaskStart = new Code { Truth = context => Tasks.Call(context, this, arguments), Key = "task", Owner = this };
            taskDone = new Event(EventKind.TaskDone, Event.OwnDoneName) { TaskState = this };
            taskFailed = new Event(EventKind.TaskFailed, Event.FailedName) { TaskState = this };
        }

        private void Adopt(State child)
        {
            Children.Add(child);
            HasHistory |= child.IsHistory;
            HasDeepHistory |= child.IsDeepHistory;
        }
    }
}
