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

        /// <summary>Whose body it is.</summary>
        public PersonId Person => new(raw.person.bits);
        /// <summary>On the floor, under its centre.</summary>
        public Vec3 At => new(raw.at);
        /// <summary>The number of the zone that it is in.</summary>
        public int Zone => (int)raw.zone;
        /// <summary>What it is doing, for choosing an animation. Test it with <see cref="Is"/>.</summary>
        public BodyStates States => (BodyStates)raw.flags;
        /// <summary>In the game's units a second.</summary>
        public Vec3 Velocity => new(raw.velocity_0, raw.velocity_1, raw.velocity_2);
        /// <summary>In radians from +x, anticlockwise from above; see <see cref="UnityYaw"/>.</summary>
        public float Facing => raw.facing;
        /// <summary>Where the head points, measured like <see cref="Facing"/>.</summary>
        public float HeadFacing => raw.head_facing;
        /// <summary>In the game's units.</summary>
        public float Radius => raw.radius;
        /// <summary>Whom they look at; or nobody.</summary>
        public PersonId Gaze => new(raw.gaze.bits);
        /// <summary>Those who talk together share a number. Otherwise it is 0.</summary>
        public uint Circle => raw.circle;
        /// <summary>Those who walk together share a number. Otherwise it is 0.</summary>
        public uint Party => raw.party;
        /// <summary>An index into the <c>activities</c> of <see cref="Town.FactsJson"/>.</summary>
        public int Activity => unchecked((int)raw.activity);
        /// <summary>Of the slot that they are in: an index into the <c>animations</c>.</summary>
        public int Animation => unchecked((int)raw.animation);
        /// <summary>Of their deed or their step of work: an index into the <c>animations</c>, or -1.</summary>
        public int Action => unchecked((int)raw.action);
        /// <summary>
        /// When they began their <see cref="Activity"/>, on the clock of <see cref="View.TimeMilliseconds"/>.
        /// </summary>
        public long ActivityBeganMilliseconds => raw.activity_began_milliseconds;
        /// <summary>Where they stay or are going, or exactly their slot.</summary>
        public Vec3 Spot => new(raw.spot);
        /// <summary>How thorp would move a body that is handed over.</summary>
        public Vec3 SuggestedVelocity =>
            new(raw.suggested_velocity_0, raw.suggested_velocity_1, raw.suggested_velocity_2);
        /// <summary>How thorp would turn a body that is handed over. In a slot, the slot's facing.</summary>
        public float SuggestedFacing => raw.suggested_facing;
        /// <summary>Your own; see <see cref="Commands.SetLabels"/>.</summary>
        public long Number => raw.number;
        /// <summary>What they are doing about an incident.</summary>
        public Reaction Reaction => (Reaction)raw.reaction;
        /// <summary>The good in their hands: an index into the <c>goods</c>, or -1.</summary>
        public int Carries => unchecked((int)raw.carries);
        /// <summary>A bit for each of the town's <c>statuses</c> that they have, the first lowest.</summary>
        public ulong Statuses => raw.statuses;

        /// <summary>Unlike HasFlag, this makes no garbage on any runtime.</summary>
        public bool Is(BodyStates states) => (States & states) == states;
    }
}
