using System.Collections.Generic;

namespace Thorp
{
    /// <summary>Makes a string only the first time that it meets a text. One thread at a time may use it.</summary>
    public sealed class KeyCache
    {
        private const ulong FnvOffset = 14695981039346656037;
        private const ulong FnvPrime = 1099511628211;
        private readonly Dictionary<ulong, string> byHash = new();
        private readonly int capacity;

        /// <summary>It begins empty.</summary>
        /// <param name="capacity">With this many texts, it forgets them all and begins again.</param>
        public KeyCache(int capacity = 65536) => this.capacity = capacity;

        /// <summary>The same text as a string, which is new only the first time.</summary>
        public string Get(Utf8 text)
        {
            ulong hash = FnvOffset;
            for (int index = 0; index < text.Bytes.Length; ++index)
            {
                hash = unchecked((hash ^ text.Bytes.At(index)) * FnvPrime);
            }

            if (byHash.TryGetValue(hash, out string? known) && text.Is(known))
            {
                return known;
            }

            if (byHash.Count >= capacity)
            {
                byHash.Clear();
            }

            return byHash[hash] = text.ToString();
        }
    }
}
