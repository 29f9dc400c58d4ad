using System;
using System.Text;

namespace Thorp
{
    /// <summary>
    /// Text from thorp. Comparing it with a string leaves no garbage; nor does a <see cref="KeyCache"/>.
    /// </summary>
    public readonly ref struct Utf8
    {
        private const int MostStackBytes = 512;

        /// <summary>Borrows these bytes, without copying them.</summary>
        public Utf8(ReadOnlySpan<byte> bytes) => Bytes = bytes;

        /// <summary>The text as UTF-8, with no zero at its end.</summary>
        public ReadOnlySpan<byte> Bytes { get; }
        /// <summary>Whether it has no characters.</summary>
        public bool IsEmpty => Bytes.IsEmpty;

        /// <summary>Whether it is exactly this text.</summary>
        public unsafe bool Is(string text)
        {
            int size = Encoding.UTF8.GetByteCount(text);
            if (size != Bytes.Length || size == 0)
            {
                return size == Bytes.Length;
            }

            if (size > MostStackBytes)
            {
                using Call call = Call.Begin();
                return Answer.Span(call.Text(text)).SequenceEqual(Bytes);
            }
            byte* encoded = stackalloc byte[size];
            fixed (char* characters = text)
            {
                Encoding.UTF8.GetBytes(characters, text.Length, encoded, size);
            }
            return new ReadOnlySpan<byte>(encoded, size).SequenceEqual(Bytes);
        }

        /// <summary>Makes a new string.</summary>
        public override string ToString() => IsEmpty ? "" : Encoding.UTF8.GetString(Bytes);
    }
}
