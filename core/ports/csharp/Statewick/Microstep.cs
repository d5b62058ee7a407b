namespace Statewick.Internal
{
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>Leaves and enters states.</summary>
    internal sealed class Microstep
    {
        private static readonly State[] NoStates = {};

        private readonly Context context;
        private readonly Scheduler scheduler;

        public Microstep(Scheduler scheduler)
        {
            this.scheduler = scheduler;
            context = scheduler.Context;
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
            definition.FirstStates = definition.FirstStates ?? new EntryPlan(context.Memory).Below(root, NoStates);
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
            var entered = new List<State>();
            foreach (State state in context.Definition.States)
            {
                if (state.IsRegion && context.IsActive(state.Parent) && !context.IsActive(state))
                {
                    entered.AddRange(Enter(new[] { state }));
                }
                if (!state.IsLeaf && context.IsActive(state) && !context.Active.Any(state.Holds))
                {
                    entered.AddRange(EnterBelow(state));
                }
            }
            context.Listeners.TellEntered(entered.ToArray());
            return entered.Count > 0 || context.Active.Any(state => state.IsChoice);
        }

        private void TakeWithHooks(Row<Move> chosen)
        {
            List<Move> moves = chosen.Where(move => move.Domain != null).ToList();
            List<Ends> ends = moves.ConvertAll(context.Listeners.EndsOf);
            ExitAndAct(chosen);
            ends.ForEach(context.Listeners.TellChange);
            List<State[]> entered = moves.ConvertAll(EnterTargets);
            for (int position = 0; position < moves.Count; ++position)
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

        /// <summary>Notes what is active in each parent of a history that is about to be left.</summary>
        private void Remember(State domain)
        {
            foreach (State owner in context.Active)
            {
                if (owner.HasHistory && domain.Holds(owner))
                {
                    RememberIn(owner, domain);
                }
            }
        }

        private void RememberIn(State owner, State domain)
        {
            context.Memory.Histories[owner] = context.Active.Where(owner.Remembers).ToArray();
            if (owner.IsResumable)
            {
                context.Ongoing.Paused[owner] = Timekeeper.Pause(
                    context, context.Active.Where(state => owner.Remembers(state) || (domain.Holds(state) && state.IsOrHolds(owner))));
            }
        }

        private void UpdateStacks(Row<Move> chosen)
        {
            foreach (Move move in chosen.Where(each => each.Transition.Pop))
            {
                context.Memory.Pop(move.Stack);
            }
            foreach (Move move in chosen.Where(each => each.Transition.Forget && each.Stack != null))
            {
                context.Memory.Forget(move.Stack);
            }
            foreach (Move move in chosen.Where(each => each.Transition.Push && each.Domain != null))
            {
                Push(move);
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
                Leaves = context.Active.Where(each => each.IsLeaf && move.Domain.Holds(each)).ToArray(),
                Paused = context.Definition.HasResumingPops ? Timekeeper.Pause(context, context.Active.Where(move.Domain.Holds)) : PausedTime.None,
            };
            if (!context.Memory.Push(owner, record))
            {
                context.Listeners.TellFault("the push-down stack is full at 32 records, so the oldest was dropped, in " +
                                            move.Transition.Describe());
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
            if (move.Domain == null || move.Entered != null)
            {
                return Enter(move.Entered ?? NoStates);
            }
            var plan = new EntryPlan(context.Memory);
            State[] states = plan.Below(move.Domain, move.Targets);
            move.Entered = plan.UsesHistory ? null : states;
            return Enter(states, move.Transition.Resume ? move.Paused ?? move.Targets.SelectMany(PausedIn).ToArray() : null);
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
            Enter(new EntryPlan(context.Memory).Below(domain, targets));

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
                Tasks.Start(scheduler, state);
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

        private bool HasFinished(State state) =>
            state.IsParallel ? state.Children.TrueForAll(child => !child.IsRegion || HasFinished(child))
                             : context.Active.Any(child => child.Parent == state && child.IsFinal);
    }
}
