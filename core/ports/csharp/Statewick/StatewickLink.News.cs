namespace Statewick
{
    using System;
    using System.Collections.Generic;
    using Statewick.Internal;

    // What the editor is told: a little of each machine in turn, and everything of the watched one.
    public sealed partial class StatewickLink
    {
        /// <summary>The editor is told in every second poll, and of each machine once in this many times, unless there are few.</summary>
        private const int TimesInARound = 8;
        private const int FewestAtATime = 100;
        /// <summary>A machine that stays where it is says so this often, by its own clock.</summary>
        private const int ReminderMilliseconds = 1000;

        /// <summary>By the text of the export.</summary>
        private readonly Dictionary<string, int> chartNumbers = new Dictionary<string, int>(new LongTexts());
        // The lists of the next messages.
        private readonly List<Json> introduced = new List<Json>();
        private readonly List<Json> states = new List<Json>();
        private readonly List<Json> gone = new List<Json>();
        private int nextToVisit;

        private void VisitSome()
        {
            int share = Math.Max(FewestAtATime, (machines.Count + TimesInARound - 1) / TimesInARound);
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
                gone.Add(Json.Of(linked.Number));
            }
        }

        private void TellNews()
        {
            TellList("machines", introduced);
            TellList("states", states);
            TellList("gone", gone);
        }

        private void TellList(string type, List<Json> list)
        {
            if (list.Count > 0)
            {
                channel.Send(Channel.Message(type).With("list", new Json(list)));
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
            states.Add(Json.Of(linked.Number));
            states.Add(Json.Of(context.Now - linked.MovedAt));
            int countAt = states.Count;
            states.Add(null);
            foreach (State state in context.Active)
            {
                if (state.IsLeaf)
                {
                    states.Add(Json.Of(state.Index));
                }
            }
            states[countAt] = Json.Of(states.Count - countAt - 1);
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
            Json message = MessageAbout(context, "lines");
            var lines = new System.Text.StringBuilder();
            bool isWhole = context.Recorder?.TakeUnsent(lines) ?? false;
            string text = lines.ToString();
            if (!string.IsNullOrEmpty(text))
            {
                channel.Send(message.With("text", Json.Of(text)).With("whole", Json.Of(isWhole)));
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
