using Thorp.Raw;

namespace Thorp
{
    /// <summary>
    /// Something that has happened; <see cref="EventKind"/> says what each kind fills in. Its text lasts until that
    /// lane's events are next taken, and reading it after that throws.
    /// </summary>
    public readonly struct TownEvent
    {
        // Its texts hold offsets into the page, and not addresses.
        private readonly thorp_event raw;
        private readonly EventPage? page;
        private readonly long turn;

        internal TownEvent(in thorp_event raw, EventPage page, long turn)
        {
            this.raw = raw;
            this.page = page;
            this.turn = turn;
        }

        public EventKind Kind => (EventKind)raw.kind;
        /// <summary>An index into the `places` of <see cref="Reader.MapJson"/>, or -1.</summary>
        public int Place => unchecked((int)raw.place);
        public long TimeMilliseconds => raw.time_milliseconds;
        /// <summary>Rises with every event, across both lanes.</summary>
        public ulong Sequence => raw.sequence;
        /// <summary>Of the command that this answers, if any.</summary>
        public Ticket Ticket => new(raw.ticket);
        public PersonId Person => new(raw.person.bits);
        public PersonId Other => new(raw.other.bits);
        public long PersonNumber => raw.person_number;
        public Utf8 PersonKey => Read(raw.person_key);
        public Utf8 OtherKey => Read(raw.other_key);
        public Utf8 Text => Read(raw.text);
        /// <summary>The key of a thing, an incident or a fact.</summary>
        public Utf8 Subject => Read(raw.subject);
        public double Value => raw.value;
        /// <summary>For <see cref="Commands.Reply"/>.</summary>
        public ulong Question => raw.question;
        public Position Position => new(raw.position);
        public int LogSlot => (int)raw.log_slot;
        /// <summary>0xRRGGBBAA.</summary>
        public uint LogColour => raw.log_colour;
        public float LogSeconds => raw.log_seconds;

        internal thorp_event ToRaw(Call call)
        {
            thorp_event copy = raw;
            copy.person_key = call.Text(PersonKey.Bytes);
            copy.other_key = call.Text(OtherKey.Bytes);
            copy.text = call.Text(Text.Bytes);
            copy.subject = call.Text(Subject.Bytes);
            return copy;
        }

        private Utf8 Read(thorp_text text) => page == null ? default : page.Read(text, turn);
    }
}
