namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.InteropServices;

    /// <summary>Knows the machines that exist, for a reload and for the link, and keeps none of them alive.</summary>
    internal static class Census
    {
        public const int FewestToPrune = 1000;

        /// <summary>Oldest first. A bare handle is smaller than a WeakReference, and needs no finalizer.</summary>
        private static readonly List<GCHandle> Handles = new List<GCHandle>();

        private static int pruneAt = FewestToPrune;
        private static volatile StatewickLink link;

        /// <summary>Null unless the game has one.</summary>
        public static StatewickLink Link => link;

        public static void Add(Context context)
        {
            lock (Handles)
            {
                if (Handles.Count >= pruneAt)
                {
                    Prune();
                }
                Handles.Add(GCHandle.Alloc(context, GCHandleType.Weak));
                link?.Add(context);
            }
        }

        /// <summary>The oldest comes first.</summary>
        public static List<Context> Contexts()
        {
            lock (Handles)
            {
                List<Context> contexts = Handles.ConvertAll(handle => (Context)handle.Target);
                contexts.RemoveAll(context => context == null);
                return contexts;
            }
        }

        /// <summary>The link is given every machine, now and later, by one thread at a time.</summary>
        public static void Attach(StatewickLink newcomer)
        {
            lock (Handles)
            {
                if (link != null)
                {
                    throw new StatewickException("the game has a link already; dispose of that one first");
                }
                Contexts().ForEach(newcomer.Add);
                link = newcomer;
            }
        }

        public static void Detach() => link = null;

        private static void Prune()
        {
            int alive = 0;
            for (int position = 0; position < Handles.Count; ++position)
            {
                GCHandle handle = Handles[position];
                if (handle.Target == null)
                {
                    handle.Free();
                }
                else
                {
                    Handles[alive++] = handle;
                }
            }
            Handles.RemoveRange(alive, Handles.Count - alive);
            pruneAt = Math.Max(FewestToPrune, 2 * alive);
        }
    }
}
