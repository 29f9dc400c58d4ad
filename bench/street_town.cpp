// Crooked streets of differing widths run between blocks of nine plots. Houses stand back from the
// street unevenly; some share walls, some have alleys between them, and some plots are yards. All
// the ground costs the same, so the best route is the shortest for thorp and for a peer alike.
#include "street_town.hpp"

#include "dice.hpp"
#include "trial.hpp"

#include <array>

namespace bench {
namespace {

constexpr double town_side_m = 500;
constexpr size_t town_blocks_across = 12;
constexpr int plots_across = 3;
constexpr double block_side_m = town_side_m / town_blocks_across;
constexpr double crossing_play_m = 9;
constexpr double least_half_street_m = 2;
constexpr double most_half_street_m = 4;
constexpr double least_setback_m = 0.8;
constexpr double most_setback_m = 1.6;
constexpr double setback_share = 0.4;
constexpr double yard_share = 0.1;

class StreetPlanner {
public:
    StreetPlanner() {
        for (size_t row = 0; row <= town_blocks_across; ++row) {
            for (size_t column = 0; column <= town_blocks_across; ++column) {
                crossings_[row][column] = {crossing_m(column), crossing_m(row)};
            }
        }
    }

    std::string houses() {
        std::string outlines;
        for (size_t row = 0; row < town_blocks_across; ++row) {
            for (size_t column = 0; column < town_blocks_across; ++column) {
                outlines += block(row, column);
            }
        }
        return outlines;
    }

private:
    /// In shares of a block's side.
    struct Stretch {
        double low = 0;
        double high = 0;
    };

    double crossing_m(size_t line) {
        const double play_m = line % town_blocks_across == 0 ? 0 : crossing_play_m;
        return static_cast<double>(line) * block_side_m + dice_.between(-play_m, play_m);
    }

    Stretch between_streets() {
        return {dice_.between(least_half_street_m, most_half_street_m) / block_side_m,
                1 - dice_.between(least_half_street_m, most_half_street_m) / block_side_m};
    }

    double setback() {
        return dice_.between(0, 1) < setback_share
                   ? dice_.between(least_setback_m, most_setback_m) / block_side_m
                   : 0;
    }

    Stretch house_in(Stretch land, int plot) {
        const double width = (land.high - land.low) / plots_across;
        return {land.low + plot * width + setback(), land.low + (plot + 1) * width - setback()};
    }

    std::string block(size_t row, size_t column) {
        const auto corner = [&](double east, double north) {
            const auto along = [&](size_t line) {
                return crossings_[line][column] * (1 - east) + crossings_[line][column + 1] * east;
            };
            const Point at = along(row) * (1 - north) + along(row + 1) * north;
            return fmt::format("[{:.2f}, {:.2f}]", at.real(), at.imag());
        };
        const Stretch eastwards = between_streets();
        const Stretch northwards = between_streets();
        std::string outlines;
        for (int plot = 0; plot < plots_across * plots_across; ++plot) {
            const Stretch x = house_in(eastwards, plot % plots_across);
            const Stretch y = house_in(northwards, plot / plots_across);
            if (dice_.between(0, 1) >= yard_share) {
                outlines +=
                    fmt::format("[{}, {}, {}, {}],\n", corner(x.low, y.low), corner(x.high, y.low),
                                corner(x.high, y.high), corner(x.low, y.high));
            }
        }
        return outlines;
    }

    Dice dice_;
    std::array<std::array<Point, town_blocks_across + 1>, town_blocks_across + 1> crossings_;
};

/// The loader takes no allocator, but a save carries the whole town.
thorp::Town town_again_with(const thorp::Town& town, const thorp_allocator& allocator) {
    thorp::World world = app::create_empty_world(town);
    thorp::Reader reader;
    check(world.begin_read(0, reader));
    thorp::TownDef def;
    check(reader.save(def.save));
    def.allocator = allocator;
    return app::make_town(def, {}).town;
}

} // namespace

std::string street_level() {
    return fmt::format("[level]\nfloor = [{}]\nwalls = [{}]", box(0, 0, town_side_m, town_side_m),
                       StreetPlanner().houses());
}

thorp::Town street_town(const Options& options, const thorp_allocator& allocator,
                        std::string_view more_rules) {
    const std::string rules =
        fmt::format("[walking]\nradius = {}\n{}", Square::radius_m, more_rules);
    if (options.level.empty()) {
        return town_from(rules + street_level(), allocator);
    }
    return town_again_with(app::load_town({.name = options.level, .last_word = rules}).town,
                           allocator);
}

} // namespace bench
