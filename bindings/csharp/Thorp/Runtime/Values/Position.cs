using Thorp.Raw;

namespace Thorp
{
    /// <summary>A point in a zone. A bare point converts to one in the town's first.</summary>
    public readonly struct Position
    {
        internal readonly thorp_position Raw;

        /// <summary>From a point, and the number of its zone.</summary>
        public Position(Vec3 at, int zone = 0) => Raw = new thorp_position { at = at.Raw, zone = (uint)zone };

        /// <summary>From a point's coordinates, and the number of its zone.</summary>
        public Position(double x, double y, double z, int zone = 0) : this(new Vec3(x, y, z), zone) { }

        internal Position(thorp_position raw) => Raw = raw;

        /// <summary>The point, in the game's own <see cref="Units"/>.</summary>
        public Vec3 At => new(Raw.at);
        /// <summary>The zone's number. 0 is the town's first.</summary>
        public int Zone => (int)Raw.zone;

        /// <summary>That point in the town's first zone.</summary>
        public static implicit operator Position(Vec3 at) => new(at);

        /// <summary>That point in the town's first zone.</summary>
        public static implicit operator Position(System.Numerics.Vector3 at) => new(at);

#if UNITY_5_3_OR_NEWER
        /// <summary>That point in the town's first zone.</summary>
        public static implicit operator Position(UnityEngine.Vector3 at) => new(at);
#endif

        /// <summary>Such as "(1, 0, 2) in zone 0", for logs.</summary>
        public override string ToString() => $"{At} in zone {Zone}";
    }
}
