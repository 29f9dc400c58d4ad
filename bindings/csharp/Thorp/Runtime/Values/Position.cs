using Thorp.Raw;

namespace Thorp
{
    /// <summary>A point in a zone. A bare point converts to one in the town's first.</summary>
    public readonly struct Position
    {
        internal readonly thorp_position Raw;

        public Position(Vec3 at, int zone = 0) => Raw = new thorp_position { at = at.Raw, zone = (uint)zone };

        public Position(double x, double y, double z, int zone = 0) : this(new Vec3(x, y, z), zone) { }

        internal Position(thorp_position raw) => Raw = raw;

        public Vec3 At => new(Raw.at);
        public int Zone => (int)Raw.zone;

        public static implicit operator Position(Vec3 at) => new(at);

        public static implicit operator Position(System.Numerics.Vector3 at) => new(at);

#if UNITY_5_3_OR_NEWER
        public static implicit operator Position(UnityEngine.Vector3 at) => new(at);
#endif

        public override string ToString() => $"{At} in zone {Zone}";
    }
}
