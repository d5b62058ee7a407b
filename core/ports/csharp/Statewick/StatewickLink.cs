namespace Statewick
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Threading;
    using Statewick.Internal;

    /// <summary>Lets the editor watch, stop and edit the game's machines. Use it while no other thread uses a machine.</summary>
    public sealed partial class StatewickLink : IDisposable
    {
        private const string UsualName = "A C# game";
        private const int UsualPort = 7945;
        private const int ProtocolVersion = 1;
        /// <summary>For a machine that is recorded only because the editor asks.</summary>
        private const int RecordingLimit = 2000;
        private const int MostFaultsWaiting = 100;

        private readonly Channel channel;
        private readonly Action<bool> onPause;
        private readonly List<LinkedMachine> machines = new List<LinkedMachine>();
        /// <summary>Machines add to it from any thread, under its lock.</summary>
        private readonly Queue<KeyValuePair<Context, string>> faults = new Queue<KeyValuePair<Context, string>>();
        private int lastNumber;
        private int pruneAt = Census.FewestToPrune;
        private bool isPolling;
        private bool isTimeToTell;
        private bool isDisposed;
        /// <summary>The first machine to have hit a breakpoint, until the editor is told.</summary>
        private Context hit;

        /// <summary>Dials the editor over TCP, from the first poll on. The host is an IP address, or localhost.</summary>
        /// <exception cref="StatewickException">If the host or the port cannot be one, or the game has a link already.</exception>
        public StatewickLink(string name = UsualName, string host = "localhost", int port = UsualPort, string token = "",
                             Action<bool> onPause = null)
            : this(new TcpTransport(host, port), name, token, onPause) {}

        /// <summary>For a transport of your own.</summary>
        /// <exception cref="StatewickException">If the game has a link already.</exception>
        public StatewickLink(IStatewickTransport transport, string name = UsualName, string token = "", Action<bool> onPause = null)
        {
            Json hello = Channel.Message("hello").With("version", Json.Of(ProtocolVersion)).With("game", Json.Of(name ?? UsualName))
                .With("token", Json.Of(token ?? "")).With("canPause", Json.Of(onPause != null));
            this.onPause = onPause;
            channel = new Channel(transport, hello, Obey, ForgetEditor);
            Census.Attach(this);
        }

        public bool IsConnected => channel.IsWelcome;
        public bool IsPaused { get; private set; }

        /// <summary>Call it in each frame, also during a pause. It never waits, and the pause hook is called from here.</summary>
        public void Poll()
        {
            if (isPolling || isDisposed)
            {
                return;
            }
            isPolling = true;
            try
            {
                channel.Receive();
                if (hit != null)
                {
                    SetPaused(true);
                }
                isTimeToTell = !isTimeToTell;
                // While the editor is behind, what it would hear waits in the machines, and only the latest is told.
                if ((isTimeToTell || hit != null || faults.Count > 0) && (!IsConnected || channel.Flush()))
                {
                    TellOfWatched();
                    VisitSome();
                    TellOfTrouble();
                }
                channel.Flush();
            }
            finally
            {
                isPolling = false;
            }
        }

        /// <summary>Hangs up, which lifts every pause, breakpoint and override.</summary>
        public void Dispose()
        {
            if (IsConnected)
            {
                // A fault in the last frame is still told.
                Poll();
            }
            if (!isDisposed)
            {
                isDisposed = true;
                Census.Detach();
                channel.Close();
                faults.Clear();
            }
        }

        /// <summary>The census calls it from any thread, but from one at a time.</summary>
        internal void Add(Context context)
        {
            // Polls drop them too, but a game may make machines for a long time between two.
            if (machines.Count >= pruneAt)
            {
                var dropped = new HashSet<LinkedMachine>(machines.Where(linked => linked.Context == null));
                machines.RemoveAll(dropped.Contains);
                dropped.ToList().ForEach(NoteGone);
                pruneAt = Math.Max(Census.FewestToPrune, 2 * machines.Count);
            }
            context.Linked = new LinkedMachine(context, ++lastNumber);
            machines.Add(context.Linked);
            Equip(context);
        }

        internal void NoteFault(Context context, string message)
        {
            lock (faults)
            {
                if (!context.Linked.HasFaulted && faults.Count < MostFaultsWaiting)
                {
                    context.Linked.HasFaulted = true;
                    faults.Enqueue(new KeyValuePair<Context, string>(context, message));
                }
            }
        }

        private void NoteHit(Context context)
        {
            if (!IsPaused)
            {
                Interlocked.CompareExchange(ref hit, context, null);
            }
        }

        /// <summary>Gives a machine the recorder and the breakpoints that the editor wants it to have, and no more.</summary>
        private void Equip(Context context)
        {
            LinkedMachine linked = context.Linked;
            Breakpoints own = BreakpointsOf(context);
            linked.Settings = settings;
            if (own != null || recordsAll || linked == watched)
            {
                context.Recorder = context.Recorder ?? new Recorder(context, RecordingLimit);
            }
            else if (context.Recorder != null && !context.Recorder.IsKept)
            {
                context.Recorder = null;
            }
            if (context.Recorder != null)
            {
                context.Recorder.Breakpoints = own;
            }
        }

        private void SetPaused(bool isPaused)
        {
            if (isPaused == IsPaused)
            {
                return;
            }
            IsPaused = isPaused;
            channel.Send(Channel.Message("paused").With("paused", Json.Of(isPaused)));
            try
            {
                onPause?.Invoke(isPaused);
            }
            catch (Exception error)
            {
                Channel.Complain("the pause hook failed: " + error);
            }
        }

        /// <summary>A lost link lifts every pause and override. The edits stay in the charts.</summary>
        private void ForgetEditor()
        {
            recordsAll = false;
            breakpoints.Clear();
            hit = null;
            chartNumbers.Clear();
            edits.Clear();
            gone.Clear();
            Watch(null);
            foreach (LinkedMachine linked in machines)
            {
                linked.Definition = null;
                linked.HasFaulted = false;
            }
            faults.ToList().ForEach(fault => fault.Key.Linked.HasFaulted = true);
            EquipRecorded();
            SetPaused(false);
        }
    }
}
