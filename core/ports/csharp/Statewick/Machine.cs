namespace Statewick
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Statewick.Internal;

    /// <summary>One running instance of a chart. Wrong input is a fault, and changes nothing.</summary>
    public sealed partial class Machine
    {
        private const string NotStarted = "the machine has not started; call start first";
        /// <summary>Keeps sixty sixtieths of a second from adding up to 999 ms.</summary>
        private const double RoundingSlack = 1e-6;

        private readonly Context context;
        private readonly Scheduler scheduler;
        private double carriedMilliseconds;

        /// <summary>`self` is the agent's name; by default the chart's.</summary>
        /// <exception cref="StatewickException">If host functions are missing.</exception>
        public Machine(Chart chart, Host host = null, string self = null)
        {
            Chart = chart;
            context = new Context(chart.Definition, host ?? Host.None, self ?? chart.Name);
            scheduler = new Scheduler(context);
            IEnumerable<HostFunction> missing = chart.Definition.Host.Where(function => !context.Host.Supplies(function));
            if (missing.Any())
            {
                string names = string.Join(", ", missing.Select(context.Host.DescribeLack));
                throw new StatewickException($"the host of {Errors.Quote(chart.Name)} lacks {names}; give it a function for each");
            }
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

        public void Seed(long seed)
        {
            if (seed < 0)
            {
                Refuse(FormattableString.Invariant($"{seed} cannot be a seed; use a whole number, 0 or more"));
                return;
            }
            context.Generator = Generator.Seeded(seed);
        }

        /// <summary>Returns whether it started.</summary>
        public bool Start(Values setup = null)
        {
            if (Status != Status.NotStarted)
            {
                return Refuse("the machine has already started");
            }
            setup = setup ?? new Values();
            if (!setup.All(each => MaySet(each.Key, each.Value)))
            {
                return false;
            }
            foreach (KeyValuePair<string, Value> each in setup)
            {
                Set(each.Key, each.Value);
            }
            // A listener for warnings may have started it.
            if (Status == Status.NotStarted)
            {
                scheduler.Place(EnterInitialStates);
            }
            return true;
        }

        public Reply Send(string name, Values parameters = null, string sender = null)
        {
            CollectOutcomes();
            Event sent = context.Definition.EventCalled(name);
            Value[] values = null;
            if (Status > Status.Running)
            {
                return Reply.Refused;
            }
            string complaint = ComplaintAbout(name, sent) ?? sent.Arrange(parameters, out values);
            if (complaint != null)
            {
                Refuse(complaint);
                return Reply.Refused;
            }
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
            CollectOutcomes();
            if (Status == Status.NotStarted || milliseconds < 0 || milliseconds > Format.EndOfTime - Time)
            {
                Refuse(Status == Status.NotStarted ? NotStarted : FormattableString.Invariant($"time cannot advance by {milliseconds} ms"));
            }
            else if (scheduler.IsInCall)
            {
                DeferAdvance(milliseconds);
            }
            else
            {
                scheduler.BeginCall();
                scheduler.BeginAdvance(milliseconds);
                scheduler.FinishCall();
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
            double exact = carriedMilliseconds + seconds * 1000;
            double whole = Math.Max(0, Math.Floor(exact + RoundingSlack));
            carriedMilliseconds = exact - whole;
            Advance((long)whole);
        }

        /// <summary>Starts no step. Returns whether the variable exists and the value suits it.</summary>
        public bool Set(string variable, Value value)
        {
            if (!MaySet(variable, value))
            {
                return false;
            }
            int index = context.Definition.IndexOfVariable(variable);
            Field field = context.Definition.Variables[index];
            Value written = field.Clamped(value.As(field.Kind).Value);
            if (scheduler.IsInCall)
            {
                DeferWrite(index, written);
            }
            else
            {
                context.Variables[index] = written;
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
            scheduler.CancelTasks();
            context.Reset();
            carriedMilliseconds = 0;
            context.Listeners.Rethrow();
            return true;
        }

        /// <summary>Goes to a state as a forced transition would. Returns whether it did.</summary>
        public bool Jump(string state)
        {
            State target = Chart.StateCalled(state);
            if (Status == Status.NotStarted || scheduler.IsInCall)
            {
                return Refuse(scheduler.IsInCall ? "the machine cannot jump to that state now" : NotStarted);
            }
            scheduler.Place(() => JumpTo(target));
            return true;
        }

        public string Save()
        {
            if (scheduler.IsInCall)
            {
                throw new StatewickException("a machine cannot be saved in the middle of a step; wait until it is at rest");
            }
            return new SaveWriter(context).Write(carriedMilliseconds);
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
            scheduler.CancelTasks();
            fitter.Fit();
            carriedMilliseconds = fitter.Carry;
            scheduler.Place(() => Status == Status.Running && CompleteRestore(fitter));
            return fitter.Losses;
        }

        private bool EnterInitialStates()
        {
            scheduler.Microstep.EnterInitialStates();
            return true;
        }

        private bool JumpTo(State target)
        {
            scheduler.BeginMacrostep(context.Definition.NoEvent, Event.NoValues, null);
            scheduler.Microstep.JumpTo(target);
            return true;
        }

        private bool CompleteRestore(SaveFitter fitter)
        {
            fitter.UnfinishedTasks().ForEach(state => Tasks.Start(scheduler, state));
            Timekeeper.StartTimers(context, fitter.NewTimers());
            return scheduler.Microstep.CompleteConfiguration();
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
            int index = context.Definition.IndexOfVariable(variable);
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
            scheduler.TellGame(() => context.Listeners.TellFault(message));
            scheduler.Conclude();
            return false;
        }
    }
}
