namespace Statewick.Internal
{
    using System.Text;
    using static ScenarioWords;

    // Spells a recording for the game, and its newest lines for the link.
    internal sealed partial class Recorder
    {
        private const int NoTape = -2;

        /// <summary>With the next, how far the link has read.</summary>
        private long sentTape = NoTape;
        private Tape.Place sentPlace;

        /// <summary>From inside a call it ends with that call, and expects nothing.</summary>
        public string Text()
        {
            if (!context.IsInCall)
            {
                Settle();
            }
            if (tape.Opening == null)
            {
                return "";
            }
            if (isLost)
            {
                tape.TakeBack();
            }
            var lines = new StringBuilder(OpeningLines());
            if (older.Opening != null)
            {
                older.Spell(lines);
            }
            tape.Spell(lines);
            if (!context.IsInCall)
            {
                AddExpectations(context, lines);
                return lines.ToString();
            }
            if (IsTold)
            {
                lines.Append(wait == NoWait ? call.Spell(context.Definition) : WaitLine(wait)).Append('\n');
            }
            FaultLines().ForEach(line => lines.Append(line).Append('\n'));
            return lines.ToString();
        }

        /// <summary>Spells what has been added since the last time; or else the whole, and returns true. Only between calls.</summary>
        public bool TakeUnsent(StringBuilder lines)
        {
            Settle();
            long from = sentTape;
            Tape.Place place = sentPlace;
            sentTape = tapes;
            sentPlace = tape.End();
            if (from < tapes - 1)
            {
                lines.Append(Text());
                return true;
            }
            if (from < tapes)
            {
                older.Spell(lines, place);
            }
            tape.Spell(lines, from < tapes ? default(Tape.Place) : place);
            if (lines.Length > 0)
            {
                AddExpectations(context, lines);
            }
            return false;
        }

        public void DropUnsent() => sentTape = NoTape;

        private static string CheckpointLine(Context saved) => "checkpoint " + new SaveWriter(saved).WriteWithTasksRunning();

        /// <summary>The lines that bring a machine to where the recording begins.</summary>
        private string OpeningLines()
        {
            string variant = context.Machine.Chart.VariantName;
            return (variant == null ? "" : "variant " + Name(variant) + "\n") +
                   (context.Self == context.Definition.Name ? "" : "self " + Quoted(context.Self) + "\n") +
                   CheckpointLine(older.Opening ?? tape.Opening) + "\n";
        }
    }
}
