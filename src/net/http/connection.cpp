#include "net/http/connection.hpp"

#include "net/http/address.hpp"

#include <algorithm>
#include <utility>

namespace thorp::net {
namespace {

/// Of headers and error pages. Reading a short page, rather than hanging up, keeps the socket.
constexpr uint64_t most_skipped_bytes = uint64_t{256} << 10;

void check_multi(CURLMcode result) {
    if (result != CURLM_OK) {
        throw Failure(THORP_ERROR_FAILED, curl_multi_strerror(result));
    }
}

/// Servers also put what is no compression in Content-Encoding, such as "UTF-8" or "aws-chunked".
bool names_a_compression(std::string encoding) {
    constexpr std::array compressions{"gzip", "deflate", "br", "zstd", "compress"};
    for (char& letter : encoding) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return std::ranges::any_of(
        compressions, [&](const char* name) { return encoding.find(name) != std::string::npos; });
}

/// Keeps a transfer going until the scope ends, however it ends.
class Attachment {
public:
    Attachment(CURLM* multi, CURL* easy) : multi_(multi), easy_(easy) {
        check_multi(curl_multi_add_handle(multi_, easy_));
    }
    ~Attachment() { curl_multi_remove_handle(multi_, easy_); }
    Attachment(const Attachment&) = delete;
    Attachment& operator=(const Attachment&) = delete;

private:
    CURLM* multi_;
    CURL* easy_;
};

} // namespace

template <class Value> void Connection::set(CURLoption option, Value value) {
    if (const CURLcode result = curl_easy_setopt(easy_.get(), option, value); result != CURLE_OK) {
        throw Failure(THORP_ERROR_FAILED,
                      std::string("libcurl refused an option: ") + curl_easy_strerror(result));
    }
}

// An exception must not pass through libcurl, so it waits in `thrown_`.
template <Connection::Handler Handle>
size_t Connection::receive(char* data, size_t size, size_t count, void* user) noexcept {
    auto& connection = *static_cast<Connection*>(user);
    try {
        (connection.*Handle)({data, size * count});
        connection.last_heard_ = Clock::now();
        return size * count;
    } catch (...) {
        connection.thrown_ = std::current_exception();
        return CURL_WRITEFUNC_ERROR;
    }
}

Connection::Connection(const ConnectionSettings& settings)
    : timeout_(settings.timeout), multi_(curl_multi_init()), easy_(curl_easy_init()) {
    if (!multi_ || !easy_) {
        throw std::bad_alloc();
    }
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_USERAGENT, "thorp");
    set(CURLOPT_CONNECTTIMEOUT_MS, static_cast<long>(timeout_.count()));
    set(CURLOPT_ERRORBUFFER, error_text_.data());
    set(CURLOPT_HEADERFUNCTION, &receive<&Connection::skip>);
    set(CURLOPT_HEADERDATA, this);
    set(CURLOPT_WRITEFUNCTION, &receive<&Connection::take_body>);
    set(CURLOPT_WRITEDATA, this);
    set(CURLOPT_SSL_VERIFYPEER, 1L);
    set(CURLOPT_SSL_VERIFYHOST, 2L);
    if (!settings.certificates.empty()) {
        set(CURLOPT_CAINFO, settings.certificates.c_str());
        // Or the system's folder is trusted too. A TLS library that has none refuses the option.
        curl_easy_setopt(easy_.get(), CURLOPT_CAPATH, static_cast<const char*>(nullptr));
    }
}

Answer Connection::get(const Request& request) {
    request_ = &request;
    thrown_ = nullptr;
    skipped_bytes_ = 0;
    has_body_begun_ = false;
    const Headers conditions = conditions_of(request.known);
    set(CURLOPT_HTTPHEADER, conditions.get());
    set(CURLOPT_URL, request.url.c_str());
    // A proxy's loopback is not ours. For other hosts, the environment decides.
    set(CURLOPT_NOPROXY, is_loopback(request.url) ? "*" : nullptr);
    set(CURLOPT_ACCEPT_ENCODING, ""); // All that this libcurl can decode.
    CURLcode result = run();
    if (result == CURLE_BAD_CONTENT_ENCODING && !has_body_begun_ &&
        !names_a_compression(header("Content-Encoding"))) {
        set(CURLOPT_ACCEPT_ENCODING, static_cast<const char*>(nullptr));
        result = run();
    }
    check(result);
    const char* redirect = nullptr;
    curl_easy_getinfo(easy_.get(), CURLINFO_REDIRECT_URL, &redirect);
    return {status(),
            {validator("ETag"), validator("Last-Modified")},
            redirect != nullptr ? redirect : ""};
}

