namespace Statewick.Internal
{
    using System;

    /// <summary>Bytes that are added at the end and taken from the start.</summary>
    internal sealed class ByteQueue
    {
        public byte[] Bytes = {};
        public int Start;
        public int End;

        public int Count => End - Start;

        /// <summary>Makes room for so many after the end. The bytes may move.</summary>
        public void Reserve(int count)
        {
            int length = Count;
            if (length == 0 || count > Bytes.Length - End)
            {
                byte[] room = length + count > Bytes.Length ? new byte[2 * length + count] : Bytes;
                Buffer.BlockCopy(Bytes, Start, room, 0, length);
                Bytes = room;
                Start = 0;
                End = length;
            }
        }
    }
}
