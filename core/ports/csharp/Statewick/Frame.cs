namespace Statewick.Internal
{
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>What a tick does while a leaf is the only active one.</summary>
    internal sealed class Frame
    {
        /// <summary>Outermost first.</summary>
        public readonly Code[] Blocks;
        /// <summary>Those on the tick, and then the eventless ones.</summary>
        public readonly Transition[] Transitions;
        /// <summary>Without this, other leaves are active too, or the leaf draws lots, and a tick takes the long way.</summary>
        public readonly bool IsUsable = true;

        public Frame(Definition definition, State leaf)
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
        }
    }
}
