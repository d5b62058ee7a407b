namespace Statewick.Internal
{
    using System.Collections.Generic;

    /// <summary>
    /// Hands out an earlier array where it holds the same values, so that a frame leaves no garbage. None is ever
    /// written to again, so the game may keep it. Threads that race for a place only cost each other an array.
    /// </summary>
    internal sealed class ValueLists
    {
        private const int Places = 16;

        private Value[][] recent;

        public Value[] Of(Value only)
        {
            int place = PlaceFor(only.QuickHash);
            Value[] known = recent[place];
            return known != null && known[0].IsSameAs(only) ? known : recent[place] = new[] { only };
        }

        /// <summary>Takes so many values off the top of the stack.</summary>
        public Value[] Pop(List<Value> stack, int count)
        {
            int begin = stack.Count - count;
            int hash = 0;
            for (int position = begin; position < stack.Count; ++position)
            {
                hash = unchecked(hash * 7 + stack[position].QuickHash);
            }
            int place = PlaceFor(hash);
            Value[] known = recent[place];
            for (int position = 0; known != null && position < count; ++position)
            {
                known = known[position].IsSameAs(stack[begin + position]) ? known : null;
            }
            if (known == null)
            {
                known = new Value[count];
                stack.CopyTo(begin, known, 0, count);
                recent[place] = known;
            }
            stack.RemoveRange(begin, count);
            return known;
        }

        private int PlaceFor(int hash)
        {
            recent = recent ?? new Value[Places][];
            return hash & (Places - 1);
        }
    }
}
