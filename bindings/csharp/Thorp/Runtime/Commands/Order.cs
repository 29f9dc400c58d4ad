using System;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>
    /// For <see cref="Commands.GiveOrder(Who, Order, string)"/>. A distance or a time of 0 is the usual; see orders.h.
    /// </summary>
    public ref struct Order
    {
        private OrderKind kind;
        private OrderModes modes;
        private Position goal;
        private Who target;
        private double distance;
        private long milliseconds;
        private ReadOnlySpan<Position> points;
        private int laps;
        private string? thing;
        private string? verb;

        public static Order Go(Position goal, long withinMilliseconds = 0) =>
            new() { kind = OrderKind.Go, goal = goal, milliseconds = withinMilliseconds };

        /// <summary>Gather in one circle, and stay for a time or else until ordered otherwise.</summary>
        public static Order Talk(long stayMilliseconds = 0) =>
            new() { kind = OrderKind.Talk, milliseconds = stayMilliseconds };

        /// <summary>Walk up to someone, and join their circle or make one with them.</summary>
        public static Order Join(Who target, long stayMilliseconds = 0) =>
            new() { kind = OrderKind.Join, target = target, milliseconds = stayMilliseconds };

        public static Order Follow(Who target, double distance = 0, long milliseconds = 0) =>
            new() { kind = OrderKind.Follow, target = target, distance = distance, milliseconds = milliseconds };

        public static Order Flee(Who from, double distance = 0) =>
            new() { kind = OrderKind.Flee, target = from, distance = distance };

        public static Order Flee(Position from, double distance = 0) =>
            new() { kind = OrderKind.Flee, goal = from, distance = distance };

        public static Order Patrol(ReadOnlySpan<Position> points, int laps = 0, long pauseMilliseconds = 0) =>
            new() { kind = OrderKind.Patrol, points = points, laps = laps, milliseconds = pauseMilliseconds };

        public static Order Face(Who target, long milliseconds = 0) =>
            new() { kind = OrderKind.Face, target = target, milliseconds = milliseconds };

        public static Order Face(Position spot, long milliseconds = 0) =>
            new() { kind = OrderKind.Face, goal = spot, milliseconds = milliseconds };

        public static Order Wait(long milliseconds = 0) => new() { kind = OrderKind.Wait, milliseconds = milliseconds };

        /// <summary>
        /// Claim a verb on a thing within 1.5 m, or further off with <see cref="OrderModes.Approach"/>.
        /// </summary>
        public static Order Use(string thing, string verb, long milliseconds = 0) =>
            new() { kind = OrderKind.Use, thing = thing, verb = verb, milliseconds = milliseconds };

        public readonly Order With(OrderModes more)
        {
            Order changed = this;
            changed.modes |= more;
            return changed;
        }

        internal readonly unsafe thorp_order_def Define(Call call)
        {
            thorp_order_def def;
            Native.thorp_order_def_init(&def, (uint)sizeof(thorp_order_def));
            def.kind = (int)kind;
            def.flags = (uint)modes;
            def.goal = goal.Raw;
            def.target = call.Person(target);
            def.distance = distance;
            def.milliseconds = milliseconds;
            def.points = (thorp_position*)call.Copy(points);
            def.point_count = (uint)points.Length;
            def.laps = checked((uint)laps);
            def.thing = call.Text(thing);
            def.verb = call.Text(verb);
            return def;
        }
    }
}
