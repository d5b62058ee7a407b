namespace Statewick.Internal
{
    using System;
    using System.Runtime.CompilerServices;

    /// <summary>A quiet frame is one in which nothing comes due. It runs only tick blocks, and the guards that are not steady.</summary>
    internal static class Quiet
    {
        /// <summary>Works out for how long a machine at rest has quiet frames. Returns whether that is past this instant.</summary>
        public static bool Begin(Context context, long until)
        {
            long end = Math.Min(NextDue(context), Math.Min(context.Now + int.MaxValue, Format.EndOfTime));
            context.Disturb();
            if (end <= until || !ChooseFrame(context))
            {
                return false;
            }
            context.MakeCurrent(context.Definition.TickEvent, Event.NoValues, null);
            // An awaited task may end on any thread, so each frame has to look.
            context.QuietUntil = context.Ongoing != null && Tasks.AreAwaited(context) ? until + 1 : end;
            return true;
        }

        /// <summary>A whole call.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void Advance(Context context, long milliseconds)
        {
            context.Now += milliseconds;
            if (context.FirstStage != null)
            {
                context.TickLength = (int)milliseconds;
                context.IsInCall = true;
                Transition enabled = Play(context.FirstStage, context);
                if (enabled == null && context.QuietUntil > 0 && !context.IsHeard)
                {
                    context.IsInCall = false;
                }
                else
                {
                    context.Machine.Scheduler.FinishQuietFrame(enabled);
                }
            }
        }

        private static Transition Play(Stage stage, Context context)
        {
            for (;;)
            {
                try
                {
                    return Stage.Play(stage, context);
                }
                catch (Exception error)
                {
                    stage = context.LastLeaf.Frame.Recover(context, error);
                }
            }
        }

        /// <summary>The next timer, alarm or fixed tick.</summary>
        private static long NextDue(Context context)
        {
            long next = context.Timers.Count > 0 ? context.Timers.Items[0].Due : long.MaxValue;
            if (context.Status != Status.Running)
            {
                return next;
            }
            int period = context.Definition.TickEvery;
            next = period > 0 ? Math.Min(next, (context.Now / period + 1) * period) : next;
            return context.Definition.HasAlarms ? Math.Min(next, context.Ongoing.NextAlarm(context)) : next;
        }

        /// <summary>Returns false if a tick has to take the long way.</summary>
        private static bool ChooseFrame(Context context)
        {
            context.FirstStage = null;
            if (context.Status != Status.Running || context.Definition.TickEvery > 0)
            {
                return true;
            }
            for (int position = context.Active.Count - 1; position > 0; --position)
            {
                State state = context.Active[position];
                if (!state.IsLeaf)
                {
                    continue;
                }
                Frame frame = Frame.Of(context.Definition, state);
                if (state.IsChoice || (!frame.IsUsable && frame.FirstStage != null) || IsAnyEnabled(frame.Steady, context))
                {
                    return false;
                }
                if (frame.IsUsable)
                {
                    context.FirstStage = frame.FirstStage;
                    break;
                }
            }
            return true;
        }

        /// <summary>Steady guards can be asked unnoticed. One may hold after a `set`, or because its transition is vetoed.</summary>
        private static bool IsAnyEnabled(Transition[] transitions, Context context)
        {
            foreach (Transition transition in transitions)
            {
                if (transition.IsEnabled(context))
                {
                    return true;
                }
            }
            return false;
        }
    }
}
