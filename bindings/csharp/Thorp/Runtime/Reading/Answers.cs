using System;
using System.Runtime.InteropServices;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>The way between two positions, from <see cref="Reader.TryFindRoute"/>.</summary>
    public readonly ref struct Route
    {
        internal Route(thorp_route raw, Span<Position> points)
        {
            Points = points;
            Length = raw.length;
            Seconds = raw.seconds;
        }

        /// <summary>The points to pass through, with both ends.</summary>
        public Span<Position> Points { get; }
        /// <summary>In the game's units.</summary>
        public double Length { get; }
        /// <summary>At the rules' usual speed, with the time spent on links.</summary>
        public double Seconds { get; }
    }

    /// <summary>Where someone is. An index is -1 for none.</summary>
    public readonly struct Whereabouts
    {
        private readonly thorp_where raw;

        internal Whereabouts(thorp_where raw) => this.raw = raw;

        /// <summary>Where they are or, indoors, where the door is.</summary>
        public Position Position => new(raw.position);
        /// <summary>Whether they are indoors. The position is then that of the door.</summary>
        public bool IsIndoors => (raw.flags & Native.THORP_WHERE_INDOORS) != 0;
        /// <summary>Whether they are on their way somewhere.</summary>
        public bool IsTravelling => (raw.flags & Native.THORP_WHERE_TRAVELLING) != 0;
        /// <summary>How closely they are simulated.</summary>
        public Detail Detail => (Detail)raw.detail;
        /// <summary>What they do or travel for: a number for <see cref="Town.KeyOf"/>, or -1.</summary>
        public int Activity => unchecked((int)raw.activity);
        /// <summary>The index of the place that they are at, or -1.</summary>
        public int Place => unchecked((int)raw.place);
        /// <summary>The index of the place that they travel to, or -1.</summary>
        public int Destination => unchecked((int)raw.destination);
    }

    /// <summary>A part of an overlay.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Shape
    {
        private readonly thorp_shape raw;

        /// <summary>What to draw.</summary>
        public ShapeKind Kind => (ShapeKind)raw.kind;
        /// <summary>0xRRGGBBAA.</summary>
        public uint Colour => raw.colour;
        /// <summary>A line's start, a triangle's first corner, or the middle of a circle or a disc.</summary>
        public Vec3 First => new(raw.points_0);
        /// <summary>A line's end, or a triangle's second corner.</summary>
        public Vec3 Second => new(raw.points_1);
        /// <summary>A triangle's third corner.</summary>
        public Vec3 Third => new(raw.points_2);
        /// <summary>Of a circle or a disc.</summary>
        public double Radius => raw.radius;
    }
}
