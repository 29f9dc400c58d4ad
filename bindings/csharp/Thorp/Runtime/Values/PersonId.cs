using System;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>It stays valid across saves, and is never given to anyone else. The default is nobody.</summary>
    public readonly struct PersonId : IEquatable<PersonId>
    {
        public PersonId(ulong bits) => Bits = bits;

        public ulong Bits { get; }
        public bool IsNobody => Bits == 0;

        internal thorp_person_id Raw => new() { bits = Bits };

        public static bool operator ==(PersonId left, PersonId right) => left.Equals(right);

        public static bool operator !=(PersonId left, PersonId right) => !left.Equals(right);

        public bool Equals(PersonId other) => Bits == other.Bits;

        public override bool Equals(object? obj) => obj is PersonId other && Equals(other);

        public override int GetHashCode() => Bits.GetHashCode();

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

        public PersonId Id { get; }
        public string? Key { get; }

        public static implicit operator Who(PersonId id) => new(id, null);

        public static implicit operator Who(string key) => new(default, key);
    }
}
