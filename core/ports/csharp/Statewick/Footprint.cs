namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;

    /// <summary>What a guard or a block depends on, and what it changes.</summary>
    internal sealed class Footprint
    {
        // The indices of variables.
        public readonly List<int> Reads = new List<int>();
        public readonly List<int> Writes = new List<int>();
        /// <summary>Those of the named guards and actions that it uses.</summary>
        public readonly List<Footprint> Parts = new List<Footprint>();
        /// <summary>Whether it depends only on constants, variables and the active states, and cannot fault.</summary>
        public bool IsPure = true;

        /// <summary>The variables that some footprints and their parts list.</summary>
        public static HashSet<int> Gather(IEnumerable<Footprint> footprints, Func<Footprint, List<int>> listOf)
        {
            var variables = new HashSet<int>();
            var seen = new HashSet<Footprint>();
            for (var waiting = new Stack<Footprint>(footprints); waiting.Count > 0;)
            {
                Footprint footprint = waiting.Pop();
                if (seen.Add(footprint))
                {
                    variables.UnionWith(listOf(footprint));
                    footprint.Parts.ForEach(waiting.Push);
                }
            }
            return variables;
        }
    }
}
