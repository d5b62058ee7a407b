namespace Statewick.Internal
{
    using System;

    /// <summary>A machine, and what the editor has been told of it. It does not keep the machine alive.</summary>
    internal sealed class LinkedMachine
    {
        public readonly int Number;
        /// <summary>The version that the editor knows it by; null if the editor does not know it.</summary>
        public Definition Definition;
        public int Moves;
        public long MovedAt;
        public long ToldAt;
        /// <summary>The revision of the editor's wishes that it has been given; 0 for none.</summary>
        public int Settings;
        public bool HasFaulted;

        private readonly WeakReference reference;

        public LinkedMachine(Context context, int number)
        {
            reference = new WeakReference(context);
            Number = number;
            Moves = context.Moves;
            MovedAt = context.Now;
        }

        /// <summary>Null once it has been collected.</summary>
        public Context Context => (Context)reference.Target;
    }
}
