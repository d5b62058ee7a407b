namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>None stands for the start, and selects the eventless transitions.</summary>
    internal enum EventKind { None, Tick, Named, Done, Timer, TaskDone, TaskFailed }

    /// <summary>A kind of event, or a pattern in a transition's `on`.</summary>
    internal sealed class Event : Named
    {
        public const string TickName = "@tick";
        public const string OwnDoneName = "@done";
        public const string FailedName = "@failed";
        public const string DonePrefix = "done.state.";

        public static readonly Value[] NoValues = {};

        public readonly EventKind Kind;
        public Field[] Params = {};
        public bool HasRanges;
        public bool IsPrivate;
        /// <summary>Of a timer.</summary>
        public Transition Transition;
        /// <summary>Of a done event.</summary>
        public State Finished;
        /// <summary>Of a task's outcome.</summary>
        public State TaskState;

        private readonly ValueLists kept = new ValueLists();
        /// <summary>By the index of a leaf. Threads that race to fill it write the same.</summary>
        private Transition[][] candidates;

        public Event(EventKind kind, string name, string id = "") : base(id, name)
        {
            Kind = kind;
        }

        /// <summary>Whether `on: pattern` takes the event with this name.</summary>
        public static bool Covers(string pattern, string name) =>
            name == pattern || name.StartsWith(pattern + ".", StringComparison.Ordinal);

        public static bool IsBuiltIn(string name) => name == "*" || name.StartsWith("@", StringComparison.Ordinal) ||
                                                     name.StartsWith(DonePrefix, StringComparison.Ordinal);

        /// <summary>The transitions that listen to it from a leaf, in the order in which they are tried.</summary>
        public Transition[] CandidatesAt(State leaf, int stateCount)
        {
            Transition[][] known = candidates ?? (candidates = new Transition[stateCount][]);
            return known[leaf.Index] ?? (known[leaf.Index] = Collect(leaf));
        }

        public int PositionOf(string param)
        {
            int position = 0;
            while (position < Params.Length && Params[position].Name != param)
            {
                ++position;
            }
            return position < Params.Length ? position : -1;
        }

        public Values ByName(Value[] values)
        {
            var named = new Values();
            for (int position = 0; position < Params.Length; ++position)
            {
                named[Params[position].Name] = values[position];
            }
            return named;
        }

        /// <summary>Whether ByName would give the same.</summary>
        public bool AreNamed(Value[] values, Values named)
        {
            bool isSame = named.Count == Params.Length;
            for (int position = 0; isSame && position < Params.Length; ++position)
            {
                Value value;
                isSame = named.TryGetValue(Params[position].Name, out value) && value.IsSameAs(values[position]);
            }
            return isSame;
        }

        /// <summary>Puts params in their declared order. Returns a complaint, or null.</summary>
        public string Arrange(Values given, Value[] arranged)
        {
            if (TakesAsTheyAre(given, arranged))
            {
                return null;
            }
            string unknown = given == null ? null : UnknownAmong(given);
            if (unknown != null)
            {
                return $"the event {Errors.Quote(Name)} has no param {Errors.Quote(unknown)}";
            }
            for (int position = 0; position < Params.Length; ++position)
            {
                Field param = Params[position];
                bool isGiven = given != null && given.ContainsKey(param.Name);
                Value? value = isGiven ? given[param.Name].As(param.Kind) : param.Declared;
                if (!value.HasValue)
                {
                    string finding = isGiven ? "was given " + Value.WithArticle(given[param.Name].Kind) : "is missing";
                    return $"the param {Errors.Quote(param.Name)} of {Errors.Quote(Name)} {finding}; " +
                           $"give it {Value.WithArticle(param.Kind)}";
                }
                arranged[position] = value.Value;
            }
            for (int position = 0; position < Params.Length; ++position)
            {
                if (!Params[position].Admits(arranged[position]))
                {
                    return $"the param {Errors.Quote(Params[position].Name)} of {Errors.Quote(Name)} " +
                           Params[position].Refusal(arranged[position]);
                }
            }
            return null;
        }

        /// <summary>A copy of the params that is never written to.</summary>
        public Value[] Keep(Value[] values) => values.Length == 0 ? NoValues : kept.Of(values, 0, values.Length);

        /// <summary>Most games give each param, in its own type.</summary>
        private bool TakesAsTheyAre(Values given, Value[] arranged)
        {
            bool suits = (given?.Count ?? 0) == Params.Length;
            for (int position = 0; suits && position < Params.Length; ++position)
            {
                Field param = Params[position];
                suits = given.TryGetValue(param.Name, out arranged[position]) && arranged[position].Kind == param.Kind &&
                        param.Admits(arranged[position]);
            }
            return suits;
        }

        private string UnknownAmong(Values given)
        {
            foreach (KeyValuePair<string, Value> each in given)
            {
                if (PositionOf(each.Key) < 0)
                {
                    return each.Key;
                }
            }
            return null;
        }

        private Transition[] Collect(State leaf)
        {
            var found = new List<Transition>();
            for (State state = leaf; state != null; state = state.Parent)
            {
                // The interrupts of each state go ahead of all that was found further in.
                int interrupts = 0;
                foreach (Transition transition in state.Transitions.Where(IsHeardBy))
                {
                    found.Insert(transition.First ? interrupts++ : found.Count, transition);
                }
            }
            return found.ToArray();
        }

        private bool IsHeardBy(Transition transition)
        {
            if (TaskState != null)
            {
                return transition.Source == TaskState && transition.Triggers.Any(
                    trigger => Kind == EventKind.TaskDone ? trigger == TaskState.Done : trigger.Kind == Kind);
            }
            return Kind == EventKind.None ? transition.Triggers.Length == 0 : transition.Triggers.Any(Matches);
        }

        private bool Matches(Event trigger)
        {
            if (trigger.Kind != EventKind.Named || Kind == EventKind.Tick)
            {
                return trigger == this;
            }
            return trigger.Name == "*" || Covers(trigger.Name, Kind == EventKind.Done ? DonePrefix : Name);
        }
    }

    /// <summary>An event on its way.</summary>
    internal struct Envelope
    {
        public Event Event;
        public Value[] Params;
        public string Sender;
        public string Label;
        /// <summary>Only if it is for another agent, or for nobody.</summary>
        public Value? Recipient;
        public long Due;
    }
}
