namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>The model of an export. One that would not be safe to run is refused.</summary>
    internal sealed class Definition
    {
        private const int MostStates = 100000;
        private const int MostLevels = 64;

        public readonly string Id;
        public readonly string Name;
        public readonly bool IsStepped;
        public readonly int TickEvery;
        public readonly Field[] Variables;
        public readonly Constant[] Constants;
        public readonly Field[] Params;
        public readonly Event[] Events;
        public readonly HostFunction[] Host;
        public readonly State[] States;
        public readonly Warnings Warnings;
        /// <summary>For each cooldown or `once`, the first of the transitions that share it.</summary>
        public readonly List<Transition> Rations = new List<Transition>();
        public readonly Event NoEvent = new Event(EventKind.None, "");
        public readonly Event TickEvent = new Event(EventKind.Tick, Event.TickName);

        /// <summary>What the start enters, once needed. Threads that race to fill it write the same.</summary>
        public State[] FirstStates;

        private readonly bool hasOpenEvents;
        private readonly Dictionary<string, int> eventIndices;
        private readonly Dictionary<string, int> variableIndices;
        private readonly ILookup<string, Constant> constantsByName;
        private readonly Dictionary<string, State> statesById = new Dictionary<string, State>();

        /// <param name="export">It has the shape of an export.</param>
        /// <param name="variant">One of its variants, or null.</param>
        /// <param name="warnings">Those of the chart.</param>
        public Definition(Json export, Json variant, Warnings warnings)
        {
            Warnings = warnings;
            Id = export.Text("id");
            Name = export.Text("name");
            IsStepped = export.Text("pacing") == "stepped";
            TickEvery = export["tickEvery"].AsInt;
            hasOpenEvents = export.Flag("openEvents");
            Enumeration[] enums = export.List("enums").Select(json => new Enumeration(json)).ToArray();
            Func<Json, Json, Field> readVariable = (json, value) => new Field(json, enums, value);
            Func<Json, Json, Constant> readConstant = (json, value) => new Constant(json, enums, value);
            Variables = ReadDeclared(export, variant, "variables", readVariable);
            Constants = ReadDeclared(export, variant, "constants", readConstant);
            constantsByName = Constants.ToLookup(constant => constant.Name);
            Params = Field.ListOf(export, "params", enums);
            Host = export.List("host").Select((json, index) => new HostFunction(json, index, enums)).ToArray();
            IndexByName(export, "host");
            Dictionary<string, int> paramIndices = IndexByName(export, "params");
            Events = export.List("events").Select(json => ReadEvent(json, enums, paramIndices)).ToArray();
            eventIndices = IndexByName(export, "events");
            variableIndices = IndexByName(export, "variables");
            States = ReadTree(export.List("states"));
            foreach (State state in States.Skip(1).Reverse())
            {
                statesById[state.Id] = state;
            }
            ReadCode(export, new Compiler(this, export));
            foreach (Json alarm in (variant ?? export).List("alarms"))
            {
                StateAt(alarm["state"], 0).Alarms.Add(new Alarm { Source = StateAt(alarm["source"], 0), At = alarm["at"].AsInt });
                HasAlarms = true;
            }
            NeedsOngoing |= HasAlarms || Rations.Count > 0;
            if (variant == null)
            {
                CheckVariants(export, readVariable, readConstant);
            }
        }

        public bool HasEventless { get; private set; }
        public bool HasLeaveIf { get; private set; }
        public bool HasHistory { get; private set; }
        public bool HasStacks { get; private set; }
        public bool HasResumingPops { get; private set; }
        public bool HasTasks { get; private set; }
        /// <summary>Whether time alone can have eventless transitions tried, with no tick.</summary>
        public bool HasAlarms { get; private set; }
        public bool NeedsOngoing { get; private set; }

        public Constant ConstantCalled(string name) => constantsByName[name].FirstOrDefault();

        /// <summary>The first that has it, and never the root; or null.</summary>
        public State StateWithId(string id)
        {
            State state;
            return statesById.TryGetValue(id, out state) ? state : null;
        }

        /// <summary>-1 if there is none.</summary>
        public int IndexOfVariable(string name) => Find(variableIndices, name);

        public bool Declares(string eventName) => Find(eventIndices, eventName) >= 0;

        /// <summary>The event that the game means by a name, even if it is private; or null.</summary>
        public Event EventCalled(string name)
        {
            int index = Find(eventIndices, name);
            if (index >= 0)
            {
                return Events[index];
            }
            bool isOpen = hasOpenEvents && !string.IsNullOrEmpty(name) && !Event.IsBuiltIn(name);
            return isOpen ? new Event(EventKind.Named, name) : null;
        }

        private static int Find(Dictionary<string, int> indices, string name)
        {
            int index;
            return name != null && indices.TryGetValue(name, out index) ? index : -1;
        }

        private static Dictionary<string, int> IndexByName(Json export, string list)
        {
            var indices = new Dictionary<string, int>(StringComparer.Ordinal);
            foreach (string name in export.List(list).Select(json => json.Text("name")))
            {
                Errors.Demand(!indices.ContainsKey(name), "it declares {0} twice", name);
                indices.Add(name, indices.Count);
            }
            return indices;
        }

        /// <summary>A variant's entries for the export's "variables" or "constants".</summary>
        private static IEnumerable<Json> Overrides(Json export, Json variant, string list)
        {
            IReadOnlyList<Json> entries = variant?.List(list) ?? new Json[0];
            Errors.Demand(entries.All(entry => entry["index"].AsInt < export.List(list).Count), "a variant has a value for nothing");
            return entries;
        }

        private static T[] ReadDeclared<T>(Json export, Json variant, string list, Func<Json, Json, T> read)
        {
            ILookup<int, Json> values = Overrides(export, variant, list).ToLookup(entry => entry["index"].AsInt, entry => entry["value"]);
            return export.List(list).Select((json, index) => read(json, values[index].LastOrDefault())).ToArray();
        }

        private static State[] ReadTree(IReadOnlyList<Json> list)
        {
            Errors.Demand(list.Count > 0 && list.Count <= MostStates + 1, "it has no states, or more than 100,000");
            var states = new State[list.Count];
            var open = new Stack<State>();
            for (int index = 0; index < states.Length; ++index)
            {
                int parent = list[index]["parent"].AsInt;
                while (open.Count > 0 && open.Peek().Index != parent)
                {
                    open.Pop();
                }
                Errors.Demand(index == 0 ? parent == -1 : open.Count > 0, "states are not in document order");
                Errors.Demand(open.Count <= MostLevels, "states nest past the limit of 64 levels");
                states[index] = new State(list[index], index, index == 0 ? null : open.Peek());
                open.Push(states[index]);
            }
            return states;
        }

        /// <summary>Whether they can be entered together. A history may stand for anything inside its parent.</summary>
        private static bool AreCompatible(State[] targets)
        {
            State[] extents = targets.Select(each => each.IsHistory ? each.Parent : each).OrderBy(each => each.Index).ToArray();
            for (int position = 1; position < extents.Length; ++position)
            {
                State common = extents[position - 1];
                while (!common.IsOrHolds(extents[position]))
                {
                    common = common.Parent;
                }
                if (common == extents[position - 1] || !common.IsParallel)
                {
                    return false;
                }
            }
            return true;
        }

        private static void CheckStructure(State state)
        {
            bool canHold = !state.IsHistory && !state.IsFinal && !state.IsChoice;
            Errors.Demand(canHold ? !(state.IsRoot && state.IsLeaf) : state.IsLeaf && !state.IsRoot && !state.IsRegion,
                          "the place or the children of {0} do not suit its kind", state.Path);
            State scope = state.IsHistory ? state.Parent : state;
            bool needsInitial = state.IsHistory || !(state.IsLeaf || state.IsParallel);
            bool namesSibling = state.IsHistory && state.Initial.Any(each => each.IsHistory && each.Parent == scope);
            Errors.Demand((state.Initial.Length > 0 || !needsInitial) && state.Initial.All(scope.Holds) &&
                              !namesSibling && AreCompatible(state.Initial),
                          "the 'initial' of {0} cannot be entered", state.Path);
        }

        /// <summary>A variant is built when first asked for, but its damage is found at once.</summary>
        private void CheckVariants(Json export, Func<Json, Json, Field> readVariable, Func<Json, Json, Constant> readConstant)
        {
            IndexByName(export, "variants");
            foreach (Json variant in export.List("variants"))
            {
                foreach (Json entry in Overrides(export, variant, "variables"))
                {
                    readVariable(export["variables"][entry["index"].AsInt], entry["value"]);
                }
                foreach (Json entry in Overrides(export, variant, "constants"))
                {
                    readConstant(export["constants"][entry["index"].AsInt], entry["value"]);
                }
                foreach (Json alarm in variant.List("alarms"))
                {
                    StateAt(alarm["source"], 0);
                    StateAt(alarm["state"], 0);
                }
            }
        }

        private Event ReadEvent(Json json, Enumeration[] enums, Dictionary<string, int> paramIndices)
        {
            var read = new Event(EventKind.Named, json.Text("name"), json.Text("id"));
            read.Params = Field.ListOf(json, "params", enums);
            read.HasRanges = read.Params.Any(param => param.HasRange);
            read.IsPrivate = json.Flag("private");
            bool agrees = read.Params.All(
                param => paramIndices.ContainsKey(param.Name) && Params[paramIndices[param.Name]].Kind == param.Kind);
            Errors.Demand(agrees && !Event.IsBuiltIn(read.Name), "the event {0} does not agree with 'params'", read.Name);
            return read;
        }

        private void ReadCode(Json export, Compiler compiler)
        {
            foreach (State state in States)
            {
                ReadState(state, export["states"][state.Index], compiler);
            }
            Transition[] transitions = export.List("transitions").Select(json => ReadTransition(json, compiler)).ToArray();
            // A choice draws among its weighted transitions before it tries the rest.
            foreach (Transition transition in transitions.OrderBy(each => each.Weight == null))
            {
                (transition.After != null ? transition.Source.Timers : transition.Source.Transitions).Add(transition);
            }
            foreach (IGrouping<string, Transition> sharers in transitions.Where(each => each.IsRationed).GroupBy(each => each.Id))
            {
                sharers.ToList().ForEach(transition => transition.Ration = Rations.Count);
                Rations.Add(sharers.First());
            }
            foreach (Json rule in export.List("rules"))
            {
                Code condition = compiler.CodeOf(null, rule, "condition", ValueKind.Bool);
                Errors.Demand(condition != null || rule.Text("kind") == "handled", "a rule has no condition");
                StateAt(rule["scope"] ?? Json.Of(0), 0);
            }
        }

        private State StateAt(Json index, int least)
        {
            Errors.Demand(index.IsWhole(least, States.Length - 1), "it refers to a state that it does not have");
            return States[index.AsInt];
        }

        private State[] StatesAt(Json json, string key) => json.List(key).Select(index => StateAt(index, 1)).ToArray();

        private void ReadState(State state, Json json, Compiler compiler)
        {
            state.Initial = StatesAt(json, "initial");
            CheckStructure(state);
            state.Entry = compiler.CodeOf(state, json, "entry", null);
            state.Exit = compiler.CodeOf(state, json, "exit", null);
            state.Tick = compiler.CodeOf(state, json, "tick", null);
            state.LeaveIf = compiler.CodeOf(state, json, "leaveIf", ValueKind.Bool);
            if (json["task"] != null)
            {
                compiler.ReadTask(state, json["task"]);
                HasTasks = true;
            }
            NeedsOngoing |= HasTasks || state.IsTimed;
            HasLeaveIf |= state.LeaveIf != null;
            HasHistory |= state.IsHistory;
        }

        private Event ReadTrigger(Json json)
        {
            string pattern = json.AsString;
            if (pattern == null || pattern == Event.TickName)
            {
                return pattern == null ? StateAt(json, 0).Done : TickEvent;
            }
            if (pattern == Event.FailedName)
            {
                return new Event(EventKind.TaskFailed, pattern);
            }
            Errors.Demand(pattern == "*" || Declares(pattern) || Events.Any(each => Event.Covers(pattern, each.Name)),
                          "the event {0} is not declared", pattern);
            return new Event(EventKind.Named, pattern);
        }

        private Transition ReadTransition(Json json, Compiler compiler)
        {
            State source = StateAt(json["from"], 0);
            Event[] triggers = json.List("on").Select(ReadTrigger).ToArray();
            var transition = new Transition(json, source, StatesAt(json, "to"), StatesAt(json, "except"), triggers);
            transition.After = compiler.CodeOf(transition, json, transition.DelayKey, ValueKind.Int);
            transition.Cooldown = compiler.CodeOf(transition, json, "cooldown", ValueKind.Int);
            transition.Guard = compiler.CodeOf(transition, json, "if", ValueKind.Bool);
            transition.Weight = compiler.CodeOf(transition, json, "weight", ValueKind.Int);
            transition.Action = compiler.CodeOf(transition, json, "do", null);

            bool isTimed = transition.After != null;
            bool isEventless = triggers.Length == 0 && !isTimed;
            bool mayHaveWeight = source.IsChoice && isEventless && !transition.First;
            Errors.Demand(!source.IsHistory && !source.IsFinal && AreCompatible(transition.Targets) &&
                              !(transition.Pop && transition.Targets.Length > 0) && !(isTimed && triggers.Length > 0) &&
                              (mayHaveWeight || transition.Weight == null) && !(transition.Repeats && json["after"] != null),
                          "the keys of the transition {0} contradict each other", transition.Id);
            foreach (State history in transition.Targets.Where(target => target.IsHistory && transition.Resume))
            {
                history.Parent.IsResumable = true;
                NeedsOngoing = true;
            }
            HasResumingPops |= transition.Resume && transition.Pop;
            HasAlarms |= transition.IsRationed && !transition.Once;
            HasEventless |= isEventless;
            HasStacks |= transition.Push || transition.Pop || transition.Forget;
            return transition;
        }
    }
}
