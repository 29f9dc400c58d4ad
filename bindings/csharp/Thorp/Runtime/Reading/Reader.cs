using System;
using System.Diagnostics.CodeAnalysis;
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

        public void Dispose()
        {
            using Call call = Call.Begin();
            if (world != null && call.TryUse(world))
            {
                window.End(opening);
            }
        }

        /// <summary>For <see cref="WorldOptions.Save"/>. Commands that have not run yet are not in it.</summary>
        public byte[] Save()
        {
            using Call call = Call.Begin();
            thorp_bytes save;
            Answer.Check(thorp_reader_save(Use(call), &save));
            return Answer.Span(save).ToArray();
        }

        /// <summary>Records the hashes of this moment.</summary>
        public void MarkRecording()
        {
            using Call call = Call.Begin();
            Answer.Check(thorp_reader_mark_recording(Use(call)));
        }

        /// <summary>
        /// For a guest: its own town and the host's at the latest repair, as saves. False if there has been none.
        /// </summary>
        public bool TryGetDivergence([NotNullWhen(true)] out byte[]? own, [NotNullWhen(true)] out byte[]? hosts)
        {
            using Call call = Call.Begin();
            thorp_bytes ownBytes, hostsBytes;
            bool isFound = Answer.IsOk(thorp_reader_divergence(Use(call), &ownBytes, &hostsBytes), Status.NotFound);
            own = isFound ? Answer.Span(ownBytes).ToArray() : null;
            hosts = isFound ? Answer.Span(hostsBytes).ToArray() : null;
            return isFound;
        }

        /// <summary>The way that people would take. False if there is none.</summary>
        public bool TryFindRoute(Position from, Position to, out Route route)
        {
            using Call call = Call.Begin();
            thorp_route raw;
            bool isFound = Answer.IsOk(thorp_reader_find_route(Use(call), &from.Raw, &to.Raw, &raw), Status.NotFound);
            route = isFound ? new Route(raw, Answer.Copy(raw.points, raw.point_count, ref window.Points)) : default;
            return isFound;
        }

        /// <summary>Whether two people who stood there would see each other. Null if the zone is asleep.</summary>
        public bool? CanSee(Position from, Position to)
        {
            using Call call = Call.Begin();
            uint visible;
            int status = thorp_reader_can_see(Use(call), &from.Raw, &to.Raw, &visible);
            return Answer.IsOk(status, Status.NotFound) ? visible != 0 : null;
        }

        public int? FindPlace(string key)
        {
            using Call call = Call.Begin();
            uint place;
            int status = thorp_reader_find_place(Use(call), call.Text(key), &place);
            return Answer.IsOk(status, Status.NotFound) ? (int)place : null;
        }

        /// <summary>Null if the town's files do not name it.</summary>
        public double? Variable(string key)
        {
            using Call call = Call.Begin();
            double value;
            int status = thorp_reader_variable(Use(call), call.Text(key), &value);
            return Answer.IsOk(status, Status.NotFound) ? value : null;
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
