namespace Statewick
{
    using System;
    using System.Collections.Generic;
    using Statewick.Internal;

    /// <summary>One running instance of a chart. Wrong input is a fault, and changes nothing.</summary>
    public sealed partial class Machine
    {
        private const string NotStarted = "the machine has not started; call start first";
        /// <summary>Keeps sixty sixtieths of a second from adding up to 999 ms.</summary>
        private const double RoundingSlack = 1e-6;

        private readonly Context context;
        private readonly Scheduler scheduler;

        /// <summary>`self` is the agent's name; by default the chart's.</summary>
        /// <exception cref="StatewickException">If host functions are missing.</exception>
        public Machine(Chart chart, Host host = null, string self = null)
        {
            host = host ?? Host.None;
            host.DemandFunctionsOf(chart.Definition);
            Chart = chart;
            context = new Context(this, chart.Definition, host, self ?? chart.Name);
            scheduler = new Scheduler(context);
            Census.Add(context);
        }

        public Chart Chart { get; }
        public Status Status => context.Status;
        /// <summary>In milliseconds.</summary>
        public long Time => context.Now;

        public IDice Dice
        {
            get { return context.Dice; }
            set { context.Dice = value; }
        }

        /// <summary>Gives the player's language for the chart's text. Where it gives null or "", the text stays.</summary>
        public Func<string, string> Translator
        {
            get { return context.Translator; }
            set { context.Translator = value; }
        }

        internal Scheduler Scheduler => scheduler;

        public void Seed(long seed)
        {
            if (seed < 0)
            {
                Refuse(FormattableString.Invariant($"{seed} cannot be a seed; use a whole number, 0 or more"));
                return;
            }
            context.Recorder?.InputBetweenCalls("seed " + ScenarioWords.Whole(Generator.Reduced(seed)));
            context.Generator = Generator.Seeded(seed);
        }

        /// <summary>Returns whether it started.</summary>
        public bool Start(Values setup = null)
        {
            if (Status != Status.NotStarted)
            {
                return Refuse("the machine has already started");
            }
            if (setup != null && !SetUp(setup))
            {
                return false;
            }
            // A listener for warnings may have started it.
            if (Status == Status.NotStarted)
            {
                context.Recorder?.InputBetweenCalls("start");
                scheduler.Start();
            }
            return true;
        }

        public Reply Send(string name, Values parameters = null, string sender = null)
        {
            CollectOutcomes();
            Event sent = context.Definition.EventCalled(name);
            if (Status > Status.Running)
            {
                return Reply.Refused;
            }
            int count = sent?.Params.Length ?? 0;
            // Inside a call, the buffer may hold the params of the current event.
            Value[] values = count == 0 ? Event.NoValues : scheduler.IsInCall ? new Value[count] : context.BufferOf(count);
            string complaint = ComplaintAbout(name, sent) ?? sent.Arrange(parameters, values);
            if (complaint != null)
            {
                Refuse(complaint);
                return Reply.Refused;
            }
            context.Recorder?.Send(sent, values, sender);
            Reply reply = scheduler.Post(sent, values, sender);
            for (int position = 0; sent.HasRanges && position < values.Length; ++position)
            {
                scheduler.Warn(context.Definition.Warnings.AboutParam(sent, sent.Params[position], values[position]));
            }
            scheduler.Conclude();
            return reply;
        }

        /// <summary>Under stepped pacing, handles one entry of the queue.</summary>
        public Reply Step()
        {
            CollectOutcomes();
            // A game may step in every frame, with nothing to take.
            if (context.QuietUntil > 0 && !context.IsInCall && context.Queue.Count == 0)
            {
                return Reply.Refused;
            }
            context.Recorder?.Input(scheduler.IsInCall || context.Queue.Count > 0 ? "step" : null);
            if (scheduler.IsInCall)
            {
                scheduler.DeferCall(() => scheduler.HandleQueued());
                return Reply.Queued;
            }
            scheduler.BeginCall();
            return Finish(scheduler.HandleQueued());
        }

