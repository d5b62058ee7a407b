namespace Statewick
{
    /// <summary>Carries the link's bytes to the editor and back. None of its methods may wait.</summary>
    public interface IStatewickTransport
    {
        /// <summary>Begins to dial.</summary>
        void Open();

        /// <summary>Returns how many bytes it put into the buffer, which may be 0; or -1 once the connection has ended.</summary>
        int Read(byte[] buffer, int offset, int count);

        /// <summary>Returns how many bytes it took, which is 0 while it dials or is full.</summary>
        int Write(byte[] buffer, int offset, int count);

        /// <summary>Hangs up.</summary>
        void Close();
    }
}
