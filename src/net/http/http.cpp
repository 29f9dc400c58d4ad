#include "thorp/http.h"

#include "net/arguments.hpp"
#include "net/http/fetcher.hpp"

namespace thorp::net {

/// Keeps libcurl started. It counts its users, so a game may use it too.
class HttpLibraries {
public:
    HttpLibraries() {
        if (sodium_init() < 0 || curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK) {
            throw Failure(THORP_ERROR_FAILED, "libsodium or libcurl could not start");
        }
    }
    ~HttpLibraries() { curl_global_cleanup(); }
    HttpLibraries(const HttpLibraries&) = delete;
    HttpLibraries& operator=(const HttpLibraries&) = delete;
};

} // namespace thorp::net

struct thorp_http {
    explicit thorp_http(const thorp::net::FetcherSettings& settings) : fetcher(settings) {}

    thorp::net::HttpLibraries libraries;
    thorp::net::Fetcher fetcher;
};

namespace thorp::net {
namespace {

constexpr uint64_t default_cache_bytes = uint64_t{1} << 30;
constexpr uint32_t default_timeout_milliseconds = 10000;
constexpr uint32_t longest_timeout_milliseconds = INT32_MAX; // libcurl takes no more.
constexpr uint32_t default_transfers = 8;
constexpr uint32_t most_transfers = 64;

FetcherSettings settings_of(const thorp_http_def& def) {
    require(def.reserved == 0, "'reserved' is not zero");
    require(def.timeout_milliseconds > 0, "'timeout_milliseconds' is zero");
    require(def.transfers >= 1 && def.transfers <= most_transfers, "'transfers' is not 1 to 64");
    const std::chrono::milliseconds timeout(
        std::min(def.timeout_milliseconds, longest_timeout_milliseconds));
    return {checked_text(def.url, "url"),
            checked_text(def.cache_folder, "cache_folder"),
            def.cache_bytes,
            def.transfers,
            {timeout, checked_text(def.certificates, "certificates")}};
}

thorp_status fetch_over_http(void* user, const thorp_fetch* request) noexcept {
    if (user == nullptr || request == nullptr) {
        return fail(THORP_ERROR_BAD_ARGUMENT, "'user' or 'request' is null");
    }
    // The core fills the request, and may be of another release than thorp-net.
    if (const auto fault = abi::fault_of_size<thorp_fetch>(request->struct_size)) {
        return fail(THORP_ERROR_BAD_ARGUMENT, fault->text());
    }
    if (request->write == nullptr) {
        return fail(THORP_ERROR_BAD_ARGUMENT, "the request's 'write' is null");
    }
    bool is_stopped = false;
    const thorp_status status = guarded([&]() -> thorp_status {
        try {
            Sink sink(*request);
            static_cast<thorp_http*>(user)->fetcher.fetch(
                checked_text(request->path, "path"),
                checked_digest(checked_text(request->sha256, "sha256")), sink);
            return THORP_OK;
        } catch (const Stopped&) {
            is_stopped = true;
            throw;
        }
    });
    if (status == THORP_OK || is_stopped || request->explain == nullptr) {
        return status;
    }
    return guarded([&] {
        const char* cause = thorp_net_last_error();
        request->explain(request->sink, {cause, std::strlen(cause)});
        return status;
    });
}

} // namespace
} // namespace thorp::net

void thorp_http_def_init(thorp_http_def* def, uint32_t size) {
    thorp_http_def defaults{};
    defaults.cache_bytes = thorp::net::default_cache_bytes;
    defaults.timeout_milliseconds = thorp::net::default_timeout_milliseconds;
    defaults.transfers = thorp::net::default_transfers;
    thorp::net::initialise(def, size, defaults);
}

void thorp_http_counts_init(thorp_http_counts* counts, uint32_t size) {
    thorp::net::initialise(counts, size);
}

thorp_status thorp_http_create(const thorp_http_def* def, thorp_http** http) {
    using namespace thorp::net;
    return guarded([&] {
        require(http != nullptr, "'http' is null");
        *http = nullptr;
        *http = std::make_unique<thorp_http>(settings_of(checked_def(def))).release();
        return THORP_OK;
    });
}

void thorp_http_destroy(thorp_http* http) { delete http; }

thorp_source thorp_http_source(thorp_http* http) {
    return http != nullptr ? thorp_source{thorp::net::fetch_over_http, http, {}} : thorp_source{};
}

thorp_status thorp_http_copy_counts(const thorp_http* http, thorp_http_counts* counts) {
    return thorp::net::copy_counts(http, counts,
                                   [&](thorp_http_counts& now) { http->fetcher.count(now); });
}
