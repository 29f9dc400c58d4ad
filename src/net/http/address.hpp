// Which URLs may be asked for.
#pragma once

#include <string>
#include <string_view>

namespace thorp::net {

/// The URL of a pack's folder, ending in a slash. Refuses all but plain http and https ones.
[[nodiscard]] std::string checked_folder_url(const std::string& url);

/// Refuses a path that a server could take to lead out of the folder.
[[nodiscard]] std::string url_inside(const std::string& folder_url, std::string_view path);

/// To http or https only, and never from https to http.
[[nodiscard]] bool may_redirect(const std::string& from, const std::string& to);

[[nodiscard]] bool is_loopback(const std::string& url);

} // namespace thorp::net
