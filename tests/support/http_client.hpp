// Calls thorp-net's source as the core would.
#pragma once

#include "thorp/http.h"
#include "thorp/thorp.hpp"

#include <openssl/sha.h>

#include <array>
#include <functional>
#include <stdexcept>
#include <string>

namespace thorp::testing {

using HttpDef = Initialised<thorp_http_def, thorp_http_def_init>;

/// By another library than thorp-net's.
inline std::string sha256_of(const std::string& bytes) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
    std::string result;
    for (const unsigned char byte : digest) {
        result += {digits[byte / 16], digits[byte % 16]};
    }
    return result;
}

inline std::string pack_path_of(const std::string& bytes) { return "files/" + sha256_of(bytes); }

struct Fetched {
    thorp_status status = THORP_OK;
    std::string bytes;
    std::string cause;
    std::function<bool(const Fetched&)> stops; ///< Then `write` returns THORP_ERROR_BUSY.

    [[nodiscard]] bool is(const std::string& wanted) const {
        return status == THORP_OK && bytes == wanted && cause.empty();
    }
};

class HttpClient {
public:
    explicit HttpClient(const thorp_http_def& def) {
        if (thorp_http_create(&def, http_.put()) != THORP_OK) {
            throw std::runtime_error(thorp_net_last_error());
        }
    }

    [[nodiscard]] Fetched fetch(const std::string& path, const std::string& sha256 = "",
                                uint64_t most_bytes = UINT64_MAX,
                                std::function<bool(const Fetched&)> stops = {}) const {
        Fetched fetched;
        fetched.stops = std::move(stops);
        const thorp_fetch request{sizeof request, 0,        text(path), text(sha256),
                                  most_bytes,     &fetched, write,      explain};
        const thorp_source source = thorp_http_source(http_.get());
        fetched.status = source.fetch(source.user, &request);
        return fetched;
    }

    /// Asks for the file that should hold these bytes.
    [[nodiscard]] Fetched fetch_file(const std::string& bytes,
                                     std::function<bool(const Fetched&)> stops = {}) const {
        return fetch(pack_path_of(bytes), sha256_of(bytes), bytes.size(), std::move(stops));
    }
    [[nodiscard]] bool gets(const std::string& bytes) const { return fetch_file(bytes).is(bytes); }

    [[nodiscard]] thorp_http_counts counts() const {
        Initialised<thorp_http_counts, thorp_http_counts_init> counts;
        thorp_http_copy_counts(http_.get(), &counts);
        return counts;
    }

private:
    static thorp_status write(void* sink, thorp_bytes piece) {
        auto& fetched = *static_cast<Fetched*>(sink);
        fetched.bytes.append(static_cast<const char*>(piece.data), piece.size);
        return fetched.stops && fetched.stops(fetched) ? THORP_ERROR_BUSY : THORP_OK;
    }
    static void explain(void* sink, thorp_text cause) {
        static_cast<Fetched*>(sink)->cause = view_of(cause);
    }

    Handle<thorp_http, thorp_http_destroy> http_;
};

} // namespace thorp::testing
