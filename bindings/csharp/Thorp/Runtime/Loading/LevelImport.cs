using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    /// <summary>How to make a <see cref="LevelImport"/>. Null is thorp's default.</summary>
    public sealed class ImportOptions
    {
        /// <summary>How to read the file.</summary>
        public ImportModes Modes { get; set; }
        /// <summary>
        /// Gives a file that the level names, or null if there is none. The path may lead anywhere, so keep it in
        /// bounds if players supply maps.
        /// </summary>
        public Func<string, byte[]?>? ReadFile { get; set; }
        /// <summary>The side of a map's cell: 0.05 to 100; 1 by default.</summary>
        public double? CellMetres { get; set; }
        /// <summary>What blocks, such as "layer:Walls".</summary>
        public string? Collision { get; set; }
        /// <summary>Of a 3D scene; metres with y up by default.</summary>
        public Units? SceneUnits { get; set; }
        /// <summary>Of the body that a 3D scene is baked for: 0.05 to 2; 0.25 by default.</summary>
        public double? BodyRadiusMetres { get; set; }
        /// <summary>Of the body that a 3D scene is baked for: 0.2 to 5; 1.7 by default.</summary>
        public double? BodyHeightMetres { get; set; }
        /// <summary>The highest step that a body climbs: 0.05 to 1; 0.4 by default.</summary>
        public double? StepMetres { get; set; }
        /// <summary>The steepest slope that a body climbs: 1 to 80; 50 by default.</summary>
        public double? SlopeDegrees { get; set; }
        /// <summary>The width of the cells that a 3D scene is baked in: 0.05 to 0.5; 0.125 by default.</summary>
        public double? VoxelMetres { get; set; }
        /// <summary>More threads to bake with, up to 256. Changes speed, never results.</summary>
        public int Workers { get; set; }
    }

    /// <summary>
    /// A Tiled, LDtk, OBJ, glTF or Moving AI file, read by thorp-import, for <see cref="Town.FromImport"/>.
    /// </summary>
    public sealed unsafe class LevelImport : NativeObject
    {
        private static readonly thorp_file_reader.read_function ReadFunction = Read;

        /// <summary>The ending of <paramref name="name"/> tells the format.</summary>
        public LevelImport(string name, ReadOnlySpan<byte> contents, ImportOptions? options = null)
        {
            LoadCoreLibrary();
            options ??= new ImportOptions();
            using Call call = Call.Begin();
            var reading = new Reading(call, options.ReadFile);
            using var hook = new Hook(reading);
            thorp_import_def def = Define(call, options);
            def.name = call.Text(name ?? throw new ArgumentNullException(nameof(name)));
            def.contents = call.Bytes(contents);
            def.reader = new thorp_file_reader
            {
                user = hook.Pointer,
                read = Marshal.GetFunctionPointerForDelegate(ReadFunction)
            };
            thorp_import* import;
            var status = (Status)thorp_import_create(&def, &import);
            if (status != Status.Ok || reading.Failure != null)
            {
                string cause = Answer.String(thorp_import_last_error());
                thorp_import_destroy(import);
                reading.Failure?.Throw();
                throw new ThorpException(status, cause);
            }
            Adopt(import);
        }

        /// <summary>Whether a file of this name is a level that can be imported.</summary>
        public static bool Knows(string name)
        {
            LoadCoreLibrary();
            using Call call = Call.Begin();
            return thorp_import_knows(call.Text(name)) != 0;
        }

        /// <summary><c>levels</c>, <c>scenes</c> and <c>warnings</c>.</summary>
        public string ReportJson()
        {
            using Call call = Call.Begin();
            return Answer.String(thorp_import_report(call.Use<thorp_import>(this)));
        }

        /// <summary>Town files of the places and things that the maps' objects have become.</summary>
        public IReadOnlyList<TownFile> Objects()
        {
            using Call call = Call.Begin();
            uint count;
            thorp_file* files = thorp_import_objects(call.Use<thorp_import>(this), &count);
            var copies = new TownFile[count];
            for (int index = 0; index < copies.Length; ++index)
            {
                copies[index] = new TownFile(files[index]);
            }

            return copies;
        }

        private protected override void Destroy(void* native) => thorp_import_destroy((thorp_import*)native);

        // thorp-import links to the core, which may lie where only the runtime looks, and not the system's loader.
        private static void LoadCoreLibrary() => thorp_version_string();

        private static thorp_import_def Define(Call call, ImportOptions options)
        {
            thorp_import_def def;
            thorp_import_def_init(&def, (uint)sizeof(thorp_import_def));
            def.flags = (uint)options.Modes;
            def.cell_metres = options.CellMetres ?? def.cell_metres;
            def.collision = call.Text(options.Collision);
            def.space = options.SceneUnits?.Raw ?? def.space;
            def.body_radius_metres = options.BodyRadiusMetres ?? def.body_radius_metres;
            def.body_height_metres = options.BodyHeightMetres ?? def.body_height_metres;
            def.step_metres = options.StepMetres ?? def.step_metres;
            def.slope_degrees = options.SlopeDegrees ?? def.slope_degrees;
            def.voxel_metres = options.VoxelMetres ?? def.voxel_metres;
            def.worker_count = (uint)options.Workers;
            return def;
        }

        [AOT.MonoPInvokeCallback(typeof(thorp_file_reader.read_function))]
        private static int Read(void* user, thorp_text path, thorp_bytes* contents)
        {
            using Hook.Scope scope = Hook.Enter();
            Reading reading = Hook.TargetOf<Reading>(user);
            try
            {
                byte[]? file = reading.ReadFile?.Invoke(Answer.String(path));
                if (file == null)
                {
                    return THORP_ERROR_NOT_FOUND;
                }

                *contents = reading.Call.Bytes(file);
                return THORP_OK;
            }
            catch (Exception failure)
            {
                reading.Failure ??= ExceptionDispatchInfo.Capture(failure);
                return THORP_ERROR_FAILED;
            }
        }

        private sealed class Reading
        {
            public Reading(Call call, Func<string, byte[]?>? readFile)
            {
                Call = call;
                ReadFile = readFile;
            }

            public Call Call { get; }
            public Func<string, byte[]?>? ReadFile { get; }
            public ExceptionDispatchInfo? Failure { get; set; }
        }
    }
}
