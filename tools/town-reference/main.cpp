// Usage: thorp-town-reference write|check ROOT
// Writes the schema of town files and their reference page under ROOT, or fails if they are stale.
#include "catalogue.hpp"

#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

namespace {

using namespace thorp::reference;

bool is_current(const std::filesystem::path& path, const std::string& text) {
    std::ostringstream stored;
    stored << std::ifstream(path).rdbuf();
    return stored.str() == text;
}

/// False if the file is left stale.
bool update(const std::filesystem::path& path, const std::string& text, bool may_write) {
    if (is_current(path, text)) {
        return true;
    }
    if (!may_write) {
        std::cerr << path.string() << " is stale. To rewrite it, run: " << rewriting_command
                  << "\n";
        return false;
    }
    std::ofstream file(path, std::ios::binary);
    if (!(file << text).flush()) {
        throw std::runtime_error("cannot write " + path.string());
    }
    return true;
}

} // namespace

int main(int count, char** arguments) try {
    const std::string_view action = count == 3 ? arguments[1] : "";
    if (action != "write" && action != "check") {
        std::cerr << "Usage: thorp-town-reference write|check ROOT\n";
        return 2;
    }
    const std::filesystem::path root = arguments[2];
    const bool may_write = action == "write";
    const Catalogue catalogue = gather_catalogue();
    const bool has_schema = update(root / "towns/schema.json", write_schema(catalogue), may_write);
    const bool has_page =
        update(root / "docs/reference/town-files.md", write_page(catalogue), may_write);
    return has_schema && has_page ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 2;
}
