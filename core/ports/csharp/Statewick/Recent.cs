namespace Statewick.Internal
{
    /// <summary>
    /// The last few things of a sort that had to be made, which a chart's machines use again so as to leave no garbage.
    /// None is ever changed. Threads that race for a place only cost each other one more.
    /// </summary>
    internal struct Recent<T> where T : class
    {
        private const int Places = 16;

        private T[] items;
        private int next;

        /// <summary>Places that are still free hold null.</summary>
        public T[] Items => items ?? (items = new T[Places]);

        public T Add(T item) => Items[unchecked(next++) & (Places - 1)] = item;
    }
}
