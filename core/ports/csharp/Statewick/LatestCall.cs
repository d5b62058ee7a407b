namespace Statewick.Internal
{
    /// <summary>What a recorder knows of the call that it has yet to write. As a base class, it lies beside the tape in memory.</summary>
    internal abstract class LatestCall
    {
        protected const int NoWait = -1;

        protected Callbacks callbacks;
        protected int wait = NoWait;
        /// <summary>The lines after which the next tape begins.</summary>
        protected int half;
        protected bool isLost = true;
        protected bool hasOwnDraw;
    }
}
