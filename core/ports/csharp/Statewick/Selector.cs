namespace Statewick.Internal
{
    using System;

    /// <summary>Picks the transitions that an event takes.</summary>
    internal sealed class Selector
    {
        public Row<Move> Chosen;

        private readonly Context context;
        /// <summary>Transitions that several leaves reach, whose guards are evaluated only once.</summary>
        private Row<Transition> judged;
        /// <summary>For each candidate of a draw, the sum of the weights up to its own.</summary>
        private Row<double> totals;

        public Selector(Context context)
        {
            this.context = context;
        }

        public Context Context => context;

        /// <summary>Fills Chosen, and returns whether it holds any.</summary>
        public bool Select(Event offered)
        {
            Chosen.Clear();
            judged.Clear();
            if (offered.Transition != null)
            {
                Try(offered.Transition);
            }
            for (int position = 1; offered.Transition == null && position < context.Active.Count; ++position)
            {
                State state = context.Active[position];
                if (state.IsLeaf)
                {
                    SelectAmong(offered.CandidatesAt(state, context.Definition.States.Length));
                }
            }
            return Chosen.Count > 0 && Sift();
        }

        /// <summary>The same for one transition that is known to be enabled.</summary>
        public bool SelectOnly(Transition transition)
        {
            Chosen.Clear();
            return Choose(transition) && Sift();
        }

        private bool Sift()
        {
            bool mayBeVetoed = context.Definition.HasLeaveIf || (context.IsHooked && context.Listeners.Leave.Items.Length > 0);
            for (int position = 0; mayBeVetoed && position < Chosen.Count; ++position)
            {
                if (IsVetoed(Chosen[position]))
                {
                    Chosen.RemoveAt(position--);
                }
            }
            for (int later = 1; later < Chosen.Count;)
            {
                later = ResolveConflicts(later);
            }
            return Chosen.Count > 0;
        }

        private void SelectAmong(Transition[] candidates)
        {
            bool isFound = false;
            for (int position = 0; !isFound && position < candidates.Length; ++position)
            {
                Transition transition = candidates[position];
                if (transition.Weight != null)
                {
                    isFound = (position == 0 || candidates[position - 1].Weight == null) && DrawAmong(candidates);
                }
                else
                {
                    isFound = transition.Source.HoldsParallel ? TryShared(transition) : Try(transition);
                }
            }
        }

        private bool DrawAmong(Transition[] candidates)
        {
            Transition first = null;
            double total = 0;
            totals.Clear();
            foreach (Transition candidate in candidates)
            {
                double weight = candidate.Weight != null && candidate.IsEnabled(context) ? context.NumberOf(candidate.Weight) : 0;
                first = first ?? (candidate.Weight != null ? candidate : null);
                total = weight > 0 ? Math.Min(total + weight, int.MaxValue) : total;
                totals.Add(total);
            }
            int drawn = total > 0 ? Draw((int)total, first.Weight) : 0;
            int position = 0;
            while (totals[position] < drawn)
            {
                ++position;
            }
            return drawn > 0 && Choose(candidates[position]);
        }

        /// <summary>From 1 up; or 0 if the game's dice fail, which counts against the first weight.</summary>
        private int Draw(int total, Code weight)
        {
            try
            {
                return context.Draw(1, total);
            }
            catch (Exception error)
            {
                context.Fail(error, weight);
                return 0;
            }
        }

        private bool TryShared(Transition transition)
        {
            for (int position = 0; position < judged.Count; ++position)
            {
                if (judged[position] == transition)
                {
                    return IsChosen(transition);
                }
            }
            judged.Add(transition);
            return Try(transition);
        }

        private bool IsChosen(Transition transition)
        {
            bool isChosen = false;
            for (int position = 0; position < Chosen.Count; ++position)
            {
                isChosen |= Chosen[position].Transition == transition;
            }
            return isChosen;
        }

        private bool Try(Transition transition) => transition.IsEnabled(context) && Choose(transition);

        private bool Choose(Transition transition)
        {
            Chosen.Add(transition.Move ?? MoveFromMemory(transition));
            return true;
        }

        private Move MoveFromMemory(Transition transition)
        {
            State stack = context.Memory.StackAround(transition.Source);
            StackRecord record = transition.Pop ? context.Memory.TopOf(stack) : default(StackRecord);
            State[] targets = record.Leaves ?? transition.Targets;
            foreach (Move known in transition.RecentMoves.Items)
            {
                if (known != null && known.Targets == targets && known.Stack == stack && known.Paused == record.Paused &&
                    known.Ends.Suits(context))
                {
                    return known;
                }
            }
            EntryPlan ends = EntryPlan.Ends(context.Memory, targets);
            return transition.RecentMoves.Add(new Move {
                Transition = transition,
                Targets = targets,
                Ends = ends,
                Domain = transition.DomainFor(ends.States),
                Stack = stack,
                Paused = record.Paused,
            });
        }

        private bool IsVetoed(Move move)
        {
            if (move.Domain == null || move.Transition.Force)
            {
                return false;
            }
            for (int position = context.Active.Count - 1; position > 0; --position)
            {
                if (move.Domain.Holds(context.Active[position]) && !context.Holds(context.Active[position].LeaveIf))
                {
                    return true;
                }
            }
            return (context.Listeners.Leave.Items.Length > 0 || context.Recorder != null) && IsVetoedByAHook(move);
        }

        private bool IsVetoedByAHook(Move move)
        {
            Ends ends = context.Listeners.EndsOf(move);
            for (int position = context.Active.Count - 1; position > 0; --position)
            {
                if (move.Domain.Holds(context.Active[position]) && !context.Listeners.AllowLeaving(context.Active[position], ends))
                {
                    return true;
                }
            }
            return false;
        }

        /// <summary>
        /// Of two moves that would leave the same state the earlier wins, unless the later starts inside its source.
        /// Returns the position of the next move to judge.
        /// </summary>
        private int ResolveConflicts(int later)
        {
            Move move = Chosen[later];
            for (int earlier = 0; earlier < later; ++earlier)
            {
                if (move.ConflictsWith(Chosen[earlier]) && !Chosen[earlier].Transition.Source.Holds(move.Transition.Source))
                {
                    Chosen.RemoveAt(later);
                    return later;
                }
            }
            for (int earlier = later - 1; earlier >= 0; --earlier)
            {
                if (move.ConflictsWith(Chosen[earlier]))
                {
                    Chosen.RemoveAt(earlier);
                    --later;
                }
            }
            return later + 1;
        }
    }
}
