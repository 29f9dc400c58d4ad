using System;
using System.Runtime.InteropServices;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    /// <summary>For a server that replicates its own actors: what one player's client should be sent.</summary>
    public sealed unsafe class Audience : NativeObject
    {
        private int[] bodyIndices = new int[Answer.UsualItems];
        private PersonId[] entered = new PersonId[Answer.UsualItems];
        private PersonId[] left = new PersonId[Answer.UsualItems];
        private thorp_interest counts;

        /// <summary>It begins with nobody in it.</summary>
        public Audience()
        {
            thorp_audience* audience;
            Answer.Check(thorp_audience_create(null, &audience));
            Adopt(audience);
        }

        /// <summary>Into the bodies of the last update, in order of id.</summary>
        public Span<int> BodyIndices => bodyIndices.AsSpan(0, (int)counts.body_count);
        /// <summary>Those who came into range in the last update: spawn these.</summary>
        public Span<PersonId> Entered => entered.AsSpan(0, (int)counts.entered_count);
        /// <summary>Those who left it in the last update: destroy these.</summary>
        public Span<PersonId> Left => left.AsSpan(0, (int)counts.left_count);

        /// <summary>
        /// Picks, from the bodies of a view, those within <paramref name="radius"/> of <paramref name="centre"/>. One
        /// that is in stays so until it is a tenth further off, so none flickers.
        /// </summary>
        public void Update(Position centre, double radius, ReadOnlySpan<Body> bodies)
        {
            using Call call = Call.Begin();
            thorp_interest interest;
            fixed (Body* first = &MemoryMarshal.GetReference(bodies))
            {
                Answer.Check(thorp_audience_update(call.Use<thorp_audience>(this), &centre.Raw, radius,
                    (thorp_body*)first, (uint)bodies.Length, (uint)sizeof(Body), &interest));
            }
            Answer.Copy(interest.bodies, interest.body_count, ref bodyIndices);
            Answer.Copy(interest.entered, interest.entered_count, ref entered);
            Answer.Copy(interest.left, interest.left_count, ref left);
            counts = interest;
        }

        /// <summary>Whether the event is about someone or something in range, or the whole town.</summary>
        public bool Hears(in TownEvent heard)
        {
            using Call call = Call.Begin();
            thorp_event raw = heard.ToRaw(call);
            return thorp_audience_hears(call.Use<thorp_audience>(this), &raw) != 0;
        }

        private protected override void Destroy(void* native) => thorp_audience_destroy((thorp_audience*)native);
    }
}
