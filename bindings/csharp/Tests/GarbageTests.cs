using System;

namespace Thorp.Tests
{
    internal static class GarbageTests
    {
        private const int Frames = 600;
        private const int MostFrames = 60000; // A threaded world may be slow to answer.
        private const int FrameMilliseconds = 50;
        private static readonly string[] Tags = { "busy" };
        private static readonly Who[] Pair = { "ann", "bo" };

        public static void TheCounterSeesGarbage()
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            GC.KeepAlive(new object());
            Expect.That(GC.GetAllocatedBytesForCurrentThread() > before, "one object to be counted");
        }

        public static void AFrameOfASteppedWorldMakesNone() => ExpectNone(WorldModes.None);

        public static void AFrameOfAThreadedWorldMakesNone() => ExpectNone(WorldModes.Threaded);

        private static void ExpectNone(WorldModes modes)
        {
            using var game =
                new Game(Scene.Watched(new WorldOptions { People = 40, Modes = modes }), modes == WorldModes.None);
            game.Play();
            long before = GC.GetAllocatedBytesForCurrentThread();
            game.Play();
            Expect.Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
            Expect.That(game.HasSeenAll, "events, bodies and answers meanwhile");
        }

        private sealed class Game : IDisposable
        {
            private readonly World world;
            private readonly bool isStepped;
            private readonly KeyCache keys = new();
            private readonly Audience audience = new();

            public Game(World world, bool isStepped)
            {
                this.world = world;
                this.isStepped = isStepped;
                world.AddPerson("player", Scene.Crossing, PersonModes.Avatar);
                if (!isStepped)
                {
                    world.SetSpeed(100);
                }
            }

            private int Events { get; set; }
            private int Bodies { get; set; }
            private int Answers { get; set; }

            public bool HasSeenAll => Events > 0 && Bodies > 0 && Answers > 0;

            public void Dispose() => audience.Dispose();

            public void Play()
            {
                (Events, Bodies, Answers) = (0, 0, 0);
                for (int frame = 0; frame < Frames || (!HasSeenAll && frame < MostFrames); ++frame)
                {
                    Send(frame);
                    if (isStepped)
                    {
                        world.Step(FrameMilliseconds);
                    }
                    else
                    {
                        System.Threading.Thread.Sleep(1);
                    }

                    Take(Lane.Crucial);
                    Take(Lane.Background);
                    Look();
                    Ask();
                }
            }

            private void Send(int frame)
            {
                var spot = new Position(20 + frame % 100 * 0.1, 24, 0);
                world.Observe("camera", spot, 100);
                world.Pose("player", spot, 0, keepOnFloor: true);
                world.SetLabels("bo", Tags, frame);
                world.GiveOrder(Pair, Order.Go(spot));
                world.GiveOrder("ann", Order.Face("player"));
                world.Log("a frame");
            }

            private void Take(Lane lane)
            {
                foreach (ref readonly TownEvent each in world.TakeEvents(lane))
                {
                    if (each.PersonKey.Is("ann") && keys.Get(each.PersonKey) == "ann" && audience.Hears(each))
                    {
                        ++Events;
                    }
                }
            }

            private void Look()
            {
                View view = world.CopyView();
                audience.Update(Scene.Road, 50, view.Bodies);
                foreach (ref readonly Body body in view.Bodies)
                {
                    Bodies += body.Is(BodyStates.Avatar) ? 1 : 0;
                }
            }

            private void Ask()
            {
                if (!world.TryRead(out Reader reader, FrameMilliseconds))
                {
                    return;
                }

                using (reader)
                {
                    foreach (PersonId person in reader.PeopleNear(Scene.Road, 1000))
                    {
                        Answers += reader.Where(person) != null ? 1 : 0;
                    }

                    reader.TryFindRoute(Scene.Road, Scene.Crossing, out _);
                }
            }
        }
    }
}
