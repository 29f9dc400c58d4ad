using System;
using System.IO;

namespace Thorp.Tests
{
    internal static class HistoryTests
    {
        public static void TheSelfTestPasses() => Library.SelfTest(workers: 2);

        public static void TheHashIsThatOfTheCApi()
        {
            string reference = Path.Combine(Program.Scratch, "reference");
            Scene.Compile(Path.Combine(Program.Root, "bindings/csharp/Tests/reference.c"), "-o", reference,
                $"-L{Program.Libraries}", "-lthorp");
            var world = new World(Town.FromFiles(Units.Unity, TownFile.BuiltIn("starter")),
                new WorldOptions { Seed = 42, People = 40, Workers = 2 });
            world.Observe("camera", new Position(30, 0, 25), 100);
            world.AddPerson("åsa", new Position(10, 0, 25), speed: 1.25);
            world.GiveOrder("åsa", Order.Go(new Position(60, 0, 25)).With(OrderModes.Run));
            Expect.Contains(world.Run(120000), "OrderDone åsa");
            Expect.Equal(Scene.Execute(reference), world.Summary());
        }

        public static void ALoadedSaveGoesOnAlike()
        {
            World world = Scene.Watched(new WorldOptions { People = 30 });
            world.GiveOrder("ann", Order.Go(Scene.Crossing));
            world.Run(5000);
            byte[] save = world.Ask(reader => reader.Save());
            var loaded = new World(Town.FromSave(save), new WorldOptions { Save = save });
            world.Run(60000);
            Expect.Contains(loaded.Run(60000), "OrderDone ann");
            Expect.Equal(world.Summary(), loaded.Summary());
        }

        public static void AThreadedWorldSavesWhileItRuns()
        {
            World world = Scene.Watched(new WorldOptions { Modes = WorldModes.Threaded });
            Expect.Equal(Status.NotFound, Expect.Throws<ThorpException>(() => world.TryTakeSave(out _)).Status);
            Expect.That(world.TryBeginSave(), "a save to begin");
            byte[]? save = null;
            Expect.Eventually(() => world.TryTakeSave(out save), "a save");
            Expect.Equal(world.IdOf("ann"), new World(world.CopyTown(), new WorldOptions { Save = save }).IdOf("ann"));
        }

        public static void ARecordingReplays()
        {
            World world = Scene.Watched(new WorldOptions { Modes = WorldModes.Records });
            world.Run(10000);
            using (Reader reader = world.Read())
            {
                reader.MarkRecording();
            }

            using var recording = new MemoryStream();
            world.TakeRecording(recording);
            var replay = new World(Town.FromSave(recording.ToArray()),
                new WorldOptions { Modes = WorldModes.Replays, Save = recording.ToArray() });
            Expect.Equal(Status.Ended, replay.Step(20000));
            Expect.Equal(world.Summary(), replay.Summary());
        }

        public static void AReloadPatchesTheWorld()
        {
            World world = Scene.Watched();
            world.Reload(Scene.Village("[[place]]\nkey = \"well\"\nkind = \"green\"\nat = [5, 45]\n"));
            Expect.Contains(world.Run(200), "Reloaded");
            Expect.Contains(world.Ask(reader => reader.PatchReportJson()), "well");
        }

        public static void APlannersCommandsRun()
        {
            Commands? kept = null;
            var options = new WorldOptions();
            options.Planners["weather"] = (answer, digest) =>
            {
                kept = answer;
                answer.SetVariable("rain", digest.Contains("\"people\"") ? 1 : 0);
            };
            World world = Scene.Watched(options, Scene.PlannerFile);
            GC.Collect();
            world.Run(30000);
            Expect.Equal(1, world.Ask(reader => reader.Variable("rain")));
            Expect.Throws<ObjectDisposedException>(() => kept!.StopSkip());
        }
    }
}
