using System;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    public unsafe partial class Commands
    {
        /// <summary>
        /// <see cref="EventKind.PersonAdded"/> gives their id. A speed or culture that is left out is drawn.
        /// </summary>
        public Sent AddPerson(string key, Position position, PersonModes modes = PersonModes.None, double facing = 0,
            double speed = 0, string? culture = null, ReadOnlySpan<string> tags = default, long number = 0)
        {
            using Call call = Call.Begin();
            thorp_person_def def;
            thorp_person_def_init(&def, (uint)sizeof(thorp_person_def));
            def.key = call.Text(key);
            def.position = position.Raw;
            def.flags = (uint)modes;
            def.facing = facing;
            def.speed = speed;
            def.culture = call.Text(culture);
            def.labels = call.Labels(tags, number);
            ulong ticket;
            return new Sent(thorp_world_add_person(Use(call), &def, &ticket), ticket);
        }

        /// <summary>They vanish, without having died.</summary>
        public Sent RemovePerson(Who who)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_remove_person(Use(call), call.Person(who), &ticket), ticket);
        }

        /// <summary>Locks can name tags. The number is only given back, in bodies and events.</summary>
        public Sent SetLabels(Who who, ReadOnlySpan<string> tags, long number)
        {
            using Call call = Call.Begin();
            thorp_labels labels = call.Labels(tags, number);
            ulong ticket;
            return new Sent(thorp_world_set_labels(Use(call), call.Person(who), &labels, &ticket), ticket);
        }

        public Sent SetManners(Who who, Manners manners)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_set_manners(Use(call), call.Person(who), (uint)manners, &ticket), ticket);
        }

        /// <summary>Moves an avatar, or a body that is handed over. Kept on the floor, it slides along walls.</summary>
        public Sent Pose(Who who, Position position, double facing, bool keepOnFloor = false)
        {
            using Call call = Call.Begin();
            thorp_pose_def def;
            thorp_pose_def_init(&def, (uint)sizeof(thorp_pose_def));
            def.who = call.Person(who);
            def.position = position.Raw;
            def.facing = facing;
            def.flags = Flag(keepOnFloor, THORP_POSE_KEEP_ON_FLOOR);
            ulong ticket;
            return new Sent(thorp_world_pose(Use(call), &def, &ticket), ticket);
        }

        /// <summary>Your physics or root motion moves their body, and reports it with <see cref="Pose"/>.</summary>
        public Sent HandOver(Who who, bool toEngine = true)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_hand_over(Use(call), call.Person(who), Flag(toEngine), &ticket), ticket);
        }

        /// <summary>
        /// Takes someone from their own life. Only the orders of the owner with the highest priority are taken.
        /// </summary>
        public Sent Hold(Who who, string? owner = null, int priority = 0, Interruptions allowed = Interruptions.None)
        {
            using Call call = Call.Begin();
            thorp_hold_def def;
            thorp_hold_def_init(&def, (uint)sizeof(thorp_hold_def));
            def.who = call.Person(who);
            def.owner = call.Text(owner);
            def.priority = priority;
            def.interruptions = (uint)allowed;
            ulong ticket;
            return new Sent(thorp_world_hold(Use(call), &def, &ticket), ticket);
        }

        /// <summary>Ends that owner's hold. For someone who is not held, it ends any order.</summary>
        public Sent Release(Who who, string? owner = null)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_release(Use(call), call.Person(who), call.Text(owner), &ticket), ticket);
        }

        /// <summary>
        /// It ends exactly once, with <see cref="EventKind.OrderDone"/> or <see cref="EventKind.OrderFailed"/>.
        /// </summary>
        public Sent GiveOrder(Who who, Order order, string? owner = null)
        {
            using Call call = Call.Begin();
            thorp_person_ref person = call.Person(who);
            return Send(call, &person, 1, order, owner);
        }

        /// <summary>To up to 64 together. It ends exactly once for each.</summary>
        public Sent GiveOrder(ReadOnlySpan<Who> group, Order order, string? owner = null)
        {
            using Call call = Call.Begin();
            return Send(call, call.People(group), group.Length, order, owner);
        }

        /// <summary>Moves anyone at once. They keep their order.</summary>
        public Sent Warp(Who who, Position position)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_warp(Use(call), call.Person(who), &position.Raw, &ticket), ticket);
        }

        /// <summary>For this long, or else until they are revived.</summary>
        public Sent KnockOut(Who who, long milliseconds = 0)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_knock_out(Use(call), call.Person(who), milliseconds, &ticket), ticket);
        }

        public Sent Revive(Who who)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_revive(Use(call), call.Person(who), &ticket), ticket);
        }

        public Sent Kill(Who who)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_kill(Use(call), call.Person(who), &ticket), ticket);
        }

        private Sent Send(Call call, thorp_person_ref* people, int count, Order order, string? owner)
        {
            thorp_order_def def = order.Define(call);
            def.who = people;
            def.who_count = (uint)count;
            def.owner = call.Text(owner);
            ulong ticket;
            return new Sent(thorp_world_order(Use(call), &def, &ticket), ticket);
        }
    }
}
