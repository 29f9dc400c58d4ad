using System;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>A game's axes and units. The default is that of town files: metres, with z up.</summary>
    public readonly struct Units
    {
        private readonly double? perMetre;

        /// <summary>For centimetres, <paramref name="perMetre"/> is 100.</summary>
        public Units(Axes axes, double perMetre = 1)
        {
            Axes = axes;
            this.perMetre = perMetre;
        }

        /// <summary>Metres, with y up, left-handed.</summary>
        public static Units Unity => new(Axes.YUpLeftHanded);

        /// <summary>How the game's axes lie against those of town files.</summary>
        public Axes Axes { get; }
        /// <summary>How many of the game's units make a metre.</summary>
        public double PerMetre => perMetre ?? 1;

        internal thorp_space Raw => new() { axes = (int)Axes, units_per_metre = PerMetre };
    }

    /// <summary>A facing is radians anticlockwise from +x. Unity's yaw is degrees clockwise from +z.</summary>
    public static class UnityYaw
    {
        private const double DegreesPerRadian = 180 / Math.PI;
        private const double QuarterTurnDegrees = 90;

        /// <summary>The yaw in degrees for a facing, such as <see cref="Body.Facing"/>.</summary>
        public static float FromFacing(double facing) => (float)(QuarterTurnDegrees - facing * DegreesPerRadian);

        /// <summary>The facing for a yaw in degrees, such as a transform's <c>eulerAngles.y</c>.</summary>
        public static double ToFacing(float yawDegrees) => (QuarterTurnDegrees - yawDegrees) / DegreesPerRadian;
    }
}
