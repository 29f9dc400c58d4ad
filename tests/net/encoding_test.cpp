// Servers that compress what they send, and servers that fail while the cache is whole.
#include "support/http_client.hpp"
#include "support/pack_server.hpp"

#include <curl/curl.h>
#include <gtest/gtest.h>

#include <filesystem>

namespace thorp::testing {
namespace {

constexpr size_t run_bytes = 100000;

struct Encoded {
    const char* name;
    int curl_feature;
    std::string_view digits; ///< Of `run_bytes` letters 'a'.
};

constexpr std::array<Encoded, 4> encodings{{
    {"gzip", CURL_VERSION_LIBZ,
     "1f8b0800000000000203edc13101000000c2a0aceb5fc21a1e400100000000000000000000000000"
     "00000000000000000000000000000000000000000000000000000000000000000000000000000000"
     "00000000000000000000000000000000000000000000000000000000000000000000000000000000"
     "000000af0687fae21ba0860100"},
    {"deflate", CURL_VERSION_LIBZ,
     "789cedc13101000000c2a0aceb5fc21a1e4001000000000000000000000000000000000000000000"
     "00000000000000000000000000000000000000000000000000000000000000000000000000000000"
     "0000000000000000000000000000000000000000000000000000000000000000000000af0679660b"
     "4d"},
    {"br", CURL_VERSION_BROTLI, "5b9f86815f222c1e0b04b2fc0200"},
    {"zstd", CURL_VERSION_ZSTD, "28b52ffda0a086010055000010616101009b8639c002"},
}};
/// The letter 'a' alone, which this makes longer.
constexpr std::string_view gzipped_letter = "1f8b08000000000002034b040043beb7e801000000";

std::string from_digits(std::string_view digits) {
    std::string bytes;
    for (; !digits.empty(); digits.remove_prefix(2)) {
        bytes += static_cast<char>(std::stoi(std::string(digits.substr(0, 2)), nullptr, 16));
    }
    return bytes;
}

class Downloads : public ::testing::Test {
public:
    Downloads() {
        def.url = text(server.url());
        def.cache_folder = text(cache);
    }
    void TearDown() override { std::filesystem::remove_all(cache); }

    /// `features` are libcurl's.
    void expect_to_decode(int features) {
        def.cache_folder = {};
        for (const Encoded& encoded : encodings) {
            if ((features & encoded.curl_feature) != 0) {
                server.put(pack_path_of(run), from_digits(encoded.digits), encoded.name);
                EXPECT_TRUE(HttpClient(def).gets(run)) << encoded.name;
            }
        }
    }

    const std::string run = std::string(run_bytes, 'a');
    const std::string cache = ::testing::TempDir() + "thorp-downloads-" + std::to_string(getpid());
    support::PackServer server;
    HttpDef def;
};

TEST_F(Downloads, AreDecodedInEveryWayThatComesWithTheSystemsCurl) {
    expect_to_decode(curl_version_info(CURLVERSION_NOW)->features);
}

TEST_F(Downloads, AreDecodedAndCheckedAsTheFileThatTheyHold) {
    expect_to_decode(CURL_VERSION_LIBZ);
    server.put(pack_path_of("a"), from_digits(gzipped_letter), "gzip");
    EXPECT_TRUE(HttpClient(def).gets("a"));
}

TEST_F(Downloads, AreCachedDecoded) {
    server.put(pack_path_of(run), from_digits(encodings[0].digits), "gzip");
    server.put("manifest", from_digits(encodings[0].digits), "gzip");
    for (const uint64_t hits : {0, 2}) {
        const HttpClient client(def);
        EXPECT_TRUE(client.gets(run));
        EXPECT_TRUE(client.fetch("manifest").is(run));
        EXPECT_EQ(client.counts().cache_hits, hits);
    }
}

TEST_F(Downloads, StopAtTheLimitHoweverSmallTheyCome) {
    server.put("bomb", from_digits(encodings[0].digits), "gzip");
    const Fetched fetched = HttpClient(def).fetch("bomb", "", run_bytes / 2);
    EXPECT_EQ(fetched.status, THORP_ERROR_BAD_INPUT) << fetched.cause;
    EXPECT_LE(fetched.bytes.size(), run_bytes / 2);
}

TEST_F(Downloads, FailWithABrokenEncodingButNotWithALabelThatIsNone) {
    server.put("broken", "This was never compressed.", "GZIP");
    const Fetched broken = HttpClient(def).fetch("broken");
    EXPECT_NE(broken.cause.find("cannot be decoded"), std::string::npos) << broken.cause;
    server.put(pack_path_of(run), run, "UTF-8");
    EXPECT_TRUE(HttpClient(def).gets(run));
}

TEST_F(Downloads, NoFailureOfTheServerFailsAFileThatIsCached) {
    using Kind = support::Fault::Kind;
    constexpr uint64_t always = support::Fault::always;
    server.put("manifest", "first");
    server.put(pack_path_of(run), run);
    ASSERT_TRUE(HttpClient(def).fetch("manifest").is("first"));
    ASSERT_TRUE(HttpClient(def).gets(run));
    def.timeout_milliseconds = 200; // Only now, since a slow machine must not fail those two.
    server.put("manifest", run);
    for (const support::Fault& fault :
         std::vector<support::Fault>{{Kind::status, always, 503},
                                     {Kind::status, always, 500},
                                     {Kind::status, always, 429},
                                     {Kind::status, always, 403},
                                     {Kind::status, always, 404},
                                     {Kind::redirect, always, 0, "manifest"},
                                     {Kind::cut},
                                     {Kind::stall},
                                     {Kind::stall_midway}}) {
        server.inject("manifest", fault);
        server.inject(pack_path_of(run), fault);
        EXPECT_TRUE(HttpClient(def).fetch("manifest").is("first"))
            << static_cast<int>(fault.kind) << " " << fault.status;
        EXPECT_TRUE(HttpClient(def).gets(run));
    }
    server.clear_faults();
    server.put("manifest", "This was never compressed.", "gzip");
    EXPECT_TRUE(HttpClient(def).fetch("manifest").is("first"));
    def.timeout_milliseconds = UINT32_MAX;
    server.put("manifest", run);
    EXPECT_TRUE(HttpClient(def).fetch("manifest").is(run));
}

TEST_F(Downloads, ThatAreNoLongerWantedGiveNoCachedFile) {
    server.put("manifest", "first");
    ASSERT_TRUE(HttpClient(def).fetch("manifest").is("first"));
    server.inject("manifest", {support::Fault::Kind::stall});
    const Fetched fetched = HttpClient(def).fetch(
        "manifest", "", UINT64_MAX, [&](const Fetched&) { return server.counts().requests > 1; });
    EXPECT_EQ(fetched.status, THORP_ERROR_BUSY);
    EXPECT_EQ(fetched.bytes, "");
}

} // namespace
} // namespace thorp::testing
