namespace Statewick.Internal
{
    using System;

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
        // Most calls have no more than three, and then touch no array.
        private int latest;
        private int first;
        private int second;
        private int[] later;

        public void Clear() => count = 0;

        /// <summary>The subject is the index of a host function or of a state.</summary>
        public void Add(CallbackKind kind, int subject)
        {
            if (count == 1)
            {
                first = latest;
            }
            else if (count == 2)
            {
                second = latest;
            }
            else if (count > 2 && count < Most)
            {
                if (later == null || later.Length == count - 3)
                {
                    Array.Resize(ref later, 2 * count);
                }
                later[count - 3] = latest;
            }
            latest = subject * Kinds + (int)kind;
            count += count <= Most ? 1 : 0;
        }

        /// <summary>Which of its kind and subject the latest is, from 1; or 0 if that is not known.</summary>
        public int NumberOfLatest()
        {
            if (count == 0 || count > Most)
            {
                return 0;
            }
            int number = 1 + (count > 1 && first == latest ? 1 : 0) + (count > 2 && second == latest ? 1 : 0);
            for (int position = 0; position < count - 3; ++position)
            {
                number += later[position] == latest ? 1 : 0;
            }
            return number;
        }

        public string NameOfLatest(Definition definition)
        {
            var kind = (CallbackKind)(latest % Kinds);
            string words = Words[(int)kind];
            if (kind <= CallbackKind.Cancel)
            {
                return words + definition.Host[latest / Kinds].Name;
            }
            return kind <= CallbackKind.Change ? words + ScenarioWords.Name(definition.States[latest / Kinds].Path) : words;
        }
    }
}
