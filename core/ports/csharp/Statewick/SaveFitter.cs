namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using static SaveMatcher;

    /// <summary>Reads a save, and fits it to this version of the chart.</summary>
    internal sealed class SaveFitter
    {
        public readonly List<string> Losses = new List<string>();

        private readonly Context context;
        private readonly Json save;
        private readonly SaveMatcher matcher;
        /// <summary>The timers and the parents of histories that the save has listed.</summary>
        private readonly HashSet<ICodeOwner> known = new HashSet<ICodeOwner>();

        /// <summary>For a save that this runtime has just written, which needs no check.</summary>
        public SaveFitter(Context context, Json save)
        {
            this.context = context;
            this.save = save;
            matcher = new SaveMatcher(context.Definition, save);
        }

        /// <summary>Throws unless the text is a sound save of this chart. Nothing changes yet.</summary>
        public SaveFitter(Context context, string text) : this(context, Format.Save.Read(text))
        {
            Definition definition = context.Definition;
            IEnumerable<Json> waiting = new[] { "queue", "timers", "spentTimers" }.SelectMany(save.List);
            foreach (Json field in save.List("variables").Concat(waiting.SelectMany(each => each.List("params"))))
            {
                ValueOf(field);
            }
            if ((save.List("active").Count == 0) != (save.Text("status") == "not started"))
            {
                throw Format.Save.Damaged("'active' does not agree with 'status'");
            }
            if (save.Text("chart") != definition.Id)
            {
                throw new StatewickException(
                    $"this is a save of another chart, {NameOf("")} with the id {Errors.Quote(save.Text("chart"))}, " +
                    $"and not of {Errors.Quote(definition.Name)} with the id {Errors.Quote(definition.Id)}; " +
                    "restore it to a machine of its own chart");
            }
        }

        /// <summary>Replaces all that the context holds. No code runs.</summary>
        public void Fit()
        {
            context.Reset();
            context.Now = (long)save["time"].AsFloat;
            context.Carry = save["carry"]?.AsFloat ?? 0;
            context.Generator.State = save["random"].AsInt;
            Each("variables", FitVariable);
            if (save.List("active").Count > 0)
            {
                FitActiveStates();
                Each("history", FitHistory);
                Each("stacks", FitRecord);
                Each("queue", waiting => FitWaiting(waiting, false));
                Each("timers", waiting => FitWaiting(waiting, true));
                Each("spentTimers", waiting => ClaimTimer(waiting, false));
                Each("cooldowns", FitCooldown);
                FitClocks();
            }
        }

        /// <summary>
        /// Gives the function that starts the tasks that are neither finished nor running now, and the timers that the save
        /// does not list, and enters what the configuration lacks. It returns whether eventless transitions are due.
        /// </summary>
        public Func<bool> Completion(Scheduler scheduler)
        {
            if (context.Status != Status.Running)
            {
                return () => false;
            }
            List<State> unfinished = context.Active.Where(state => state.TaskFunction != null && IsUnfinished(state)).ToList();
            List<Transition> newTimers = context.Active.SelectMany(state => state.Timers).Where(timer => !known.Contains(timer)).ToList();
            return Completion(scheduler, unfinished, newTimers);
        }

        /// <summary>On its own, so that a reload does not hold the saves of all its machines at once.</summary>
        private static Func<bool> Completion(Scheduler scheduler, List<State> unfinished, List<Transition> newTimers) => () =>
        {
            unfinished.ForEach(state => scheduler.Context.Run(state.TaskStart));
            Timekeeper.StartTimers(scheduler.Context, newTimers);
            return scheduler.Microstep.CompleteConfiguration();
        };

        /// <summary>Adds a state and its ancestors below the owner, unless it cannot be active with the others.</summary>
        private static bool Admit(State state, State owner, List<State> together)
        {
            if (state == null || owner == null || !owner.Holds(state) || state.IsHistory)
            {
                return false;
            }
            var chain = new List<State>();
            for (; state != owner && !together.Contains(state); state = state.Parent)
            {
                chain.Add(state);
            }
            if (chain.Count > 0 && !state.IsParallel && together.Exists(state.Holds))
            {
                return false;
            }
            together.AddRange(chain);
            return true;
        }

        private void Each(string key, Action<Json> fit) => save.List(key).ToList().ForEach(fit);

        private State StateOf(string id) => matcher.StateOf(id);

        private bool IsUnfinished(State state) =>
            !save.Texts("finishedTasks").Select(StateOf).Contains(state) && !context.Ongoing.Tasks.Exists(task => task.State == state);

        /// <summary>As the save knew it.</summary>
        private string NameOf(string id) => Errors.Quote(id.Length == 0 ? save.Text("name") : save["paths"]?[id]?.AsString ?? id);

        private void FitVariable(Json saved)
        {
            int index = matcher.IndexOfVariable(saved);
            if (index < 0)
            {
                Losses.Add($"the variable {Errors.Quote(saved.Text("name"))} is gone; it was {ValueOf(saved)}");
                return;
            }
            Field variable = context.Definition.Variables[index];
            string subject = "the variable " + Errors.Quote(variable.Name);
            if (!Converted(saved, variable).HasValue)
            {
                Losses.Add($"{subject} is now {Value.WithArticle(variable.Kind)}, so it starts afresh; it was {ValueOf(saved)}");
                return;
            }
            Value? value = ValueFor(saved, variable);
            context.Variables[index] = value.HasValue ? variable.Clamped(value.Value) : variable.Initial;
            if (!value.HasValue || !variable.IsInRange(value.Value))
            {
                Losses.Add($"{subject} cannot be {value.GetValueOrDefault(ValueOf(saved))} any more, so it is {context.Variables[index]}");
            }
        }

        /// <summary>The last comes first, so that a state that was moved wins over its old parent.</summary>
        private State[] AdmitAll(IEnumerable<Json> ids, State owner, Func<string, string> describeLoss)
        {
            var together = new List<State>();
            foreach (string id in ids.Select(each => each.AsString).Reverse())
            {
                if (!Admit(StateOf(id), owner, together))
                {
                    Losses.Add(describeLoss(id));
                }
            }
            return together.OrderBy(state => state.Index).ToArray();
        }

        private string DescribeLostState(string id) =>
            StateOf(id) == null ? $"the active state {NameOf(id)} is gone"
                                : $"the state {NameOf(id)} cannot be active with the others any more";

        private void FitActiveStates()
        {
            State root = context.Definition.States[0];
            State[] admitted = AdmitAll(save.List("active"), root, DescribeLostState);
            context.Active.Add(root);
            Array.ForEach(admitted, state => context.Active.Add(state));
            context.Status = admitted.Length > 0 && admitted[0].IsFinal ? admitted[0].Outcome : Status.Running;
        }

        private void FitHistory(Json saved)
        {
            State owner = StateOf(saved.Text("owner"));
            string subject = "the history of " + NameOf(saved.Text("owner"));
            if (owner == null || !owner.HasHistory || !known.Add(owner))
            {
                Losses.Add($"what {subject} remembered has no place any more");
                return;
            }
            State[] admitted = AdmitAll(saved.List("states"), owner, id => $"{subject} cannot go back to {NameOf(id)} any more");
            if (owner.IsResumable)
            {
                context.Ongoing.Paused[owner] = FitPaused(saved, owner, admitted);
            }
            if (admitted.Length > 0)
            {
                context.Memory.Histories[owner] = admitted.Where(owner.Remembers).ToArray();
            }
        }

        private void FitRecord(Json saved)
        {
            State owner = StateOf(saved.Text("owner"));
            bool hasRoom = context.IsActive(owner) && (owner.IsRoot || owner.IsRegion) &&
                           context.Memory.RecordsOf(owner).Count < Memory.MostRecords;
            State[] admitted = AdmitAll(saved.List("states"), hasRoom ? owner : null,
                                        id => $"the push-down stack cannot go back to {NameOf(id)} any more");
            if (admitted.Length > 0)
            {
                context.Memory.Push(owner, new StackRecord {
                    Leaves = admitted.Where(state => !admitted.Any(state.Holds)).ToArray(),
                    Paused = context.Definition.HasResumingPops ? FitPaused(saved, owner, admitted) : PausedTime.None,
                });
            }
        }

        /// <summary>Keeps the paused time of the states that are still around the owner, or remembered.</summary>
        private PausedTime[] FitPaused(Json memory, State owner, State[] remembered) =>
            memory.List("paused").GroupBy(time => StateOf(time.Text("state")))
                .Where(times => times.Key != null && !times.Key.IsRoot && (remembered.Contains(times.Key) || times.Key.IsOrHolds(owner)))
                .OrderBy(times => times.Key.Index).Select(times => FitPausedState(times.Key, times.First())).ToArray();

        private PausedTime FitPausedState(State state, Json saved)
        {
            var paused = new PausedTime { State = state, Elapsed = (long)saved["elapsed"].AsFloat };
            foreach (Json countdown in saved.List("timers"))
            {
                Transition timer = matcher.TimerOf(state, countdown.Text("transition"));
                if (timer != null)
                {
                    paused.Add(timer, countdown["left"]?.AsInt);
                }
                else if (countdown["left"] != null)
                {
                    Losses.Add($"a timer of {NameOf(saved.Text("state"))} was dropped");
                }
            }
            return paused;
        }

        private void FitCooldown(Json saved)
        {
            Transition rationed = context.Definition.Rations.Find(each => each.Id == saved.Text("transition"));
            int? left = saved["left"]?.AsInt;
            if (rationed != null && rationed.Once)
            {
                context.Ongoing.Cooldowns[rationed.Ration] = Ongoing.Never;
            }
            else if (rationed == null || !left.HasValue)
            {
                Losses.Add(left.HasValue ? "a cooldown was dropped" : "a transition that was taken once is gone, or can now be taken again");
            }
            else if (left > 0 && context.Status == Status.Running)
            {
                context.Ongoing.Cooldowns[rationed.Ration] = context.Now + left.Value;
            }
        }

        /// <summary>The clock of a state that the save did not time starts now.</summary>
        private void FitClocks()
        {
            ILookup<State, Json> clocks = save.List("clocks").ToLookup(clock => StateOf(clock.Text("state")), clock => clock["elapsed"]);
            foreach (State state in context.Active.Where(each => each.IsTimed))
            {
                context.Ongoing.Clocks[state] = context.Now - (long)(clocks[state].LastOrDefault()?.AsFloat ?? 0);
            }
        }

        /// <summary>
        /// Null if it is gone, if its source is not active, or if the save has listed it already.
        /// An `every` may also wait in the queue, any number of times.
        /// </summary>
        private Event ClaimTimer(Json waiting, bool isQueued)
        {
            State source = StateOf(waiting.Text("source"));
            Transition timer = context.IsActive(source) ? matcher.TimerOf(source, waiting["transition"]?.AsString) : null;
            return timer != null && ((isQueued && timer.Repeats) || known.Add(timer)) ? timer.Timer : null;
        }

        private Value[] FitParams(Event waiting, Json saved)
        {
            var values = new Value?[waiting.Params.Length];
            foreach (Json field in saved.List("params"))
            {
                int position = Named.Find(waiting.Params, field.Text("id"), field.Text("name"));
                Value? value = position < 0 ? default(Value?) : ValueFor(field, waiting.Params[position]);
                if (value.HasValue && !values[position].HasValue)
                {
                    values[position] = value;
                }
                else
                {
                    Losses.Add($"the waiting event {Errors.Quote(saved.Text("event"))} has lost its param {Errors.Quote(field.Text("name"))}");
                }
            }
            return waiting.Params.Select((param, position) => values[position].GetValueOrDefault(StandInFor(param))).ToArray();
        }

        private Value StandInFor(Field param) =>
            param.Declared.GetValueOrDefault(context.Definition.Params.First(each => each.Name == param.Name).Initial);

        private void FitWaiting(Json saved, bool isTimed)
        {
            var envelope = new Envelope {
                Params = Event.NoValues,
                Sender = saved["sender"]?.AsString,
                Label = saved.Text("label"),
                Recipient = saved["to"]?.ToValue(ValueKind.Agent),
            };
            string subject;
            if (saved["transition"] != null)
            {
                subject = "a timer of " + NameOf(saved.Text("source"));
                envelope.Event = ClaimTimer(saved, !isTimed);
            }
            else if (saved["task"] != null)
            {
                subject = "the outcome of the task of " + NameOf(saved.Text("task"));
                State state = StateOf(saved.Text("task"));
                envelope.Event = context.IsActive(state) && !isTimed ? state.OutcomeEvent(!saved.Flag("failed")) : null;
            }
            else
            {
                subject = "the waiting event " + Errors.Quote(saved.Text("event"));
                int index = Named.Find(context.Definition.Events, saved.Text("eventId"), saved.Text("event"));
                Event sent = index < 0 ? context.Definition.EventCalled(saved.Text("event")) : context.Definition.Events[index];
                envelope.Params = index < 0 ? Event.NoValues : FitParams(sent, saved);
                envelope.Event = envelope.Recipient.HasValue && !(isTimed && index >= 0) ? null : sent;
            }
            if (envelope.Event == null || context.Status != Status.Running)
            {
                Losses.Add(subject + " was dropped");
            }
            else if (isTimed)
            {
                context.Schedule(envelope, saved["left"]?.AsFloat ?? 0);
            }
            else
            {
                context.Enqueue(envelope);
            }
        }
    }
}
