using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;

namespace Thorp.Tests
{
    /// <summary>What the tests share. The runner disposes whatever a test has made.</summary>
    internal static class Scene
    {
        public const string PlannerFile = "[[planner]]\nkey = \"weather\"\nseconds = 10\ndelay = 1\n";
        public static readonly Position Road = new(10, 25, 0);
        public static readonly Position Crossing = new(30, 25, 0);

        public static bool IsMono => Type.GetType("Mono.Runtime") != null;

        public static Town Village(string more = "") =>
            Town.FromFiles(default, TownFile.BuiltIn("starter"), new TownFile("more.toml", more));

        /// <summary>The village, watched, with Ann and Bo held on its road.</summary>
        public static World Watched(WorldOptions? options = null, string more = "")
        {
            var world = new World(Village(more), options);
            world.Observe("camera", Crossing, 100);
            world.AddPerson("ann", Road, PersonModes.Held, number: 7);
            world.AddPerson("bo", new Position(14, 25, 0), PersonModes.Held);
            return world;
        }

        /// <summary>Returns once a thread of thorp's is calling C# again and again.</summary>
        public static World StartPlannedWorld()
        {
            int plans = 0;
            var options = new WorldOptions { Modes = WorldModes.Threaded };
            options.Planners["weather"] = (answer, _) =>
            {
                answer.SetVariable("rain", 1);
                Interlocked.Increment(ref plans);
            };
            var world = new World(Village(PlannerFile), options);
            world.SetSpeed(1000);
            Expect.Eventually(() => Volatile.Read(ref plans) > 1, "plans");
            return world;
        }

        /// <summary>Steps, and gives each crucial event as "Kind person text subject".</summary>
        public static string Run(this World world, long milliseconds)
        {
            Expect.Equal(Status.Ok, world.Step(milliseconds));
            return world.Drain(Lane.Crucial);
        }

        public static string Drain(this World world, Lane lane)
        {
            var lines = new List<string>();
            for (Span<TownEvent> page; !(page = world.TakeEvents(lane)).IsEmpty;)
            {
                foreach (TownEvent each in page)
                {
                    lines.Add(
                        $"{each.Kind} {each.PersonKey.ToString()} {each.Text.ToString()} {each.Subject.ToString()}");
                }
            }
            return string.Join("\n", lines);
        }

        public static T Ask<T>(this World world, Func<Reader, T> question)
        {
            using Reader reader = world.Read();
            return question(reader);
        }

        public static string Summary(this World world) => world.Ask(reader => reader.SummaryJson());

        public static PersonId IdOf(this World world, string key) => world.Ask(reader => reader.FindPerson(key))!.Value;

        public static Body BodyOf(this World world, string key)
        {
            PersonId id = world.IdOf(key);
            return world.CopyView().Bodies.ToArray().Single(body => body.Person == id);
        }

        /// <summary>Runs the C compiler on thorp's headers, and gives what it prints.</summary>
        public static string Compile(params string[] arguments) =>
            Execute("cc",
                arguments.Prepend($"-I{Path.Combine(Program.Root, "include")}").Prepend("-std=c11").ToArray());

        public static string Execute(string program, params string[] arguments)
        {
            var start = new ProcessStartInfo(program, string.Join(" ", arguments.Select(each => $"\"{each}\"")))
            {
                UseShellExecute = false,
                RedirectStandardOutput = true,
            };
            using Process process = Process.Start(start);
            string output = process.StandardOutput.ReadToEnd();
            process.WaitForExit();
            Expect.That(process.ExitCode == 0, $"{program} to succeed");
            return output;
        }
    }
}
