namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>What a tick does while a leaf is the only active one.</summary>
    internal sealed class Frame
    {
        /// <summary>Outermost first.</summary>
        public readonly Code[] Blocks;
        /// <summary>Those on the tick, and then the eventless ones.</summary>
        public readonly Transition[] Transitions;
        /// <summary>Those that no quiet frame can enable, since their guards are steady.</summary>
        public readonly Transition[] Steady;
        /// <summary>Without this, other leaves are active too, or the leaf draws lots, and a tick takes the long way.</summary>
        public readonly bool IsUsable = true;
        /// <summary>Null if a quiet frame has nothing to do here, so that the leaf is only waiting.</summary>
        public readonly Stage FirstStage;

        /// <summary>The blocks, and then the guards that are not steady.</summary>
        private readonly Code[] played;
        /// <summary>Where each of those begins, and then the end.</summary>
        private readonly Stage[] starts;

        private Frame(Definition definition, State leaf)
        {
            var blocks = new List<Code>();
            for (State state = leaf; state != null; state = state.Parent)
            {
                IsUsable &= !state.IsParallel && !state.IsChoice;
                blocks.Insert(0, state.Tick);
            }
            Blocks = blocks.Where(block => block != null).ToArray();
            Transitions = definition.TickEvent.CandidatesAt(leaf, definition.States.Length)
                .Concat(definition.NoEvent.CandidatesAt(leaf, definition.States.Length)).ToArray();
            HashSet<int> written = Footprint.Gather(Blocks.Select(block => block.Footprint), footprint => footprint.Writes);
            Steady = Array.FindAll(Transitions, transition => IsSteady(transition.Guard, written));
            Transition[] polled = Array.FindAll(Transitions, transition => !IsSteady(transition.Guard, written));
            played = Blocks.Concat(polled.Select(transition => transition.Guard)).ToArray();
            starts = new Stage[played.Length + 1];
            starts[played.Length] = Stage.End(null);
            for (int place = played.Length - 1; place >= 0; --place)
            {
                starts[place] = place < Blocks.Length ? Stage.Of(Blocks[place], place, starts[place + 1])
                                                      : Stage.Of(polled[place - Blocks.Length], place, starts[place + 1]);
            }
            FirstStage = played.Length > 0 ? starts[0] : null;
        }

        /// <summary>Threads that race to fill a leaf's frame write the same.</summary>
        public static Frame Of(Definition definition, State leaf) => leaf.Frame ?? (leaf.Frame = new Frame(definition, leaf));

        /// <summary>Takes what has ended a block or a guard of a quiet frame, and returns the stage that comes next.</summary>
        public Stage Recover(Context context, Exception error)
        {
            int place = context.PlaceInFrame;
            context.Fail(error, played[place]);
            return starts[place + 1];
        }

        private static bool IsSteady(Code guard, HashSet<int> written) =>
            guard == null ||
            (guard.Footprint.IsPure && !written.Overlaps(Footprint.Gather(new[] { guard.Footprint }, footprint => footprint.Reads)));
    }
}
