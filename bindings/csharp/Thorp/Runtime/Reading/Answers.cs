using System;
using System.Runtime.InteropServices;
using Thorp.Raw;

namespace Thorp
{
    public readonly ref struct Route
    {
        internal Route(thorp_route raw, Span<Position> points)
        {
            Points = points;
            Length = raw.length;
            Seconds = raw.seconds;
        }

        /// <summary>Both ends included.</summary>
        public Span<Position> Points { get; }
        public double Length { get; }
        /// <summary>At the rules' usual speed, with the time spent on links.</summary>
        public double Seconds { get; }
    }

    /// <summary>Where someone is. An index is -1 for none.</summary>
    public readonly struct Whereabouts
    {
        private readonly thorp_where raw;

        internal Whereabouts(thorp_where raw) => this.raw = raw;

        /// <summary>Indoors, that of the door.</summary>
        public Position Position => new(raw.position);
        public bool IsIndoors => (raw.flags & Native.THORP_WHERE_INDOORS) != 0;
        public bool IsTravelling => (raw.flags & Native.THORP_WHERE_TRAVELLING) != 0;
        public Detail Detail => (Detail)raw.detail;
        public int Activity => unchecked((int)raw.activity);
        public int Place => unchecked((int)raw.place);
        public int Destination => unchecked((int)raw.destination);
    }

    /// <summary>A part of an overlay.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Shape
    {
        private readonly thorp_shape raw;

        public ShapeKind Kind => (ShapeKind)raw.kind;
        /// <summary>0xRRGGBBAA.</summary>
        public uint Colour => raw.colour;
        public Vec3 First => new(raw.points_0);
        public Vec3 Second => new(raw.points_1);
        public Vec3 Third => new(raw.points_2);
        public double Radius => raw.radius;
    }
}
