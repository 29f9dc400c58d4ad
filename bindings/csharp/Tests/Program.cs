using System;
using System.IO;
using System.Linq;
using System.Reflection;

namespace Thorp.Tests
{
    /// <summary>Runs every public static method of each class whose name ends in "Tests".</summary>
    internal static class Program
    {
        public const string LeaveAWorldRunning = "--leave-a-world-running";

        /// <summary>The root of the source tree.</summary>
        public static string Root { get; private set; } = "";
        public static string Libraries { get; private set; } = "";
        /// <summary>For the tests' own files.</summary>
        public static string Scratch { get; private set; } = "";

        private static int Main(string[] arguments)
        {
            if (arguments.Contains(LeaveAWorldRunning))
            {
                Scene.StartPlannedWorld();
                return 0;
            }
            if (arguments.Length < 3)
            {
                Console.Error.WriteLine("Usage: Tests SOURCE_FOLDER FOLDER_OF_LIBRARIES SCRATCH_FOLDER [PART_OF_NAME]");
                return 2;
            }
            (Root, Libraries, Scratch) = (arguments[0], arguments[1], Directory.CreateDirectory(arguments[2]).FullName);
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => NameOf(test).Contains(arguments.ElementAtOrDefault(3) ?? ""))
                .ToArray();
            int passed = tests.Count(Passes);
            Console.WriteLine($"{passed} of {tests.Length} tests passed on {(Scene.IsMono ? "Mono" : ".NET")}");
            return passed == tests.Length && passed > 0 ? 0 : 1;
        }

        private static string NameOf(MethodInfo test) => $"{test.DeclaringType!.Name}.{test.Name}";

        private static bool Passes(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAILED {NameOf(test)}: {failure.InnerException}");
                return false;
            }
            finally
            {
                Library.DisposeAll();
            }
        }
    }
}
