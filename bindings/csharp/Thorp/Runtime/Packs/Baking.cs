using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    /// <summary>Stores one file of a pack: each under "files/", and last the manifest, "town.pack".</summary>
    public delegate void PackWriter(string path, ReadOnlySpan<byte> contents);

    /// <summary>A file of the game's own, to be loaded with a zone; see <see cref="World.TryOpenFile"/>.</summary>
    public sealed class ZoneFile
    {
        /// <summary>For <see cref="Town.Bake"/>.</summary>
        public ZoneFile(int zone, string name, ReadOnlyMemory<byte> contents)
        {
            Zone = zone;
            Name = name;
            Contents = contents;
        }

        /// <summary>The number of the zone that it is loaded with.</summary>
        public int Zone { get; }
        /// <summary>The name that opens it.</summary>
        public string Name { get; }
        /// <summary>Any bytes: thorp only gives them back.</summary>
        public ReadOnlyMemory<byte> Contents { get; }
    }

    internal sealed unsafe class Baking
    {
        private static readonly thorp_bake_def.write_function WriteFunction = Write;
        private readonly PackWriter writer;
        private ExceptionDispatchInfo? failure;

        private Baking(PackWriter writer) => this.writer = writer;

        public static void Run(Town town, PackWriter writer, ZoneFile[] files)
        {
            var baking = new Baking(writer);
            using var hook = new Hook(baking);
            using Call call = Call.Begin();
            thorp_bake_def def;
            thorp_bake_def_init(&def, (uint)sizeof(thorp_bake_def));
            def.write = Marshal.GetFunctionPointerForDelegate(WriteFunction);
            def.user = hook.Pointer;
            def.files = call.Allocate<thorp_zone_file>(files.Length);
            def.file_count = (uint)files.Length;
            for (int index = 0; index < files.Length; ++index)
            {
                ZoneFile file = files[index];
                def.files[index] = new thorp_zone_file
                {
                    zone = (uint)file.Zone,
                    name = call.Text(file.Name),
                    contents = call.Bytes(file.Contents.Span),
                };
            }
            int status = thorp_town_bake(call.Use<thorp_town>(town), &def);
            baking.failure?.Throw();
            Answer.Check(status);
        }

        [AOT.MonoPInvokeCallback(typeof(thorp_bake_def.write_function))]
        private static int Write(void* user, thorp_text path, thorp_bytes contents)
        {
            using Hook.Scope scope = Hook.Enter();
            Baking baking = Hook.TargetOf<Baking>(user);
            try
            {
                baking.writer(Answer.String(path), Answer.Span(contents));
                return THORP_OK;
            }
            catch (Exception failure)
            {
                baking.failure = ExceptionDispatchInfo.Capture(failure);
                return THORP_ERROR_FAILED;
            }
        }
    }
}
