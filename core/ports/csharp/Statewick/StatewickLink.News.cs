namespace Statewick
{
    using System;
    using System.Collections.Generic;
    using System.Text;
    using Statewick.Internal;

    // What the editor is told: a little of each machine in turn, and everything of the watched one.
    public sealed partial class StatewickLink
    {
        /// <summary>The editor is told in every second poll, and of each machine once in this many times, unless there are few.</summary>
        private const int TimesInARound = 30;
        /// <summary>The same for the round after the editor has come, or has asked for something that concerns all machines.</summary>
        private const int TimesInAQuickRound = 8;
        private const int FewestAtATime = 64;
        /// <summary>A machine that stays where it is says so this often, by its own clock.</summary>
        private const int ReminderMilliseconds = 1000;

        /// <summary>By the text of the export.</summary>
        private readonly Dictionary<string, int> chartNumbers = new Dictionary<string, int>(new LongTexts());
        // The lists of the next messages.
        private readonly List<Json> introduced = new List<Json>();
        private Row<long> states;
        private Row<long> gone;
        private readonly StringBuilder lines = new StringBuilder();
        private int nextToVisit;
        private int quickTimesLeft;

        private void VisitSome()
        {
            int times = quickTimesLeft > 0 ? TimesInAQuickRound : TimesInARound;
            quickTimesLeft = Math.Max(0, quickTimesLeft - 1);
            int share = Math.Max(FewestAtATime, (machines.Count + times - 1) / times);
            for (int left = Math.Min(share, machines.Count); left > 0 && machines.Count > 0; --left)
            {
                int position = nextToVisit < machines.Count ? nextToVisit : 0;
                LinkedMachine linked = machines[position];
                Context context = linked.Context;
                nextToVisit = context == null ? position : position + 1;
                if (context != null)
                {
                    Visit(context);
                }
                else
                {
                    machines[position] = machines[machines.Count - 1];
                    machines.RemoveAt(machines.Count - 1);
                    NoteGone(linked);
                }
            }
            TellNews();
        }

        private void NoteGone(LinkedMachine linked)
        {
            if (linked.Definition != null)
            {
                gone.Add(linked.Number);
            }
        }

        private void TellNews()
        {
            if (introduced.Count > 0)
            {
                channel.Send(Channel.Message("machines").With("list", new Json(introduced)));
                introduced.Clear();
            }
            TellNumbers("states", ref states);
            TellNumbers("gone", ref gone);
        }

        private void TellNumbers(string type, ref Row<long> list)
        {
            if (list.Count > 0)
            {
                channel.SendNumbers(type, list);
                list.Clear();
            }
        }

        private void Visit(Context context)
        {
            LinkedMachine linked = context.Linked;
            bool isNew = IsConnected && linked.Definition != context.Definition;
            if (isNew)
            {
                Introduce(context);
            }
            bool hasMoved = linked.Moves != context.Moves;
            if (hasMoved)
            {
                linked.Moves = context.Moves;
                linked.MovedAt = context.Now;
            }
            if (!IsConnected)
            {
                return;
            }
            if (linked.Settings != settings)
            {
                Equip(context);
            }
            if (isNew || hasMoved || context.Now - linked.ToldAt >= ReminderMilliseconds)
            {
                NoteStates(context);
            }
        }

        private void Introduce(Context context)
        {
            CatchUp(context);
            Chart chart = context.Machine.Chart;
            int number;
            if (!chartNumbers.TryGetValue(chart.Family.Text, out number))
            {
                number = chartNumbers.Count + 1;
                chartNumbers.Add(chart.Family.Text, number);
                channel.Send(Channel.Message("chart").With("chart", Json.Of(number)).With("export", Json.Of(chart.Family.Text)));
            }
            context.Linked.Definition = context.Definition;
            introduced.Add(Json.ListOf(new[] {
                Json.Of(context.Linked.Number), Json.Of(number), Json.Of(chart.VariantName ?? ""), Json.Of(context.Self),
            }));
        }

        private void NoteStates(Context context)
        {
            LinkedMachine linked = context.Linked;
            linked.ToldAt = context.Now;
            states.Add(linked.Number);
            states.Add(context.Now - linked.MovedAt);
            int countAt = states.Extend();
            for (int position = 1; position < context.Active.Count; ++position)
            {
                if (context.Active[position].IsLeaf)
                {
                    states.Add(context.Active[position].Index);
                }
            }
            states.Items[countAt] = states.Count - countAt - 1;
        }

        /// <summary>Tells of a machine out of its turn, and begins a message about it.</summary>
        private Json MessageAbout(Context context, string type)
        {
            Visit(context);
            TellNews();
            return Channel.Message(type).With("machine", Json.Of(context.Linked.Number));
        }

        private void TellOfWatched()
        {
            Context context = watched?.Context;
            if (context == null || context.Machine.Scheduler.IsInCall)
            {
                return;
            }
            Visit(context);
            TellNews();
            bool isWhole = context.Recorder?.TakeUnsent(lines) ?? false;
            if (lines.Length > 0)
            {
                channel.SendLines(watched.Number, lines.ToString(), isWhole);
                lines.Clear();
            }
        }

        private void TellOfTrouble()
        {
            if (hit != null)
            {
                // Telling of the others may have brought it about.
                Context context = hit;
                SetPaused(true);
                hit = null;
                channel.Send(MessageAbout(context, "hit"));
            }
            // One at a time, since each may bring a whole recording.
            while (faults.Count > 0 && IsConnected && channel.Flush())
            {
                KeyValuePair<Context, string> fault = faults.Dequeue();
                channel.Send(MessageAbout(fault.Key, "fault").With("message", Json.Of(fault.Value))
                                 .With("recording", Json.Of(fault.Key.Machine.Recording())));
            }
        }

        /// <summary>Does not read all of an export for each of its machines.</summary>
        private sealed class LongTexts : IEqualityComparer<string>
        {
            public bool Equals(string left, string right) => left == right;
            public int GetHashCode(string text) => text.Length;
        }
    }
}
