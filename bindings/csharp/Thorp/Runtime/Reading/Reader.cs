using System;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    /// <summary>
    /// Questions about a world, which stands still until this is disposed. One thread at a time may use it. Only
    /// answers that are strings or arrays leave garbage; a span is overwritten by the next of its kind.
    /// </summary>
    public readonly unsafe partial struct Reader : IDisposable
    {
        private readonly World? world;
        private readonly ReadWindow window;
        private readonly long opening;

        internal Reader(World world, ReadWindow window, long opening)
        {
            this.world = world;
            this.window = window;
            this.opening = opening;
        }

        /// <summary>Ends the read window, so that the world goes on.</summary>
        public void Dispose()
        {
            using Call call = Call.Begin();
            if (world != null && call.TryUse(world))
            {
                window.End(opening);
            }
        }

        /// <summary>Records the hashes of this moment.</summary>
        public void MarkRecording()
        {
            using Call call = Call.Begin();
            Answer.Check(thorp_reader_mark_recording(Use(call)));
        }

        /// <summary>Copies as many of an overlay's shapes as fit, and gives the count of all of them.</summary>
        public int Draw(string overlay, Position centre, double reach, Span<Shape> shapes)
        {
            using Call call = Call.Begin();
            thorp_draw_def def;
            thorp_draw_def_init(&def, (uint)sizeof(thorp_draw_def));
            def.overlay = call.Text(overlay);
            def.centre = centre.Raw;
            def.reach = reach;
            uint count;
            fixed (Shape* first = shapes)
            {
                Answer.Check(thorp_reader_draw(
                    Use(call), &def, (thorp_shape*)first, (uint)shapes.Length, (uint)sizeof(Shape), &count));
            }
            return (int)count;
        }

        private thorp_reader* Use(Call call) =>
            world != null && call.TryUse(world)
                ? window.Use(opening)
                : throw new ObjectDisposedException(nameof(Reader));
    }
}
