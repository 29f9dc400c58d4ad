using System;
using System.IO;
using System.Linq;
using System.Text;

namespace Thorp.Tests
{
    internal static class LevelTests
    {
        private const string Grid =
            "type octile\nheight 5\nwidth 7\nmap\n.......\n...@...\n...@...\n...@...\n.......\n";
        private static readonly TownFile Empty = new("town.toml", "people = 0");
        private static readonly TownFile Mapped = new("town.toml", "people = 0\n[[map]]\nfile = \"maps/room.map\"\n");
        private static readonly int[] SquareIndices = { 0, 1, 2, 3, 4, 5 };

        internal static LevelImport Room() => new("room.map", Encoding.UTF8.GetBytes(Grid));

        // As Unity gives it: y up, clockwise from above, and with corners repeated.
        public static void SomeoneWalksNorthOnANavigationMesh()
        {
            var level = new Level(Units.Unity);
            Vec3[] vertices =
                { new(0, 2, 0), new(0, 2, 20), new(20, 2, 20), new(0, 2, 0), new(20, 2, 20), new(20, 2, 0) };
            level.AddTriangles(level.AddZone("square"), vertices, SquareIndices, _ => "road");
            Expect.Throws<ArgumentException>(() => level.AddTriangles(0, vertices.AsSpan(0, 5), SquareIndices));
            var world = new World(Town.FromLevel(level, Units.Unity, Empty));
            level.Dispose();
            world.Observe("camera", new System.Numerics.Vector3(10, 2, 10), 50);
            world.AddPerson("ann", new Position(10, 2, 2), PersonModes.Held);
            world.GiveOrder("ann", Order.Go(new Position(10, 2, 18)));
            world.Run(4000);
            Body ann = world.BodyOf("ann");
            Expect.Near(2, ann.At.Y, 0.01);
            Expect.That(ann.Velocity.Z > 0.5, "her to walk along +z");
            Expect.Near(0, UnityYaw.FromFacing(ann.Facing), 5);
            world.GiveOrder("ann", Order.Face(new Position(1000, 2, ann.At.Z), 5000));
            world.Run(4000);
            Expect.Near(90, UnityYaw.FromFacing(world.BodyOf("ann").Facing), 5);
            Expect.Near(Math.PI, UnityYaw.ToFacing(-90), 1e-6);
        }

        public static void NumbersLeadBackToKeys()
        {
            using Town town = Town.FromFiles(Units.Unity, TownFile.BuiltIn("starter"));
            Expect.That(town.KeyOf(KeyList.Zones, 1) == "inn", "the second zone to be the inn");
            Expect.That(town.KeyOf(KeyList.Zones, 2) == null, "no third");
        }

        // What the Unity sample counts on.
        public static void ABareMeshIsPeopledAndABodyIsShown()
        {
            var level = new Level(Units.Unity);
            Vec3[] vertices =
                { new(0, 2, 0), new(0, 2, 90), new(90, 2, 90), new(0, 2, 0), new(90, 2, 90), new(90, 2, 0) };
            level.AddTriangles(level.AddZone("town"), vertices, SquareIndices);
            var world = new World(Town.FromLevel(level, Units.Unity, new TownFile("town.toml", "people = 50")));
            world.Run(600000);
            world.Observe("camera", new Position(45, 2, 45), 100);
            world.Step(50);
            TownEvent shown = world.TakeEvents().ToArray().First(each => each.Kind == EventKind.Shown);
            Body body = world.CopyView().Bodies.ToArray().Single(each => each.Person == shown.Person);
            Expect.Near(2, body.At.Y, 0.01);
        }

        public static void OutlinesAndLinksInCentimetres()
        {
            var centimetres = new Units(Axes.ZUp, 100);
            var level = new Level(centimetres);
            Vec3[] floor = { new(0, 0, 0), new(1000, 0, 0), new(1000, 1000, 0), new(0, 1000, 0) };
            level.AddOutline(level.AddZone("yard"), OutlineKind.Floor, floor);
            level.AddOutline(level.AddZone("hall"), OutlineKind.Floor, floor);
            (Position yard, Position hall) = (new Position(500, 500, 0), new Position(500, 500, 0, zone: 1));
            level.AddLink("chute", yard, hall, seconds: 7, oneWay: true);
            using Reader reader = new World(Town.FromLevel(level, centimetres, Empty)).Read();
            Expect.That(reader.TryFindRoute(yard, hall, out Route route) && !reader.TryFindRoute(hall, yard, out _),
                "one way");
            Expect.Near(7, route.Seconds, 0.1);
        }

        public static void AGridIsImported()
        {
            Expect.That(LevelImport.Knows("room.map") && !LevelImport.Knows("room.png"), "endings to be told apart");
            LevelImport import = Room();
            Expect.Contains(import.ReportJson(), "\"blocked\":3");
            using Reader reader = new World(Town.FromImport(import, default, Empty)).Read();
            Expect.Contains(reader.MapJson(), "floor");
        }

        public static void AnImportAsksForFiles()
        {
            Town town = Town.FromImport(Import(path => path == "maps/room.map" ? Encoding.UTF8.GetBytes(Grid) : null),
                default, Mapped);
            Expect.Equal((0, null), (town.FindZone("room"), town.FindZone("attic")));
            Expect.Contains(town.FactsJson(), "walkable_m2");
            Expect.Equal("[]", town.ProblemsJson());
        }

        public static void AnImportFailsWithTheCause()
        {
            Expect.Refused(Status.BadInput, "room.map", () => Import(_ => null));
            Expect.Equal("no disk",
                Expect.Throws<IOException>(() => Import(_ => throw new IOException("no disk"))).Message);
        }

        private static LevelImport Import(Func<string, byte[]?> read) =>
            new(Mapped.Name, Mapped.Contents.Span, new ImportOptions { Modes = ImportModes.TownFile, ReadFile = read });
    }
}
