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
        /// <summary>How many bodies there are, however many were copied.</summary>
        public int BodyCount => (int)raw.body_count;
        /// <summary>How many people the town has, with bodies or without.</summary>
        public int People => (int)raw.people;
        /// <summary>What the world as a whole is doing. Test it with <see cref="Is"/>.</summary>
        public ViewStates States => (ViewStates)raw.flags;
        /// <summary>The simulation's time since the town began.</summary>
        public long TimeMilliseconds => raw.time_milliseconds;
        /// <summary>The same as the time, until <see cref="Commands.SetCalendarPace"/> is used.</summary>
        public long CalendarMilliseconds => raw.calendar_milliseconds;
        /// <summary>As <see cref="Commands.SetCalendarPace"/> last set it; 1 at first.</summary>
        public double CalendarPace => raw.calendar_pace;
        /// <summary>When the last tick started; -1 before the first.</summary>
        public long TickStartMilliseconds => raw.tick_start_milliseconds;
        /// <summary>The length of a tick, which is how often bodies move.</summary>
        public int TickMilliseconds => (int)raw.tick_milliseconds;
        /// <summary>When the latest skip began, for showing its progress.</summary>
        public long SkipStartMilliseconds => raw.skip_start_milliseconds;
        /// <summary>When the latest skip ends.</summary>
        public long SkipEndMilliseconds => raw.skip_end_milliseconds;
        /// <summary>How many events have been dropped so far, because their lane was full.</summary>
        public long DroppedEvents => (long)raw.dropped_events;
        /// <summary>On the town's clock: from 0 to 24, unless its calendar says otherwise.</summary>
        public float Hour => raw.hour;
        /// <summary>Midnights since the town began.</summary>
        public long Day => raw.day;
        /// <summary>An index into the <c>weekdays</c> of <see cref="Town.FactsJson"/>.</summary>
        public int Weekday => (int)raw.weekday;
        /// <summary>The day of the season, from 1.</summary>
        public int DayOfSeason => (int)raw.day_of_season;
        /// <summary>An index into the <c>seasons</c>.</summary>
        public int Season => (int)raw.season;
        /// <summary>The calendar's year, from 1.</summary>
        public long Year => raw.year;

        /// <summary>Whether all of these states hold. Unlike HasFlag, this makes no garbage on any runtime.</summary>
        public bool Is(ViewStates states) => (States & states) == states;
    }
}
