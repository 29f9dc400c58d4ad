#include "thorp/import.h"

#include "abi/last_error.hpp"
#include "abi/sizes.hpp"
#include "import/town/town_maps.hpp"
#include "thorp/thorp.hpp"

#include <memory>

struct thorp_import {
    thorp::Level level;
    std::string report;
    std::string name;
    std::vector<std::string> object_texts;
    std::vector<thorp_file> objects; ///< Views of the two above.
};

namespace thorp::import {
namespace {

constinit thread_local abi::LastError last_error;

thorp_status fail(thorp_status status, std::string_view message) noexcept {
    last_error.set(message);
    return status;
}

void read_town(const File& file, const Files& files, const Options& options, Importer& importer,
               thorp_import& result) {
    const TownMaps town = read_town_maps(file.contents, options);
    for (const MapEntry& entry : town.maps) {
        try {
            check_options(entry.options);
            importer.add(files.open(file.name, entry.file, "map"), entry.options, entry.zone);
        } catch (const FileError& error) {
            throw FileError(entry.line, error.what());
        }
    }
    result.name = file.name;
    result.object_texts = furnish(importer, town.rules);
    for (const std::string& contents : result.object_texts) {
        result.objects.push_back({text(result.name), text(contents)});
    }
}

Baking baking_of(const thorp_import_def& def) {
    const auto given_or = [](double given, double usual) { return given != 0 ? given : usual; };
    const Baking usual;
    return {given_or(def.body_radius_metres, usual.body_radius_m),
            given_or(def.body_height_metres, usual.body_height_m),
            given_or(def.step_metres, usual.step_m),
            given_or(def.slope_degrees, usual.slope_degrees),
            given_or(def.voxel_metres, usual.voxel_m),
            def.worker_count};
}

void read(const thorp_import_def& def, const std::string& name, thorp_import& result) {
    const Options options{def.cell_metres,
                          def.collision.data != nullptr ? std::string(view_of(def.collision)) : "",
                          def.space.units_per_metre,
                          def.space.axes,
                          (def.flags & THORP_IMPORT_NAVIGATION_MESH) != 0,
                          baking_of(def)};
    check_options(options);
    if ((def.flags & ~uint32_t{THORP_IMPORT_NAVIGATION_MESH | THORP_IMPORT_TOWN_FILE}) != 0) {
        refuse("a flag of the import is not known");
    }
    if (def.contents.size > max_file_bytes) {
        refuse("the file is too large: the limit is 256 MiB");
    }
    const auto* bytes = static_cast<const char*>(def.contents.data);
    const File file{
        name, bytes != nullptr ? std::string(bytes, static_cast<size_t>(def.contents.size)) : ""};
    LevelDef level_def;
    level_def.name = def.name;
    Level level;
    check(level.create(level_def));
    const Files files(def.reader);
    Importer importer(level.get(), files);
    if ((def.flags & THORP_IMPORT_TOWN_FILE) != 0) {
        read_town(file, files, options, importer, result);
    } else {
        importer.add(file, options, ending_of(name) == ".ldtk" ? "" : "town");
    }
    result.report = importer.report().dump(-1, ' ', false, Json::error_handler_t::replace);
    if (!importer.zones().empty()) {
        result.level = std::move(level);
    }
}

} // namespace
} // namespace thorp::import

void thorp_import_def_init(thorp_import_def* def, uint32_t size) {
    const thorp::import::Baking usual;
    thorp_import_def defaults{};
    defaults.cell_metres = 1;
    defaults.space = {1, THORP_AXES_Y_UP, 0};
    defaults.body_radius_metres = usual.body_radius_m;
    defaults.body_height_metres = usual.body_height_m;
    defaults.step_metres = usual.step_m;
    defaults.slope_degrees = usual.slope_degrees;
    defaults.voxel_metres = usual.voxel_m;
    thorp::abi::initialise(def, size, defaults);
}

uint32_t thorp_import_knows(thorp_text name) {
    try {
        return name.data != nullptr && thorp::import::Importer::knows(thorp::view_of(name)) ? 1 : 0;
    } catch (const std::bad_alloc&) {
        return 0;
    }
}

thorp_status thorp_import_create(const thorp_import_def* given_def, thorp_import** import) {
    using thorp::import::fail;
    if (import == nullptr) {
        return fail(THORP_ERROR_BAD_ARGUMENT, "'import' is null");
    }
    *import = nullptr;
    if (const auto fault = thorp::abi::fault_of(given_def, "def")) {
        return fail(THORP_ERROR_BAD_ARGUMENT, fault->text());
    }
    const thorp_import_def& def = *given_def;
    if (def.name.data == nullptr || (def.contents.data == nullptr && def.contents.size != 0)) {
        return fail(THORP_ERROR_BAD_ARGUMENT, "'name' or 'contents' is null");
    }
    try {
        auto result = std::make_unique<thorp_import>();
        const std::string name(thorp::view_of(def.name));
        thorp::import::blaming(name, [&] { thorp::import::read(def, name, *result); });
        *import = result.release();
        return THORP_OK;
    } catch (const thorp::import::Refusal& refusal) {
        return fail(THORP_ERROR_BAD_INPUT, refusal.what());
    } catch (const std::bad_alloc&) {
        return fail(THORP_ERROR_OUT_OF_MEMORY, "memory ran out");
    } catch (const std::exception& error) {
        return fail(THORP_ERROR_FAILED, error.what());
    } catch (...) {
        return fail(THORP_ERROR_FAILED, "a hook threw an exception");
    }
}

const char* thorp_import_last_error(void) { return thorp::import::last_error.text(); }

void thorp_import_destroy(thorp_import* import) { delete import; }

thorp_level* thorp_import_level(const thorp_import* import) {
    return import != nullptr ? import->level.get() : nullptr;
}

const thorp_file* thorp_import_objects(const thorp_import* import, uint32_t* count) {
    if (count != nullptr) {
        *count = import != nullptr ? static_cast<uint32_t>(import->objects.size()) : 0;
    }
    return import != nullptr ? import->objects.data() : nullptr;
}

thorp_text thorp_import_report(const thorp_import* import) {
    return import != nullptr ? thorp::text(import->report) : thorp_c_text("");
}
