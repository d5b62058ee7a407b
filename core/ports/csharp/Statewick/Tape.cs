namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.CompilerServices;
    using System.Text;

    /// <summary>
    /// A stretch of a recording. What comes in every frame is kept as numbers, and equal waits are only counted.
    /// It is a struct so that it lies inside its recorder, with what a frame uses first.
    /// </summary>
    internal struct Tape
    {
        private const int PageLength = 64;
        // What an entry holds, unless that is the index of a query.
        private const short Nothing = -1;
        private const short NextLine = -2;
        private const short FirstLeaf = -3;
        private const short FurtherLeaf = -4;

        /// <summary>What it counts for against the limit.</summary>
        public int Lines;
        // The waits since the last entry.
        private int waits;
        private int wait;
        private int length;
        private int keptLength;
        /// <summary>Each query's last answer, by its index.</summary>
        private double[] answers;
        /// <summary>That of the last entry.</summary>
        private Entry[] page;

        private Row<Entry[]> pages;
        private Row<Line> others;
        /// <summary>The last answers that are no numbers.</summary>
        private Dictionary<HostFunction, string> textAnswers;

        /// <summary>A copy of the machine as it was at the beginning; null until then.</summary>
        public Context Opening { get; private set; }

        /// <summary>A spent tape uses its memory again.</summary>
        public void Begin(Context context)
        {
            Opening = Opening ?? new Context(null, context.Definition, context.Host, context.Self);
            Opening.CopyForSaving(context);
            answers = answers ?? new double[context.Definition.Host.Length];
            Lines = waits = length = keptLength = 0;
            others.Clear();
            ForgetAnswers();
        }

        public void ForgetAnswers()
        {
            for (int index = 0; index < answers.Length; ++index)
            {
                answers[index] = double.NaN;
            }
            textAnswers?.Clear();
        }

        /// <summary>Remembers an answer, and returns whether it differs from the last. NaN always does.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool IsNews(HostFunction query, double answer)
        {
            double last = answers[query.Index];
            if (last == answer && (answer != 0 || 1 / last == 1 / answer))
            {
                return false;
            }
            answers[query.Index] = answer;
            return true;
        }

        public bool IsNews(HostFunction query, string answer)
        {
            string last;
            textAnswers = textAnswers ?? new Dictionary<HostFunction, string>();
            bool isSame = textAnswers.TryGetValue(query, out last) && last == answer;
            textAnswers[query] = answer;
            return !isSame;
        }

        public void Add(ref Line line)
        {
            int position = others.Extend();
            others.Items[position] = line;
            AddEntry(NextLine, 0);
            ++Lines;
        }

        public void AddText(string text)
        {
            Line line = Line.Of(text);
            Add(ref line);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void AddWait(int milliseconds)
        {
            if (milliseconds != wait || waits == ushort.MaxValue)
            {
                CloseWaits();
                wait = milliseconds;
            }
            ++waits;
            ++Lines;
        }

        /// <summary>The query's index must fit a short.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void AddStub(HostFunction query, double answer)
        {
            AddEntry(query.Index, answer);
            ++Lines;
        }

        /// <summary>Expects the states that are active.</summary>
        public void AddStates(Context context)
        {
            for (int position = 1, start = length; position < context.Active.Count; ++position)
            {
                if (context.Active[position].IsLeaf)
                {
                    AddEntry(length == start ? FirstLeaf : FurtherLeaf, context.Active[position].Index);
                }
            }
            ++Lines;
        }

        /// <summary>What has been added so far outlasts TakeBack. It must follow each wait.</summary>
        public void Keep() => keptLength = length;

        public void TakeBack()
        {
            while (length > keptLength)
            {
                --length;
                page = pages[length / PageLength];
                Entry dropped = page[length % PageLength];
                others.Count -= dropped.Subject == NextLine ? 1 : 0;
                waits = dropped.Waits;
            }
        }

        /// <summary>The place from which all that is added later is spelled. Only between calls.</summary>
        public Place End()
        {
            CloseWaits();
            Keep();
            return new Place { Entry = length, Line = others.Count };
        }

        public void Spell(StringBuilder lines, Place from = default(Place))
        {
            Definition definition = Opening.Definition;
            for (; from.Entry < length; ++from.Entry)
            {
                Entry entry = pages[from.Entry / PageLength][from.Entry % PageLength];
                SpellWaits(lines, entry.Waits, entry.Wait);
                if (entry.Subject >= 0)
                {
                    HostFunction query = definition.Host[entry.Subject];
                    lines.Append(ScenarioWords.StubLine(query, new Value(query.Result.Kind, entry.Number))).Append('\n');
                }
                else if (entry.Subject == NextLine)
                {
                    lines.Append(others.Items[from.Line++].Spell(definition)).Append('\n');
                }
                else if (entry.Subject != Nothing)
                {
                    ScenarioWords.AddLeaf(definition.States[(int)entry.Number], entry.Subject == FirstLeaf, lines);
                }
            }
            SpellWaits(lines, waits, wait);
        }

        private static void SpellWaits(StringBuilder lines, int count, int milliseconds)
        {
            string line = count > 0 ? ScenarioWords.WaitLine(milliseconds) : null;
            for (; count > 0; --count)
            {
                lines.Append(line).Append('\n');
            }
        }

        private void CloseWaits()
        {
            if (waits > 0)
            {
                AddEntry(Nothing, 0);
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void AddEntry(int subject, double number)
        {
            int position = length & (PageLength - 1);
            if (position == 0)
            {
                TurnPage();
            }
            Entry[] entries = page;
            entries[position].Number = number;
            entries[position].Wait = wait;
            entries[position].Waits = (ushort)waits;
            entries[position].Subject = (short)subject;
            waits = 0;
            ++length;
        }

        private void TurnPage()
        {
            if (length / PageLength == pages.Count)
            {
                pages.Add(new Entry[PageLength]);
            }
            Entry[] next = page = pages[length / PageLength];
            // Fetching its cache lines together takes hardly longer than fetching one.
            for (int position = 3; position < PageLength; position += 4)
            {
                next[position].Wait = 0;
            }
        }

        public struct Place
        {
            public int Entry;
            public int Line;
        }

        /// <summary>So many equal waits, and then one more thing.</summary>
        private struct Entry
        {
            public double Number;
            public int Wait;
            public ushort Waits;
            public short Subject;
        }
    }
}
