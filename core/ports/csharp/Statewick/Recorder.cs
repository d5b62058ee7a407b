namespace Statewick.Internal
{
    using System.Collections.Generic;
    using System.Linq;
    using System.Runtime.CompilerServices;
    using System.Threading;
    using static ScenarioWords;

    /// <summary>
    /// Writes down what a machine is told, so that the same run can be played again as a scenario.
    /// A call's own line comes after the lines for what happened inside it, so it is written only when the next call
    /// comes, or the recording is read. A call that no scenario can say is left out, and a checkpoint takes its place.
    /// </summary>
    internal sealed partial class Recorder : LatestCall
    {
        public const int UsualLimit = 10000;

        /// <summary>What a save counts for against the limit.</summary>
        private const int LinesOfASave = 20;

        private static int firstTapes;

        /// <summary>Not begun until the machine is first at rest.</summary>
        private Tape tape;
        private Tape older;
        private readonly Context context;
        private int limit;
        /// <summary>How many tapes have begun.</summary>
        private long tapes;
        private int moves;
        private Dictionary<string, string> translations;
        /// <summary>The latest call, if it is a line and no wait.</summary>
        private Line call;
        /// <summary>Each of its messages, and whether a replay makes it by itself.</summary>
        private List<KeyValuePair<string, bool>> faults;

        public Recorder(Context context, int limit)
        {
            this.context = context;
            Limit = limit;
            if (!context.IsInCall)
            {
                Settle();
            }
        }

        public int Limit
        {
            get { return limit; }
            set { half = (limit = value) - value / 2; }
        }

        /// <summary>Whether the game asked for it, and not only the link.</summary>
        public bool IsKept { get; set; }
        /// <summary>Null if it has none.</summary>
        public Breakpoints Breakpoints { get; set; }

        private bool IsTold => !isLost && (wait != NoWait || call.Kind != LineKind.None);

        /// <summary>Forgets the past, which another version of the chart would not play alike.</summary>
        public void Restart()
        {
            older = tape = default(Tape);
            sentTape = NoTape;
            faults = null;
            isLost = true;
        }

        /// <summary>The call in progress holds what a scenario cannot say.</summary>
        public void Lose() => isLost = true;

        /// <summary>Comes before an input takes effect. With no line, it is a call that only tells the game something.</summary>
        public void Input(string text = null)
        {
            Line line = text == null ? default(Line) : Line.Of(text);
            Input(ref line);
        }

        /// <summary>For a line that no `during` can hold.</summary>
        public void InputBetweenCalls(string line)
        {
            Input(line);
            isLost |= context.IsInCall;
        }

        public void Wait(long milliseconds)
        {
            if (context.IsInCall)
            {
                var line = new Line { Kind = LineKind.Wait, Value = (double)milliseconds };
                AddInside(ref line);
            }
            else
            {
                BeginCall();
                wait = unchecked((int)milliseconds);
            }
            isLost |= milliseconds > int.MaxValue;
        }

        /// <summary>For a quiet frame, before which no state has changed since the last wait.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void WaitQuietly(int milliseconds)
        {
            if (wait == NoWait || isLost || tape.Lines + 1 >= half)
            {
                Wait(milliseconds);
                return;
            }
            tape.AddWait(wait);
            tape.Keep();
            wait = milliseconds;
            hasOwnDraw = false;
            callbacks.Clear();
        }

        public void Send(Event sent, Value[] values, string sender)
        {
            var line = new Line { Kind = LineKind.Send, Subject = sent, Params = sent.Keep(values), Value = Value.Agent(sender) };
            Input(ref line);
            isLost |= !CanBeWritten(sender);
            foreach (Value value in values)
            {
                isLost |= !CanBeWritten(value.AsString);
            }
        }

        public void Set(Field variable, Value value)
        {
            LineKind kind = context.Status == Status.NotStarted ? LineKind.Setup : LineKind.Set;
            var line = new Line { Kind = kind, Subject = variable, Value = value };
            Input(ref line);
            isLost |= !CanBeWritten(value.AsString);
        }

        public void EndTask(Event outcome)
        {
            var line = new Line { Kind = LineKind.Outcome, Subject = outcome };
            Input(ref line);
        }

        /// <summary>Comes before the game is called.</summary>
        public void Callback(CallbackKind kind, int subject = 0) => callbacks.Add(kind, subject);

        /// <summary>The same for a host function.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Calling(int function) => callbacks.Add(CallbackKind.Call, function);

        /// <summary>For a bool, an int or a float.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Answered(HostFunction query, double answer)
        {
            if (!isLost && tape.IsNews(query, answer))
            {
                AnsweredAnew(query, answer);
            }
        }

        public void Answered(HostFunction query, Value answer)
        {
            if (answer.Kind < ValueKind.String)
            {
                Answered(query, answer.AsFloat);
            }
            else if (IsOpen() && tape.IsNews(query, answer.AsString))
            {
                AddStub(query, answer);
                isLost |= !CanBeWritten(answer.AsString);
            }
        }

        /// <summary>The game's dice have left a draw to the machine.</summary>
        public void DrewItself() => hasOwnDraw = true;

        public void Rolled(Value given)
        {
            // A roll is always for the very next draw.
            isLost |= hasOwnDraw;
            if (IsOpen())
            {
                var line = new Line { Kind = LineKind.Roll, Value = given };
                tape.Add(ref line);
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
                tape.AddText("translate " + Quoted(text) + " = " + Quoted(translation));
            }
        }

        /// <summary>Its own fault is one that the machine makes again by itself when the call is replayed.</summary>
        public void Faulted(string message, bool isOwn)
        {
            // Only a call that begins the long way writes them.
            context.Disturb();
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

        /// <summary>Whether the call can still be written. One that alone would overfill the tape is lost.</summary>
        private bool IsOpen()
        {
            isLost = isLost || tape.Lines - Callbacks.Most > limit;
            return !isLost;
        }

        private void Input(ref Line line)
        {
            if (!context.IsInCall)
            {
                BeginCall();
                call = line;
            }
            else if (line.Kind != LineKind.None)
            {
                AddInside(ref line);
            }
        }

        private void AnsweredAnew(HostFunction query, double answer)
        {
            if (callbacks.IsLatestFirst && tape.Lines < half && query.Index <= short.MaxValue)
            {
                tape.AddStub(query, answer);
            }
            else if (IsOpen())
            {
                AddStub(query, new Value(query.Result.Kind, answer));
            }
        }

        private void AddStub(HostFunction query, Value answer)
        {
            var line = new Line { Kind = LineKind.Stub, Subject = query, Value = answer };
            if (callbacks.NumberOfLatest() == 1)
            {
                tape.Add(ref line);
            }
            else
            {
                AddInside(ref line);
            }
        }

        private void AddInside(ref Line line)
        {
            line.Callback = callbacks.Latest;
            line.Turn = callbacks.NumberOfLatest();
            isLost |= line.Turn == 0 || !IsTold;
            if (IsOpen())
            {
                tape.Add(ref line);
            }
        }

        /// <summary>For the faults that a replay would not make by itself.</summary>
        private List<string> FaultLines() =>
            faults?.Where(fault => !fault.Value || !IsTold).Select(fault => "fault " + Quoted(fault.Key)).ToList() ??
            new List<string>();

        private void BeginCall()
        {
            Settle();
            if (tape.Lines >= half)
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
            else if (call.Kind != LineKind.None)
            {
                tape.Add(ref call);
            }
            if (faults != null)
            {
                foreach (string line in FaultLines())
                {
                    tape.AddText(line);
                }
                faults = null;
            }
            if (moves != context.Moves && context.Status != Status.NotStarted)
            {
                tape.AddStates(context);
            }
            tape.Keep();
            moves = context.Moves;
            call.Kind = LineKind.None;
            wait = NoWait;
            isLost = hasOwnDraw = false;
            callbacks.Clear();
        }

        /// <summary>Puts a checkpoint where a call is left out.</summary>
        private void StandIn()
        {
            moves = context.Moves;
            if (tape.Opening == null)
            {
                BeginTape();
                // Machines that begin together must not all save in the same frame ever after.
                tape.Lines = (int)((long)Limit * (Interlocked.Increment(ref firstTapes) & 63) / 256);
                return;
            }
            tape.TakeBack();
            tape.ForgetAnswers();
            ForgetTranslations();
            tape.AddText(CheckpointLine(context));
            tape.Lines += LinesOfASave;
        }

        private void BeginTape()
        {
            Tape spent = older;
            older = tape;
            tape = spent;
            tape.Begin(context);
            ++tapes;
            ForgetTranslations();
        }

        /// <summary>What follows a save must stand without what came before, so each translation is told again.</summary>
        private void ForgetTranslations() => translations = translations?.ToDictionary(each => each.Key, each => "");
    }
}
