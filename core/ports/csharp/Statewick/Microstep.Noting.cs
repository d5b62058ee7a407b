namespace Statewick.Internal
{
    using System;
    using System.Linq;

    // What histories and push-down stacks note as states are left.
    internal sealed partial class Microstep
    {
        /// <summary>Where the states to be noted are gathered.</summary>
        private Row<State> noted;

        /// <summary>Notes what is active in each parent of a history that is about to be left.</summary>
        private void Remember(State domain)
        {
            for (int position = 0; position < context.Active.Count; ++position)
            {
                State owner = context.Active[position];
                if (owner.HasHistory && domain.Holds(owner))
                {
                    context.Memory.Histories[owner] = Note(owner, owner, (outer, state) => outer.Remembers(state));
                    if (owner.IsResumable)
                    {
                        PauseIn(owner, domain);
                    }
                }
            }
        }

        private void PauseIn(State owner, State domain) => context.Ongoing.Paused[owner] = Timekeeper.Pause(
            context, context.Active.Where(state => owner.Remembers(state) || (domain.Holds(state) && state.IsOrHolds(owner))));

        /// <summary>The active states that pass a test, in an array that the owner has had before, if there is one.</summary>
        private State[] Note(State owner, State outer, Func<State, State, bool> isNoted)
        {
            noted.Clear();
            for (int position = 0; position < context.Active.Count; ++position)
            {
                if (isNoted(outer, context.Active[position]))
                {
                    noted.Add(context.Active[position]);
                }
            }
            foreach (State[] known in owner.RecentNotes.Items)
            {
                bool isSame = known?.Length == noted.Count;
                for (int position = 0; isSame && position < noted.Count; ++position)
                {
                    isSame = known[position] == noted[position];
                }
                if (isSame)
                {
                    return known;
                }
            }
            return owner.RecentNotes.Add(noted.ToArray());
        }

        /// <summary>All pops come first, and then all forgets.</summary>
        private void UpdateStacks(Row<Move> chosen)
        {
            for (int position = 0; position < chosen.Count; ++position)
            {
                if (chosen[position].Transition.Pop)
                {
                    context.Memory.Pop(chosen[position].Stack);
                }
            }
            for (int position = 0; position < chosen.Count; ++position)
            {
                if (chosen[position].Transition.Forget && chosen[position].Stack != null)
                {
                    context.Memory.Forget(chosen[position].Stack);
                }
            }
            for (int position = 0; position < chosen.Count; ++position)
            {
                if (chosen[position].Transition.Push && chosen[position].Domain != null)
                {
                    Push(chosen[position]);
                }
            }
        }

        private void Push(Move move)
        {
            State owner = move.Domain;
            while (!owner.IsRoot && !owner.IsRegion)
            {
                owner = owner.Parent;
            }
            var record = new StackRecord {
                Leaves = Note(owner, move.Domain, (domain, state) => state.IsLeaf && domain.Holds(state)),
                Paused = context.Definition.HasResumingPops ? Timekeeper.Pause(context, context.Active.Where(move.Domain.Holds))
                                                            : PausedTime.None,
            };
            if (!context.Memory.Push(owner, record))
            {
                context.Listeners.TellFault("the push-down stack is full at 32 records, so the oldest was dropped, in " +
                                            move.Transition.Describe());
            }
        }
    }
}
