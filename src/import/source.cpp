#include "import/source.hpp"

#include "thorp/thorp.hpp"

#include <algorithm>
#include <filesystem>

namespace thorp::import {

void check(thorp_status status) {
    if (status == THORP_ERROR_OUT_OF_MEMORY) {
        throw std::bad_alloc();
    }
    if (status != THORP_OK) {
        refuse(thorp_last_error());
    }
}

File Files::open(const std::string& beside, std::string path, std::string_view what) const {
    std::replace(path.begin(), path.end(), '\\', '/');
    const auto as_path = [](const std::string& utf8) {
        return std::filesystem::path(std::u8string(utf8.begin(), utf8.end()));
    };
    // An engine's prefix, such as "res://", is no part of the path and keeps both its slashes.
    const size_t mark = beside.find("://");
    const size_t prefix = mark < beside.find('/') && !path.starts_with('/') ? mark + 3 : 0;
    const std::u8string joined = (as_path(beside.substr(prefix)).parent_path() / as_path(path))
                                     .lexically_normal()
                                     .generic_u8string();
    const bool has_own_prefix = path.find("://") < path.find('/');
    File file{has_own_prefix ? path
                             : beside.substr(0, prefix) + std::string(joined.begin(), joined.end()),
              {}};
    const std::string described = "the " + std::string(what) + " '" + file.name + "'";
    thorp_bytes bytes{};
    if (reader_.read == nullptr) {
        refuse(described + " is needed, but the import was given no reader");
    }
    if (reader_.read(reader_.user, text(file.name), &bytes) != THORP_OK) {
        refuse(described + " is missing, or cannot be read");
    }
    if (bytes.size > max_file_bytes) {
        refuse(described + " is too large: the limit is 256 MiB");
    }
    bytes_read_ += bytes.size;
    if (bytes_read_ > max_named_bytes) {
        refuse(described + " is one too many: the limit for all the files that are named is 1 GiB");
    }
    if (bytes.data != nullptr) {
        file.contents.assign(static_cast<const char*>(bytes.data), static_cast<size_t>(bytes.size));
    }
    return file;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return lower;
}

std::string ending_of(std::string_view name) {
    return lower_case(name.substr(std::min(name.rfind('.'), name.size())));
}

std::string stem_of(std::string_view name) {
    name.remove_prefix(name.find_last_of("/\\") + 1);
    return std::string(name.substr(0, name.rfind('.')));
}

std::string_view plain_text(std::string_view contents) {
    if (contents.starts_with("\xFF\xFE") || contents.starts_with("\xFE\xFF")) {
        refuse("the file is UTF-16; save it as UTF-8");
    }
    return contents.substr(contents.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

size_t line_at(std::string_view text, size_t offset) {
    text = text.substr(0, offset);
    return 1 + static_cast<size_t>(std::count(text.begin(), text.end(), '\n'));
}

} // namespace thorp::import