        public void Advance(long milliseconds)
        {
            Context own = context;
            if (milliseconds > 0 && milliseconds < own.QuietUntil - own.Now && !own.IsInCall)
            {
                own.Recorder?.WaitQuietly((int)milliseconds);
                Quiet.Advance(own, milliseconds);
            }
            else
            {
                AdvanceWithCare(milliseconds);
            }
        }

        /// <summary>Carries the fraction of a millisecond over to the next call.</summary>
        public void AdvanceSeconds(double seconds)
        {
            if (!(seconds >= 0 && seconds <= Format.EndOfTime))
            {
                Refuse(FormattableString.Invariant($"time cannot advance by {seconds} s"));
                return;
            }
            double exact = context.Carry + seconds * 1000;
            long whole = exact + RoundingSlack > 0 ? (long)(exact + RoundingSlack) : 0;
            context.Carry = exact - whole;
            Advance(whole);
        }

        /// <summary>Starts no step. Returns whether the variable exists and the value suits it.</summary>
        public bool Set(string variable, Value value)
        {
            if (!MaySet(variable, value))
            {
                return false;
            }
            int index = Chart.IndexOfVariable(variable);
            Field field = context.Definition.Variables[index];
            Value given = value.As(field.Kind).Value;
            Value written = field.Clamped(given);
            context.Recorder?.Set(field, given);
            if (scheduler.IsInCall)
            {
                DeferWrite(index, written);
            }
            else
            {
                context.Variables[index] = written;
                context.Disturb();
            }
            string warning = context.Definition.Warnings.AboutSet(field, Status != Status.NotStarted);
            if (warning != null)
            {
                scheduler.Warn(warning);
                scheduler.Conclude();
            }
            return true;
        }

        /// <summary>Cancels its tasks, and makes it as new. It keeps its host, hooks, dice and translator.</summary>
        /// <returns>False inside a callback, where it is refused.</returns>
        public bool Reset()
        {
            if (scheduler.IsInCall)
            {
                return Refuse("a machine cannot be reset from inside a callback; wait until the call returns");
            }
            context.Recorder?.Input("reset");
            scheduler.CancelTasks();
            context.Reset();
            // A replay would otherwise go back to a seed of its own.
            context.Recorder?.Input("seed 0");
            context.Rethrow();
            return true;
        }

        /// <summary>Goes to a state as a forced transition would. Returns whether it did.</summary>
        public bool Jump(string state)
        {
            State target = Chart.StateCalled(state);
            if (target.IsGone)
            {
                return Refuse("unknown state " + Errors.Quote(state));
            }
            if (Status == Status.NotStarted || scheduler.IsInCall)
            {
                return Refuse(scheduler.IsInCall ? "the machine cannot jump to that state now" : NotStarted);
            }
            context.Recorder?.Input("jump " + ScenarioWords.Quoted(target.Path));
            scheduler.Place(() => JumpTo(target));
            return true;
        }

        public string Save()
        {
            if (scheduler.IsInCall)
            {
                throw new StatewickException("a machine cannot be saved in the middle of a step; wait until it is at rest");
            }
            return new SaveWriter(context).Write().ToString();
        }

        /// <summary>Returns what it had to drop, as sentences.</summary>
        /// <exception cref="StatewickException">If the save is damaged, newer or of another chart.</exception>
        public IReadOnlyList<string> Restore(string text)
        {
            if (scheduler.IsInCall)
            {
                throw new StatewickException("a machine cannot be restored from inside a callback; wait until the call returns");
            }
            var fitter = new SaveFitter(context, text);
            // Sound JSON has line ends only between its tokens.
            context.Recorder?.Input("restore " + text.TrimStart('\uFEFF').Replace("\r", "").Replace("\n", ""));
            scheduler.CancelTasks();
            fitter.Fit();
            scheduler.Place(fitter.Completion(scheduler));
            return fitter.Losses;
        }

