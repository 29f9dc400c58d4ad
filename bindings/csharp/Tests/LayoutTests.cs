using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Thorp.Raw;

namespace Thorp.Tests
{
    /// <summary>
    /// Holds the raw layer, as this runtime lays it out, to the C headers. It shares nothing with the generator.
    /// </summary>
    internal static class LayoutTests
    {
        private const BindingFlags Statics = BindingFlags.Public | BindingFlags.Static;
        private const string ElementSuffix = @"_(\d+)$";

        // These are for the server of a realm, which a game in C# joins as a guest.
        private static readonly string[] OnlyForC = { "realm.h", "handover.h" };

        private static readonly Dictionary<Type, string> CTypes = new()
        {
            [typeof(void)] = "void",
            [typeof(byte)] = "char",
            [typeof(int)] = "int32_t",
            [typeof(uint)] = "uint32_t",
            [typeof(long)] = "int64_t",
            [typeof(ulong)] = "uint64_t",
            [typeof(float)] = "float",
            [typeof(double)] = "double",
            [typeof(IntPtr)] = "void (*)(void*)", // The task that is given to thorp_task_hooks.start.
        };

        private static IEnumerable<Type> Structs =>
            typeof(Native).Assembly.GetTypes().Where(type => type.Namespace == "Thorp.Raw" && type.IsValueType);

