#include "thorp/import.h"

#include "import/grid.hpp"
#include "thorp/thorp.hpp"

#include <algorithm>
#include <cstring>
#include <memory>
#include <string>

struct thorp_import {
    thorp::Level level;
    std::string report;
};

namespace {

using thorp::import::FileError;

bool has_ending(std::string_view name, std::string_view ending) {
    const auto same_letter = [](char wanted, char found) {
        return wanted == (found >= 'A' && found <= 'Z' ? found - 'A' + 'a' : found);
    };
    return name.size() >= ending.size() &&
           std::equal(ending.rbegin(), ending.rend(), name.rbegin(), same_letter);
}

void read_file(const thorp_import_def& def, thorp_import& result) {
    if (thorp_import_knows(def.name) == 0) {
        throw FileError(0, "unknown kind of level file; thorp reads Moving AI grids (.map)");
    }
    const bool cell_fits = def.cell_metres >= 0.05 && def.cell_metres <= 100;
    if (!cell_fits) {
        throw FileError(0, "a cell must be from 0.05 to 100 m");
    }
    const thorp::import::Grid grid = thorp::import::read_moving_ai(
        {static_cast<const char*>(def.contents.data), static_cast<size_t>(def.contents.size)});
    thorp::LevelDef level_def;
    level_def.name = def.name;
    thorp::Level level;
    if (level.create(level_def) != THORP_OK) {
        throw std::bad_alloc();
    }
    add_grid(level.get(), "town", grid, def.cell_metres);
    result.report = R"({"levels":[{"width":)" + std::to_string(grid.width) + R"(,"height":)" +
                    std::to_string(grid.height) + R"(,"blocked":)" +
                    std::to_string(grid.blocked_count()) + "}]}";
    result.level = std::move(level);
}

} // namespace

void thorp_import_def_init(thorp_import_def* def, uint32_t size) {
    if (def != nullptr && size >= sizeof *def) {
        std::memset(def, 0, size);
        def->struct_size = size;
        def->cell_metres = 1;
    }
}

uint32_t thorp_import_knows(thorp_text name) {
    return name.data != nullptr && has_ending(thorp::view_of(name), ".map") ? 1 : 0;
}

thorp_status thorp_import_create(const thorp_import_def* def, thorp_import** import) {
    if (import == nullptr) {
        return THORP_ERROR_BAD_ARGUMENT;
    }
    *import = nullptr;
    if (def == nullptr || def->struct_size < sizeof *def || def->name.data == nullptr ||
        (def->contents.data == nullptr && def->contents.size != 0)) {
        return THORP_ERROR_BAD_ARGUMENT;
    }
    try {
        auto result = std::make_unique<thorp_import>();
        try {
            read_file(*def, *result);
        } catch (const FileError& error) {
            const std::string line = error.line != 0 ? ":" + std::to_string(error.line) : "";
            result->report = std::string(thorp::view_of(def->name)) + line + ": " + error.what();
        }
        *import = result.release();
        return (*import)->level ? THORP_OK : THORP_ERROR_BAD_INPUT;
    } catch (const std::exception&) {
        return THORP_ERROR_OUT_OF_MEMORY;
    }
}

void thorp_import_destroy(thorp_import* import) { delete import; }

thorp_level* thorp_import_level(const thorp_import* import) {
    return import != nullptr ? import->level.get() : nullptr;
}

thorp_text thorp_import_report(const thorp_import* import) {
    return import != nullptr ? thorp::text(import->report) : thorp_c_text("");
}
