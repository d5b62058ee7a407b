namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;

    /// <summary>Decides what comes next: eventless transitions, raised events, the queue, timers, an alarm, a tick, or the clock.</summary>
    internal sealed partial class Scheduler
    {
        private const int Runaway = 10000;
        /// <summary>From this count on, what happens is noted, so that a runaway can name its loop.</summary>
        private const int NearRunaway = Runaway - 100;
        private const int NamesShown = 8;

        public readonly Microstep Microstep;

        private readonly Context context;
        private readonly Selector selector;
        // Most machines never need these three, so each is made when it is.
        private Queue<Action> deferredWrites;
        private Queue<Action> deferredCalls;
        private List<string> loop;
        private bool isSettling;
        private bool isAdvancing;
        private bool isTickDue;
        private bool isAlarmDue;
        private bool isNotifying;
        /// <summary>Whether subscribers have yet to hear.</summary>
        private bool hasNews;
        private long advanceUntil;
        private int advanceLength;
        private int microsteps;
        private int eventsAtThisInstant;
        private int deferredCallsMade;

        public Scheduler(Context context)
        {
            this.context = context;
            selector = new Selector(context);
            Microstep = new Microstep(context);
        }

        public Context Context => context;
        public bool IsInCall => context.IsInCall;

        public void DeferWrite(Action write) => Defer(ref deferredWrites, write);

        public void DeferCall(Action call) => Defer(ref deferredCalls, call);

        public void BeginCall()
        {
            context.IsInCall = true;
            context.Disturb();
            ClearCounts();
        }

        /// <summary>Carries on until the machine is at rest.</summary>
        public void FinishCall()
        {
            ComeToRest();
            Conclude();
        }

        /// <summary>Handles an external event now, or queues it. Conclude must follow.</summary>
        public Reply Post(Event posted, Value[] values, string sender)
        {
            if (IsInCall || context.Definition.IsStepped)
            {
                context.Enqueue(new Envelope { Event = posted, Params = posted.Keep(values), Sender = sender });
                return Reply.Queued;
            }
            BeginCall();
            bool accepted = Deliver(posted, values, sender);
            ComeToRest();
            return accepted ? Reply.Accepted : Reply.Refused;
        }

        /// <summary>What the game does in answer is queued, as from any other callback. Conclude must follow.</summary>
        public void TellGame(Action tell)
        {
            context.Recorder?.Input();
            if (IsInCall || context.Status != Status.Running)
            {
                tell();
                return;
            }
            BeginCall();
            tell();
            ComeToRest();
        }

        /// <summary>Null is nothing to warn of.</summary>
        public void Warn(string message)
        {
            if (message != null)
            {
                TellGame(Warning(message));
            }
        }

        /// <summary>Whatever the game does when it hears of this is queued, and goes with the old state.</summary>
        public void CancelTasks()
        {
            if (context.Definition.HasTasks)
            {
                context.IsInCall = true;
                Tasks.CancelAll(context);
                context.IsInCall = false;
                deferredWrites?.Clear();
                deferredCalls?.Clear();
            }
        }

        /// <summary>Ends the game's outermost call: subscribers hear, and what a callback threw comes out.</summary>
        public void Conclude()
        {
            if (IsInCall)
            {
                return;
            }
            if (hasNews && !isNotifying)
            {
                if (context.IsHeard)
                {
                    Notify();
                }
                hasNews = false;
            }
            context.Rethrow();
        }

        public void Start()
        {
            BeginCall();
            hasNews = true;
            Microstep.EnterInitialStates();
            isSettling = true;
            FinishCall();
        }

        /// <summary>A whole call that enters states by other means than a transition.</summary>
        /// <param name="enterStates">Returns whether eventless transitions are due.</param>
        public void Place(Func<bool> enterStates)
        {
            BeginCall();
            FinishPlacing(enterStates);
        }

        /// <summary>The rest of such a call, once it has begun.</summary>
        public void FinishPlacing(Func<bool> enterStates)
        {
            hasNews = true;
            isSettling = enterStates();
            FinishCall();
        }

        /// <summary>Handles an external event, and returns whether it was accepted.</summary>
        public bool Deliver(Event taken, Value[] values, string sender) => BeginMacrostep(taken, values, sender) && Offer(taken);

        public bool HandleQueued()
        {
            if (context.Queue.Count == 0)
            {
                return false;
            }
            Envelope envelope = context.Queue[0];
            context.Queue.RemoveAt(0);
            return Deliver(envelope.Event, envelope.Params, envelope.Sender);
        }

        /// <summary>A whole call.</summary>
        public void Advance(long milliseconds)
        {
            if (milliseconds > 0 && Quiet.Begin(context, context.Now + milliseconds))
            {
                Quiet.Advance(context, milliseconds);
                return;
            }
            BeginCall();
            BeginAdvance(milliseconds);
            FinishCall();
        }

        public void BeginAdvance(long milliseconds)
        {
            isAdvancing = true;
            advanceUntil = context.Now + milliseconds;
            advanceLength = (int)Math.Min(milliseconds, int.MaxValue);
        }

        /// <summary>Returns false if the event was one too many.</summary>
        public bool BeginMacrostep(Event taken, Value[] values, string sender)
        {
            context.MakeCurrent(taken, values, sender);
            if (++eventsAtThisInstant > NearRunaway &&
                StopsLoop(eventsAtThisInstant, "events at one instant", taken.Transition?.Label() ?? taken.Name))
            {
                return false;
            }
            microsteps = 0;
            isSettling = true;
            return true;
        }

        /// <summary>On its own, so that Warn allocates no closure.</summary>
        private Action Warning(string message) => () => context.Listeners.TellWarning(message);

        private void Defer(ref Queue<Action> deferred, Action action)
        {
            context.Disturb();
            (deferred ?? (deferred = new Queue<Action>())).Enqueue(action);
        }

        private void ClearCounts()
        {
            microsteps = 0;
            eventsAtThisInstant = 0;
            deferredCallsMade = 0;
        }

        private void ComeToRest()
        {
            do
            {
                while (isSettling)
                {
                    Settle();
                }
            } while (Proceed());
            context.IsInCall = false;
        }

        private void Settle()
        {
            Definition definition = context.Definition;
            if (!(definition.HasEventless && context.Status == Status.Running && Offer(definition.NoEvent)))
            {
                TakeRaised();
            }
        }

        private void TakeRaised()
        {
            if (context.Raised.Count == 0)
            {
                isSettling = false;
                return;
            }
            Envelope envelope = context.Raised[0];
            context.Raised.RemoveAt(0);
            context.MakeCurrent(envelope.Event, envelope.Params, envelope.Sender);
            Offer(envelope.Event);
        }

        /// <summary>Does the one most urgent thing, and returns whether there was any.</summary>
        private bool Proceed()
        {
            if (deferredWrites != null && deferredWrites.Count > 0)
            {
                deferredWrites.Dequeue()();
            }
            else if (context.Queue.Count > 0 && !context.Definition.IsStepped)
            {
                HandleQueued();
            }
            else if (context.Timers.Count > 0 && context.Timers.Items[0].Due <= context.Now)
            {
                ReleaseTimer();
            }
            else if (isAlarmDue)
            {
                isAlarmDue = false;
                if (context.Status == Status.Running)
                {
                    BeginMacrostep(context.Definition.NoEvent, Event.NoValues, null);
                }
            }
            else if (isTickDue)
            {
                Tick();
            }
            else if (isAdvancing)
            {
                MoveClock();
            }
            else
            {
                return deferredCalls != null && deferredCalls.Count > 0 && MakeDeferredCall();
            }
            return true;
        }

        /// <summary>Takes a microstep if the event enables any transition.</summary>
        private bool Offer(Event offered)
        {
            context.Recorder?.Breakpoints?.Offered(context, offered);
            return selector.Select(offered) && TakeChosen();
        }

        private bool TakeChosen()
        {
            if (++microsteps > NearRunaway)
            {
                State source = selector.Chosen[0].Transition.Source;
                if (StopsLoop(microsteps, "microsteps for one event", source.IsRoot ? "*" : source.Path))
                {
                    return false;
                }
            }
            hasNews = true;
            context.Disturb();
            Microstep.Take(selector.Chosen);
            return true;
        }

        private void ReleaseTimer()
        {
            Envelope envelope = context.Timers[0];
            context.Timers.RemoveAt(0);
            if (envelope.Recipient.HasValue)
            {
                context.Listeners.TellMessage(envelope);
            }
            else if (envelope.Event.Transition?.Repeats ?? false)
            {
                Repeat(envelope);
            }
            else if (context.Definition.IsStepped)
            {
                context.Queue.Add(envelope);
            }
            else
            {
                Deliver(envelope.Event, envelope.Params, envelope.Sender);
            }
        }

        /// <summary>It starts again before its transition is tried, so that leaving the source stops it.</summary>
        private void Repeat(Envelope timer)
        {
            if (context.Definition.IsStepped)
            {
                context.MakeCurrent(timer.Event, timer.Params, timer.Sender);
                context.Queue.Add(timer);
                Timekeeper.StartTimer(context, timer.Event.Transition);
            }
            else if (BeginMacrostep(timer.Event, timer.Params, timer.Sender))
            {
                Timekeeper.StartTimer(context, timer.Event.Transition);
                Offer(timer.Event);
            }
        }

        /// <summary>Moves to the next instant at which something happens.</summary>
        private void MoveClock()
        {
            int period = context.Definition.TickEvery;
            long next = context.Timers.Count > 0 ? Math.Min(advanceUntil, context.Timers.Items[0].Due) : advanceUntil;
            if (period > 0 && context.Status == Status.Running)
            {
                next = Math.Min(next, (context.Now / period + 1) * period);
            }
            if (context.Definition.HasAlarms && context.Status == Status.Running)
            {
                long alarm = context.Ongoing.NextAlarm(context);
                isAlarmDue = alarm <= next;
                next = Math.Min(next, alarm);
                context.Ongoing.EndCooldowns(next);
            }
            bool moves = next > context.Now;
            eventsAtThisInstant = moves ? 0 : eventsAtThisInstant;
            context.Now = next;
            isAdvancing = next < advanceUntil;
            isTickDue = period > 0 ? moves && next % period == 0 : !isAdvancing && next > 0;
        }

        private bool MakeDeferredCall()
        {
            Action call = deferredCalls.Dequeue();
            if (++deferredCallsMade > Runaway)
            {
                StopRunaway("the game's callbacks made more than 10,000 calls on the machine within one call");
            }
            else
            {
                call();
            }
            return true;
        }

        /// <summary>What a subscriber does to the machine is news for another round.</summary>
        private void Notify()
        {
            isNotifying = true;
            for (int round = 0; hasNews && round < Runaway; ++round)
            {
                hasNews = false;
                context.Listeners.TellRest();
            }
            if (hasNews)
            {
                context.Listeners.TellGamesFault("runaway: subscribers changed the machine more than 10,000 times within one call");
            }
            isNotifying = false;
        }

        private bool StopsLoop(int count, string what, string name)
        {
            if (count == NearRunaway + 1)
            {
                loop = new List<string>();
            }
            if (loop.Count < NamesShown && !loop.Contains(name))
            {
                loop.Add(name);
            }
            if (count > Runaway)
            {
                StopRunaway($"more than 10,000 {what}, in the loop " + string.Join(" → ", loop));
            }
            return count > Runaway;
        }

        private void StopRunaway(string finding)
        {
            // The game hears first, so that whatever it sends in answer is dropped too.
            context.Listeners.TellFault("runaway: " + finding);
            isSettling = false;
            eventsAtThisInstant = 0;
            deferredCalls?.Clear();
            context.Raised.Clear();
            context.Queue.Clear();
            while (context.Timers.Count > 0 && context.Timers[0].Due <= context.Now)
            {
                context.Timers.RemoveAt(0);
            }
        }
    }
}
