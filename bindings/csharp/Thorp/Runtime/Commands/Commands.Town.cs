using System;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    public unsafe partial class Commands
    {
        /// <summary>Adds an obstacle, or moves the one with this key. It is 2 m high unless you say.</summary>
        public Sent Block(string key, ReadOnlySpan<Vec3> outline, int zone = 0, double? height = null,
            bool blocksSight = false)
        {
            using Call call = Call.Begin();
            thorp_obstacle_def def;
            thorp_obstacle_def_init(&def, (uint)sizeof(thorp_obstacle_def));
            def.key = call.Text(key);
            def.points = (thorp_vec3*)call.Copy(outline);
            def.point_count = (uint)outline.Length;
            def.zone = (uint)zone;
            def.height = height ?? def.height;
            def.flags = Flag(blocksSight, THORP_OBSTACLE_BLOCKS_SIGHT);
            ulong ticket;
            return new Sent(thorp_world_block(Use(call), &def, &ticket), ticket);
        }

        public Sent Unblock(string key)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_unblock(Use(call), call.Text(key), &ticket), ticket);
        }

        /// <summary>Adds a place, or changes the one with this key. What is left out is as for its kind.</summary>
        public Sent AddPlace(string key, string? kind, Position position, double? radius = null, int? capacity = null,
            ReadOnlySpan<string> tags = default, long number = 0, string? name = null)
        {
            using Call call = Call.Begin();
            thorp_place_def def;
            thorp_place_def_init(&def, (uint)sizeof(thorp_place_def));
            def.key = call.Text(key);
            def.kind = call.Text(kind);
            def.position = position.Raw;
            def.name = call.Text(name);
            def.radius = radius ?? def.radius;
            def.capacity = checked((uint?)capacity) ?? def.capacity;
            def.labels = call.Labels(tags, number);
            ulong ticket;
            return new Sent(thorp_world_add_place(Use(call), &def, &ticket), ticket);
        }

        public Sent RemovePlace(string key)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_remove_place(Use(call), call.Text(key), &ticket), ticket);
        }

        /// <summary>With <paramref name="spanEnd"/>, it is a door from its position to there.</summary>
        public Sent AddThing(string key, string kind, Position position, double facing = 0, Vec3? spanEnd = null,
            ReadOnlySpan<string> tags = default, long number = 0)
        {
            using Call call = Call.Begin();
            thorp_thing_def def;
            thorp_thing_def_init(&def, (uint)sizeof(thorp_thing_def));
            def.key = call.Text(key);
            def.kind = call.Text(kind);
            def.position = position.Raw;
            def.facing = facing;
            def.flags = Flag(spanEnd != null, THORP_THING_SPANS);
            def.span_end = spanEnd.GetValueOrDefault().Raw;
            def.labels = call.Labels(tags, number);
            ulong ticket;
            return new Sent(thorp_world_add_thing(Use(call), &def, &ticket), ticket);
        }

        public Sent RemoveThing(string key)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_remove_thing(Use(call), call.Text(key), &ticket), ticket);
        }

        /// <summary>Locks a door or a link to all but these people, tags, jobs or places.</summary>
        public Sent Lock(string key, ReadOnlySpan<string> names = default)
        {
            using Call call = Call.Begin();
            ulong ticket;
            int status = thorp_world_lock(Use(call), call.Text(key), call.Texts(names), (uint)names.Length, &ticket);
            return new Sent(status, ticket);
        }

        public Sent Unlock(string key)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_unlock(Use(call), call.Text(key), &ticket), ticket);
        }

        /// <summary>Changes what stands on a plot, at once and at no cost.</summary>
        public Sent Build(string plot, Work work = Work.Build)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_build(Use(call), call.Text(plot), (int)work, &ticket), ticket);
        }

        public Sent SendForShip(string ship)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_send_for_ship(Use(call), call.Text(ship), &ticket), ticket);
        }

        /// <summary>Adds coins or, if negative, takes them.</summary>
        public Sent PayTreasury(double coins)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_pay_treasury(Use(call), coins, &ticket), ticket);
        }
    }
}
