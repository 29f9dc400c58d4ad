using System;
using System.Linq;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    /// <summary>
    /// Town files and a level, checked and baked, which takes a while. It never changes, so any threads and worlds may
    /// share it. A later file overrides an earlier one.
    /// </summary>
    public sealed unsafe class Town : NativeObject
    {
        internal Town(thorp_town* town, PackSource[] sources)
        {
            Adopt(town);
            Sources = sources;
            Array.ForEach(sources, Keep);
        }

        internal PackSource[] Sources { get; }

        /// <summary>
        /// JSON, which the indices in a <see cref="Body"/> refer to: <c>activities</c>, <c>animations</c> and more; see town.h.
        /// </summary>
        public string FactsJson()
        {
            using Call call = Call.Begin();
            thorp_text json;
            Answer.Check(thorp_town_facts(call.Use<thorp_town>(this), &json));
            return Answer.String(json);
        }

        /// <summary>The town of some files, one of which has a [level].</summary>
        public static Town FromFiles(Units units, params TownFile[] files) => Create(units, files, _ => IntPtr.Zero);

        /// <summary>The town of some files, on the game's own geometry. The level may be disposed afterwards.</summary>
        public static Town FromLevel(Level level, Units units, params TownFile[] files) =>
            Create(units, files, call => (IntPtr)call.Use<thorp_level>(level));

        /// <summary>
        /// The places and things that the maps' objects have become go before <paramref name="files"/>.
        /// </summary>
        public static Town FromImport(LevelImport import, Units units, params TownFile[] files) =>
            Create(units, import.Objects().Concat(files).ToArray(),
                call => (IntPtr)thorp_import_level(call.Use<thorp_import>(import)));

        /// <summary>The town that a save or a recording was made with. One of a pack needs its source.</summary>
        public static Town FromSave(ReadOnlySpan<byte> save, Units units = default, PackSource? source = null)
        {
            using Call call = Call.Begin();
            thorp_town_def def = Define(call, units, source);
            def.save = call.Bytes(save);
            return Create(&def, source);
        }

        /// <summary>
        /// The town of a pack, whose zones are fetched from <paramref name="source"/> as they are needed.
        /// </summary>
        public static Town FromPack(ReadOnlySpan<byte> manifest, PackSource source, Units units = default)
        {
            using Call call = Call.Begin();
            thorp_town_def def = Define(call, units, source);
            def.manifest = call.Bytes(manifest);
            return Create(&def, source);
        }

        /// <summary>A JSON list of what is well formed and still cannot work. The first call is slow.</summary>
        public string ProblemsJson()
        {
            using Call call = Call.Begin();
            thorp_text json;
            Answer.Check(thorp_town_problems(call.Use<thorp_town>(this), &json));
            return Answer.String(json);
        }

        /// <summary>Every text that a player can read, as a gettext template for translators.</summary>
        public string Texts()
        {
            using Call call = Call.Begin();
            thorp_text pot;
            Answer.Check(thorp_town_texts(call.Use<thorp_town>(this), &pot));
            return Answer.String(pot);
        }

        /// <summary>The key that a number in a position, a body or a view stands for; null past the last.</summary>
        public string? KeyOf(KeyList list, int number)
        {
            using Call call = Call.Begin();
            thorp_text key;
            int status = thorp_town_key(call.Use<thorp_town>(this), (int)list, unchecked((uint)number), &key);
            return Answer.IsOk(status, Status.NotFound) ? Answer.String(key) : null;
        }

        /// <summary>The number that positions give a zone. Null for an unknown key.</summary>
        public int? FindZone(string key)
        {
            using Call call = Call.Begin();
            uint zone;
            int status = thorp_town_find_zone(call.Use<thorp_town>(this), call.Text(key), &zone);
            return Answer.IsOk(status, Status.NotFound) ? (int)zone : null;
        }

        /// <summary>
        /// Writes the town as a pack. What <paramref name="write"/> throws ends the bake, and is thrown on.
        /// </summary>
        public void Bake(PackWriter write, params ZoneFile[] files) => Baking.Run(this, write, files);

        private protected override void Destroy(void* native) => thorp_town_destroy((thorp_town*)native);

        private static thorp_town_def Define(Call call, Units units, PackSource? source)
        {
            thorp_town_def def;
            thorp_town_def_init(&def, (uint)sizeof(thorp_town_def));
            def.space = units.Raw;
            def.source = source?.Use(call) ?? default;
            return def;
        }

        private static Town Create(Units units, TownFile[] files, Func<Call, IntPtr> useLevel)
        {
            using Call call = Call.Begin();
            thorp_town_def def = Define(call, units, null);
            def.level = (thorp_level*)useLevel(call);
            def.files = call.Allocate<thorp_file>(files.Length);
            def.file_count = (uint)files.Length;
            for (int index = 0; index < files.Length; ++index)
            {
                def.files[index].name = call.Text(files[index].Name);
                def.files[index].contents = call.Text(files[index].Contents.Span);
            }
            return Create(&def, null);
        }

        private static Town Create(thorp_town_def* def, PackSource? source)
        {
            thorp_town* town;
            Answer.Check(thorp_town_create(def, &town));
            return new Town(town, PackSource.ListOf(source));
        }
    }
}
