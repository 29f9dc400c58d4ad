using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;

namespace Thorp.Tests
{
    internal static class PackageTests
    {
        public static void VersionsAreTheLibrarys()
        {
            Expect.Equal(Library.Version, typeof(World).Assembly.GetName().Version.ToString(3));
            Expect.Contains(Read("bindings/csharp/Thorp/package.json"), $"\"version\": \"{Library.Version}\"");
        }

        public static void TheManualsCodeIsCompiled()
        {
            static string Unindented(string code) => Regex.Replace(code, "^ +", "", RegexOptions.Multiline);
            string compiled = Unindented(
                Read("bindings/csharp/Example/Program.cs") + Read(
                    "bindings/csharp/Thorp/Samples~/TownRunner/TownRunner.cs"));
            MatchCollection blocks =
                Regex.Matches(Read("docs/unity.md"), "```csharp\n(.*?)```", RegexOptions.Singleline);
            Expect.That(blocks.Count > 0, "examples");
            foreach (Match block in blocks)
            {
                Expect.That(compiled.Contains(Unindented(block.Groups[1].Value)),
                    $"the example or the sample to have: {block}");
            }
        }

        // IL2CPP can give C no other kind.
        public static void CallbacksAreStaticAndMarked()
        {
            Delegate[] callbacks = typeof(World).Assembly.GetTypes()
                .SelectMany(type => type.GetFields(BindingFlags.Static | BindingFlags.NonPublic))
                .Where(field => field.FieldType.Name.EndsWith("_function", StringComparison.Ordinal))
                .Select(field => (Delegate)field.GetValue(null)).ToArray();
            Expect.That(callbacks.Length > 0, "callbacks");
            foreach (Delegate callback in callbacks)
            {
                CustomAttributeData mark = callback.Method.CustomAttributes
                    .Single(attribute => attribute.AttributeType.FullName == "AOT.MonoPInvokeCallbackAttribute");
                Expect.Equal<object>(callback.GetType(), mark.ConstructorArguments[0].Value);
                Expect.That(callback.Method.IsStatic, $"{callback.Method.Name} to be static");
            }
        }

        private static string Read(string path) => File.ReadAllText(Path.Combine(Program.Root, path));
    }
}
