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

        /// <summary>What has happened. Skip kinds that you do not know.</summary>
        public EventKind Kind => (EventKind)raw.kind;
        /// <summary>An index into the <c>places</c> of <see cref="Reader.MapJson"/>, or -1.</summary>
        public int Place => unchecked((int)raw.place);
        /// <summary>When it happened, on the clock of <see cref="View.TimeMilliseconds"/>.</summary>
        public long TimeMilliseconds => raw.time_milliseconds;
        /// <summary>Rises with every event, across both lanes.</summary>
        public ulong Sequence => raw.sequence;
        /// <summary>Of the command that this answers, if any.</summary>
        public Ticket Ticket => new(raw.ticket);
        /// <summary>Whom it is about; or nobody.</summary>
        public PersonId Person => new(raw.person.bits);
        /// <summary>A second person, for the kinds that have one; or nobody.</summary>
        public PersonId Other => new(raw.other.bits);
        /// <summary>Your own number for <see cref="Person"/>; see <see cref="Commands.SetLabels"/>.</summary>
        public long PersonNumber => raw.person_number;
        /// <summary>The key of <see cref="Person"/>.</summary>
        public Utf8 PersonKey => Read(raw.person_key);
        /// <summary>The key of <see cref="Other"/>.</summary>
        public Utf8 OtherKey => Read(raw.other_key);
        /// <summary>A third person, who is spoken of; or nobody.</summary>
        public PersonId About => new(raw.about.bits);
        /// <summary>The key of <see cref="About"/>.</summary>
        public Utf8 AboutKey => Read(raw.about_key);
        /// <summary>The key of <see cref="Place"/>.</summary>
        public Utf8 PlaceKey => Read(raw.place_key);
        /// <summary>A key, a reason or a message, as its <see cref="Kind"/> says.</summary>
        public Utf8 Text => Read(raw.text);
        /// <summary>The key of a thing, an incident or a fact.</summary>
        public Utf8 Subject => Read(raw.subject);
        /// <summary>A number, whose meaning its <see cref="Kind"/> gives.</summary>
        public double Value => raw.value;
        /// <summary>For <see cref="Commands.Reply"/>.</summary>
        public ulong Question => raw.question;
        /// <summary>Where it happened, for the kinds that say.</summary>
        public Position Position => new(raw.position);
        /// <summary>A log message replaces the last in its slot. 0 replaces none.</summary>
        public int LogSlot => (int)raw.log_slot;
        /// <summary>0xRRGGBBAA.</summary>
        public uint LogColour => raw.log_colour;
        /// <summary>How long to show a log message for.</summary>
        public float LogSeconds => raw.log_seconds;

        internal thorp_event ToRaw(Call call)
        {
            thorp_event copy = raw;
            copy.person_key = call.Text(PersonKey.Bytes);
            copy.other_key = call.Text(OtherKey.Bytes);
            copy.text = call.Text(Text.Bytes);
            copy.subject = call.Text(Subject.Bytes);
            copy.place_key = call.Text(PlaceKey.Bytes);
            copy.about_key = call.Text(AboutKey.Bytes);
            return copy;
        }

        private Utf8 Read(thorp_text text) => page == null ? default : page.Read(text, turn);
    }
}
