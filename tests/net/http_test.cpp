#include "support/eventually.hpp"
#include "support/http_client.hpp"
#include "support/pack_server.hpp"
#include "support/self_signed.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <future>

namespace thorp::testing {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using support::Fault;
using support::PackServer;
using Kind = Fault::Kind;

constexpr size_t small_bytes = 1000;
constexpr size_t large_bytes = 300000; // Comes in several pieces, from a socket or the disk.
constexpr uint32_t short_timeout_milliseconds = 100;
constexpr uint32_t endless_timeout_milliseconds = UINT32_MAX;
constexpr const char* manifest = "pack.json";

void expect_failure(const Fetched& fetched, thorp_status status, const std::string& words) {
    EXPECT_EQ(fetched.status, status) << fetched.cause;
    EXPECT_NE(fetched.cause.find(words), std::string::npos) << fetched.cause;
}

Fault redirect_to(const std::string& location) {
    return {.kind = Kind::redirect, .location = location};
}

/// Each test has a server, and a folder of its own for the cache.
class Http : public ::testing::Test {
public:
    Http() {
        if (mkdtemp(root.data()) == nullptr) {
            throw std::runtime_error("no temporary folder could be made");
        }
        cache = root + "/deep/cache";
        def.url = text(url);
        def.cache_folder = text(cache);
        def.timeout_milliseconds = endless_timeout_milliseconds;
    }
    void TearDown() override { fs::remove_all(root); }

    /// Puts a new file on the server, and returns its bytes.
    std::string serve(size_t size = small_bytes) {
        std::string bytes;
        for (++served; bytes.size() < size;) {
            bytes += std::to_string(served) + '\0' + std::to_string(bytes.size());
        }
        bytes.resize(size);
        server.put(pack_path_of(bytes), bytes);
        return bytes;
    }

    [[nodiscard]] fs::path cached(const std::string& bytes) const {
        return fs::path(cache) / (sha256_of(bytes) + ".thorp-cache");
    }

    [[nodiscard]] std::vector<fs::path> cache_files() const {
        std::error_code ignored;
        return {fs::directory_iterator(cache, ignored), fs::directory_iterator()};
    }

