using System;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    /// <summary>A game's own geometry, to make a <see cref="Town"/> of. One thread at a time may use it.</summary>
    public sealed unsafe class Level : NativeObject
    {
        private const int TriangleCorners = 3;

        /// <summary>It begins with no zones.</summary>
        /// <param name="units">Of the points that are added.</param>
        /// <param name="name">For messages.</param>
        public Level(Units units = default, string? name = null)
        {
            using Call call = Call.Begin();
            thorp_level_def def;
            thorp_level_def_init(&def, (uint)sizeof(thorp_level_def));
            def.name = call.Text(name);
            def.space = units.Raw;
            thorp_level* level;
            Answer.Check(thorp_level_create(&def, &level));
            Adopt(level);
        }

        /// <summary>
        /// Gives its number. A <paramref name="widestMargin"/> limits how far bodies keep from outlines.
        /// </summary>
        public int AddZone(string key, double widestMargin = 0)
        {
            using Call call = Call.Begin();
            uint zone;
            Answer.Check(thorp_level_add_zone(call.Use<thorp_level>(this), call.Text(key), widestMargin, &zone));
            return (int)zone;
        }

        /// <summary>A flat outline at the faces of the walls. The first point gives its height.</summary>
        public void AddOutline(int zone, OutlineKind kind, ReadOnlySpan<Vec3> points, string? area = null)
        {
            using Call call = Call.Begin();
            thorp_outline_def def;
            thorp_outline_def_init(&def, (uint)sizeof(thorp_outline_def));
            def.zone = (uint)zone;
            def.kind = (int)kind;
            def.points = (thorp_vec3*)call.Copy(points);
            def.point_count = (uint)points.Length;
            def.area = call.Text(area);
            Answer.Check(thorp_level_add_outline(call.Use<thorp_level>(this), &def));
        }

        /// <summary>
        /// A convex polygon of a navigation mesh. Bit i of the open edges: the edge from corner i can be seen across.
        /// </summary>
        public void AddPolygon(int zone, ReadOnlySpan<Vec3> corners, string? area = null, uint openEdges = 0)
        {
            using Call call = Call.Begin();
            thorp_polygon_def def;
            thorp_polygon_def_init(&def, (uint)sizeof(thorp_polygon_def));
            def.zone = (uint)zone;
            def.corners = (thorp_vec3*)call.Copy(corners);
            def.corner_count = (uint)corners.Length;
            def.open_edges = openEdges;
            def.area = call.Text(area);
            Answer.Check(thorp_level_add_polygon(call.Use<thorp_level>(this), &def));
        }

        /// <summary>
        /// A whole navigation mesh, with three indices to a triangle. <paramref name="areaOfTriangle"/> gives the key
        /// of an [[area]], or null for plain ground. If thorp refuses a triangle, those before it stay.
        /// </summary>
        public void AddTriangles(int zone, ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices,
            Func<int, string?>? areaOfTriangle = null)
        {
            if (indices.Length % TriangleCorners != 0)
            {
                throw new ArgumentException($"{indices.Length} indices do not make whole triangles.", nameof(indices));
            }

            for (int each = 0; each < indices.Length; ++each)
            {
                int index = indices.At(each);
                if (index < 0 || index >= vertices.Length)
                {
                    throw new ArgumentException($"There is no vertex {index}.", nameof(indices));
                }
            }
            Span<Vec3> corners = stackalloc Vec3[TriangleCorners];
            for (int triangle = 0; triangle < indices.Length / TriangleCorners; ++triangle)
            {
                for (int corner = 0; corner < TriangleCorners; ++corner)
                {
                    corners[corner] = vertices.At(indices.At(triangle * TriangleCorners + corner));
                }

                AddPolygon(zone, corners, areaOfTriangle?.Invoke(triangle));
            }
        }

        /// <summary>A way that is not walked: a door between zones, a ladder, a ferry.</summary>
        public void AddLink(string key, Position from, Position to, double seconds, bool oneWay = false)
        {
            using Call call = Call.Begin();
            thorp_link_def def;
            thorp_link_def_init(&def, (uint)sizeof(thorp_link_def));
            def.key = call.Text(key);
            def.from = from.Raw;
            def.to = to.Raw;
            def.seconds = seconds;
            def.flags = oneWay ? (uint)THORP_LINK_ONE_WAY : 0;
            Answer.Check(thorp_level_add_link(call.Use<thorp_level>(this), &def));
        }

        private protected override void Destroy(void* native) => thorp_level_destroy((thorp_level*)native);
    }
}
