namespace Statewick.Internal
{
    using System.Collections.Generic;
    using System.Linq;
    using System.Text;
    using System.Threading;
    using static ScenarioWords;

    /// <summary>
    /// Writes down what a machine is told, so that the same run can be played again as a scenario.
    /// A call's own line comes after the lines for what happened inside it, so it is written only when the next call
    /// comes, or the recording is read. A call that no scenario can say is left out, and a checkpoint takes its place.
    /// </summary>
    internal sealed class Recorder
    {
        public const int UsualLimit = 10000;

        private const int NoWait = -1;
        /// <summary>What a save counts for against the limit.</summary>
        private const int LinesOfASave = 20;

        private static int firstTapes;

        public int Limit;
        /// <summary>Whether the game asked for it, and not only the link.</summary>
        public bool IsKept;
        /// <summary>Null if it has none.</summary>
        public Breakpoints Breakpoints;

        private readonly Context context;
        private readonly Scheduler scheduler;
        /// <summary>Null until the machine is first at rest.</summary>
        private Tape tape;
        private Tape older;
        private int moves;
        private Dictionary<string, string> translations;
        /// <summary>With the next, how far the link has read.</summary>
        private Tape sentTape;
        private Tape.Place sentPlace;

        // Of the latest call, which is a line, a wait or neither.
        private string call;
        private int wait = NoWait;
        private bool isLost = true;
        private bool hasOwnDraw;
        private Callbacks callbacks;
        /// <summary>Each message, and whether a replay makes it by itself.</summary>
        private List<KeyValuePair<string, bool>> faults;

        public Recorder(Scheduler scheduler, int limit)
        {
            this.scheduler = scheduler;
            context = scheduler.Context;
            Limit = limit;
            if (!scheduler.IsInCall)
            {
                Settle();
            }
        }

        private bool IsTold => !isLost && (wait != NoWait || call != null);

        /// <summary>Forgets the past, which another version of the chart would not play alike.</summary>
        public void Restart()
        {
            older = tape = sentTape = null;
            faults = null;
            isLost = true;
        }

        /// <summary>The call in progress holds what a scenario cannot say.</summary>
        public void Lose() => isLost = true;

        /// <summary>Comes before an input takes effect. With no line, it is a call that only tells the game something.</summary>
        public void Input(string line = null)
        {
            if (!scheduler.IsInCall)
            {
                BeginCall();
                call = line;
            }
            else if (line != null)
            {
                AddInside(line);
            }
        }

        /// <summary>For a line that no `during` can hold.</summary>
        public void InputBetweenCalls(string line)
        {
            Input(line);
            isLost |= scheduler.IsInCall;
        }

        public void Wait(long milliseconds)
        {
            if (scheduler.IsInCall)
            {
                AddInside(WaitLine(milliseconds));
            }
            else
            {
                BeginCall();
                wait = unchecked((int)milliseconds);
            }
            isLost |= milliseconds > int.MaxValue;
        }

        public void Send(Event sent, Value[] values, string sender)
        {
            Input(SendLine(sent, values, sender));
            isLost |= !CanBeWritten(sender) || !values.All(value => CanBeWritten(value.AsString));
        }

        public void Set(Field variable, Value value)
        {
            Input((context.Status == Status.NotStarted ? "setup " : "set ") + Name(variable.Name) + " = " + Written(value));
            isLost |= !CanBeWritten(value.AsString);
        }

        /// <summary>Comes before the game is called.</summary>
        public void Callback(CallbackKind kind, int subject = 0) => callbacks.Add(kind, subject);

        public void Answered(HostFunction query, Value answer)
        {
            bool isText = answer.Kind >= ValueKind.String;
            if (!IsOpen() || !(isText ? tape.IsNews(query, answer.AsString) : tape.IsNews(query, answer.AsFloat)))
            {
                return;
            }
            if (callbacks.NumberOfLatest() != 1)
            {
                AddInside(StubLine(query, answer));
            }
            else if (isText)
            {
                tape.AddLine(StubLine(query, answer));
            }
            else
            {
                tape.AddStub(query, answer.AsFloat);
            }
            isLost |= isText && !CanBeWritten(answer.AsString);
        }

        /// <summary>The game's dice have left a draw to the machine.</summary>
        public void DrewItself() => hasOwnDraw = true;

        public void Rolled(Value given)
        {
            // A roll is always for the very next draw.
            isLost |= hasOwnDraw;
            if (IsOpen())
            {
                tape.AddLine("roll " + Written(given));
            }
        }

        public void Translated(string text, string translation)
        {
            string known;
            translations = translations ?? new Dictionary<string, string>();
            if ((translations.TryGetValue(text, out known) ? known : text) == translation)
            {
                return;
            }
            translations[text] = translation;
            isLost |= !CanBeWritten(text) || !CanBeWritten(translation);
            if (IsOpen())
            {
                tape.AddLine("translate " + Quoted(text) + " = " + Quoted(translation));
            }
        }

