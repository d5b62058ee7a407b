namespace Statewick.Internal
{
    using System;
    using System.Runtime.CompilerServices;

    /// <summary>What a machine is about to call. The first two have a host function, and the next three a state.</summary>
    internal enum CallbackKind { Call, Cancel, Enter, Leave, Change, Message, Log, Fault }

    /// <summary>The callbacks of one call, so that a recording can say in which of them the game acted.</summary>
    internal struct Callbacks
    {
        public const int Most = 1024;

        private const int Kinds = 8;

        private static readonly string[] Words = {
            "", "on cancel ", "on enter ", "on leave ", "on change ", "on message", "on log", "on fault",
        };

        private int count;
        // The newest three. Most calls have no more, and then touch no array.
        private int latest;
        private int second;
        private int third;
        private int[] earlier;

        /// <summary>It stands for a kind and a subject.</summary>
        public int Latest => latest;

        /// <summary>Whether the latest is the first of its kind and subject.</summary>
        public bool IsLatestFirst
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get { return count == 1 || (count == 2 ? second != latest : NumberOfLatest() == 1); }
        }

        public static string NameOf(int callback, Definition definition)
        {
            var kind = (CallbackKind)(callback % Kinds);
            string words = Words[(int)kind];
            if (kind <= CallbackKind.Cancel)
            {
                return words + definition.Host[callback / Kinds].Name;
            }
            return kind <= CallbackKind.Change ? words + ScenarioWords.Name(definition.States[callback / Kinds].Path) : words;
        }

        public void Clear() => count = 0;

        /// <summary>The subject is the index of a host function or of a state.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Add(CallbackKind kind, int subject)
        {
            if (++count > 3)
            {
                PutAwayThird();
            }
            third = second;
            second = latest;
            latest = subject * Kinds + (int)kind;
        }

        /// <summary>Which of its kind and subject the latest is, from 1; or 0 if that is not known.</summary>
        public int NumberOfLatest()
        {
            if (count == 0 || count > Most)
            {
                return 0;
            }
            int number = 1 + (count > 1 && second == latest ? 1 : 0) + (count > 2 && third == latest ? 1 : 0);
            for (int position = 0; position < count - 3; ++position)
            {
                number += earlier[position] == latest ? 1 : 0;
            }
            return number;
        }

        private void PutAwayThird()
        {
            if (count > Most)
            {
                count = Most + 1;
                return;
            }
            if (earlier == null || earlier.Length == count - 4)
            {
                Array.Resize(ref earlier, 2 * count);
            }
            earlier[count - 4] = third;
        }
    }
}
