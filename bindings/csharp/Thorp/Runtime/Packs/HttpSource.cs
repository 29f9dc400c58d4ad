using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    /// <summary>Fetches a pack over HTTP or HTTPS, by thorp-net, and may keep it on disk.</summary>
    public sealed unsafe class HttpSource : PackSource
    {
        /// <summary>The URL is that of the pack's folder. Null is thorp's default; http.h has the ranges.</summary>
        public HttpSource(string url, string? cacheFolder = null, long? cacheBytes = null,
            int? timeoutMilliseconds = null, int? transfers = null, string? certificatesFile = null)
        {
            using Call call = Call.Begin();
            thorp_http_def def;
            thorp_http_def_init(&def, (uint)sizeof(thorp_http_def));
            def.url = call.Text(url);
            def.cache_folder = call.Text(cacheFolder);
            def.cache_bytes = checked((ulong?)cacheBytes) ?? def.cache_bytes;
            def.timeout_milliseconds = checked((uint?)timeoutMilliseconds) ?? def.timeout_milliseconds;
            def.transfers = (uint?)transfers ?? def.transfers;
            def.certificates = call.Text(certificatesFile);
            thorp_http* http;
            Answer.CheckNet(thorp_http_create(&def, &http));
            Adopt(http);
        }

        /// <summary>Requests, downloads and the use of the cache, counted from the start.</summary>
        public thorp_http_counts Statistics()
        {
            using Call call = Call.Begin();
            thorp_http_counts counts;
            thorp_http_counts_init(&counts, (uint)sizeof(thorp_http_counts));
            Answer.CheckNet(thorp_http_copy_counts(call.Use<thorp_http>(this), &counts));
            return counts;
        }

        private protected override thorp_source Describe(Call call, void* native) =>
            thorp_http_source((thorp_http*)native);

        private protected override void Destroy(void* native) => thorp_http_destroy((thorp_http*)native);
    }
}
