namespace Statewick.Internal
{
    using System;
    using System.Text;

    /// <summary>Bytes that are added at the end and taken from the start.</summary>
    internal sealed class ByteQueue
    {
        public byte[] Bytes = {};
        public int Start;
        public int End;

        public int Count => End - Start;

        /// <summary>Of ASCII.</summary>
        public ByteQueue Add(char letter)
        {
            if (End == Bytes.Length)
            {
                Reserve(1);
            }
            Bytes[End++] = (byte)letter;
            return this;
        }

        /// <summary>As UTF-8.</summary>
        public ByteQueue Add(string text)
        {
            Reserve(text.Length);
            int at = 0;
            for (; at < text.Length && text[at] < 128; ++at)
            {
                Bytes[End++] = (byte)text[at];
            }
            if (at < text.Length)
            {
                Reserve(Encoding.UTF8.GetByteCount(text));
                End += Encoding.UTF8.GetBytes(text, at, text.Length - at, Bytes, End);
            }
            return this;
        }

        /// <summary>As a string of JSON. The usual lines of a recording need no other encoder.</summary>
        public ByteQueue AddQuoted(string text)
        {
            Reserve(2 * text.Length + 2);
            byte[] bytes = Bytes;
            int end = End;
            bytes[end++] = (byte)'"';
            foreach (char letter in text)
            {
                if (letter == '\n' || letter == '"' || letter == '\\')
                {
                    bytes[end++] = (byte)'\\';
                }
                else if (letter < ' ' || letter >= 128)
                {
                    return Add(Json.Of(text).ToString());
                }
                bytes[end++] = (byte)(letter == '\n' ? 'n' : letter);
            }
            End = end;
            return Add('"');
        }

        /// <summary>In decimal digits.</summary>
        public ByteQueue Add(long number)
        {
            if (number < 0)
            {
                return Add('-').Add(-number);
            }
            long tens = number <= uint.MaxValue ? (uint)number / 10 : number / 10;
            return (tens > 0 ? Add(tens) : this).Add((char)('0' + number - 10 * tens));
        }

        /// <summary>Makes room for so many after the end. The bytes may move.</summary>
        public void Reserve(int count)
        {
            int length = Count;
            if (length == 0)
            {
                Start = End = 0;
            }
            if (count > Bytes.Length - End)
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
