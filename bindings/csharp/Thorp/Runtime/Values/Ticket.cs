using System;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>Names one command. The events that answer it carry the same. The default names none.</summary>
    public readonly struct Ticket : IEquatable<Ticket>
    {
        /// <summary>From the <see cref="Bits"/> of one that you have stored or been sent.</summary>
        public Ticket(ulong bits) => Bits = bits;

        /// <summary>The ticket as a number, to store or to send.</summary>
        public ulong Bits { get; }
        /// <summary>Whether it names no command.</summary>
        public bool IsNone => Bits == 0;
        /// <summary>Who sent it: the host is 0, and guests are 1 to 15.</summary>
        public int Player => (int)Native.THORP_PLAYER_OF_TICKET(Bits);

        /// <summary>Whether they name the same command.</summary>
        public static bool operator ==(Ticket left, Ticket right) => left.Equals(right);

        /// <summary>Whether they name different commands.</summary>
        public static bool operator !=(Ticket left, Ticket right) => !left.Equals(right);

        /// <summary>Whether it names the same command.</summary>
        public bool Equals(Ticket other) => Bits == other.Bits;

        /// <summary>Whether that is a ticket of the same command.</summary>
        public override bool Equals(object? obj) => obj is Ticket other && Equals(other);

        /// <summary>So that a ticket can be a dictionary's key.</summary>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <summary>Such as "ticket 7", for logs.</summary>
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
        /// <summary>The events that answer the command carry this. It is none if nothing was sent.</summary>
        public Ticket Ticket { get; }
    }
}
