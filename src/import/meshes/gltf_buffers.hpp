// Finds a glTF's buffers by their URIs. The library would decode those as it would a web form.
#pragma once

#include "import/source.hpp"

#include <map>

namespace thorp::import {

class GltfBuffers {
public:
    GltfBuffers(const File& file, const Files& files) : file_(file), files_(files) {}

    /// Puts a plain name in place of each URI that the library could get wrong.
    void rename_in(Json& document);
    /// By such a name.
    [[nodiscard]] std::string contents_of(const std::string& name) const;

private:
    struct Buffer {
        std::string uri;
        size_t size = 0;
    };

    [[nodiscard]] std::string read_file(const std::string& uri) const;

    const File& file_;
    const Files& files_;
    std::map<std::string, Buffer> buffers_;
};

} // namespace thorp::import
