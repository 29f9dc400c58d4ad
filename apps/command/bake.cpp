#include "command/commands.hpp"
#include "common/files.hpp"
#include "common/words.hpp"

#include <deque>
#include <filesystem>

namespace app {

namespace {

struct PackWriter {
    std::filesystem::path folder;
    uint64_t files = 0;
    uint64_t bytes = 0;
    std::exception_ptr failure{};

    static thorp_status write(void* user, thorp_text path, thorp_bytes contents) noexcept {
        PackWriter& writer = *static_cast<PackWriter*>(user);
        try {
            replace_file((writer.folder / thorp::view_of(path)).string(), view_of(contents));
        } catch (...) {
            writer.failure = std::current_exception();
            return THORP_ERROR_FAILED;
        }
        ++writer.files;
        writer.bytes += contents.size;
        return THORP_OK;
    }
};

/// From "ZONE=PATH". It borrows from `texts`.
thorp_zone_file zone_file_from(const std::string& option, const thorp::Town& town,
                               std::deque<std::string>& texts) {
    const size_t equals = option.find('=');
    if (equals == std::string::npos) {
        fail("--file: '{}' is not ZONE=PATH", option);
    }
    thorp_zone_file file{};
    check(town.find_zone(option.substr(0, equals), file.zone), "--file");
    const std::string path = option.substr(equals + 1);
    file.name = thorp::text(texts.emplace_back(std::filesystem::path(path).filename().string()));
    const std::string& contents = texts.emplace_back(read_file(path));
    file.contents = {contents.data(), contents.size()};
    return file;
}

} // namespace

void bake_pack(const TownOptions& options, const std::string& folder,
               const std::vector<std::string>& zone_files) {
    const LoadedTown loaded = load_town(options);
    std::deque<std::string> texts;
    std::vector<thorp_zone_file> files(zone_files.size());
    std::transform(
        zone_files.begin(), zone_files.end(), files.begin(),
        [&](const std::string& option) { return zone_file_from(option, loaded.town, texts); });
    PackWriter writer{folder};
    std::error_code error;
    std::filesystem::create_directories(writer.folder / "files", error);
    if (error) {
        fail("{}: cannot be made: {}", folder, error.message());
    }
    thorp::BakeDef def;
    def.files = files.data();
    def.file_count = static_cast<uint32_t>(files.size());
    def.write = PackWriter::write;
    def.user = &writer;
    const thorp_status status = loaded.town.bake(def);
    if (writer.failure) {
        std::rethrow_exception(writer.failure);
    }
    check(status, options.name);
    fmt::print("Wrote {}: {}, in {} of {} bytes in all.\n", (writer.folder / "town.pack").string(),
               counted(loaded.facts.at("zones").size(), "zone"), counted(writer.files, "file"),
               writer.bytes);
}

} // namespace app