        /// <summary>Its own fault is one that the machine makes again by itself when the call is replayed.</summary>
        public void Faulted(string message, bool isOwn)
        {
            faults = faults ?? new List<KeyValuePair<string, bool>>();
            if (faults.Count < Callbacks.Most)
            {
                faults.Add(new KeyValuePair<string, bool>(message, isOwn));
            }
        }

        /// <summary>Has the next lines begin with a save, for an editor that has parted from the machine.</summary>
        public void Resync()
        {
            Input();
            Lose();
        }

        /// <summary>From inside a call it ends with that call, and expects nothing.</summary>
        public string Text()
        {
            if (!scheduler.IsInCall)
            {
                Settle();
            }
            if (tape == null)
            {
                return "";
            }
            if (isLost)
            {
                tape.TakeBack();
            }
            var lines = new StringBuilder((older ?? tape).Opening);
            older?.Spell(lines);
            tape.Spell(lines);
            if (!scheduler.IsInCall)
            {
                AddExpectations(context, lines);
                return lines.ToString();
            }
            if (IsTold)
            {
                lines.Append(call ?? WaitLine(wait)).Append('\n');
            }
            FaultLines().ForEach(line => lines.Append(line).Append('\n'));
            return lines.ToString();
        }

        /// <summary>What has been added since the last time; or else the whole. Only between calls.</summary>
        public string TakeUnsent(out bool isWhole)
        {
            Settle();
            Tape from = sentTape;
            Tape.Place place = sentPlace;
            sentTape = tape;
            sentPlace = tape.End;
            isWhole = from == null || (from != tape && from != older);
            if (isWhole)
            {
                return Text();
            }
            var lines = new StringBuilder();
            from.Spell(lines, place);
            if (from != tape)
            {
                tape.Spell(lines);
            }
            if (lines.Length > 0)
            {
                AddExpectations(context, lines);
            }
            return lines.ToString();
        }

        public void DropUnsent() => sentTape = null;

        /// <summary>Whether the call can still be written. One that alone would overfill the tape is lost.</summary>
        private bool IsOpen()
        {
            isLost = isLost || tape.Lines - Callbacks.Most > Limit;
            return !isLost;
        }

        private void AddInside(string line)
        {
            int number = callbacks.NumberOfLatest();
            isLost |= number == 0 || !IsTold;
            if (IsOpen())
            {
                tape.AddLine($"during {callbacks.NameOfLatest(context.Definition)}{(number > 1 ? " " + Whole(number) : "")}: {line}");
            }
        }

        /// <summary>For the faults that a replay would not make by itself.</summary>
        private List<string> FaultLines() =>
            faults?.Where(fault => !fault.Value || !IsTold).Select(fault => "fault " + Quoted(fault.Key)).ToList() ??
            new List<string>();

        private void BeginCall()
        {
            Settle();
            if (2L * tape.Lines >= Limit)
            {
                BeginTape();
            }
        }

        /// <summary>Writes the latest call, which is over.</summary>
        private void Settle()
        {
            if (isLost)
            {
                StandIn();
            }
            else if (wait != NoWait)
            {
                tape.AddWait(wait);
            }
            else if (call != null)
            {
                tape.AddLine(call);
            }
            if (faults != null)
            {
                FaultLines().ForEach(tape.AddLine);
                faults = null;
            }
            if (moves != context.Moves && context.Status != Status.NotStarted)
            {
                tape.AddLine(StatesLine(context));
            }
            tape.Keep();
            moves = context.Moves;
            call = null;
            wait = NoWait;
            isLost = hasOwnDraw = false;
            callbacks.Clear();
        }

        /// <summary>Puts a checkpoint where a call is left out.</summary>
        private void StandIn()
        {
            moves = context.Moves;
            if (tape == null)
            {
                BeginTape();
                // Machines that begin together must not all save in the same frame ever after.
                tape.Lines = (int)((long)Limit * (Interlocked.Increment(ref firstTapes) & 63) / 256);
                return;
            }
            tape.TakeBack();
            tape.ForgetAnswers();
            tape.AddLine(CheckpointLine());
            tape.Lines += LinesOfASave;
        }

        private void BeginTape()
        {
            string variant = context.Machine.Chart.VariantName;
            string opening = (variant == null ? "" : "variant " + Name(variant) + "\n") +
                             (context.Self == context.Definition.Name ? "" : "self " + Quoted(context.Self) + "\n") +
                             CheckpointLine() + "\n";
            var next = new Tape(opening, context.Definition.Host, older);
            older = tape;
            tape = next;
        }

        /// <summary>What follows a save must stand without what came before, so each translation is told again.</summary>
        private string CheckpointLine()
        {
            translations = translations?.ToDictionary(each => each.Key, each => "");
            return "checkpoint " + new SaveWriter(context).WriteWithTasksRunning();
        }
    }
}
