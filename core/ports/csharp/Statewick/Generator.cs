namespace Statewick.Internal
{
    /// <summary>The random numbers of the language, which are the same in every runtime.</summary>
    internal struct Generator
    {
        private const long Modulus = 2147483647;

        public static readonly Generator Unseeded = Seeded(0);

        public long State;

        public static Generator Seeded(long seed)
        {
            var generator = new Generator { State = Reduced(seed) + 1 };
            for (int round = 0; round < 3; ++round)
            {
                long drawn = generator.Next();
                long low = drawn % 65536;
                generator.State = (drawn + low * low) % (Modulus - 1) + 1;
            }
            return generator;
        }

        /// <summary>The smallest seed that gives the same numbers.</summary>
        public static long Reduced(long seed) => seed % (Modulus - 1);

        public int Between(int low, int high) => (int)(low + Next() % ((long)high - low + 1));
        public bool Chance(double probability) => (double)Next() / Modulus < probability;

        private long Next() => State = State * 48271 % Modulus;
    }
}
