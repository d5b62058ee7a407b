namespace Statewick.Internal
{
    using System;

    /// <summary>
    /// Hands out an earlier array where it holds the same values, so that a frame leaves no garbage. None is ever
    /// written to again, so the game may keep it. Threads that race for a place only cost each other an array.
    /// </summary>
    internal sealed class ValueLists
    {
        private const int Places = 16;

        private Value[][] recent;

        /// <summary>A copy of a stretch of values.</summary>
        public Value[] Of(Value[] values, int begin, int count)
        {
            int hash = 0;
            for (int position = 0; position < count; ++position)
            {
                hash = unchecked(hash * 7 + values[begin + position].QuickHash);
            }
            int place = hash & (Places - 1);
            recent = recent ?? new Value[Places][];
            Value[] known = recent[place];
            for (int position = 0; known != null && position < count; ++position)
            {
                known = known[position].IsSameAs(values[begin + position]) ? known : null;
            }
            if (known == null)
            {
                known = new Value[count];
                Array.Copy(values, begin, known, 0, count);
                recent[place] = known;
            }
            return known;
        }
    }
}