        /// <summary>Keeps the machine's recent past, up to so many lines. A limit of 0 stops that.</summary>
        public void Record(int limit = Recorder.UsualLimit)
        {
            context.Recorder = limit > 0 ? context.Recorder ?? new Recorder(context, limit) : null;
            if (context.Recorder != null)
            {
                context.Recorder.Limit = limit;
                context.Recorder.IsKept = true;
            }
            if (context.Linked != null)
            {
                // What the link had given it may have gone with the recorder.
                context.Linked.Settings = 0;
            }
        }

        /// <summary>What has been recorded, as a scenario; or "" if the machine is not being recorded.</summary>
        public string Recording() => context.Recorder?.Text() ?? "";

        /// <summary>For a frame that is not known to be quiet.</summary>
        private void AdvanceWithCare(long milliseconds)
        {
            CollectOutcomes();
            if (Status == Status.NotStarted || milliseconds < 0 || milliseconds > Format.EndOfTime - Time)
            {
                Refuse(Status == Status.NotStarted ? NotStarted : FormattableString.Invariant($"time cannot advance by {milliseconds} ms"));
                return;
            }
            context.Recorder?.Wait(milliseconds);
            if (scheduler.IsInCall)
            {
                DeferAdvance(milliseconds);
            }
            else
            {
                scheduler.Advance(milliseconds);
            }
        }

        private bool SetUp(Values setup)
        {
            foreach (KeyValuePair<string, Value> each in setup)
            {
                if (!MaySet(each.Key, each.Value))
                {
                    return false;
                }
            }
            foreach (KeyValuePair<string, Value> each in setup)
            {
                Set(each.Key, each.Value);
            }
            return true;
        }

        private bool JumpTo(State target)
        {
            scheduler.BeginMacrostep(context.Definition.NoEvent, Event.NoValues, null);
            scheduler.Microstep.JumpTo(target);
            return true;
        }

        /// <summary>On its own, so that Advance allocates no closure.</summary>
        private void DeferAdvance(long milliseconds) => scheduler.DeferCall(() => scheduler.BeginAdvance(milliseconds));

        private void DeferWrite(int index, Value value) => scheduler.DeferWrite(() => context.Variables[index] = value);

        /// <summary>A task that awaits may end on any thread, so its outcome waits for a call from the game's.</summary>
        private void CollectOutcomes()
        {
            if (context.Ongoing != null && !scheduler.IsInCall)
            {
                Tasks.Collect(context);
            }
        }

        private Reply Finish(bool accepted)
        {
            scheduler.FinishCall();
            return accepted ? Reply.Accepted : Reply.Refused;
        }

        private string ComplaintAbout(string name, Event sent)
        {
            if (Status == Status.NotStarted)
            {
                return NotStarted;
            }
            if (sent != null)
            {
                return sent.IsPrivate ? $"the event {Errors.Quote(name)} is private; only the chart may send it" : null;
            }
            return Event.IsBuiltIn(name ?? "") ? $"the event {Errors.Quote(name)} is built in; only the machine makes it"
                                               : $"unknown event {Errors.Quote(name)}; declare it in the chart";
        }

        private bool MaySet(string variable, Value value)
        {
            int index = Chart.IndexOfVariable(variable);
            if (index < 0)
            {
                return Refuse("unknown variable " + Errors.Quote(variable));
            }
            Field field = context.Definition.Variables[index];
            if (!value.As(field.Kind).HasValue)
            {
                string kinds = $"{Value.WithArticle(field.Kind)}, not {Value.WithArticle(value.Kind)}";
                return Refuse($"the variable {Errors.Quote(variable)} is {kinds}");
            }
            return field.Admits(value) || Refuse($"the variable {Errors.Quote(variable)} {field.Refusal(value)}");
        }

        private bool Refuse(string message)
        {
            scheduler.TellGame(() => context.Listeners.TellGamesFault(message));
            scheduler.Conclude();
            return false;
        }
    }
}
