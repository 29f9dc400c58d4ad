using System;
using System.Collections.Generic;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    /// <summary>
    /// One running copy of a town. Any thread may send commands to a threaded world; one at a time may take its events,
    /// and one its view. One thread at a time may use a stepped world.
    /// </summary>
    public sealed unsafe partial class World : Commands
    {
        private readonly EventPage crucial = new();
        private readonly EventPage background = new();
        private readonly List<PackSource> sources = new();
        private Body[] bodies = new Body[Answer.UsualItems];

        /// <summary>
        /// Generates or loads the people, so call it while loading. The town may be disposed afterwards.
        /// </summary>
        public World(Town town, WorldOptions? options = null)
        {
            using Call call = Call.Begin();
            options ??= new WorldOptions();
            thorp_world_def def = options.Define(call);
            def.town = call.Use<thorp_town>(town);
            Create(call, &def, options);
            KeepSources(town.Sources);
        }

        /// <summary>A guest's world, from a join that is ready. The join may be disposed afterwards.</summary>
        public World(Join join, WorldOptions? options = null)
        {
            using Call call = Call.Begin();
            options ??= new WorldOptions();
            thorp_world_def def = options.Define(call);
            def.join = call.Use<thorp_join>(join);
            Create(call, &def, options);
            Keep(join.Transport);
            KeepSources(join.Sources);
        }

        /// <summary>
        /// For a stepped world: runs the commands, then whole ticks. Busy if it stopped early because events must be
        /// taken; Ended once a replay or a guest's session has ended.
        /// </summary>
        public Status Step(long milliseconds)
        {
            using Call call = Call.Begin();
            int status = thorp_world_step(Use(call), milliseconds);
            if (status is not (THORP_ERROR_BUSY or THORP_ERROR_ENDED))
            {
                Answer.Check(status);
            }

            return (Status)status;
        }

        /// <summary>
        /// Takes up to 256 of a lane's events, oldest first. The next call for that lane overwrites them.
        /// </summary>
        public Span<TownEvent> TakeEvents(Lane lane = Lane.Crucial, int most = EventPage.Capacity) =>
            (lane == Lane.Crucial ? crucial : background).Take(this, lane, most);

        /// <summary>Copies every body into an array that the world keeps, and that grows as it must.</summary>
        public View CopyView()
        {
            View view = CopyView(bodies);
            while (view.BodyCount > bodies.Length)
            {
                bodies = new Body[2 * view.BodyCount];
                view = CopyView(bodies);
            }
            return view;
        }

        /// <summary>Copies as many bodies as fit into memory of your own.</summary>
        public View CopyView(Span<Body> destination)
        {
            using Call call = Call.Begin();
            thorp_view view;
            thorp_view_init(&view, (uint)sizeof(thorp_view));
            fixed (Body* first = destination)
            {
                Answer.Check(thorp_world_copy_view(Use(call), &view, (thorp_body*)first, (uint)destination.Length,
                    (uint)sizeof(Body)));
            }
            return new View(view, destination[..Math.Min(destination.Length, (int)view.body_count)]);
        }

        /// <summary>For a threaded world: how many times faster than the wall clock it runs. 0 pauses it.</summary>
        public void SetSpeed(double speed)
        {
            using Call call = Call.Begin();
            Answer.Check(thorp_world_set_speed(Use(call), speed));
        }

        /// <summary>For a threaded world: the share of the time that its ticks may take, or 0 for no limit.</summary>
        public void SetBudget(double shareOfCore)
        {
            using Call call = Call.Begin();
            Answer.Check(thorp_world_set_budget(Use(call), shareOfCore));
        }

        /// <summary>
        /// From now on, what is said and told is in the language of a gettext PO file; or with no contents, as it
        /// was written. <paramref name="name"/> is for messages. Each player in co-op has their own.
        /// </summary>
        public void SetLanguage(ReadOnlySpan<byte> contents, string name = "translation")
        {
            using Call call = Call.Begin();
            Answer.Check(thorp_world_set_language(Use(call), call.Text(name), call.Text(contents)));
        }

        /// <summary>For a threaded world, usually a paused one: one tick more.</summary>
        public void RequestTick()
        {
            using Call call = Call.Begin();
            Answer.Check(thorp_world_request_tick(Use(call)));
        }

        /// <summary>
        /// Begins or stops timing the world's work, for <see cref="Reader.StatisticsJson"/> and
        /// <see cref="Reader.TraceJson"/>. It is off at first.
        /// </summary>
        public void SetProfiling(bool isOn)
        {
            using Call call = Call.Begin();
            Answer.Check(thorp_world_set_profiling(Use(call), Call.Flag(isOn)));
        }

        /// <summary>
        /// It comes back as <see cref="EventKind.Log"/>, in place of the last in its slot unless that is 0.
        /// </summary>
        public void Log(string text, int slot = 0, float? seconds = null, uint? colour = null)
        {
            using Call call = Call.Begin();
            thorp_log_def def;
            thorp_log_def_init(&def, (uint)sizeof(thorp_log_def));
            def.text = call.Text(text);
            def.slot = (uint)slot;
            def.seconds = seconds ?? def.seconds;
            def.colour = colour ?? def.colour;
            Answer.Check(thorp_world_log(Use(call), &def));
        }

        private protected override void Destroy(void* native)
        {
            window.End();
            thorp_world_destroy((thorp_world*)native);
        }

        private void Create(Call call, thorp_world_def* def, WorldOptions options)
        {
            var planners = new List<Hook>();
            try
            {
                def->planners = call.Allocate<thorp_planner_hook>(options.Planners.Count);
                foreach (KeyValuePair<string, Planner> planner in options.Planners)
                {
                    planners.Add(new Hook(planner.Value));
                    def->planners[def->planner_count++] = PlannerHook.Describe(call.Text(planner.Key), planners[^1]);
                }
                thorp_world* world;
                Answer.Check(thorp_world_create(def, &world));
                Adopt(world);
                Keep(options.Host);
                planners.ForEach(Keep);
            }
            finally
            {
                planners.ForEach(planner => planner.Close());
            }
        }

        private thorp_town* UseTown(Call call, Town? town)
        {
            Use(call); // A world that has been disposed would never let the sources go.
            thorp_town* native = call.Use<thorp_town>(town);
            KeepSources(town?.Sources ?? Array.Empty<PackSource>());
            return native;
        }

        // All that it has ever had, since a reload may be refused.
        private void KeepSources(PackSource[] more)
        {
            lock (sources)
            {
                Array.ForEach(more, Keep);
                sources.AddRange(Array.FindAll(more, source => !sources.Contains(source)));
            }
        }
    }
}
