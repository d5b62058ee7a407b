namespace Statewick
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Statewick.Internal;

    // What the editor asks for. Its wishes last as long as it does.
    public sealed partial class StatewickLink
    {
        private const int AnyMachine = 0;
        private const int MostLossesTold = 100;

        /// <summary>By the chart's id, and then by the machine's number. Those for one machine include those for any.</summary>
        private readonly Dictionary<string, Dictionary<int, Breakpoints>> breakpoints =
            new Dictionary<string, Dictionary<int, Breakpoints>>();
        /// <summary>The newest export of each chart that was edited, by KeyOf.</summary>
        private readonly Dictionary<string, string> edits = new Dictionary<string, string>();
        private LinkedMachine watched;
        private bool recordsAll;
        /// <summary>Rises when the breakpoints change, or whether all are recorded.</summary>
        private int settings = 1;

        /// <summary>A copy of a chart's file has the same id, so the name counts too.</summary>
        private static string KeyOf(string id, string name) => id + " " + name;

        private static string KeyOf(Context context) => KeyOf(context.Definition.Id, context.Definition.Name);

        private static int MachineIn(Json json) => json["machine"]?.AsInt ?? AnyMachine;

        private void Obey(Json message)
        {
            string type = message.Text("type");
            if (type == "welcome" || type == "record" || type == "breakpoints" || type == "reload")
            {
                quickTimesLeft = TimesInAQuickRound;
            }
            switch (type)
            {
                case "record":
                    recordsAll = message.Flag("all");
                    ++settings;
                    break;
                case "breakpoints":
                    SetBreakpoints(message.List("list"));
                    break;
                case "watch":
                    Watch(machines.Find(linked => linked.Number == MachineIn(message)));
                    break;
                case "pause":
                    SetPaused(message.Flag("paused"));
                    break;
                case "reload":
                    Edit(message.Text("chart"), message.Text("name"), message.Text("export"));
                    break;
                default:
                    Context context = watched?.Context;
                    if (context != null && MachineIn(message) == watched.Number)
                    {
                        RemoteControl.ActOn(context, message);
                    }
                    break;
            }
        }

        private void SetBreakpoints(IReadOnlyList<Json> entries)
        {
            breakpoints.Clear();
            foreach (IGrouping<string, Json> ofChart in entries.GroupBy(entry => entry.Text("chart")))
            {
                ILookup<int, Json> byMachine = ofChart.ToLookup(MachineIn);
                breakpoints[ofChart.Key] =
                    byMachine.ToDictionary(own => own.Key, own => new Breakpoints(own.Union(byMachine[AnyMachine]), NoteHit));
            }
            ++settings;
            // At once, or a machine would stop at one that is gone.
            EquipRecorded();
        }

        /// <summary>Null if it has none.</summary>
        private Breakpoints BreakpointsOf(Context context)
        {
            Dictionary<int, Breakpoints> ofChart;
            Breakpoints own = null;
            if (breakpoints.TryGetValue(context.Definition.Id, out ofChart) && !ofChart.TryGetValue(context.Linked.Number, out own))
            {
                ofChart.TryGetValue(AnyMachine, out own);
            }
            return own;
        }

        private void EquipRecorded() => Census.Contexts().FindAll(context => context.Recorder != null).ForEach(Equip);

        private void Watch(LinkedMachine linked)
        {
            Context before = watched?.Context;
            watched = linked;
            if (before != null)
            {
                before.Overrides = null;
                before.Recorder?.DropUnsent();
                Equip(before);
            }
            Context context = linked?.Context;
            if (context != null)
            {
                // The editor may act on it before it is next told.
                Equip(context);
            }
        }

        private void Edit(string id, string name, string text)
        {
            // A reload ends the recording.
            TellOfWatched();
            edits[KeyOf(id, name)] = text;
            IEnumerable<Context> edited = Census.Contexts().Where(each => each.Definition.Id == id && each.Definition.Name == name);
            Offer(id, text, edited.Select(context => context.Machine.Chart.Family).Distinct().ToList());
        }

        /// <summary>The game may have loaded a chart since it was edited.</summary>
        private void CatchUp(Context context)
        {
            ChartFamily family = context.Machine.Chart.Family;
            string edit;
            // The same words from a later message are offered again.
            if (edits.Count > 0 && edits.TryGetValue(KeyOf(context), out edit) && !ReferenceEquals(edit, family.OfferedEdit))
            {
                Offer(context.Definition.Id, edit, new[] { family });
            }
        }

        /// <summary>Reloads these charts, and tells what came of it.</summary>
        private void Offer(string id, string text, IEnumerable<ChartFamily> families)
        {
            var losses = new List<string>();
            string failure = "";
            foreach (ChartFamily family in families)
            {
                family.OfferedEdit = text;
                try
                {
                    losses.AddRange(family.Text == text ? new List<string>() : family.Reload(text));
                }
                catch (Exception error)
                {
                    failure = error.Message;
                }
            }
            Json told = Json.ListOf(losses.Distinct().Take(MostLossesTold).Select(loss => Json.Of(loss)));
            channel.Send(Channel.Message("reloaded").With("chart", Json.Of(id)).With("losses", told).With("error", Json.Of(failure)));
        }
    }
}
