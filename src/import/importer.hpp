#pragma once

#include "import/cells/cell_map.hpp"

namespace thorp::import {

/// Reads level files into the zones of one level, and keeps a report of what it understood.
class Importer {
public:
    using Report = nlohmann::ordered_json;

    struct Zone {
        std::string key;
        std::string file;
        double cell_m = 1;
        CellMap map{}; ///< Without layers or tiles, and with the cells that block in its extent.
    };

    Importer(thorp_level* level, const Files& files) : level_(level), files_(files) {}

    [[nodiscard]] static bool knows(std::string_view name);

    /// `zone` is its key, or goes before those of an LDtk project's levels. If it is empty, they
    /// are named
    /// after the file, or the levels.
    void add(const File& file, const Options& options, const std::string& zone);
    void warn(std::string warning);

    [[nodiscard]] const std::vector<Zone>& zones() const { return zones_; }
    [[nodiscard]] const Report& report() const { return report_; }
    /// Between two spots that are given in cells.
    void link(const std::string& key, uint32_t from_zone, Dot from, uint32_t to_zone, Dot to,
              double seconds, bool is_one_way);

private:
    void add_moving_ai(const File& file, const Options& options, const std::string& key);
    void add_scene(const File& file, const Options& options, const std::string& key);
    void add_maps(const File& file, const Options& options, std::vector<CellMap> maps);
    void join_neighbours(uint32_t first_zone);

    thorp_level* level_;
    const Files& files_;
    std::vector<Zone> zones_;
    Report report_{
        {"levels", Report::array()}, {"scenes", Report::array()}, {"warnings", Report::array()}};
};

/// Refuses those out of range.
void check_options(const Options& options);

} // namespace thorp::import
