namespace Statewick.Internal
{
    // A tick that takes the long way, and the end of a quiet frame that has turned out to need it.
    internal sealed partial class Scheduler
    {
        /// <summary>Takes over where a quiet frame has enabled a transition, was disturbed, or has subscribers to tell.</summary>
        public void FinishQuietFrame(Transition enabled)
        {
            ClearCounts();
            eventsAtThisInstant = 1;
            isSettling = true;
            hasNews |= context.LastLeaf.Frame.Blocks.Length > 0;
            EndTick(enabled);
            FinishCall();
        }

        private void Tick()
        {
            Definition definition = context.Definition;
            isTickDue = false;
            if (context.Status != Status.Running || !BeginMacrostep(definition.TickEvent, Event.NoValues, null))
            {
                return;
            }
            context.TickLength = definition.TickEvery > 0 ? definition.TickEvery : advanceLength;
            Frame frame = Frame.Of(definition, context.LastLeaf);
            if (frame.IsUsable)
            {
                EndTick(Play(frame));
                return;
            }
            for (int position = 0; position < context.Active.Count; ++position)
            {
                if (context.Active[position].Tick != null)
                {
                    hasNews = true;
                    context.Run(context.Active[position].Tick);
                }
            }
            Offer(definition.TickEvent);
        }

        /// <summary>Runs the blocks, and returns the first transition that is enabled, or null.</summary>
        private Transition Play(Frame frame)
        {
            foreach (Code block in frame.Blocks)
            {
                hasNews = true;
                context.Run(block);
            }
            foreach (Transition transition in frame.Transitions)
            {
                if (transition.IsEnabled(context))
                {
                    return transition;
                }
            }
            return null;
        }

        private void EndTick(Transition enabled)
        {
            // After a veto on the tick, the eventless transitions still have their turn.
            if (enabled == null || !((selector.SelectOnly(enabled) && TakeChosen()) || enabled.Triggers.Length > 0))
            {
                TakeRaised();
            }
        }
    }
}
