using System;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>A game's axes and units. The default is that of town files: metres, with z up.</summary>
    public readonly struct Units
    {
        private readonly double? perMetre;

        public Units(Axes axes, double perMetre = 1)
        {
            Axes = axes;
            this.perMetre = perMetre;
        }

        /// <summary>Metres, with y up, left-handed.</summary>
        public static Units Unity => new(Axes.YUpLeftHanded);

        public Axes Axes { get; }
        public double PerMetre => perMetre ?? 1;

        internal thorp_space Raw => new() { axes = (int)Axes, units_per_metre = PerMetre };
    }

    /// <summary>A facing is radians anticlockwise from +x. Unity's yaw is degrees clockwise from +z.</summary>
    public static class UnityYaw
    {
        private const double DegreesPerRadian = 180 / Math.PI;
        private const double QuarterTurnDegrees = 90;

        public static float FromFacing(double facing) => (float)(QuarterTurnDegrees - facing * DegreesPerRadian);

        public static double ToFacing(float yawDegrees) => (QuarterTurnDegrees - yawDegrees) / DegreesPerRadian;
    }
}
