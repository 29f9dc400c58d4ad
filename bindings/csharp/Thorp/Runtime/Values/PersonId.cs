using System;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>
    /// Names one person. It stays valid across saves, and is never given to anyone else. The default is nobody.
    /// </summary>
    public readonly struct PersonId : IEquatable<PersonId>
    {
        /// <summary>From the <see cref="Bits"/> of one that you have stored or been sent.</summary>
        public PersonId(ulong bits) => Bits = bits;

        /// <summary>The id as a number, to store or to send.</summary>
        public ulong Bits { get; }
        /// <summary>Whether it names nobody.</summary>
        public bool IsNobody => Bits == 0;

        internal thorp_person_id Raw => new() { bits = Bits };

        /// <summary>Whether they name the same person.</summary>
        public static bool operator ==(PersonId left, PersonId right) => left.Equals(right);

        /// <summary>Whether they name different people.</summary>
        public static bool operator !=(PersonId left, PersonId right) => !left.Equals(right);

        /// <summary>Whether it names the same person.</summary>
        public bool Equals(PersonId other) => Bits == other.Bits;

        /// <summary>Whether that is an id of the same person.</summary>
        public override bool Equals(object? obj) => obj is PersonId other && Equals(other);

        /// <summary>So that an id can be a dictionary's key.</summary>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <summary>Such as "person 7", for logs.</summary>
        public override string ToString() => $"person {Bits}";
    }

    /// <summary>
    /// An id or a key, both of which convert to this. A key can name someone who was added a moment ago.
    /// </summary>
    public readonly struct Who
    {
        private Who(PersonId id, string? key)
        {
            Id = id;
            Key = key;
        }

        /// <summary>Nobody, if it was made from a key.</summary>
        public PersonId Id { get; }
        /// <summary>Null, if it was made from an id.</summary>
        public string? Key { get; }

        /// <summary>Names someone by id.</summary>
        public static implicit operator Who(PersonId id) => new(id, null);

        /// <summary>Names someone by key.</summary>
        public static implicit operator Who(string key) => new(default, key);
    }
}
