#include "net/http/address.hpp"

#include "net/error.hpp"

#include <curl/curl.h>

#include <memory>

namespace thorp::net {
namespace {

/// Empty if there is no such part, or no such URL. libcurl's own parser is asked, so that what is
/// checked is what it will go to.
std::string part_of(const std::string& url, CURLUPart part) {
    const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed(curl_url(), curl_url_cleanup);
    if (!parsed) {
        throw std::bad_alloc();
    }
    char* text = nullptr;
    if (curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK ||
        curl_url_get(parsed.get(), part, &text, 0) != CURLUE_OK) {
        return {};
    }
    const std::unique_ptr<char, decltype(&curl_free)> owner(text, curl_free);
    return text;
}

/// Servers differ on whether "..;", ".. " and "..." mean "..", so a name needs more than those.
void check_name(std::string_view name) {
    require(name.find_first_not_of(". ") != std::string_view::npos,
            "the path could leave the pack: it is absolute, or a part of it is empty or only dots");
    for (const unsigned char letter : name) {
        require(letter >= ' ' && letter != '\x7F', "the path holds a control character");
    }
    require(name.find_first_of("\\:%?#;") == std::string_view::npos,
            "the path could leave the pack: it holds one of \\ : % ? # ;");
}

std::string escaped(std::string_view name) {
    const std::unique_ptr<char, decltype(&curl_free)> text(
        curl_easy_escape(nullptr, name.data(), static_cast<int>(name.size())), curl_free);
    if (!text) {
        throw std::bad_alloc();
    }
    return text.get();
}

} // namespace

std::string checked_folder_url(const std::string& url) {
    const std::string scheme = part_of(url, CURLUPART_SCHEME);
    require(scheme == "http" || scheme == "https", "'url' is not an http or https URL");
    require(url.find_first_of("?#") == std::string::npos, "'url' has a query or a fragment");
    return url.ends_with('/') ? url : url + '/';
}

std::string url_inside(const std::string& folder_url, std::string_view path) {
    std::string url = folder_url;
    for (;;) {
        const std::string_view name = path.substr(0, path.find('/'));
        check_name(name);
        url += escaped(name);
        if (name.size() == path.size()) {
            return url;
        }
        url += '/';
        path.remove_prefix(name.size() + 1);
    }
}

bool may_redirect(const std::string& from, const std::string& to) {
    const std::string scheme = part_of(to, CURLUPART_SCHEME);
    return scheme == "https" || (scheme == "http" && part_of(from, CURLUPART_SCHEME) == "http");
}

bool is_loopback(const std::string& url) {
    const std::string host = part_of(url, CURLUPART_HOST);
    const bool is_numeric = host.find_first_not_of("0123456789.") == std::string::npos;
    return (is_numeric && host.starts_with("127.")) || host == "[::1]" ||
           curl_strequal(host.c_str(), "localhost") != 0;
}

} // namespace thorp::net
