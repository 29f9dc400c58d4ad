#pragma once

#include <string>

namespace thorp::net {

/// What a server says of a file's version, to be asked later whether it has changed. Each is empty
/// or one line of at most `longest_bytes`.
struct Validators {
    static constexpr size_t longest_bytes = 255;

    std::string tag;      ///< ETag.
    std::string modified; ///< Last-Modified.

    [[nodiscard]] bool empty() const { return tag.empty() && modified.empty(); }
};

} // namespace thorp::net
