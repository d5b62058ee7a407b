namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Text;

    /// <summary>A stretch of a recording. What comes in every frame is kept as numbers, and spelled out when it is read.</summary>
    internal sealed class Tape
    {
        /// <summary>Stands for the next text. A number above it is a wait; one below it is a query, whose answer follows.</summary>
        private const int NextText = -1;
        /// <summary>How many numbers gather before they are put away.</summary>
        private const int Batch = 24;

        /// <summary>The lines that bring a machine to where it begins.</summary>
        public readonly string Opening;
        /// <summary>What it counts for against the limit.</summary>
        public int Lines;

        /// <summary>
        /// Each query's last answer, by its index, and then the newest entries. It is small, so that those of thousands of
        /// machines stay in the cache.
        /// </summary>
        private double[] numbers;
        private readonly int answerCount;
        private int length;
        private int keptLength;
        private int textCount;
        private int keptTexts;
        private int archived;
        /// <summary>The earlier entries.</summary>
        private double[] archive;
        private readonly HostFunction[] host;
        private readonly List<string> texts = new List<string>();
        /// <summary>The last answers that are no numbers.</summary>
        private Dictionary<HostFunction, string> textAnswers;

        /// <summary>It takes over the memory of the spent one, if there is one.</summary>
        public Tape(string opening, HostFunction[] host, Tape spent)
        {
            Opening = opening;
            this.host = host;
            length = keptLength = answerCount = host.Length;
            numbers = spent?.numbers ?? new double[answerCount + Batch + 8];
            archive = spent?.archive ?? new double[0];
            ForgetAnswers();
        }

        public Place End => new Place { Number = archived + length - answerCount, Text = textCount };

        public void ForgetAnswers()
        {
            for (int index = 0; index < answerCount; ++index)
            {
                numbers[index] = double.NaN;
            }
            textAnswers = null;
        }

        /// <summary>Remembers an answer, and returns whether it differs from the last. NaN always does.</summary>
        public bool IsNews(HostFunction query, double answer)
        {
            double last = numbers[query.Index];
            numbers[query.Index] = answer;
            return last != answer || (answer == 0 && 1 / last != 1 / answer);
        }

        public bool IsNews(HostFunction query, string answer)
        {
            string last;
            textAnswers = textAnswers ?? new Dictionary<HostFunction, string>();
            bool isSame = textAnswers.TryGetValue(query, out last) && last == answer;
            textAnswers[query] = answer;
            return !isSame;
        }

        public void AddLine(string line)
        {
            texts.Add(line);
            ++textCount;
            Add(NextText);
        }

        public void AddWait(long milliseconds) => Add(milliseconds);

        public void AddStub(HostFunction query, double answer)
        {
            Add(NextText - 1 - query.Index);
            numbers[length++] = answer;
        }

        /// <summary>What has been added so far outlasts TakeBack.</summary>
        public void Keep()
        {
            if (length - answerCount >= Batch)
            {
                PutAway(length - answerCount);
            }
            keptLength = length;
            keptTexts = textCount;
        }

        public void TakeBack()
        {
            length = keptLength;
            textCount = keptTexts;
            texts.RemoveRange(textCount, texts.Count - textCount);
        }

        public void Spell(StringBuilder lines, Place from = default(Place))
        {
            for (int end = End.Number; from.Number < end;)
            {
                long entry = (long)NumberAt(from.Number++);
                if (entry >= NextText)
                {
                    lines.Append(entry == NextText ? texts[from.Text++] : ScenarioWords.WaitLine(entry));
                }
                else
                {
                    HostFunction query = host[NextText - 1 - entry];
                    lines.Append(ScenarioWords.StubLine(query, new Value(query.Result.Kind, NumberAt(from.Number++))));
                }
                lines.Append('\n');
            }
        }

        private double NumberAt(int place) => place < archived ? archive[place] : numbers[place - archived + answerCount];

        private void PutAway(int count)
        {
            if (archived + count > archive.Length)
            {
                Array.Resize(ref archive, 2 * (archived + count));
            }
            Buffer.BlockCopy(numbers, answerCount * sizeof(double), archive, archived * sizeof(double), count * sizeof(double));
            archived += count;
            length = answerCount;
        }

        /// <summary>It leaves room for one more number.</summary>
        private void Add(double entry)
        {
            if (length + 2 > numbers.Length)
            {
                Array.Resize(ref numbers, 2 * numbers.Length);
            }
            numbers[length++] = entry;
            ++Lines;
        }

        public struct Place
        {
            public int Number;
            public int Text;
        }
    }
}
