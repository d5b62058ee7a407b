namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;

    /// <summary>Where the editor wants a machine to stop the game. Machines on several threads may share it.</summary>
    internal sealed class Breakpoints
    {
        private readonly HashSet<string> states = new HashSet<string>();
        private readonly HashSet<string> transitions = new HashSet<string>();
        private readonly HashSet<string> events = new HashSet<string>();
        private readonly Action<Context> onHit;

        /// <summary>It joins entries of the editor's list.</summary>
        public Breakpoints(IEnumerable<Json> entries, Action<Context> onHit)
        {
            this.onHit = onHit;
            foreach (Json entry in entries)
            {
                states.UnionWith(entry.Texts("states"));
                transitions.UnionWith(entry.Texts("transitions"));
                events.UnionWith(entry.Texts("events"));
            }
        }

        public void Entered(Context context, State state) => HitIf(states.Contains(state.Id), context);

        public void Offered(Context context, Event offered) =>
            HitIf(offered.Kind == EventKind.Named && events.Contains(offered.Name), context);

        public void Chose(Context context, Row<Move> chosen)
        {
            for (int position = 0; position < chosen.Count; ++position)
            {
                HitIf(transitions.Contains(chosen[position].Transition.Id), context);
            }
        }

        private void HitIf(bool isHit, Context context)
        {
            if (isHit)
            {
                onHit(context);
            }
        }
    }
}
