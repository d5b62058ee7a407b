namespace Statewick.Internal
{
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>Leaves and enters states.</summary>
    internal sealed partial class Microstep
    {
        private readonly Context context;
        // For each move of a microstep that hooks hear of.
        private Row<Ends> ends;
        private Row<State[]> entered;

        public Microstep(Context context)
        {
            this.context = context;
        }

        public void Take(Row<Move> chosen)
        {
            context.Recorder?.Breakpoints?.Chose(context, chosen);
            if (context.IsHooked && context.Listeners.Change.Items.Length + context.Listeners.Enter.Items.Length > 0)
            {
                TakeWithHooks(chosen);
                return;
            }
            ExitAndAct(chosen);
            for (int position = 0; position < chosen.Count; ++position)
            {
                EnterTargets(chosen[position]);
            }
        }

        public void EnterInitialStates()
        {
            State root = context.Definition.States[0];
            context.Status = Status.Running;
            context.Active.Add(root);
            Timekeeper.StartTimers(context, root.Timers);
            // At the start no history remembers anything, so these are always the same.
            Definition definition = context.Definition;
            definition.FirstStates = definition.FirstStates ?? EntryPlan.Below(context.Memory, root, State.None).States;
            context.Listeners.TellEntered(Enter(definition.FirstStates));
        }

        public void JumpTo(State target)
        {
            if (context.Status != Status.Running)
            {
                // A top-level final's `exit` never runs.
                Timekeeper.Stop(context, context.Active[1]);
                context.Active.RemoveAt(1);
                context.Status = Status.Running;
            }
            State domain = target.Parent;
            while (!domain.IsRoot && (domain.IsParallel || !context.IsActive(domain)))
            {
                domain = domain.Parent;
            }
            Remember(domain);
            ExitBelow(domain);
            context.Listeners.TellEntered(EnterBelow(domain, target));
        }

        /// <summary>Enters what a restored configuration lacks. Returns whether eventless transitions are due.</summary>
        public bool CompleteConfiguration()
        {
            var added = new List<State>();
            foreach (State state in context.Definition.States)
            {
                if (state.IsRegion && context.IsActive(state.Parent) && !context.IsActive(state))
                {
                    added.AddRange(Enter(new[] { state }));
                }
                if (!state.IsLeaf && context.IsActive(state) && !context.Active.Any(state.Holds))
                {
                    added.AddRange(EnterBelow(state));
                }
            }
            context.Listeners.TellEntered(added.ToArray());
            return added.Count > 0 || context.Active.Any(state => state.IsChoice);
        }

        private void TakeWithHooks(Row<Move> chosen)
        {
            ends.Clear();
            entered.Clear();
            for (int position = 0; position < chosen.Count; ++position)
            {
                ends.Add(chosen[position].Domain == null ? default(Ends) : context.Listeners.EndsOf(chosen[position]));
            }
            ExitAndAct(chosen);
            for (int position = 0; position < chosen.Count; ++position)
            {
                if (chosen[position].Domain != null)
                {
                    context.Listeners.TellChange(ends[position]);
                }
            }
            for (int position = 0; position < chosen.Count; ++position)
            {
                entered.Add(EnterTargets(chosen[position]));
            }
            for (int position = 0; position < chosen.Count; ++position)
            {
                context.Listeners.TellEntered(entered[position], ends[position]);
            }
        }

        private void ExitAndAct(Row<Move> chosen)
        {
            for (int position = 0; context.Ongoing != null && position < chosen.Count; ++position)
            {
                if (chosen[position].Transition.IsRationed)
                {
                    Timekeeper.StartCooldown(context, chosen[position].Transition);
                }
            }
            for (int position = 0; context.Definition.HasHistory && position < chosen.Count; ++position)
            {
                if (chosen[position].Domain != null)
                {
                    Remember(chosen[position].Domain);
                }
            }
            if (context.Definition.HasStacks)
            {
                UpdateStacks(chosen);
            }
            for (int position = chosen.Count - 1; position >= 0; --position)
            {
                if (chosen[position].Domain != null)
                {
                    ExitBelow(chosen[position].Domain);
                }
            }
            for (int position = 0; position < chosen.Count; ++position)
            {
                RunBlock(chosen[position].Transition.Action);
            }
        }

        private void RunBlock(Code block)
        {
            if (block != null)
            {
                context.Run(block);
            }
        }

        private void ExitBelow(State domain)
        {
            for (int position = context.Active.Count - 1; context.Active[position].Index > domain.Index; --position)
            {
                State state = context.Active[position];
                if (state.Index >= domain.End)
                {
                    continue;
                }
                if (state.TaskFunction != null)
                {
                    Tasks.Cancel(context, state);
                }
                RunBlock(state.Exit);
                context.Active.RemoveAt(position);
                if (state.Timers.Count > 0 || state.IsTimed)
                {
                    Timekeeper.Stop(context, state);
                }
                if (state.IsRegion)
                {
                    context.Memory.Forget(state);
                }
            }
        }

        private State[] EnterTargets(Move move)
        {
            if (move.Domain == null)
            {
                return State.None;
            }
            EntryPlan plan = move.Entry;
            if (plan == null || (context.Definition.HasHistory && !plan.Suits(context)))
            {
                plan = move.Entry = EntryPlan.Below(context.Memory, move.Domain, move.Targets);
            }
            return Enter(plan.States, move.Transition.Resume ? move.Paused ?? move.Targets.SelectMany(PausedIn).ToArray() : null);
        }

        /// <summary>A shallow history returns only to a child, even where a deep one beside it has kept more.</summary>
        private IEnumerable<PausedTime> PausedIn(State target)
        {
            PausedTime[] kept;
            if (!target.IsHistory || !context.Ongoing.Paused.TryGetValue(target.Parent, out kept))
            {
                return PausedTime.None;
            }
            return kept.Where(paused => target.IsDeepHistory || paused.State.Parent.Index <= target.Parent.Index);
        }

        private State[] EnterBelow(State domain, params State[] targets) =>
            Enter(EntryPlan.Below(context.Memory, domain, targets).States);

        /// <summary>The states that are among the resumed go on where their time stood.</summary>
        private State[] Enter(State[] states, PausedTime[] resumed = null)
        {
            foreach (State state in states)
            {
                int position = context.Active.Extend();
                State[] active = context.Active.Items;
                for (; active[position - 1].Index > state.Index; --position)
                {
                    active[position] = active[position - 1];
                }
                active[position] = state;
                context.NoteMove();
                context.Recorder?.Breakpoints?.Entered(context, state);
                if (resumed != null || state.IsTimed || state.TaskFunction != null)
                {
                    BeginOngoing(state, resumed ?? PausedTime.None);
                }
                else
                {
                    RunBlock(state.Entry);
                    Timekeeper.StartTimers(context, state.Timers);
                }
                if (state.IsFinal)
                {
                    ReachFinal(state);
                }
            }
            return states;
        }

        private void BeginOngoing(State state, PausedTime[] resumed)
        {
            PausedTime paused = null;
            for (int position = resumed.Length - 1; position >= 0; --position)
            {
                paused = resumed[position].State == state ? resumed[position] : paused;
            }
            if (state.IsTimed)
            {
                context.Ongoing.Clocks[state] = context.Now - (paused?.Elapsed ?? 0);
            }
            context.IsResuming = paused != null;
            RunBlock(state.Entry);
            context.IsResuming = false;
            if (state.TaskFunction != null)
            {
                context.Run(state.TaskStart);
            }
            if (paused == null)
            {
                Timekeeper.StartTimers(context, state.Timers);
            }
            else
            {
                Timekeeper.ResumeTimers(context, paused);
            }
        }

        private void ReachFinal(State state)
        {
            State grandparent = state.Parent.Parent;
            if (grandparent == null)
            {
                context.Status = state.Outcome;
                context.DropWaitingEvents();
                context.Ongoing?.EndCooldowns(Ongoing.Never - 1);
                return;
            }
            context.Raise(state.Parent.Done, Event.NoValues);
            if (!grandparent.IsRoot && grandparent.IsParallel && HasFinished(grandparent))
            {
                context.Raise(grandparent.Done, Event.NoValues);
            }
        }

        private bool HasFinished(State state)
        {
            foreach (State child in state.Children)
            {
                if (state.IsParallel ? child.IsRegion && !HasFinished(child) : child.IsFinal && context.IsActive(child))
                {
                    return !state.IsParallel;
                }
            }
            return state.IsParallel;
        }
    }
}
