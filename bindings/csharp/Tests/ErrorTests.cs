using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;

namespace Thorp.Tests
{
    internal static class ErrorTests
    {
        public static void LoadingThrowsWithTheCause()
        {
            Expect.Refused(Status.BadInput, "more.toml:2", () => Scene.Village("\npeople = \"many\""));
            Expect.Refused(Status.NotFound, "is built in", () => TownFile.BuiltIn("atlantis"));
            Expect.Refused(Status.BadInput, "save", () => Town.FromSave(new byte[100]));
            Expect.Refused(Status.BadInput, "save",
                () => _ = new World(Scene.Village(), new WorldOptions { Save = Array.Empty<byte>() }));
            Expect.Refused(Status.BadArgument, "limit is 256",
                () => _ = new World(Scene.Village(), new WorldOptions { Workers = -1 }));
            Expect.Refused(Status.BadArgument, "listen", () => Udp.Host("nonsense"));
        }

        public static void AWrongArgumentThrows()
        {
            World world = Scene.Watched();
            Expect.Refused(Status.BadArgument, "key", () => world.Observe(null!, default, 5));
            Expect.Refused(Status.BadArgument, "stepped", () => world.SetSpeed(2));
            Expect.Refused(Status.BadArgument, "lane", () => world.TakeEvents((Lane)5));
        }

        public static void AStaleIdIsAStatus()
        {
            World world = Scene.Watched();
            world.Run(200);
            PersonId ann = world.IdOf("ann");
            world.Kill(ann);
            world.Run(200);
            Sent sent = world.Revive(ann);
            Expect.Equal((Status.StaleId, true), (sent.Status, sent.Ticket.IsNone));
            Expect.That(world.Ask(reader => reader.Where(ann) == null && reader.ExplainJson(ann) == null), "no answer");
        }

        public static void BusyIsAStatus()
        {
            World world = Scene.Watched(new WorldOptions { Modes = WorldModes.Threaded, LaneBytes = 65536 });
            using Reader reader = world.Read();
            Expect.That(!world.TryRead(out _), "one window at a time");
            Expect.That(Enumerable.Range(0, 100000).Any(_ => world.Revive("ann").Status == Status.Busy),
                "the lane to fill");
        }

        public static void EveryMethodThrowsAfterDispose()
        {
            World world = Scene.Watched();
            Reader reader = world.Read();
            object[] all =
                { reader, world, Scene.Village(), Udp.Host(), new Join(Udp.Host()), LevelTests.Room(), new Level() };
            Library.DisposeAll();
            int called = 0;
            foreach (object disposed in all)
            {
                foreach (MethodInfo method in disposed.GetType().GetMethods().Where(CanBeCalledOnADisposedObject))
                {
                    object?[] arguments = new object?[method.GetParameters().Length];
                    Exception? thrown = Expect.Throws<TargetInvocationException>(() =>
                        method.Invoke(disposed, arguments)).InnerException;
                    Expect.That(thrown is ObjectDisposedException,
                        $"{method.Name} to say that it is disposed, and not {thrown}");
                    ++called;
                }
                ((IDisposable)disposed).Dispose();
            }
            Expect.That(called > 60, "most methods to be reached");
            Expect.Throws<ObjectDisposedException>(() => world.CopyView());
            Expect.Throws<ObjectDisposedException>(() => world.TakeEvents());
            Expect.Throws<ObjectDisposedException>(() => world.GiveOrder("ann", Order.Wait()));
            Expect.Throws<ObjectDisposedException>(() => _ = new World((Town)all[2]));
            Expect.Throws<ObjectDisposedException>(() => default(Reader).Save());
        }

        public static void AnOldReaderCannotTouchALaterWindow()
        {
            World world = Scene.Watched();
            Reader old = world.Read();
            old.Dispose();
            using Reader later = world.Read();
            Expect.Throws<ObjectDisposedException>(() => old.SummaryJson());
            old.Dispose();
            Expect.Contains(later.SummaryJson(), "hash");
        }

        public static void AThreadedWorldIsDisposedWithItsWindowOpen()
        {
            World world = Scene.Watched(new WorldOptions { Modes = WorldModes.Threaded });
            using Reader reader = world.Read();
            world.Dispose();
            Expect.Throws<ObjectDisposedException>(() => reader.SummaryJson());
        }

        public static void EventTextOutlivesItsWorldButNotItsPage()
        {
            World world = Scene.Watched();
            world.Step(0);
            TownEvent first = world.TakeEvents(most: 1)[0];
            TownEvent second = world.TakeEvents(most: 1)[0];
            world.Dispose();
            Expect.Equal("bo", second.PersonKey.ToString());
            Expect.Throws<InvalidOperationException>(() => first.PersonKey.ToString());
        }

        public static void DisposeRacesWithCommandsAndPlanners()
        {
            for (int round = 0; round < 10; ++round)
            {
                World world = Scene.StartPlannedWorld();
                using var started = new ManualResetEventSlim();
                Task sender = Task.Run(() => Expect.Throws<ObjectDisposedException>(() =>
                {
                    while (true)
                    {
                        world.SetVariable("rain", 0);
                        started.Set();
                    }
                }));
                started.Wait();
                world.Dispose();
                sender.Wait();
            }
        }

        public static void AHookThatDisposesItsWorldIsStoppedAndReported()
        {
            var failures = new List<Exception>();
            World? world = null;
            var options = new WorldOptions { Planners = { ["weather"] = (_, _) => world!.Dispose() } };
            world = Scene.Watched(options, Scene.PlannerFile);
            Library.HookFailed += failures.Add;
            string events = world.Run(30000);
            Library.HookFailed -= failures.Add;
            Expect.Contains(events, "PlannerFailed  failed weather");
            Expect.Contains(failures[0].Message, "A hook may dispose nothing");
        }

        // Unity reloads scripts by unloading a Mono domain. .NET has only the end of the process.
        public static void AForgottenWorldEndsWithItsDomain()
        {
            string tests = typeof(Program).Assembly.Location;
            if (!Scene.IsMono)
            {
                Scene.Execute("dotnet", "exec", "--runtimeconfig",
                    $"{Program.Root}/bindings/csharp/program.runtimeconfig.json",
                    tests, Program.LeaveAWorldRunning);
                return;
            }
            AppDomain domain = AppDomain.CreateDomain("scripts");
            domain.ExecuteAssembly(tests, new[] { Program.LeaveAWorldRunning });
            Expect.That(HasThreadsOfThorp(), "the world to be running");
            AppDomain.Unload(domain);
            Expect.Eventually(() => !HasThreadsOfThorp(), "the world's threads to end");
        }

        private static bool HasThreadsOfThorp() => Scene.Execute("sh", "-c",
            $"cat /proc/{System.Diagnostics.Process.GetCurrentProcess().Id}/task/*/comm 2>/dev/null; true").Contains(
                "thorp ");

        // Reflection cannot pass spans, and a null array is refused before anything else.
        private static bool CanBeCalledOnADisposedObject(MethodInfo method) =>
            method.DeclaringType!.Namespace == "Thorp" && !method.IsStatic && !method.IsSpecialName
            && method.Name is not (nameof(IDisposable.Dispose) or nameof(Town.Bake))
            && !method.GetParameters().Select(parameter => parameter.ParameterType).Append(method.ReturnType)
                .Any(type => (type.GetElementType() ?? type).IsByRefLike);
    }
}
