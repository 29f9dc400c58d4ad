using System;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>
    /// One of the game's own files in a pack. It lasts until it is disposed, whatever becomes of its world.
    /// </summary>
    public sealed unsafe class OpenFile : NativeObject
    {
        private readonly thorp_bytes contents;

        internal OpenFile(thorp_open_file* file, thorp_bytes contents)
        {
            this.contents = contents;
            Adopt(file);
        }

        /// <summary>Its size in bytes.</summary>
        public int Length => (int)contents.size;

        /// <summary>Fills <paramref name="destination"/>, starting at <paramref name="offset"/> in the file.</summary>
        public void CopyTo(Span<byte> destination, int offset = 0)
        {
            using Call call = Call.Begin();
            call.Use<thorp_open_file>(this);
            Answer.Span(contents).Slice(offset, destination.Length).CopyTo(destination);
        }

        /// <summary>Copies the whole file into a new array.</summary>
        public byte[] ToArray()
        {
            byte[] copy = new byte[Length];
            CopyTo(copy);
            return copy;
        }

        private protected override void Destroy(void* native) => Native.thorp_open_file_close((thorp_open_file*)native);
    }
}
