namespace Statewick.Internal
{
    using System;
    using System.Diagnostics;
    using System.Text;

    /// <summary>Carries lines of JSON to the editor and back. It dials again whenever the editor is gone, and never waits.</summary>
    internal sealed class Channel
    {
        private const int LongestMessage = 16 * 1024 * 1024;
        private const int MostUnsent = 2 * LongestMessage;
        private const int LongestRead = 64 * 1024;
        /// <summary>An editor that never stops talking must not hold up a frame for ever.</summary>
        private const int MostBytesAtATime = 1024 * 1024;
        private const int RedialMilliseconds = 1000;
        /// <summary>The editor speaks every second.</summary>
        private const int LongestSilence = 5000;
        /// <summary>The game's own stall is not the editor's silence.</summary>
        private const int LongestGap = 1000;

        private readonly IStatewickTransport transport;
        private readonly Json hello;
        private readonly Action<Json> obey;
        private readonly Action onLost;
        private readonly Stopwatch clock = Stopwatch.StartNew();
        private ByteQueue unsent = new ByteQueue();
        /// <summary>A line is decoded only when it is whole, so a read may end inside a character.</summary>
        private ByteQueue unfinished = new ByteQueue();
        private bool isOpen;
        private long polledAt;
        /// <summary>Since the editor last spoke; or while closed, since it was lost.</summary>
        private long silence = RedialMilliseconds;
        private string lastComplaint;

        public Channel(IStatewickTransport transport, Json hello, Action<Json> obey, Action onLost)
        {
            this.transport = transport;
            this.hello = hello;
            this.obey = obey;
            this.onLost = onLost;
        }

        public bool IsWelcome { get; private set; }

        public static Json Message(string type) => Json.NewObject().With("type", Json.Of(type));

        public static void Complain(string complaint) => Console.Error.WriteLine("Statewick's link: " + complaint);

        /// <summary>It is dropped unless the editor is there.</summary>
        public void Send(Json message)
        {
            if (IsWelcome)
            {
                Enqueue(message);
            }
        }

        /// <summary>The same for `states` and `gone`. They and `lines` go out too often to be built as a Json.</summary>
        public void SendNumbers(string type, Row<long> list)
        {
            if (IsWelcome)
            {
                unsent.Add("{\"type\":\"").Add(type).Add("\",\"list\":[");
                for (int position = 0; position < list.Count; ++position)
                {
                    (position > 0 ? unsent.Add(',') : unsent).Add(list.Items[position]);
                }
                unsent.Add("]}\n");
            }
        }

        public void SendLines(int machine, string text, bool isWhole)
        {
            if (IsWelcome)
            {
                unsent.Add("{\"type\":\"lines\",\"machine\":").Add(machine).Add(",\"text\":").AddQuoted(text);
                unsent.Add(isWhole ? ",\"whole\":true}\n" : ",\"whole\":false}\n");
            }
        }

        /// <summary>Returns whether all has gone out.</summary>
        public bool Flush()
        {
            for (int taken = 1; taken > 0 && unsent.Count > 0;)
            {
                taken = transport.Write(unsent.Bytes, unsent.Start, unsent.Count);
                unsent.Start += Math.Max(taken, 0);
            }
            return unsent.Count == 0;
        }

        public void Receive()
        {
            long now = clock.ElapsedMilliseconds;
            silence += Math.Min(now - polledAt, LongestGap);
            polledAt = now;
            if (!isOpen)
            {
                RedialIfDue();
                return;
            }
            int count = 1;
            for (int total = 0; isOpen && count > 0 && total < MostBytesAtATime; total += count)
            {
                unfinished.Reserve(LongestRead);
                count = transport.Read(unfinished.Bytes, unfinished.End, LongestRead);
                if (count > 0)
                {
                    silence = 0;
                    Take(count);
                }
            }
            if (silence > LongestSilence || unsent.Count > MostUnsent)
            {
                GiveUp(IsWelcome ? "the editor does not answer, so the game goes on without it" : null);
            }
            else if (count < 0)
            {
                Close();
            }
        }

        public void Close()
        {
            bool wasWelcome = IsWelcome;
            if (isOpen)
            {
                transport.Close();
            }
            isOpen = IsWelcome = false;
            unsent = new ByteQueue();
            // The usual buffer is kept, or a game without an editor would make one every second.
            unfinished = unfinished.Bytes.Length > LongestRead ? new ByteQueue() : new ByteQueue { Bytes = unfinished.Bytes };
            silence = 0;
            if (wasWelcome)
            {
                onLost();
            }
        }

        private static Json Parsed(string line)
        {
            try
            {
                Json message = JsonParser.Parse(line);
                return message["type"]?.AsString == null ? null : message;
            }
            catch (FormatException)
            {
                return null;
            }
        }

        private void Enqueue(Json message) => unsent.Add(message.ToString()).Add('\n');

        private void RedialIfDue()
        {
            if (silence >= RedialMilliseconds)
            {
                silence = 0;
                isOpen = true;
                transport.Open();
                Enqueue(hello);
            }
        }

        /// <summary>Hears the lines that end in the bytes that have just been read.</summary>
        private void Take(int count)
        {
            int from = unfinished.End;
            unfinished.End += count;
            while (isOpen)
            {
                int end = Array.IndexOf(unfinished.Bytes, (byte)'\n', from, unfinished.End - from);
                if ((end < 0 ? unfinished.End : end) - unfinished.Start > LongestMessage)
                {
                    GiveUp("the editor sent a message of more than 16 MiB");
                }
                if (end < 0 || !isOpen)
                {
                    return;
                }
                string line = Encoding.UTF8.GetString(unfinished.Bytes, unfinished.Start, end - unfinished.Start);
                from = unfinished.Start = end + 1;
                Hear(Parsed(line));
            }
        }

        private void Hear(Json message)
        {
            if (message == null)
            {
                GiveUp("the editor sent what is no message");
            }
            else if (message.Text("type") == "refused")
            {
                GiveUp("the editor refused the game: " + message.Text("message"));
            }
            else if (message.Text("type") == "welcome")
            {
                IsWelcome = true;
                lastComplaint = null;
                TryToObey(message);
            }
            else if (IsWelcome)
            {
                TryToObey(message);
            }
        }

        /// <summary>Nothing that the editor asks for may end the game.</summary>
        private void TryToObey(Json message)
        {
            try
            {
                obey(message);
            }
            catch (Exception error)
            {
                Complain($"the editor's {Errors.Quote(message.Text("type"))} failed: {error}");
            }
        }

        /// <summary>A complaint is printed once, however often the link is dialled again.</summary>
        private void GiveUp(string complaint)
        {
            if (complaint != null && complaint != lastComplaint)
            {
                lastComplaint = complaint;
                Complain(complaint);
            }
            Close();
        }
    }
}
