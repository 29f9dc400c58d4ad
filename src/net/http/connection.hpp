// One request at a time, over a socket that is kept open between them.
#pragma once

#include "net/http/sink.hpp"
#include "net/http/validators.hpp"

#include <curl/curl.h>

#include <array>
#include <chrono>
#include <exception>
#include <functional>
#include <memory>

namespace thorp::net {

enum HttpStatus : uint16_t { http_ok = 200, http_not_modified = 304, http_not_found = 404 };

struct ConnectionSettings {
    std::chrono::milliseconds timeout;
    std::string certificates;
};

struct Request {
    std::string url;
    Validators known;
    Sink& sink; ///< Asked whether to go on, and whether the body will fit.
    /// Given the decoded body, only if the status is 200. It may throw.
    std::function<void(std::string_view)> take;
};

struct Answer {
    long status = 0;
    Validators validators;
    std::string redirect; ///< An absolute URL, or empty.
};

class Connection {
public:
    explicit Connection(const ConnectionSettings& settings);

    /// Follows no redirect. Throws unless a whole answer came.
    [[nodiscard]] Answer get(const Request& request);

private:
    using Clock = std::chrono::steady_clock;
    template <class Object, auto Release>
    using Owned = std::unique_ptr<Object, std::integral_constant<decltype(Release), Release>>;
    using Headers = Owned<curl_slist, curl_slist_free_all>;
    using Handler = void (Connection::*)(std::string_view);

    template <Handler Handle>
    static size_t receive(char* data, size_t size, size_t count, void* user) noexcept;
    static Headers conditions_of(const Validators& known);

    template <class Value> void set(CURLoption option, Value value);
    void take_body(std::string_view piece);
    void skip(std::string_view piece);
    [[nodiscard]] CURLcode run();
    void check(CURLcode result) const;
    [[nodiscard]] long status() const;
    [[nodiscard]] std::string header(const char* name) const;
    [[nodiscard]] std::string validator(const char* name) const;

    std::chrono::milliseconds timeout_;
    std::array<char, CURL_ERROR_SIZE> error_text_{};
    // Alone, an easy handle may sleep for a second between callbacks. Driven by a multi handle,
    // which also keeps the sockets, it waits only as long as we say.
    Owned<CURLM, curl_multi_cleanup> multi_;
    Owned<CURL, curl_easy_cleanup> easy_;

    // Of the request in hand.
    const Request* request_ = nullptr;
    std::exception_ptr thrown_;
    Clock::time_point last_heard_;
    uint64_t skipped_bytes_ = 0;
    bool has_body_begun_ = false;
};

} // namespace thorp::net
