using System.Runtime.InteropServices;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>
    /// Someone who is near an observer, as they stood after the latest tick. An index is -1 for none.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Body
    {
        private readonly thorp_body raw;

        public PersonId Person => new(raw.person.bits);
        /// <summary>On the floor, under its centre.</summary>
        public Vec3 At => new(raw.at);
        public int Zone => (int)raw.zone;
        public BodyStates States => (BodyStates)raw.flags;
        public Vec3 Velocity => new(raw.velocity_0, raw.velocity_1, raw.velocity_2);
        /// <summary>In radians from +x, anticlockwise from above; see <see cref="UnityYaw"/>.</summary>
        public float Facing => raw.facing;
        public float HeadFacing => raw.head_facing;
        public float Radius => raw.radius;
        /// <summary>Whom they look at; or nobody.</summary>
        public PersonId Gaze => new(raw.gaze.bits);
        /// <summary>Those who talk together share a number. Otherwise it is 0.</summary>
        public uint Circle => raw.circle;
        /// <summary>Likewise, those who walk together.</summary>
        public uint Party => raw.party;
        /// <summary>An index into the `activities` of <see cref="Town.FactsJson"/>.</summary>
        public int Activity => unchecked((int)raw.activity);
        /// <summary>Of the slot that they are in: an index into the `animations`.</summary>
        public int Animation => unchecked((int)raw.animation);
        public long ActivityBeganMilliseconds => raw.activity_began_milliseconds;
        /// <summary>Where they stay or are going, or exactly their slot.</summary>
        public Vec3 Spot => new(raw.spot);
        /// <summary>How thorp would move a body that is handed over.</summary>
        public Vec3 SuggestedVelocity =>
            new(raw.suggested_velocity_0, raw.suggested_velocity_1, raw.suggested_velocity_2);
        public float SuggestedFacing => raw.suggested_facing;
        /// <summary>Your own; see <see cref="Commands.SetLabels"/>.</summary>
        public long Number => raw.number;
        public Reaction Reaction => (Reaction)raw.reaction;

        /// <summary>Unlike HasFlag, this makes no garbage on any runtime.</summary>
        public bool Is(BodyStates states) => (States & states) == states;
    }
}
