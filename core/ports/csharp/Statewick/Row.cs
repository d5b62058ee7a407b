namespace Statewick.Internal
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Linq;
    using System.Runtime.CompilerServices;

    /// <summary>
    /// A short list that lies inside its owner, so that an empty one costs no look elsewhere in memory. Never copy one, or make
    /// it readonly. What it has dropped stays in its array until that place is used again.
    /// </summary>
    internal struct Row<T> : IEnumerable<T>
    {
        /// <summary>Null until it has held any.</summary>
        public T[] Items;
        public int Count;

        public T this[int position] => Items[position];

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Add(T item)
        {
            int position = Extend();
            Items[position] = item;
        }

        /// <summary>Adds a place for the caller to fill, and returns it.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public int Extend()
        {
            if (Items == null || Count == Items.Length)
            {
                Array.Resize(ref Items, 2 * Count + 2);
            }
            return Count++;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void RemoveAt(int position)
        {
            for (--Count; position < Count; ++position)
            {
                Items[position] = Items[position + 1];
            }
        }

        public void Clear() => Count = 0;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void CopyFrom(Row<T> other)
        {
            Clear();
            for (int position = 0; position < other.Count; ++position)
            {
                Add(other.Items[position]);
            }
        }

        public IEnumerator<T> GetEnumerator() => (Items ?? Enumerable.Empty<T>()).Take(Count).GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
