#include "command/commands.hpp"
#include "common/files.hpp"

#include <filesystem>

namespace app {
namespace {

std::string_view built_in_text(const char* name) {
    thorp_file file{};
    check(thorp_built_in_file(thorp_c_text(name), &file));
    return thorp::view_of(file.contents);
}

} // namespace

void print_built_in(const char* name) { fmt::print("{}", built_in_text(name)); }

void write_starter_town(const std::string& folder) {
    const std::string town = (std::filesystem::path(folder) / "town.toml").string();
    std::error_code error;
    if (std::filesystem::exists(std::filesystem::symlink_status(town, error))) {
        fail("{}: there is already a town there, and it has been left as it is", town);
    }
    if (std::filesystem::create_directories(folder, error); error) {
        fail("{}: the folder cannot be made: {}", folder, error.message());
    }
    replace_file((std::filesystem::path(folder) / "town.schema.json").string(),
                 built_in_text("schema"));
    replace_file(town, built_in_text("starter"));
    fmt::print("Wrote {}, a village of five. Its first lines say what to try.\n", town);
}

} // namespace app
