namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>Writes a machine at rest as JSON that every runtime reads.</summary>
    internal sealed class SaveWriter
    {
        private readonly Context context;
        private readonly Json paths = Json.NewObject();

        public SaveWriter(Context context)
        {
            this.context = context;
        }

        /// <summary>An awaited task that has ended is saved as finished, so that a restore does not run it twice.</summary>
        public Json Write() => Write(task => task.HasOutcome);

        /// <summary>For a checkpoint or a reload, after which the outcome of an awaited task is still to come.</summary>
        public Json WriteWithTasksRunning() => Write(task => false);

        private Json Write(Predicate<TaskHandle> hasEnded)
        {
            Definition definition = context.Definition;
            IEnumerable<Json> histories =
                context.Memory.Histories.OrderBy(each => each.Key.Index).Select(each => Recalled(each.Key, each.Value, PausedBy(each.Key)));
            IEnumerable<Json> records =
                context.Active.SelectMany(owner => context.Memory.RecordsOf(owner).Select(each => Recalled(owner, each.Leaves, each.Paused)));
            List<TaskHandle> tasks = context.Ongoing?.Tasks ?? new List<TaskHandle>();
            List<TaskHandle> ended = tasks.FindAll(hasEnded);
            IEnumerable<Envelope> outcomes =
                ended.Select(task => new Envelope { Event = task.State.OutcomeEvent(task.HasSucceeded), Sender = context.Self });
            IEnumerable<State> finished =
                context.Active.Where(state => state.TaskFunction != null).Except(tasks.Except(ended).Select(task => task.State));
            IEnumerable<Transition> pending = context.Queue.Concat(context.Timers).Select(each => each.Event.Transition);
            return Json.NewObject()
                .With("statewickSave", Json.Of(Format.Version))
                .With("chart", Json.Of(definition.Id))
                .With("name", Json.Of(definition.Name))
                .With("status", Json.Of(Format.StatusWords[(int)context.Status]))
                .With("time", Json.Of(context.Now))
                .With("carry", context.Carry == 0 ? null : Json.Of(context.Carry))
                .With("random", Json.Of(context.Generator.State))
                .With("active", Json.ListOf(context.Active.Skip(1).Select(IdOf)))
                .With("history", Json.ListOf(histories))
                .With("stacks", Json.ListOf(records))
                .With("variables", Json.ListOf(definition.Variables.Zip(context.Variables, SavedField)))
                .With("queue", Json.ListOf(context.Queue.Concat(outcomes).Select(Waiting)))
                .With("timers", Json.ListOf(context.Timers.Select(Waiting)))
                .With("spentTimers", Json.ListOf(context.Active.SelectMany(each => each.Timers).Except(pending).Select(Timer)))
                .With("cooldowns", UnlessEmpty(definition.Rations.Where(each => context.Ongoing.Cooldowns[each.Ration] > 0).Select(Cooldown)))
                .With("clocks", UnlessEmpty(context.Active.Where(state => state.IsTimed).Select(Clock)))
                .With("finishedTasks", UnlessEmpty(finished.Select(IdOf)))
                .With("paths", paths);
        }

        private static Json UnlessEmpty(string text) => string.IsNullOrEmpty(text) ? null : Json.Of(text);

        private static Json UnlessEmpty(IEnumerable<Json> items)
        {
            Json list = Json.ListOf(items);
            return list.Items.Count > 0 ? list : null;
        }

        private static Json Countdown(Transition transition, long? left) =>
            Json.NewObject().With("transition", Json.Of(transition.Id)).With("left", left.HasValue ? Json.Of(left.Value) : null);

        private static Json SavedField(Field field, Value value)
        {
            // JSON has no number for three floats, so they are words.
            string word = SaveMatcher.FloatWords.FirstOrDefault(each => each.Value.Equals(value.AsFloat)).Key;
            return Json.NewObject()
                .With("id", UnlessEmpty(field.Id))
                .With("name", Json.Of(field.Name))
                .With("type", Json.Of(Value.KindWords[(int)field.Kind]))
                .With("value", UnlessEmpty(word) ?? Json.Of(value))
                .With("valueId", UnlessEmpty(field.Enumeration?.ValueCalled(value.AsString)?.Id));
        }

        private Json IdOf(State state)
        {
            if (state.IsRoot)
            {
                return null;
            }
            paths.With(state.Id, Json.Of(state.Path));
            return Json.Of(state.Id);
        }

        private PausedTime[] PausedBy(State owner) => owner.IsResumable ? context.Ongoing.Paused[owner] : PausedTime.None;

        private Json Recalled(State owner, State[] states, PausedTime[] paused) =>
            Json.NewObject().With("owner", IdOf(owner)).With("states", Json.ListOf(states.Select(IdOf)))
                .With("paused", UnlessEmpty(paused.Select(StateTime)));

        private Json Clock(State state) => StateTime(new PausedTime { State = state, Elapsed = Timekeeper.Elapsed(context, state) });

        private Json StateTime(PausedTime time) =>
            Json.NewObject().With("state", IdOf(time.State)).With("elapsed", Json.Of(time.State.IsTimed ? time.Elapsed : 0))
                .With("timers", UnlessEmpty(time.Timers.Select(timer => Countdown(timer.Key, timer.Value))));

        private Json Cooldown(Transition rationed)
        {
            long until = context.Ongoing.Cooldowns[rationed.Ration];
            return Countdown(rationed, until == Ongoing.Never ? default(long?) : until - context.Now);
        }

        private Json Subject(Event waiting)
        {
            if (waiting.TaskState != null)
            {
                return Json.NewObject().With("task", IdOf(waiting.TaskState))
                    .With("failed", waiting.Kind == EventKind.TaskFailed ? Json.Of(true) : null);
            }
            return waiting.Transition != null ? Timer(waiting.Transition)
                                              : Json.NewObject().With("event", Json.Of(waiting.Name)).With("eventId", UnlessEmpty(waiting.Id));
        }

        private Json Timer(Transition transition) =>
            Json.NewObject().With("transition", Json.Of(transition.Id)).With("source", IdOf(transition.Source));

        private Json Waiting(Envelope envelope)
        {
            Event waiting = envelope.Event;
            return Subject(waiting)
                .With("params", waiting.Params.Length > 0 ? Json.ListOf(waiting.Params.Zip(envelope.Params, SavedField)) : null)
                .With("sender", envelope.Sender == null ? null : Json.Of(envelope.Sender))
                .With("label", UnlessEmpty(envelope.Label))
                .With("to", envelope.Recipient.HasValue ? Json.Of(envelope.Recipient.Value) : null)
                .With("left", envelope.Due > context.Now ? Json.Of(envelope.Due - context.Now) : null);
        }
    }
}
