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
        private const int FirstRoom = 32;

        /// <summary>The lines that bring a machine to where it begins.</summary>
        public readonly string Opening;
        /// <summary>What it counts for against the limit.</summary>
        public int Lines;

        private readonly HostFunction[] host;
        private readonly List<string> texts = new List<string>();
        /// <summary>Each query's last answer, by its index, and then the entries. One array is less for a frame to fetch.</summary>
        private double[] numbers;
        /// <summary>The last answers that are no numbers.</summary>
        private Dictionary<HostFunction, string> textAnswers;
        private Place end;
        private Place kept;

        /// <summary>It takes over the memory of the spent one, if there is one.</summary>
        public Tape(string opening, HostFunction[] host, Tape spent)
        {
            Opening = opening;
            this.host = host;
            numbers = spent?.numbers ?? new double[host.Length + FirstRoom];
            end = kept = Beginning;
            ForgetAnswers();
        }

        public Place Beginning => new Place { Number = host.Length };
        public Place End => end;

        public void ForgetAnswers()
        {
            for (int index = 0; index < host.Length; ++index)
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
            ++end.Text;
            Add(NextText);
        }

        public void AddWait(long milliseconds) => Add(milliseconds);

        public void AddStub(HostFunction query, double answer)
        {
            Add(NextText - 1 - query.Index);
            numbers[end.Number++] = answer;
        }

        /// <summary>What has been added so far outlasts TakeBack.</summary>
        public void Keep() => kept = end;

        public void TakeBack()
        {
            end = kept;
            texts.RemoveRange(end.Text, texts.Count - end.Text);
        }

        public void Spell(Place from, StringBuilder lines)
        {
            while (from.Number < end.Number)
            {
                long entry = (long)numbers[from.Number++];
                if (entry >= NextText)
                {
                    lines.Append(entry == NextText ? texts[from.Text++] : ScenarioWords.WaitLine(entry));
                }
                else
                {
                    HostFunction query = host[NextText - 1 - entry];
                    lines.Append(ScenarioWords.StubLine(query, new Value(query.Result.Kind, numbers[from.Number++])));
                }
                lines.Append('\n');
            }
        }

        /// <summary>It leaves room for one more number.</summary>
        private void Add(double entry)
        {
            if (end.Number + 2 > numbers.Length)
            {
                Array.Resize(ref numbers, 2 * numbers.Length);
            }
            numbers[end.Number++] = entry;
            ++Lines;
        }

        public struct Place
        {
            public int Number;
            public int Text;
        }
    }
}
