namespace Statewick.Internal
{
    /// <summary>The part of a context that a quiet frame uses. As a base class, it lies together in memory.</summary>
    internal abstract class Pulse
    {
        /// <summary>What a quiet frame plays; null if the machine is only waiting.</summary>
        public Stage FirstStage;
        /// <summary>By the index of each host function.</summary>
        public Host.Supply[] Supplies;
        /// <summary>Null unless the game or the link has asked for one.</summary>
        public Recorder Recorder;
        public long Now;
        /// <summary>Frames that end before this instant are quiet. 0 if that has to be worked out.</summary>
        public long QuietUntil;
        /// <summary>The fraction of a millisecond that advancing by seconds has left over.</summary>
        public double Carry;
        /// <summary>0 unless the current event is a tick.</summary>
        public int TickLength;
        /// <summary>Which of the frame's blocks and guards is running.</summary>
        public int PlaceInFrame;
        public bool IsInCall;
        /// <summary>Whether it has ever had a subscriber.</summary>
        public bool IsHeard;
        /// <summary>Whether it has ever had a hook.</summary>
        public bool IsHooked;
        /// <summary>Whether the link has answers to take the place of the game's.</summary>
        public bool IsOverridden;

        /// <summary>For whatever changes the machine, or leaves it something to do, other than a quiet frame's own writes.</summary>
        public void Disturb() => QuietUntil = 0;
    }
}