    std::string root = (fs::temp_directory_path() / "thorp-http-XXXXXX").string();
    std::string cache;
    PackServer server;
    std::string url = server.url();
    HttpDef def;
    int served = 0;
};

TEST_F(Http, StartsFromTheStatedDefaults) {
    const HttpDef fresh;
    EXPECT_EQ(fresh.cache_bytes, 1U << 30);
    EXPECT_EQ(fresh.timeout_milliseconds, 10000U);
    EXPECT_EQ(fresh.transfers, 8U);
}

TEST_F(Http, RefusesBadDefinitions) {
    const auto refuses = [&](const std::string& word, const std::function<void(HttpDef&)>& spoil) {
        HttpDef bad = def;
        spoil(bad);
        thorp_http* http = nullptr;
        EXPECT_EQ(thorp_http_create(&bad, &http), THORP_ERROR_BAD_ARGUMENT) << word;
        EXPECT_NE(std::string(thorp_net_last_error()).find(word), std::string::npos) << word;
    };
    for (const std::string& bad_url : {std::string(), "file://" + root, "ftp" + url.substr(4),
                                       url.substr(7), url + "?a", url + "#a", url + '\0'}) {
        refuses("url", [&](HttpDef& bad) { bad.url = text(bad_url); });
    }
    refuses("transfers", [](HttpDef& bad) { bad.transfers = 0; });
    refuses("transfers", [](HttpDef& bad) { bad.transfers = 65; });
    refuses("timeout", [](HttpDef& bad) { bad.timeout_milliseconds = 0; });
    refuses("_init", [](HttpDef& bad) { bad.struct_size = 0; });
    refuses("cache_folder", [](HttpDef& bad) { bad.cache_folder.data = nullptr; });
    std::thread([] { EXPECT_STREQ(thorp_net_last_error(), ""); }).join();
}

TEST_F(Http, TakesNull) {
    thorp_http* http = nullptr;
    EXPECT_EQ(thorp_http_create(nullptr, &http), THORP_ERROR_BAD_ARGUMENT);
    EXPECT_EQ(thorp_http_create(&def, nullptr), THORP_ERROR_BAD_ARGUMENT);
    EXPECT_EQ(thorp_http_copy_counts(nullptr, nullptr), THORP_ERROR_BAD_ARGUMENT);
    EXPECT_EQ(thorp_http_source(nullptr).fetch, nullptr);
    thorp_http_destroy(nullptr);
}

TEST_F(Http, FetchesOverOneConnectionWithNoCache) {
    def.cache_folder = {};
    def.url.size -= 1; // The last slash is optional.
    const HttpClient client(def);
    const std::string file = serve(large_bytes);
    EXPECT_TRUE(client.gets(file));
    expect_failure(client.fetch("missing"), THORP_ERROR_NOT_FOUND, "404");
    EXPECT_TRUE(client.gets(file));
    EXPECT_TRUE(client.gets(serve(0)));
    EXPECT_EQ(client.counts().requests, 4U);
    EXPECT_EQ(client.counts().bytes_downloaded, 2 * large_bytes);
    EXPECT_EQ(server.counts().connections, 1U);
}

TEST_F(Http, RefusesPathsThatCouldLeaveThePackAndMalformedHashes) {
    const HttpClient client(def);
    for (const std::string& path : std::vector<std::string>{"",
                                                            "..",
                                                            "../a",
                                                            "a/../../b",
                                                            "a/..",
                                                            "./a",
                                                            "/a",
                                                            "a//b",
                                                            "a/",
                                                            "a\\b",
                                                            url + "a",
                                                            "%2e%2e/a",
                                                            "a?b",
                                                            "a#b",
                                                            "..;/a",
                                                            "a\r\nb",
                                                            "a\x7F",
                                                            {'a', '\0', 'b'}}) {
        expect_failure(client.fetch(path), THORP_ERROR_BAD_ARGUMENT, "path");
    }
    for (const std::string& hash : {std::string(63, 'a'), std::string(65, 'a'),
                                    std::string(64, 'g'), "../" + std::string(61, 'a')}) {
        expect_failure(client.fetch("a", hash), THORP_ERROR_BAD_ARGUMENT, "sha256");
    }
    EXPECT_EQ(client.counts().requests, 0U);
}

TEST_F(Http, TakesAnyPlainNameAndCapitalDigits) {
    server.put("små filer/v1..2", "abc");
    const std::string hash = "BA7816BF8F01CFEA414140DE5DAE2223B00361A396177A9CB410FF61F20015AD";
    EXPECT_TRUE(HttpClient(def).fetch("små filer/v1..2", hash).is("abc"));
    EXPECT_TRUE(fs::exists(cached("abc")));
}

TEST_F(Http, MakesOneAttemptExplainsItAndKeepsNothingBad) {
    const HttpClient client(def);
    const std::string file = serve(large_bytes);
    server.inject(pack_path_of(file), {Kind::cut});
    expect_failure(client.fetch_file(file), THORP_ERROR_FAILED, "cut");
    server.inject(pack_path_of(file), {Kind::wrong_bytes});
    expect_failure(client.fetch_file(file), THORP_ERROR_BAD_INPUT, "hash");
    server.inject(pack_path_of(file), {Kind::status, 2, 503});
    expect_failure(client.fetch_file(file), THORP_ERROR_FAILED, "503");
    EXPECT_EQ(client.fetch_file(file).bytes, "");
    EXPECT_EQ(server.counts().requests, 4U);
    EXPECT_TRUE(cache_files().empty());
    EXPECT_TRUE(client.gets(file));
}

TEST_F(Http, TimesOutOnAStall) {
    def.timeout_milliseconds = short_timeout_milliseconds;
    const std::string file = serve();
    for (const Kind kind : {Kind::stall, Kind::stall_midway}) {
        server.inject(pack_path_of(file), {kind});
        expect_failure(HttpClient(def).fetch_file(file), THORP_ERROR_FAILED, "timed out");
    }
}

TEST_F(Http, RefusesALongBodyEarly) {
    const HttpClient client(def);
    const std::string file = serve(large_bytes);
    const std::string path = pack_path_of(file);
    const Fetched announced = client.fetch(path, "", large_bytes - 1);
    expect_failure(announced, THORP_ERROR_BAD_INPUT, "longer");
    EXPECT_EQ(announced.bytes.size(), 0U);

    server.inject(path, {Kind::no_length});
    const Fetched chunked = client.fetch(path, "", large_bytes / 2);
    expect_failure(chunked, THORP_ERROR_BAD_INPUT, "longer");
    EXPECT_LE(chunked.bytes.size(), large_bytes / 2);

    EXPECT_TRUE(client.gets(file));
    expect_failure(client.fetch(path, sha256_of(file), 1), THORP_ERROR_BAD_INPUT, "longer");
}

TEST_F(Http, StopsWhenTheFileIsNoLongerWanted) {
    def.transfers = 1;
    const HttpClient client(def);
    const std::string file = serve(large_bytes);
    server.inject(pack_path_of(file), {Kind::stall, 1});
    std::atomic<bool> is_unwanted = false;
    auto stalled = std::async(std::launch::async, [&] {
        return client.fetch_file(file, [&](const Fetched&) { return is_unwanted.load(); });
    });
    EXPECT_TRUE(eventually([&] { return server.counts().requests == 1; }));

    int polls = 0;
    const Fetched queued = client.fetch_file(file, [&](const Fetched&) { return ++polls == 3; });
    EXPECT_EQ(queued.status, THORP_ERROR_BUSY);
    EXPECT_EQ(queued.cause, "");
    EXPECT_EQ(client.counts().requests, 1U);
    is_unwanted = true;
    EXPECT_EQ(stalled.get().status, THORP_ERROR_BUSY);

    const auto has_begun = [](const Fetched& fetched) { return !fetched.bytes.empty(); };
    EXPECT_EQ(client.fetch_file(file, has_begun).status, THORP_ERROR_BUSY);
    EXPECT_TRUE(cache_files().empty());
    EXPECT_TRUE(client.gets(file));
    EXPECT_EQ(client.fetch_file(file, has_begun).status, THORP_ERROR_BUSY);
}

bool runs_out_of_memory(const Fetched& fetched) {
    return fetched.bytes.empty() ? false : throw std::bad_alloc();
}

TEST_F(Http, LetsNoExceptionOut) {
    const HttpClient client(def);
    const std::string file = serve();
    EXPECT_NE(client.fetch_file(file, runs_out_of_memory).status, THORP_OK);
    EXPECT_TRUE(client.gets(file));
}

TEST_F(Http, TellsWhatACallbackThrewWithTheSystemsRuntime) {
    EXPECT_EQ(HttpClient(def).fetch_file(serve(), runs_out_of_memory).status,
              THORP_ERROR_OUT_OF_MEMORY);
}

TEST_F(Http, RunsAsManyTransfersAsAllowedAndNoMore) {
    def.transfers = 32;
    const HttpClient client(def);
    std::vector<std::future<bool>> results;
    for (uint32_t started = 0; started < def.transfers + 8; ++started) {
        const std::string file = serve();
        server.inject(pack_path_of(file), {Kind::stall});
        results.push_back(std::async(std::launch::async, [&, file] { return client.gets(file); }));
    }
    EXPECT_TRUE(eventually([&] { return server.counts().requests >= def.transfers; }));
    EXPECT_EQ(client.counts().requests, def.transfers);
    server.clear_faults();
    for (std::future<bool>& result : results) {
        EXPECT_TRUE(result.get());
    }
    EXPECT_EQ(server.counts().connections, def.transfers);
}

TEST_F(Http, FollowsAFewRedirectsToHttpOnly) {
    const HttpClient client(def);
    server.put("new", "moved");
    server.inject("old", redirect_to("new"));
    EXPECT_TRUE(client.fetch("old").is("moved"));
    server.inject("loop", redirect_to("loop"));
    expect_failure(client.fetch("loop"), THORP_ERROR_FAILED, "redirects");
    EXPECT_EQ(server.counts().requests, 2U + 6U);
    std::ofstream(root + "/local") << "local";
    server.inject("away", redirect_to("file://" + root + "/local"));
    expect_failure(client.fetch("away"), THORP_ERROR_FAILED, "refused");
}

// NOLINTBEGIN(concurrency-mt-unsafe): the servers' threads do not read the environment.
TEST_F(Http, SendsLoopbackRequestsThroughNoProxy) {
    const PackServer proxy;
    unsetenv("no_proxy");
    unsetenv("NO_PROXY");
    setenv("http_proxy", proxy.url().c_str(), 1);
    EXPECT_TRUE(HttpClient(def).gets(serve()));
    unsetenv("http_proxy");
    EXPECT_EQ(proxy.counts().requests, 0U);
}
// NOLINTEND(concurrency-mt-unsafe)

TEST_F(Http, TrustsOnlyTheGivenCertificateAndNeverLeavesHttps) {
    const SelfSigned identity("127.0.0.1");
    PackServer secure({{manifest, "secure"}}, identity.certificate.get(), identity.key.get());
    def.url = text(secure.url());
    expect_failure(HttpClient(def).fetch(manifest), THORP_ERROR_FAILED, "not trusted");

    const std::string certificates = root + "/trusted.pem";
    identity.write_certificate(certificates);
    def.certificates = text(certificates);
    EXPECT_TRUE(HttpClient(def).fetch(manifest).is("secure"));

    secure.inject("down", redirect_to(url + manifest));
    expect_failure(HttpClient(def).fetch("down"), THORP_ERROR_FAILED, "refused");
    EXPECT_EQ(server.counts().requests, 0U);

    def.url = text(url);
    server.inject("up", redirect_to(secure.url() + manifest));
    EXPECT_TRUE(HttpClient(def).fetch("up").is("secure"));
    server.inject("down", redirect_to(secure.url() + "down"));
    expect_failure(HttpClient(def).fetch("down"), THORP_ERROR_FAILED, "refused");
}

TEST_F(Http, RefusesACertificateForAnotherAddress) {
    const SelfSigned identity("127.0.0.2");
    const PackServer secure({}, identity.certificate.get(), identity.key.get());
    const std::string certificates = root + "/trusted.pem";
    identity.write_certificate(certificates);
    def.url = text(secure.url());
    def.certificates = text(certificates);
    expect_failure(HttpClient(def).fetch(manifest), THORP_ERROR_FAILED, "not trusted");
}

TEST_F(Http, DownloadsNothingOnASecondStart) {
    const std::string file = serve(large_bytes);
    server.put(manifest, "first");
    server.put_dated("dated", "second", "Thu, 01 Jan 2026 00:00:00 GMT");
    for (const uint64_t hits : {0, 3}) {
        const HttpClient client(def);
        EXPECT_TRUE(client.gets(file));
        EXPECT_TRUE(client.fetch(manifest).is("first"));
        EXPECT_TRUE(client.fetch("dated").is("second"));
        EXPECT_EQ(client.counts().cache_hits, hits);
        EXPECT_EQ(server.counts().body_bytes, large_bytes + 11);
    }
    EXPECT_EQ(server.counts().requests, 5U);
}

TEST_F(Http, ReplacesADamagedCacheFileInTheSameCall) {
    const HttpClient client(def);
    const std::string file = serve(large_bytes);
    EXPECT_TRUE(client.gets(file));
    std::fstream(cached(file)).seekp(large_bytes - 1).put('!');
    EXPECT_TRUE(client.gets(file));
    for (const size_t size : {size_t{0}, large_bytes / 2, large_bytes + 1}) {
        fs::resize_file(cached(file), size);
        EXPECT_TRUE(client.gets(file));
    }
    EXPECT_TRUE(client.gets(file));
    EXPECT_EQ(client.counts().damaged_cache_files, 4U);
    EXPECT_EQ(client.counts().cache_hits, 1U);
}

TEST_F(Http, ReplacesAChangedOrDamagedManifest) {
    const HttpClient client(def);
    for (const char* version : {"first", "second"}) {
        server.put(manifest, version);
        EXPECT_TRUE(client.fetch(manifest).is(version));
    }
    const fs::path copy = cache_files().at(0);
    EXPECT_EQ(client.counts().cache_bytes, fs::file_size(copy));
    for (const int offset : {0, 8}) { // In the body, and in the ETag.
        std::fstream(copy).seekp(offset).put('!');
        EXPECT_TRUE(client.fetch(manifest).is("second"));
    }
    fs::resize_file(copy, 3);
    EXPECT_TRUE(client.fetch(manifest).is("second"));
    EXPECT_EQ(client.counts().damaged_cache_files, 3U);
}

TEST_F(Http, UsesTheCachedManifestWhenConnectionsAreRefused) {
    server.put(manifest, "first");
    EXPECT_TRUE(HttpClient(def).fetch(manifest).is("first"));
    server.refuse_connections();
    EXPECT_TRUE(HttpClient(def).fetch(manifest).is("first"));
    expect_failure(HttpClient(def).fetch("other"), THORP_ERROR_FAILED, "cannot be reached");
}

TEST_F(Http, RemovesTheLeastRecentlyUsedAcrossRestarts) {
    def.cache_bytes = small_bytes * 7 / 2;
    const std::array files{serve(), serve(), serve(), serve()};
    for (const size_t index : {0, 1, 2, 0, 3}) {
        EXPECT_TRUE(HttpClient(def).gets(files.at(index)));
    }
    EXPECT_FALSE(fs::exists(cached(files[1])));
    EXPECT_TRUE(HttpClient(def).gets(serve(def.cache_bytes + 1))); // Too large to keep.
    EXPECT_EQ(HttpClient(def).counts().cache_bytes, 3 * small_bytes);

    def.cache_bytes = small_bytes;
    EXPECT_EQ(HttpClient(def).counts().cache_bytes, small_bytes);
    EXPECT_EQ(cache_files(), std::vector{cached(files[3])});
}

TEST_F(Http, RemovesStaleTemporariesAndNothingOfAnyoneElse) {
    const std::string digest = cache + "/" + sha256_of("");
    const std::string young = cache + "/" + sha256_of("young") + ".thorp-part";
    fs::create_directories(digest + ".thorp-url");
    for (const std::string& path : {digest + ".thorp-part", digest, digest + ".txt",
                                    cache + "/notes.thorp-cache", cache + "/notes.thorp-part"}) {
        std::ofstream(path) << "something";
        fs::last_write_time(path, fs::file_time_type::clock::now() - 2h);
    }
    std::ofstream(young) << "being written";
    def.cache_bytes = 0;
    EXPECT_TRUE(HttpClient(def).gets(serve()));
    EXPECT_FALSE(fs::exists(digest + ".thorp-part"));
    EXPECT_EQ(cache_files().size(), 6U);
}

TEST_F(Http, FetchesThoughTheCacheCannotBeWritten) {
    std::ofstream(root + "/deep") << "a file, where a folder should be";
    const HttpClient client(def);
    EXPECT_TRUE(client.gets(serve()));
    EXPECT_EQ(client.counts().cache_bytes, 0U);
    fs::remove(root + "/deep");
    EXPECT_TRUE(client.gets(serve()));
    EXPECT_EQ(client.counts().cache_bytes, small_bytes);
}

// Two clients share no memory, so they meet only as two processes would.
TEST_F(Http, SharesItsFolder) {
    def.cache_bytes = 4 * small_bytes;
    server.set_delay(1ms); // So that downloads of one file overlap.
    const std::array clients{HttpClient(def), HttpClient(def)};
    const std::array files{serve(), serve(), serve(), serve(), serve(), serve(), serve()};
    std::vector<std::jthread> threads;
    threads.reserve(6);
    for (size_t stride = 1; stride <= 6; ++stride) {
        threads.emplace_back([&, stride] {
            for (size_t turn = 0; turn < 40; ++turn) {
                EXPECT_TRUE(clients.at(stride % 2).gets(files.at(turn * stride % files.size())));
            }
        });
    }
    threads.clear();
    EXPECT_LE(cache_files().size(), 4U);
    for (const HttpClient& client : clients) {
        EXPECT_EQ(client.counts().damaged_cache_files, 0U);
    }
}

} // namespace
} // namespace thorp::testing
