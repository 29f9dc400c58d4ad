using System;
using System.IO;
using System.Runtime.InteropServices;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    /// <summary>Where the files of a pack come from.</summary>
    public abstract unsafe class PackSource : NativeObject
    {
        private protected PackSource() { }

        /// <summary>The folder that the manifest lies in.</summary>
        public static PackSource FromFolder(string folder) => new FolderSource(folder);

        /// <summary>
        /// <paramref name="open"/> is given a path inside the pack. Several of thorp's threads call it at once. They
        /// close the stream, and try again later if anything throws.
        /// </summary>
        public static PackSource FromStreams(Func<string, Stream> open) => new StreamSource(open);

        internal static PackSource[] ListOf(PackSource? source) =>
            source == null ? Array.Empty<PackSource>() : new[] { source };

        internal thorp_source Use(Call call) => Describe(call, call.Use<byte>(this));

        private protected abstract thorp_source Describe(Call call, void* native);

        private sealed class FolderSource : PackSource
        {
            private readonly string folder;

            public FolderSource(string folder) => this.folder = folder;

            private protected override thorp_source Describe(Call call, void* native) =>
                new() { folder = call.Text(folder) };

            private protected override void Destroy(void* native) { }
        }

        private sealed class StreamSource : PackSource
        {
            private const int PieceBytes = 65536;
            private static readonly thorp_source.fetch_function FetchFunction = Fetch;

            public StreamSource(Func<string, Stream> open)
            {
                using var hook = new Hook(open);
                Adopt(hook.Pointer);
                Keep(hook);
            }

            private protected override thorp_source Describe(Call call, void* native) =>
                new() { fetch = Marshal.GetFunctionPointerForDelegate(FetchFunction), user = native };

            private protected override void Destroy(void* native) { }

            [AOT.MonoPInvokeCallback(typeof(thorp_source.fetch_function))]
            private static int Fetch(void* user, thorp_fetch* request)
            {
                using Hook.Scope scope = Hook.Enter();
                try
                {
                    using Stream stream = Hook.TargetOf<Func<string, Stream>>(user)(Answer.String(request->path));
                    return Pour(stream, request);
                }
                catch (Exception failure)
                {
                    using Call call = Call.Begin();
                    var explain = Marshal.GetDelegateForFunctionPointer<thorp_fetch.explain_function>(request->explain);
                    explain(request->sink, call.Text(failure.Message));
                    Library.ReportHookFailure(failure);
                    return THORP_ERROR_FAILED;
                }
            }

            private static int Pour(Stream stream, thorp_fetch* request)
            {
                using Call call = Call.Begin();
                var write = Marshal.GetDelegateForFunctionPointer<thorp_fetch.write_function>(request->write);
                byte* piece = call.Allocate<byte>(PieceBytes);
                int status = THORP_OK;
                for (int size; status == THORP_OK && (size = stream.Read(new Span<byte>(piece, PieceBytes))) > 0;)
                {
                    status = write(request->sink, new thorp_bytes { data = piece, size = (ulong)size });
                }

                return status;
            }
        }
    }
}
