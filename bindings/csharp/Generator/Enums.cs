using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace Thorp.Generator
{
    /// <summary>Writes the headers' enums, which have no names, as the friendly layer's.</summary>
    internal static class Enums
    {
        // By each enum's first constant, with a colon where the part that they share ends.
        private static readonly Dictionary<string, string> Choices = new()
        {
            [":OK"] = "Status",
            ["AXES_:Z_UP"] = "Axes",
            ["DETAIL_:ABSTRACT"] = "Detail",
            ["EVENT_:PERSON_ADDED"] = "EventKind",
            ["JOIN_:CONNECTING"] = "JoinStage",
            ["KEYS_:ZONES"] = "KeyList",
            ["LANE_:CRUCIAL"] = "Lane",
            ["LAYOUT_:MINGLE"] = "GatheringLayout",
            ["ORDER_:GO"] = "OrderKind",
            ["OUTLINE_:FLOOR"] = "OutlineKind",
            ["PACKET_:OPENED"] = "PacketKind",
            ["REACTION_:NONE"] = "Reaction",
            ["SHAPE_:LINE"] = "ShapeKind",
            ["WORK_:BUILD"] = "Work",
        };

        private static readonly Dictionary<string, string> Flags = new()
        {
            ["ALLOW_:NEEDS"] = "Interruptions",
            ["BODY_:ON_LINK"] = "BodyStates",
            ["IMPORT_:NAVIGATION_MESH"] = "ImportModes",
            ["MANNERS_:SOCIAL"] = "Manners",
            ["ORDER_FLAG_:THEN_LEAVE"] = "OrderModes",
            ["PERSON_:HELD"] = "PersonModes",
            ["RIGHT_:PEOPLE"] = "Rights",
            ["VIEW_:SKIPPING"] = "ViewStates",
            ["WORLD_:THREADED"] = "WorldModes",
        };

        // The friendly layer has a bool or an optional argument for each of these.
        private static readonly string[] Unnamed = {
            "INCIDENT_DISGUISED", "LINK_ONE_WAY", "OBSTACLE_BLOCKS_SIGHT", "POSE_KEEP_ON_FLOOR",
            "TELL_WITHOUT_CULPRIT", "THING_SPANS", "WHERE_TRAVELLING",
        };

        public static bool IsOne(Declaration declaration) => Regex.IsMatch(declaration.Code, @"^enum \{");

        public static string Write(IEnumerable<Declaration> declarations)
        {
            var output = new SourceWriter("include/thorp");
            output.Open("namespace Thorp");
            foreach (Declaration declaration in declarations.Where(IsOne))
            {
                WriteOne(output, declaration);
            }

            output.Close();
            return output.ToString();
        }

        private static void WriteOne(SourceWriter output, Declaration declaration)
        {
            List<Declaration> constants = Declaration.Split(declaration.Body, ',');
            string first = NameOf(constants[0])["THORP_".Length..];
            if (Unnamed.Contains(first))
            {
                return;
            }

            string key = Choices.Keys.Concat(Flags.Keys).FirstOrDefault(each => each.Replace(":", "") == first)
                ?? throw new InvalidDataException($"Name the enum of THORP_{first} in Generator/Enums.cs.");
            bool isFlags = Flags.ContainsKey(key);
            output.Gap();
            output.Comment(declaration.Comment);
            if (isFlags)
            {
                output.Line("[System.Flags]");
            }

            output.Open($"public enum {(isFlags ? Flags : Choices)[key]}");
            if (isFlags)
            {
                output.Line("None = 0,");
            }

            foreach (Declaration constant in constants)
            {
                string name = Regex.Replace(NameOf(constant), $"^THORP_{key.Split(':')[0]}(ERROR_)?", "");
                output.Comment(constant.Comment);
                output.Line($"{PascalCase(name)} = Raw.Native.{NameOf(constant)},");
            }
            output.Close();
        }

        public static string PascalCase(string name) => string.Concat(
            name.Split('_', StringSplitOptions.RemoveEmptyEntries)
                .Select(word => char.ToUpperInvariant(word[0]) + word[1..].ToLowerInvariant()));

        private static string NameOf(Declaration constant) => constant.Code.Split('=')[0].Trim();
    }
}
