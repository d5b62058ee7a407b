namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>Starts, stops, pauses and resumes the timers, clocks and cooldowns of a machine.</summary>
    internal static class Timekeeper
    {
        public static void StartTimers(Context context, List<Transition> transitions)
        {
            for (int position = 0; position < transitions.Count; ++position)
            {
                StartTimer(context, transitions[position]);
            }
        }

        public static void StartTimer(Context context, Transition transition)
        {
            double delay = context.NumberOf(transition.After);
            if (transition.Repeats && delay < 1)
            {
                context.Report(FormattableString.Invariant($"a timer cannot repeat every {(int)delay} ms"), transition.After);
            }
            else if (!double.IsNaN(delay))
            {
                Schedule(context, transition, delay);
            }
        }

        /// <summary>Drops the timers and the clock of a state that is left.</summary>
        public static void Stop(Context context, State state)
        {
            if (state.Timers.Count > 0)
            {
                context.WithdrawTimersOf(state);
            }
            if (state.IsTimed)
            {
                context.Ongoing.Clocks.Remove(state);
            }
        }

        public static void StartCooldown(Context context, Transition transition)
        {
            if (transition.Once)
            {
                context.Ongoing.Cooldowns[transition.Ration] = Ongoing.Never;
                return;
            }
            double length = context.NumberOf(transition.Cooldown);
            if (length > 0)
            {
                context.Ongoing.Cooldowns[transition.Ration] = context.Now + (long)length;
            }
        }

        public static long Elapsed(Context context, State state)
        {
            long since;
            return state.IsTimed && context.Ongoing.Clocks.TryGetValue(state, out since) ? context.Now - since : 0;
        }

        /// <summary>Notes where the time of these active states stands.</summary>
        public static PausedTime[] Pause(Context context, IEnumerable<State> states) => states.Select(state =>
        {
            var paused = new PausedTime { State = state, Elapsed = Elapsed(context, state) };
            state.Timers.ForEach(timer => paused.Add(timer, TimeLeft(context, timer)));
            return paused;
        }).ToArray();

        public static void ResumeTimers(Context context, PausedTime paused)
        {
            foreach (Transition timer in paused.State.Timers)
            {
                KeyValuePair<Transition, long?> kept = paused.Timers.Find(each => each.Key == timer);
                if (kept.Key == null)
                {
                    // The chart has gained this timer since the save.
                    StartTimer(context, timer);
                }
                else if (kept.Value.HasValue)
                {
                    Schedule(context, timer, kept.Value.Value);
                }
            }
        }

        private static void Schedule(Context context, Transition transition, double delay) =>
            context.Schedule(new Envelope { Event = transition.Timer, Params = Event.NoValues, Sender = context.Self }, delay);

        /// <summary>Under stepped pacing, one that is due waits in the queue.</summary>
        private static long? TimeLeft(Context context, Transition timer) =>
            context.Timers.Concat(context.Queue).Where(each => each.Event == timer.Timer)
                .Select(each => (long?)Math.Max(each.Due - context.Now, 0)).FirstOrDefault();
    }
}
