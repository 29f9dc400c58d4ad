using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Xml.Linq;
using Thorp.Raw;

namespace Thorp.Tests
{
    internal static class SurfaceTests
    {
        private const BindingFlags Every = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance
            | BindingFlags.Static | BindingFlags.DeclaredOnly;

        // The C functions that the friendly layer has no use for, and why.
        private static readonly Dictionary<string, string> Unused = new()
        {
            [nameof(Native.thorp_c_text)] = "A string of C# knows its length.",
        };

        // Parameters follow the description of the interface, where a harmless-looking edit can move one.
        public static void EveryReleasedSignatureIsKept()
        {
            string[] released = File.ReadAllLines(Path.Combine(Program.Root, "bindings/csharp/Tests/surface-1.0.txt"));
            Expect.That(released.Length > 0, "a list of what was released");
            ExpectNone(released.Except(Surface.Of("Thorp")), "these to be as they were released");
        }

        public static void TheFriendlyLayerCallsEveryCFunction()
        {
            byte[][] code = typeof(World).Assembly.GetTypes().Where(type => type.Namespace == "Thorp")
                .SelectMany(type => type.GetMembers(Every).OfType<MethodBase>())
                .Select(method => method.GetMethodBody()?.GetILAsByteArray() ?? Array.Empty<byte>()).ToArray();
            string[] uncalled = typeof(Native).GetMethods()
                .Where(function => function.Attributes.HasFlag(MethodAttributes.PinvokeImpl))
                .Where(function => !code.Any(body => Calls(body, function)))
                .Select(function => function.Name).ToArray();
            ExpectNone(uncalled.Except(Unused.Keys), "these to be called, or listed with a reason");
            ExpectNone(Unused.Keys.Except(uncalled), "these not to be listed, since they are called");
        }

        // The compiler refuses a public member with no comment at all.
        public static void ThePackageHasASummaryOfEveryMember()
        {
            using FileStream file = File.OpenRead(
                Path.Combine(Program.Root, $"build/csharp/package/release/Thorp.{Library.Version}.nupkg"));
            using var package = new ZipArchive(file);
            using Stream comments = package.GetEntry("lib/netstandard2.1/Thorp.xml").Open();
            XElement[] members = XDocument.Load(comments).Descendants("member").ToArray();
            ExpectNone(members.Where(member => string.IsNullOrWhiteSpace(member.Element("summary")?.Value))
                .Select(member => member.Attribute("name").Value), "these to have a summary");
            XElement hold = members.Single(member =>
                member.Attribute("name").Value.StartsWith("M:Thorp.Commands.Hold(", StringComparison.Ordinal));
            Expect.Contains(hold.ToString(), "cref=\"F:Thorp.EventKind.Held\"");
            Expect.Contains(hold.ToString(), "<param name=\"allowed\">");
        }

        private static bool Calls(byte[] body, MethodInfo function) => body.AsSpan().IndexOf(
            BitConverter.GetBytes(function.MetadataToken).Prepend((byte)OpCodes.Call.Value).ToArray()) >= 0;

        private static void ExpectNone(IEnumerable<string> odd, string what) =>
            Expect.That(!odd.Any(), $"{what}:\n{string.Join("\n", odd)}");
    }
}
