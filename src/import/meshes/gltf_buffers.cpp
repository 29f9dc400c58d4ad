#include "import/meshes/gltf_buffers.hpp"

#include "import/json_fields.hpp"

#include <algorithm>

namespace thorp::import {
namespace {

/// A percent sign that begins no escape stands for itself.
std::string percent_decoded(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string decoded;
    for (size_t at = 0; at < text.size(); ++at) {
        const std::string pair = text[at] == '%' ? lower_case(text.substr(at + 1, 2)) : "";
        if (pair.size() == 2 && pair.find_first_not_of(digits) == std::string::npos) {
            decoded +=
                static_cast<char>(digits.find(pair[0]) * digits.size() + digits.find(pair[1]));
            at += 2;
        } else {
            decoded += text[at];
        }
    }
    return decoded;
}

bool is_data(std::string_view uri) {
    return lower_case(uri.substr(0, uri.find(':') + 1)) == "data:";
}

std::string data_in(std::string_view uri) { return percent_decoded(uri.substr(uri.find(',') + 1)); }

} // namespace

void GltfBuffers::rename_in(Json& document) {
    if (list_in(document, "buffers").empty()) {
        return;
    }
    for (Json& buffer : document.at("buffers")) {
        std::string uri = text_in(buffer, "uri");
        if (is_data(uri) && lower_case(uri.substr(0, uri.find(','))).ends_with(";base64")) {
            buffer["uri"] = "data:application/octet-stream;base64," + data_in(uri);
        } else if (!uri.empty()) {
            const std::string name = "buffer" + std::to_string(buffers_.size());
            buffers_[name] = {std::move(uri), static_cast<size_t>(whole_in(buffer, "byteLength", 1,
                                                                           max_file_bytes))};
            buffer["uri"] = name;
        }
    }
}

std::string GltfBuffers::contents_of(const std::string& name) const {
    const auto found = buffers_.find(name);
    if (found == buffers_.end()) {
        refuse("the buffer '" + name + "' is missing");
    }
    const auto& [uri, size] = found->second;
    std::string contents = is_data(uri) ? data_in(uri) : read_file(uri);
    if (contents.size() < size) {
        constexpr size_t most_quoted = 200;
        refuse("the buffer '" + uri.substr(0, most_quoted) + "' has " +
               std::to_string(contents.size()) + " bytes, but should have " + std::to_string(size));
    }
    contents.resize(size); // glTF lets it be longer.
    return contents;
}

std::string GltfBuffers::read_file(const std::string& uri) const {
    const std::string proper = percent_decoded(uri.substr(0, uri.find_first_of("?#")));
    if (proper.find('\0') != std::string::npos) {
        refuse("the name of a buffer has a zero byte in it");
    }
    try {
        return files_.open(file_.name, proper, "buffer").contents;
    } catch (const FileError&) {
        // Some exporters escape only a part of the name, or none, or write a space as a plus.
        std::string spaced = uri;
        std::replace(spaced.begin(), spaced.end(), '+', ' ');
        for (const std::string& path : {percent_decoded(uri), uri, percent_decoded(spaced)}) {
            try {
                if (path != proper && path.find('\0') == std::string::npos) {
                    return files_.open(file_.name, path, "buffer").contents;
                }
            } catch (const FileError&) {
                continue;
            }
        }
        throw;
    }
}

} // namespace thorp::import
