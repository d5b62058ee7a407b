namespace Statewick.Internal
{
    using System;
    using System.Net;
    using System.Net.Sockets;

    /// <summary>A socket that never blocks, and needs no thread.</summary>
    internal sealed class TcpTransport : IStatewickTransport
    {
        /// <summary>Windows takes all of a write or none, however large it is.</summary>
        private const int LongestWrite = 64 * 1024;

        private readonly IPEndPoint editor;
        /// <summary>Null once the connection has failed or closed.</summary>
        private Socket socket;
        private bool isDialling;

        /// <summary>It takes no other name than localhost, since looking one up would wait.</summary>
        public TcpTransport(string host, int port)
        {
            IPAddress address = IPAddress.Loopback;
            if (host != "localhost" && !IPAddress.TryParse(host ?? "", out address))
            {
                throw new StatewickException($"the link cannot dial {Errors.Quote(host)}; give it an IP address");
            }
            if (port < 1 || port > IPEndPoint.MaxPort)
            {
                throw new StatewickException($"the link cannot dial the port {ScenarioWords.Whole(port)}; give one from 1 to 65535");
            }
            editor = new IPEndPoint(address, port);
        }

        public void Open()
        {
            isDialling = true;
            try
            {
                socket = new Socket(editor.AddressFamily, SocketType.Stream, ProtocolType.Tcp);
                socket.Blocking = false;
                socket.NoDelay = true;
                socket.Connect(editor);
            }
            catch (SocketException error)
            {
                CloseOn(error.SocketErrorCode);
            }
        }

        public int Read(byte[] buffer, int offset, int count)
        {
            if (!IsConnected())
            {
                return socket == null ? -1 : 0;
            }
            SocketError error;
            int received = socket.Receive(buffer, offset, count, SocketFlags.None, out error);
            if (error == SocketError.Success)
            {
                return received > 0 ? received : -1;
            }
            CloseOn(error);
            return socket == null ? -1 : 0;
        }

        public int Write(byte[] buffer, int offset, int count)
        {
            if (!IsConnected())
            {
                return 0;
            }
            // Mono's Send of a plain array goes on trying until all has gone, even if the socket does not block.
            var pieces = new[] { new ArraySegment<byte>(buffer, offset, Math.Min(count, LongestWrite)) };
            SocketError error;
            int sent = socket.Send(pieces, SocketFlags.None, out error);
            // A failure is left for Read, which first gives what has come.
            return Math.Max(sent, 0);
        }

        public void Close()
        {
            socket?.Close();
            socket = null;
        }

        private void CloseOn(SocketError error)
        {
            if (error != SocketError.WouldBlock && error != SocketError.InProgress && error != SocketError.Interrupted)
            {
                Close();
            }
        }

        private bool IsConnected()
        {
            if (socket != null && isDialling)
            {
                try
                {
                    // A refused socket is writable too, except on Windows.
                    isDialling = !socket.Poll(0, SelectMode.SelectWrite);
                    if (socket.Poll(0, SelectMode.SelectError) || (!isDialling && !socket.Connected))
                    {
                        Close();
                    }
                }
                catch (SocketException error)
                {
                    CloseOn(error.SocketErrorCode);
                }
            }
            return socket != null && !isDialling;
        }
    }
}
