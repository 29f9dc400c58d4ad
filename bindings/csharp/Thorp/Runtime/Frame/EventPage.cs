using System;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>The events last taken from a lane. Their text is copied, so that it can outlive the world.</summary>
    internal sealed unsafe class EventPage
    {
        public const int Capacity = 256;
        private const int UsualTextBytesPerEvent = 128;
        private readonly TownEvent[] events = new TownEvent[Capacity];
        private byte[] texts = new byte[Capacity * UsualTextBytesPerEvent];
        private int textBytes;
        private long turn;

        public Span<TownEvent> Take(World world, Lane lane, int most)
        {
            using Call call = Call.Begin();
            thorp_event* taken = call.Allocate<thorp_event>(Capacity);
            uint count;
            Answer.Check(Native.thorp_world_take_events(call.Use<thorp_world>(world), (int)lane, taken,
                (uint)Math.Clamp(most, 0, Capacity), (uint)sizeof(thorp_event), &count));
            ++turn;
            textBytes = 0;
            for (int index = 0; index < count; ++index)
            {
                ref thorp_event raw = ref taken[index];
                Store(ref raw.person_key);
                Store(ref raw.other_key);
                Store(ref raw.text);
                Store(ref raw.subject);
                Store(ref raw.place_key);
                Store(ref raw.about_key);
                events[index] = new TownEvent(raw, this, turn);
            }
            return events.AsSpan(0, (int)count);
        }

        public Utf8 Read(thorp_text stored, long turnOfEvent) => turnOfEvent == turn
            ? new Utf8(texts.AsSpan((int)stored.data, (int)stored.size))
            : throw new InvalidOperationException("An event's text lasts only until its lane's events are next taken.");

        private void Store(ref thorp_text text)
        {
            ReadOnlySpan<byte> bytes = Answer.Span(text);
            if (textBytes + bytes.Length > texts.Length)
            {
                Array.Resize(ref texts, 2 * (textBytes + bytes.Length));
            }

            bytes.CopyTo(texts.AsSpan(textBytes));
            text.data = (byte*)textBytes;
            textBytes += bytes.Length;
        }
    }
}
