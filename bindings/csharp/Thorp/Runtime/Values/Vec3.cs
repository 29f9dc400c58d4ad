using System;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>A point or a velocity, in the game's own <see cref="Units"/>.</summary>
    public readonly struct Vec3
    {
        internal readonly thorp_vec3 Raw;

        /// <summary>From its three coordinates.</summary>
        public Vec3(double x, double y, double z) => Raw = new thorp_vec3 { x = x, y = y, z = z };

        internal Vec3(thorp_vec3 raw) => Raw = raw;

        /// <summary>Along the game's x axis.</summary>
        public double X => Raw.x;
        /// <summary>Along the game's y axis, which in Unity is up.</summary>
        public double Y => Raw.y;
        /// <summary>Along the game's z axis, which in town files is up.</summary>
        public double Z => Raw.z;

        /// <summary>The same coordinates.</summary>
        public static implicit operator Vec3(System.Numerics.Vector3 vector) => new(vector.X, vector.Y, vector.Z);

        /// <summary>The same coordinates, rounded to floats.</summary>
        public static implicit operator System.Numerics.Vector3(Vec3 vector) =>
            new((float)vector.X, (float)vector.Y, (float)vector.Z);

#if UNITY_5_3_OR_NEWER
        /// <summary>The same coordinates.</summary>
        public static implicit operator Vec3(UnityEngine.Vector3 vector) => new(vector.x, vector.y, vector.z);

        /// <summary>The same coordinates, rounded to floats.</summary>
        public static implicit operator UnityEngine.Vector3(Vec3 vector) =>
            new((float)vector.X, (float)vector.Y, (float)vector.Z);
#endif

        /// <summary>Such as "(1, 0, 2)", for logs.</summary>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }
}
