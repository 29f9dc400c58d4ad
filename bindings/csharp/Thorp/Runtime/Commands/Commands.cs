using System;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    /// <summary>
    /// All that changes a town. Each call queues a command and returns at once, leaving no garbage. A wrong argument
    /// throws; what is known only when it runs is answered by <see cref="EventKind.CommandFailed"/>.
    /// </summary>
    public unsafe partial class Commands : NativeObject
    {
        private protected Commands() { }

        internal Commands(thorp_world* borrowed) => Borrow(borrowed);

        /// <summary>
        /// Adds or moves an observer, near which people have bodies. Call it every frame: nothing is sent until it has
        /// moved by <paramref name="resendDistance"/>, or 2 m.
        /// </summary>
        public Sent Observe(string key, Position position, double radius, double? resendDistance = null)
        {
            using Call call = Call.Begin();
            thorp_observe_def def;
            thorp_observe_def_init(&def, (uint)sizeof(thorp_observe_def));
            def.key = call.Text(key);
            def.position = position.Raw;
            def.radius = radius;
            def.resend_distance = resendDistance ?? def.resend_distance;
            ulong ticket;
            return new Sent(thorp_world_observe(Use(call), &def, &ticket), ticket);
        }

        public Sent RemoveObserver(string key) => Observe(key, default, 0);

        /// <summary>Takes all bodies away for this long, and runs through it as fast as it can.</summary>
        public Sent Skip(long milliseconds)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_skip(Use(call), milliseconds, &ticket), ticket);
        }

        public Sent SkipToHour(double hour)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_skip_to_hour(Use(call), hour, &ticket), ticket);
        }

        public Sent StopSkip()
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_stop_skip(Use(call), &ticket), ticket);
        }

        /// <summary>1 is the town's own. At 0 the calendar stands still, while walks and orders go on.</summary>
        public Sent SetCalendarPace(double pace)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_set_calendar_pace(Use(call), pace, &ticket), ticket);
        }

        /// <summary>5, 10, 20 or 40.</summary>
        public Sent SetRate(int ticksPerSecond)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_set_rate(Use(call), (uint)ticksPerSecond, &ticket), ticket);
        }

        /// <summary>
        /// From now on, thorp raises <see cref="EventKind.Question"/> before a body appears. 0 stops that.
        /// </summary>
        public Sent SetAsking(long deadlineMilliseconds, bool usualAnswer)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_set_asking(Use(call), deadlineMilliseconds, Flag(usualAnswer), &ticket),
                ticket);
        }

        public Sent Reply(ulong question, bool yes)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_reply(Use(call), question, Flag(yes), &ticket), ticket);
        }

        /// <summary>Keeps a zone loaded and awake, observed or not.</summary>
        public Sent PinZone(int zone, bool isPinned = true)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_pin_zone(Use(call), (uint)zone, Flag(isPinned), &ticket), ticket);
        }

        public Sent SetVariable(string key, double value)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_set_variable(Use(call), call.Text(key), value, &ticket), ticket);
        }

        /// <summary>Switches a system of life, such as "needs", for one person or else for the town.</summary>
        public Sent SetSystem(string system, bool isOn, Who? who = null)
        {
            using Call call = Call.Begin();
            thorp_person_ref person = call.Person(who ?? default);
            ulong ticket;
            return new Sent(
                thorp_world_set_system(Use(call), who == null ? null : &person, call.Text(system), Flag(isOn), &ticket),
                ticket);
        }

        /// <summary>
        /// Without a place, it calls the town's [[gathering]] with this key. With no names, all are called.
        /// </summary>
        public Sent Gather(string key, string? place = null, long delayMilliseconds = 0, long milliseconds = 0,
            string? activity = null, GatheringLayout layout = GatheringLayout.Mingle, double facing = 0,
            ReadOnlySpan<string> names = default, int? most = null, double? share = null)
        {
            using Call call = Call.Begin();
            thorp_gathering_def def;
            thorp_gathering_def_init(&def, (uint)sizeof(thorp_gathering_def));
            def.key = call.Text(key);
            def.place = call.Text(place);
            def.delay_milliseconds = delayMilliseconds;
            def.milliseconds = milliseconds;
            def.activity = call.Text(activity);
            def.layout = (int)layout;
            def.facing = facing;
            def.names = call.Texts(names);
            def.name_count = (uint)names.Length;
            def.most = (uint?)most ?? def.most;
            def.share = share ?? def.share;
            ulong ticket;
            return new Sent(thorp_world_gather(Use(call), &def, &ticket), ticket);
        }

        public Sent Dismiss(string gathering)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_dismiss(Use(call), call.Text(gathering), &ticket), ticket);
        }

        internal thorp_world* Use(Call call) => call.Use<thorp_world>(this);

        // A planner's commands only borrow their world.
        private protected override void Destroy(void* native) { }

        private protected static uint Flag(bool isSet, int flag = 1) => isSet ? (uint)flag : 0;
    }
}