        private static IEnumerable<MethodInfo> Functions =>
            typeof(Native).GetMethods(Statics).Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl));

        public static void SizesOffsetsAndTypesAreTheCompilers() => AssertInC("structs",
            Structs.Where(type => type.GetFields().Length > 0).SelectMany(type =>
                type.GetFields().SelectMany(Claims).Append($"sizeof({type.Name}) == {ManagedSize(type)}")));

        public static void ConstantsAreTheCompilers() => AssertInC("constants",
            typeof(Native).GetFields().Select(constant => $"{constant.Name} == {constant.GetRawConstantValue()}LL")
                .Append($"THORP_PLAYER_OF_TICKET(0x000F123456789ABC) == {new Ticket(0x000F123456789ABC).Player}"));

        public static void SignaturesAreTheCompilers() =>
            AssertInC("functions", Functions.Select(function => HasType($"&{function.Name}", PointerTo(function))));

        public static void EveryStructAndFieldIsBound()
        {
            string headers = Preprocessed();
            ExpectSame(Find(headers, @"struct (thorp_\w+)"), Structs.Select(type => type.Name));
            foreach (Match definition in Regex.Matches(headers, @"struct (thorp_\w+)\s*\{([^}]*)\}"))
            {
                Type type = Structs.Single(each => each.Name == definition.Groups[1].Value);
                string fields = Regex.Replace(definition.Groups[2].Value, @"\(\*(\w+)\)[^;]*", "$1");
                fields = Regex.Replace(fields, @"(\w+)\[(\d+)\]", array => string.Join(";",
                    Enumerable.Range(0,
                        int.Parse(array.Groups[2].Value, null)).Select(index => $"{array.Groups[1]}_{index}")));
                ExpectSame(Find(fields, @"(\w+)\s*[;,]"), type.GetFields().Select(field => field.Name));
            }
        }

        public static void EveryFunctionAndConstantIsBound()
        {
            string headers = Preprocessed();
            ExpectSame(Find(headers, @"\b(thorp_\w+)\s*\((?!\*)"), Functions.Select(function => function.Name));
            IEnumerable<string> forTheCompiler = Find(headers, @"\b(THORP_(\w+_H|API|VERSION_\w+|BEGIN_C|END_C))\b");
            ExpectSame(Find(headers, @"\b(THORP_\w+)").Except(forTheCompiler),
                typeof(Native).GetMembers(Statics).Select(member => member.Name).Where(name =>
                    Regex.IsMatch(name, "^THORP_")));
        }

        public static void EachFunctionIsInTheLibraryThatIsNamed()
        {
            List<string> missing = Functions.Where(IsMissing).Select(function => function.Name).ToList();
            Expect.That(missing.Count == 0, $"to find {string.Join(", ", missing)}");
        }

        // The friendly layer gives C arrays of these, and takes them from it.
        public static unsafe void WrappersAreTheSizeOfWhatTheyWrap()
        {
            Expect.Equal(sizeof(thorp_body), sizeof(Body));
            Expect.Equal(sizeof(thorp_shape), sizeof(Shape));
            Expect.Equal(sizeof(thorp_vec3), sizeof(Vec3));
            Expect.Equal(sizeof(thorp_position), sizeof(Position));
            Expect.Equal(sizeof(thorp_person_id), sizeof(PersonId));
        }

        private static bool IsMissing(MethodInfo function)
        {
            try
            {
                Marshal.Prelink(function);
                return false;
            }
            catch (EntryPointNotFoundException)
            {
                return true;
            }
        }

        private static IEnumerable<string> Claims(FieldInfo field)
        {
            Type owner = field.DeclaringType!;
            string name = Regex.Replace(field.Name, ElementSuffix, "[$1]");
            string member = $"(({owner.Name}*)0)->{name}";
            MethodInfo? function = owner.GetNestedType($"{name}_function")?.GetMethod("Invoke");
            yield return $"offsetof({owner.Name}, {name}) == {Marshal.OffsetOf(owner, field.Name)}";
            int size = field.FieldType.IsPointer ? IntPtr.Size : Marshal.SizeOf(field.FieldType);
            yield return $"sizeof({member}) == {size}";
            yield return HasType(member, function != null ? PointerTo(function) : CType(field.FieldType));
        }

        // Offsets are the marshaller's, which are those in memory only if the struct is blittable.
        // No other can be pinned.
        private static int ManagedSize(Type type)
        {
            GCHandle.Alloc(Activator.CreateInstance(type), GCHandleType.Pinned).Free();
            MethodInfo size =
                typeof(LayoutTests).GetMethod(nameof(SizeOf), BindingFlags.NonPublic | BindingFlags.Static)!;
            Expect.Equal(Marshal.SizeOf(type), (int)size.MakeGenericMethod(type).Invoke(null, null));
            return Marshal.SizeOf(type);
        }

        private static unsafe int SizeOf<T>() where T : unmanaged => sizeof(T);

        private static string CType(Type type) =>
            type.IsPointer ? $"{CType(type.GetElementType()!)}*" : CTypes.GetValueOrDefault(type, type.Name);

        private static string PointerTo(MethodInfo function)
        {
            IEnumerable<string> parameters =
                function.GetParameters().Select(parameter => CType(parameter.ParameterType));
            return $"{CType(function.ReturnType)} (*)({string.Join(", ", parameters.DefaultIfEmpty("void"))})";
        }

        private static string HasType(string expression, string type) =>
            $"_Generic({expression}, {type}: 1, default: 0)";

        private static void AssertInC(string name, IEnumerable<string> claims)
        {
            List<string> assertions = claims.Select(claim => $"_Static_assert({claim}, \"{claim}\");").ToList();
            Expect.That(assertions.Count > 0, "something to check");
            Scene.Compile("-fsyntax-only", WriteC(name, assertions));
        }

        private static string Preprocessed() =>
            Scene.Compile("-E", "-P", "-dD", WriteC("headers", Array.Empty<string>()));

        // C# has no pointer to const, so types are compared without it.
        private static string WriteC(string name, IEnumerable<string> lines)
        {
            string path = Path.Combine(Program.Scratch, $"{name}.c");
            IEnumerable<string> includes = Directory.GetFiles(Path.Combine(Program.Root, "include", "thorp"), "*.h")
                .Select(header => Path.GetFileName(header)).Except(OnlyForC)
                .Select(header => $"#include \"thorp/{header}\"");
            File.WriteAllLines(path,
                includes.Prepend("#include <stddef.h>\n#include <stdint.h>\n#define const").Concat(lines));
            return path;
        }

        private static IEnumerable<string> Find(string text, string pattern) =>
            Regex.Matches(text, pattern).Select(match => match.Groups[1].Value);

        private static void ExpectSame(IEnumerable<string> inC, IEnumerable<string> inCSharp)
        {
            var odd = new HashSet<string>(inC);
            Expect.That(odd.Count > 0, "the headers to declare something");
            odd.SymmetricExceptWith(inCSharp);
            Expect.That(odd.Count == 0, $"both C and C# to have: {string.Join(", ", odd)}");
        }
    }
}
