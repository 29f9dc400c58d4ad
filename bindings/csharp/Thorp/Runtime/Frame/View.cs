using System;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>The clock and the bodies, all from one tick.</summary>
    public readonly ref struct View
    {
        private readonly thorp_view raw;

        internal View(thorp_view raw, Span<Body> bodies)
        {
            this.raw = raw;
            Bodies = bodies;
        }

        /// <summary>In no fixed order. The world's next view overwrites them.</summary>
        public Span<Body> Bodies { get; }
        /// <summary>All of them, however many were copied.</summary>
        public int BodyCount => (int)raw.body_count;
        public int People => (int)raw.people;
        public ViewStates States => (ViewStates)raw.flags;
        public long TimeMilliseconds => raw.time_milliseconds;
        /// <summary>The same as the time, until <see cref="Commands.SetCalendarPace"/> is used.</summary>
        public long CalendarMilliseconds => raw.calendar_milliseconds;
        public double CalendarPace => raw.calendar_pace;
        /// <summary>-1 before the first tick.</summary>
        public long TickStartMilliseconds => raw.tick_start_milliseconds;
        public int TickMilliseconds => (int)raw.tick_milliseconds;
        public long SkipStartMilliseconds => raw.skip_start_milliseconds;
        public long SkipEndMilliseconds => raw.skip_end_milliseconds;
        public long DroppedEvents => (long)raw.dropped_events;
        public float Hour => raw.hour;
        /// <summary>Midnights since the town began.</summary>
        public long Day => raw.day;
        /// <summary>An index into the `weekdays` of <see cref="Town.FactsJson"/>.</summary>
        public int Weekday => (int)raw.weekday;
        /// <summary>From 1, like the year.</summary>
        public int DayOfSeason => (int)raw.day_of_season;
        /// <summary>An index into the `seasons`.</summary>
        public int Season => (int)raw.season;
        public long Year => raw.year;

        public bool Is(ViewStates states) => (States & states) == states;
    }
}
