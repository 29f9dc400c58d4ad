using System;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>Names one command. The events that answer it carry the same. The default names none.</summary>
    public readonly struct Ticket : IEquatable<Ticket>
    {
        public Ticket(ulong bits) => Bits = bits;

        public ulong Bits { get; }
        public bool IsNone => Bits == 0;
        /// <summary>Who sent it: the host is 0, and guests are 1 to 15.</summary>
        public int Player => (int)Native.THORP_PLAYER_OF_TICKET(Bits);

        public static bool operator ==(Ticket left, Ticket right) => left.Equals(right);

        public static bool operator !=(Ticket left, Ticket right) => !left.Equals(right);

        public bool Equals(Ticket other) => Bits == other.Bits;

        public override bool Equals(object? obj) => obj is Ticket other && Equals(other);

        public override int GetHashCode() => Bits.GetHashCode();

        public override string ToString() => $"ticket {Bits}";
    }

    /// <summary>What came of sending a command.</summary>
    public readonly struct Sent
    {
        internal Sent(int status, ulong ticket)
        {
            if (status is not (Native.THORP_ERROR_BUSY or Native.THORP_ERROR_STALE_ID))
            {
                Answer.Check(status);
            }

            Status = (Status)status;
            Ticket = new Ticket(status == Native.THORP_OK ? ticket : 0);
        }

        /// <summary>Ok; Busy if the lane is full; or StaleId if the person has gone. Other failures throw.</summary>
        public Status Status { get; }
        public Ticket Ticket { get; }
    }
}
