using System.Collections.Generic;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>How to make a <see cref="World"/>. Null is thorp's default.</summary>
    public sealed class WorldOptions
    {
        /// <summary>
        /// Without <see cref="WorldModes.Threaded"/>, the world runs only in <see cref="World.Step"/>.
        /// </summary>
        public WorldModes Modes { get; set; }
        /// <summary>Any value. Equal seeds and commands give equal histories.</summary>
        public ulong Seed { get; set; }
        /// <summary>How many people to generate, if not as many as the town's files say.</summary>
        public int? People { get; set; }
        /// <summary>Worker threads, up to 256. Changes speed, never results.</summary>
        public int Workers { get; set; }
        /// <summary>A save to start from, in place of the seed and the people; or the recording to replay.</summary>
        public byte[]? Save { get; set; }
        /// <summary>The kinds of event that are not wanted.</summary>
        public ICollection<EventKind> MutedEvents { get; } = new List<EventKind>();
        /// <summary>The game's planners, by the key of the town's [[planner]].</summary>
        public IDictionary<string, Planner> Planners { get; } = new Dictionary<string, Planner>();
        /// <summary>The world takes guests over this.</summary>
        public Transport? Host { get; set; }
        /// <summary>What each guest may do at first. None by default.</summary>
        public Rights GuestRights { get; set; }
        /// <summary>The size of each queue of commands or events: 64 KiB to 1 GiB; 1 MiB by default.</summary>
        public int? LaneBytes { get; set; }
        /// <summary>Room for crucial events that their lane cannot hold; 64 MiB by default.</summary>
        public int? BacklogBytes { get; set; }
        /// <summary>How often a recording holds the hashes.</summary>
        public long HashMilliseconds { get; set; }
        /// <summary>For a pack: the memory that its zones may take; 256 MiB by default.</summary>
        public long? ZoneBudgetBytes { get; set; }
        /// <summary>For a pack: how many doors ahead of observers to load. Up to 8; 2 by default.</summary>
        public int? ZoneReach { get; set; }
        /// <summary>For a pack: files to fetch at once, for each distance in doors. 1 to 16; 4 by default.</summary>
        public int? Transfers { get; set; }
        /// <summary>For a pack: the first wait after a fetch has failed. 1 to 60000; 250 by default.</summary>
        public int? RetryMilliseconds { get; set; }
        /// <summary>The game's allocator: native functions, which must work until the world is disposed.</summary>
        public thorp_allocator Allocator { get; set; }
        /// <summary>The game's job system: native functions, which must work until the world is disposed.</summary>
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
