namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;

    /// <summary>What goes on beside the timers. A machine has none unless its chart needs it.</summary>
    internal sealed class Ongoing
    {
        /// <summary>When a `once` comes on again.</summary>
        public const long Never = long.MaxValue;

        /// <summary>For each of the chart's rations, when it comes on again; 0 while it is on.</summary>
        public readonly long[] Cooldowns;
        /// <summary>For each active state that is timed, the time from which its `elapsed` counts.</summary>
        public readonly Dictionary<State, long> Clocks = new Dictionary<State, long>();
        /// <summary>Those that are running, oldest first.</summary>
        public readonly List<TaskHandle> Tasks = new List<TaskHandle>();
        /// <summary>What the history of each state keeps for a `resume`.</summary>
        public readonly Dictionary<State, PausedTime[]> Paused = new Dictionary<State, PausedTime[]>();

        public Ongoing(Definition definition)
        {
            Cooldowns = new long[definition.Rations.Count];
        }

        public void Clear()
        {
            EndCooldowns(Never);
            Clocks.Clear();
            Tasks.Clear();
            Paused.Clear();
        }

        public void CopyFrom(Ongoing original)
        {
            Clear();
            original.Cooldowns.CopyTo(Cooldowns, 0);
            foreach (KeyValuePair<State, long> clock in original.Clocks)
            {
                Clocks.Add(clock.Key, clock.Value);
            }
            foreach (TaskHandle task in original.Tasks)
            {
                Tasks.Add(task);
            }
            foreach (KeyValuePair<State, PausedTime[]> paused in original.Paused)
            {
                Paused.Add(paused.Key, paused.Value);
            }
        }

        /// <summary>Turns on the transitions whose cooldowns are over by then.</summary>
        public void EndCooldowns(long time)
        {
            for (int ration = 0; ration < Cooldowns.Length; ++ration)
            {
                Cooldowns[ration] = Cooldowns[ration] <= time ? 0 : Cooldowns[ration];
            }
        }

        /// <summary>The next instant at which a cooldown ends or an `elapsed` comes due, or Never.</summary>
        public long NextAlarm(Context context)
        {
            long next = Never;
            foreach (long until in Cooldowns)
            {
                next = until > 0 ? Math.Min(next, until) : next;
            }
            foreach (KeyValuePair<State, long> clock in Clocks)
            {
                foreach (Alarm alarm in clock.Key.Alarms)
                {
                    long due = clock.Value + alarm.At;
                    next = due > context.Now && context.IsActive(alarm.Source) ? Math.Min(next, due) : next;
                }
            }
            return next;
        }
    }

    /// <summary>An `elapsed` at which an eventless guard of the source may turn true.</summary>
    internal struct Alarm
    {
        public State Source;
        public int At;
    }

    /// <summary>Where a state's time stood when it was left, kept for a `resume`.</summary>
    internal sealed class PausedTime
    {
        public static readonly PausedTime[] None = {};

        /// <summary>What each timer had left; null if it was spent.</summary>
        public readonly List<KeyValuePair<Transition, long?>> Timers = new List<KeyValuePair<Transition, long?>>();
        public State State;
        public long Elapsed;

        public void Add(Transition timer, long? left) => Timers.Add(new KeyValuePair<Transition, long?>(timer, left));
    }
}
