using System.Collections.Generic;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>Null is thorp's default; world.h has the ranges.</summary>
    public sealed class WorldOptions
    {
        /// <summary>
        /// Without <see cref="WorldModes.Threaded"/>, the world runs only in <see cref="World.Step"/>.
        /// </summary>
        public WorldModes Modes { get; set; }
        public ulong Seed { get; set; }
        /// <summary>To generate.</summary>
        public int? People { get; set; }
        /// <summary>Changes speed, never results.</summary>
        public int Workers { get; set; }
        /// <summary>To start from, in place of the seed and the people; or the recording to replay.</summary>
        public byte[]? Save { get; set; }
        public ICollection<EventKind> MutedEvents { get; } = new List<EventKind>();
        /// <summary>By the key of the town's [[planner]].</summary>
        public IDictionary<string, Planner> Planners { get; } = new Dictionary<string, Planner>();
        /// <summary>The world takes guests over this.</summary>
        public Transport? Host { get; set; }
        public Rights GuestRights { get; set; }
        public int? LaneBytes { get; set; }
        public int? BacklogBytes { get; set; }
        /// <summary>How often a recording holds the hashes.</summary>
        public long HashMilliseconds { get; set; }
        public long? ZoneBudgetBytes { get; set; }
        public int? ZoneReach { get; set; }
        public int? Transfers { get; set; }
        public int? RetryMilliseconds { get; set; }
        /// <summary>Native functions, which must work until the world is disposed.</summary>
        public thorp_allocator Allocator { get; set; }
        /// <summary>Likewise.</summary>
        public thorp_task_hooks Tasks { get; set; }

        internal unsafe thorp_world_def Define(Call call)
        {
            thorp_world_def def;
            Native.thorp_world_def_init(&def, (uint)sizeof(thorp_world_def));
            def.flags = (uint)Modes;
            def.seed = Seed;
            def.people = checked((uint?)People) ?? def.people;
            def.worker_count = (uint)Workers;
            def.save = Save == null ? default : call.Bytes(Save);
            foreach (EventKind kind in MutedEvents)
            {
                def.muted_events |= 1UL << (int)kind;
            }

            def.host = Host?.Use(call) ?? default;
            def.guest_rights = (uint)GuestRights;
            def.lane_bytes = (uint?)LaneBytes ?? def.lane_bytes;
            def.backlog_bytes = checked((uint?)BacklogBytes) ?? def.backlog_bytes;
            def.hash_milliseconds = HashMilliseconds;
            def.zone_budget_bytes = checked((ulong?)ZoneBudgetBytes) ?? def.zone_budget_bytes;
            def.zone_reach = (uint?)ZoneReach ?? def.zone_reach;
            def.transfers = (uint?)Transfers ?? def.transfers;
            def.retry_milliseconds = (uint?)RetryMilliseconds ?? def.retry_milliseconds;
            def.allocator = Allocator;
            def.tasks = Tasks;
            return def;
        }
    }
}
