using System;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>A point or a velocity, in the game's own <see cref="Units"/>.</summary>
    public readonly struct Vec3
    {
        internal readonly thorp_vec3 Raw;

        public Vec3(double x, double y, double z) => Raw = new thorp_vec3 { x = x, y = y, z = z };

        internal Vec3(thorp_vec3 raw) => Raw = raw;

        public double X => Raw.x;
        public double Y => Raw.y;
        public double Z => Raw.z;

        public static implicit operator Vec3(System.Numerics.Vector3 vector) => new(vector.X, vector.Y, vector.Z);

        public static implicit operator System.Numerics.Vector3(Vec3 vector) =>
            new((float)vector.X, (float)vector.Y, (float)vector.Z);

#if UNITY_5_3_OR_NEWER
        public static implicit operator Vec3(UnityEngine.Vector3 vector) => new(vector.x, vector.y, vector.z);

        public static implicit operator UnityEngine.Vector3(Vec3 vector) =>
            new((float)vector.X, (float)vector.Y, (float)vector.Z);
#endif

        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }
}
