// The `[[map]]` and `[[map_object]]` entries of a town file.
#pragma once

#include "import/importer.hpp"
#include "syntax/key_description.hpp"

namespace thorp::import {

struct MapEntry {
    size_t line = 0;
    std::string file;
    std::string zone; ///< May be empty.
    Options options;
};

/// What becomes of the objects of one type.
struct ObjectRule {
    /// The names of the properties that say where a warp leads.
    struct Warp {
        std::string zone;
        std::string x;
        std::string y;
        std::string object;
        bool is_in_pixels = false;
        double seconds = 1;
        bool is_paired = false; ///< The value of `object` is only ever one that two share.
    };

    size_t line = 0;
    std::string type;
    std::optional<std::string> place; ///< Its kind, which may be empty.
    std::optional<std::string> thing;
    std::optional<std::string> door;
    std::optional<Warp> warp;
};

struct TownMaps {
    std::vector<MapEntry> maps;
    std::vector<ObjectRule> rules;
};

/// Empty if the file is not TOML: thorp_town_create says what is wrong with such a one.
[[nodiscard]] TownMaps read_town_maps(std::string_view contents, const Options& usual);

/// Tells `listener` of the tables that `read_town_maps` reads.
void describe_town_maps(KeyListener& listener);

/// Adds the warps to the level, and gives town files of the places and things. Each of those is on
/// the line of the rule that made it, so that a message about it leads to that rule.
[[nodiscard]] std::vector<std::string> furnish(Importer& importer,
                                               const std::vector<ObjectRule>& rules);

} // namespace thorp::import