Connection::Headers Connection::conditions_of(const Validators& known) {
    Headers headers;
    const auto add = [&](const char* name, const std::string& value) {
        if (value.empty()) {
            return;
        }
        curl_slist* first = curl_slist_append(headers.get(), (name + value).c_str());
        if (first == nullptr) {
            throw std::bad_alloc();
        }
        if (!headers) {
            headers.reset(first);
        }
    };
    add("If-None-Match: ", known.tag);
    add("If-Modified-Since: ", known.modified);
    return headers;
}

void Connection::take_body(std::string_view piece) {
    if (status() != http_ok) {
        skip(piece);
        return;
    }
    // The length of an encoded body says nothing of the file's, which is checked as it is decoded.
    if (!std::exchange(has_body_begun_, true) && header("Content-Encoding").empty()) {
        curl_off_t promised_bytes = 0; // Or -1, if the server does not say.
        curl_easy_getinfo(easy_.get(), CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &promised_bytes);
        request_->sink.expect(promised_bytes > 0 ? promised_bytes : 0);
    }
    request_->take(piece);
}

void Connection::skip(std::string_view piece) {
    skipped_bytes_ += piece.size();
    if (skipped_bytes_ > most_skipped_bytes) {
        throw Failure(status() == http_not_found ? THORP_ERROR_NOT_FOUND : THORP_ERROR_FAILED,
                      "the server answered " + std::to_string(status()) +
                          ", with overlong headers or an overlong page");
    }
}

// libcurl's own watch for stalls counts in whole seconds and averages over several, so we keep
// ours.
CURLcode Connection::run() {
    const Attachment attachment(multi_.get(), easy_.get());
    last_heard_ = Clock::now();
    for (;;) {
        int count = 0;
        const Clock::time_point looked = Clock::now();
        check_multi(curl_multi_perform(multi_.get(), &count));
        if (const CURLMsg* done = curl_multi_info_read(multi_.get(), &count)) {
            return done->data.result;
        }
        if (looked - last_heard_ >= timeout_) {
            return CURLE_OPERATION_TIMEDOUT;
        }
        request_->sink.poll();
        check_multi(curl_multi_poll(multi_.get(), nullptr, 0, poll_milliseconds, nullptr));
    }
}

void Connection::check(CURLcode result) const {
    if (thrown_) {
        std::rethrow_exception(thrown_);
    }
    if (result == CURLE_OK) {
        return;
    }
    const std::string detail =
        error_text_[0] != '\0' ? error_text_.data() : curl_easy_strerror(result);
    switch (result) {
    case CURLE_OPERATION_TIMEDOUT:
        throw Failure(THORP_ERROR_FAILED,
                      "timed out: nothing came for " + std::to_string(timeout_.count()) + " ms");
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
    case CURLE_SSL_CONNECT_ERROR:
        throw Failure(THORP_ERROR_FAILED, "the server cannot be reached: " + detail);
    case CURLE_GOT_NOTHING:
    case CURLE_SEND_ERROR:
    case CURLE_RECV_ERROR:
    case CURLE_PARTIAL_FILE:
    case CURLE_HTTP2_STREAM:
        throw Failure(THORP_ERROR_FAILED, "the transfer was cut: " + detail);
    case CURLE_PEER_FAILED_VERIFICATION:
        throw Failure(THORP_ERROR_FAILED, "the server's certificate is not trusted: " + detail);
    case CURLE_BAD_CONTENT_ENCODING:
        throw Failure(THORP_ERROR_FAILED, "the server's encoding cannot be decoded: " + detail);
    case CURLE_OUT_OF_MEMORY:
        throw std::bad_alloc();
    default:
        throw Failure(THORP_ERROR_FAILED, "the transfer failed: " + detail);
    }
}

long Connection::status() const {
    long code = 0;
    curl_easy_getinfo(easy_.get(), CURLINFO_RESPONSE_CODE, &code);
    return code;
}

std::string Connection::header(const char* name) const {
    constexpr int last_request = -1;
    curl_header* found = nullptr;
    return curl_easy_header(easy_.get(), name, 0, CURLH_HEADER, last_request, &found) == CURLHE_OK
               ? found->value
               : "";
}

std::string Connection::validator(const char* name) const {
    // It will be sent back, so it must not be able to start a header of its own.
    const std::string value = header(name);
    const bool is_one_line = value.find_first_of("\r\n") == std::string::npos;
    return is_one_line && value.size() <= Validators::longest_bytes ? value : "";
}

} // namespace thorp::net
