using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace Thorp.Generator
{
    /// <summary>Writes one header as C#, with its own names and comments.</summary>
    internal static class RawLayer
    {
        private static readonly Dictionary<string, string> Types = new()
        {
            ["char"] = "byte",
            ["int32_t"] = "int",
            ["uint32_t"] = "uint",
            ["int64_t"] = "long",
            ["uint64_t"] = "ulong",
            ["thorp_status"] = "int",
            ["thorp_ticket"] = "ulong",
        };

        public static string Write(string header, List<Declaration> declarations)
        {
            var output = new SourceWriter($"include/thorp/{header}.h");
            output.Line("using System.Runtime.InteropServices;");
            output.Gap();
            output.Open("namespace Thorp.Raw");
            ILookup<bool, Declaration> isType = declarations.ToLookup(each => Regex.IsMatch(each.Code, "^typedef"));
            foreach (Declaration type in isType[true])
            {
                WriteType(output, type);
            }

            if (isType.Contains(false))
            {
                output.Gap();
                output.Open("public static unsafe partial class Native");
                isType[false].ToList().ForEach(member => WriteMember(output, member, LibraryOf(header)));
                output.Close();
            }

            output.Close();
            return output.ToString();
        }

        private static string LibraryOf(string header) => header switch
        {
            "import" => "ImportLibrary",
            "http" or "net_error" or "udp" => "NetLibrary",
            _ => "CoreLibrary",
        };

        private static void WriteType(SourceWriter output, Declaration type)
        {
            Match match = Regex.Match(type.Code, @"^typedef struct (\w+) (\{)?");
            if (!match.Success)
            {
                if (!Types.ContainsKey(type.Code.Split(' ')[^1]))
                {
                    throw Unknown(type.Code);
                }

                return;
            }
            string name = match.Groups[1].Value;
            output.Gap();
            output.Comment(type.Comment);
            if (!match.Groups[2].Success)
            {
                output.Line($"public struct {name} {{ }} // Opaque.");
                return;
            }
            List<Declaration> fields = Declaration.Split(type.Body, ';');
            output.Line("[StructLayout(LayoutKind.Sequential)]");
            output.Open($"public unsafe struct {name}");
            fields.ForEach(field => WriteField(output, field));
            fields.ForEach(field => WriteDelegate(output, field));
            output.Close();
        }

        // An array becomes numbered fields, since a fixed buffer cannot hold structs.
        private static void WriteField(SourceWriter output, Declaration field)
        {
            output.Comment(field.Comment);
            Match array = Regex.Match(field.Code, @"^(.*)\[(\d+)\]$");
            if (!array.Success)
            {
                output.Line($"public {Variable(field.Code)};");
                return;
            }
            for (int index = 0; index < int.Parse(array.Groups[2].Value, CultureInfo.InvariantCulture); ++index)
            {
                output.Line($"public {Variable(array.Groups[1].Value)}_{index};");
            }
        }

        private static void WriteDelegate(SourceWriter output, Declaration field)
        {
            Match pointer = FunctionPointer(field.Code);
            if (!pointer.Success)
            {
                return;
            }

            output.Gap();
            output.Line("[UnmanagedFunctionPointer(CallingConvention.Cdecl)]");
            output.Signature($"public delegate {TypeOf(pointer.Groups[1].Value)} {pointer.Groups[2].Value}_function",
                Parameters(pointer.Groups[3].Value));
        }

        private static void WriteMember(SourceWriter output, Declaration member, string library)
        {
            output.Gap();
            Match function = Regex.Match(member.Code, @"^THORP_API ([^(]+)\((.*)\)$", RegexOptions.Singleline);
            if (function.Success)
            {
                output.Comment(member.Comment);
                output.Line(
                    $"[DllImport({library}, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]");
                output.Signature($"public static extern {Variable(function.Groups[1].Value)}",
                    Parameters(function.Groups[2].Value));
            }
            else if (Regex.IsMatch(member.Code, "^define "))
            {
                output.Comment(member.Comment);
                output.Line($"public const uint {member.Code["define ".Length..]};");
            }
            else if (Enums.IsOne(member))
            {
                member.Comment.ForEach(line => output.Line($"// {line}"));
                foreach (Declaration constant in Declaration.Split(member.Body, ','))
                {
                    output.Comment(constant.Comment);
                    output.Line($"public const int {Regex.Replace(constant.Code, @"\s+", " ")};");
                }
            }
            else
            {
                throw Unknown(member.Code);
            }
        }

        private static List<string> Parameters(string list) =>
            Declaration.Split(list == "void" ? "" : list, ',').ConvertAll(parameter => Variable(parameter.Code));

        private static Match FunctionPointer(string code) =>
            Regex.Match(code, @"^([^(]+?)\s*\(\*(\w+)\)\((.*)\)$", RegexOptions.Singleline);

        private static string Variable(string code)
        {
            Match pointer = FunctionPointer(code);
            if (pointer.Success)
            {
                return $"System.IntPtr {pointer.Groups[2].Value}";
            }

            Match plain = Regex.Match(code, @"^([\w\s*]+?)\s+(\w+)$");
            string name = plain.Success ? plain.Groups[2].Value : throw Unknown(code);
            return $"{TypeOf(plain.Groups[1].Value)} {(name is "event" or "string" ? "@" : "")}{name}";
        }

        private static string TypeOf(string type) =>
            Regex.Replace(type.Replace("const ", ""), @"\w+", word => Types.GetValueOrDefault(word.Value, word.Value));

        private static InvalidDataException Unknown(string code) => new($"The generator cannot read: {code}");
    }
}
