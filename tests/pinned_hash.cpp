// What every platform must agree on. It needs no library but thorp, so cross builds run it too.
//
//   thorp-pinned-hash             the library's own short test
//   thorp-pinned-hash day SAVE    a whole watched day in Birka, with a save written in its evening
//   thorp-pinned-hash load SAVE   the rest of that day, from a save that any platform wrote
#include "thorp/thorp.hpp"

#include <cstdio>
#include <fstream>
#include <iterator>
#include <string>

namespace {

/// A commit that changes it says why.
constexpr std::string_view hash_of_day = R"("hash":"72fd9b887e79580a")";
constexpr int64_t until_evening_milliseconds = 2340000;
constexpr int64_t from_evening_milliseconds = 1980000;

bool succeeds(thorp_status status) {
    if (status != THORP_OK) {
        std::puts(thorp_last_error());
    }
    return status == THORP_OK;
}

bool create_world(thorp::World& world, const std::string* save) {
    thorp_file file{};
    thorp::TownDef town_def;
    town_def.files = &file;
    town_def.file_count = 1;
    thorp::Town town;
    if (!succeeds(thorp_built_in_file(thorp::text("birka"), &file)) ||
        !succeeds(town.create(town_def))) {
        return false;
    }
    thorp::WorldDef def;
    def.town = town.get();
    def.seed = 815;
    def.muted_events = UINT64_MAX;
    if (save != nullptr) {
        def.save = {save->data(), save->size()};
    }
    return succeeds(world.create(def));
}

bool finish_day(thorp::World& world) {
    thorp::Reader reader;
    thorp_text summary{};
    if (!succeeds(world.step(from_evening_milliseconds)) ||
        !succeeds(world.begin_read(0, reader)) || !succeeds(reader.summary(summary))) {
        return false;
    }
    std::puts(summary.data);
    return thorp::view_of(summary).find(hash_of_day) != std::string_view::npos;
}

bool write_save(thorp::World& world, const char* path) {
    thorp::Reader reader;
    thorp_bytes save{};
    if (!succeeds(world.begin_read(0, reader)) || !succeeds(reader.save(save))) {
        return false;
    }
    std::ofstream file(path, std::ios::binary);
    file.write(static_cast<const char*>(save.data), static_cast<std::streamsize>(save.size));
    return file.flush().good();
}

bool run_day(const char* save_path) {
    thorp::ObserveDef observer;
    observer.key = thorp::text("camera");
    observer.position.at = {60, 0, 0};
    observer.radius = 40;
    thorp::World world;
    return create_world(world, nullptr) && succeeds(world.observe(observer)) &&
           succeeds(world.step(until_evening_milliseconds)) && write_save(world, save_path) &&
           finish_day(world);
}

bool load_and_finish_day(const char* save_path) {
    std::ifstream file(save_path, std::ios::binary);
    const std::string save(std::istreambuf_iterator<char>(file), {});
    thorp::World world;
    return create_world(world, &save) && finish_day(world);
}

} // namespace

int main(int count, char** arguments) {
    const std::string_view mode = count == 3 ? arguments[1] : "";
    if (count == 1) {
        return succeeds(thorp_self_test(0)) && succeeds(thorp_self_test(3)) ? 0 : 1;
    }
    if (mode == "day" || mode == "load") {
        return (mode == "day" ? run_day : load_and_finish_day)(arguments[2]) ? 0 : 1;
    }
    std::puts("Usage: thorp-pinned-hash [day SAVE | load SAVE]");
    return 2;
}
