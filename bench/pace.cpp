// What days of unwatched life cost: `thorp run` of this build and of another, in turns. A run is
// measured whole, with the baking of its level and the making of its people.
#include "command_cost.hpp"
#include "common/files.hpp"
#include "great_birka.hpp"
#include "street_town.hpp"

#include <unistd.h>

#include <filesystem>

namespace bench {
namespace {

constexpr uint32_t pace_people = 100000;
constexpr uint32_t pace_birka_days = 90;
constexpr uint32_t pace_memory_days = 30;
constexpr uint32_t pace_growth_factor = 10;

/// A folder for the generated towns, which goes with this object.
class TownFolder {
public:
    TownFolder() { std::filesystem::create_directory(path_); }
    TownFolder(const TownFolder&) = delete;
    TownFolder& operator=(const TownFolder&) = delete;
    ~TownFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    /// Gives its path.
    [[nodiscard]] std::string add(std::string_view toml) {
        std::string file = (path_ / fmt::format("{}.toml", ++count_)).string();
        app::replace_file(file, toml);
        return file;
    }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / fmt::format("thorp-bench-{}", getpid());
    uint32_t count_ = 0;
};

struct PaceRun {
    std::vector<std::string> town; ///< The arguments that name it.
    uint32_t people = 0;           ///< 0 for the town's own number.
    uint32_t days = 1;
    uint32_t workers = 0;
};

class PaceRace {
public:
    explicit PaceRace(const Options& options)
        : options_(options), people_(options.people != 0 ? options.people : pace_people) {
        if (!options.released.empty()) {
            sides_.push_back({"released", options.released});
        }
    }

    [[nodiscard]] Json birka() const { return race({{"birka"}, 0, days_or(pace_birka_days)}); }

    [[nodiscard]] Json map(int cell_m) const {
        if (options_.level.empty()) {
            return {{"skipped", "name a Moving AI map with --level"}};
        }
        return race({{options_.level, "--cell", std::to_string(cell_m)}, people_});
    }

    [[nodiscard]] Json streets() { return race({{folder_.add(street_level())}, people_}); }

    [[nodiscard]] Json growth() {
        return compare(city(people_), city(pace_growth_factor * people_),
                       "time_per_person_over_a_tenths",
                       [](const CommandCost& few, const CommandCost& many) {
                           return many.processor_s / pace_growth_factor / few.processor_s;
                       });
    }

    /// Both runs are in one town, so that its level counts for nothing.
    [[nodiscard]] Json memory() {
        PaceRun whole = city(people_);
        whole.days = days_or(pace_memory_days);
        PaceRun tenth = whole;
        tenth.people /= pace_growth_factor;
        return compare(tenth, whole, "bytes_per_further_person",
                       [&](const CommandCost& few, const CommandCost& many) {
                           return (many.peak_bytes - few.peak_bytes) /
                                  (whole.people - tenth.people);
                       });
    }

    [[nodiscard]] Json threads() {
        const PaceRun alone = city(people_);
        PaceRun helped = alone;
        helped.workers = 1;
        return compare(
            alone, helped, "speed_of_two_threads_over_one",
            [](const CommandCost& one, const CommandCost& two) { return one.wall_s / two.wall_s; });
    }

private:
    struct Side {
        std::string name;
        std::string command;
    };

    [[nodiscard]] uint32_t days_or(uint32_t usual) const {
        return options_.days != 0 ? options_.days : usual;
    }

    /// Under each build's own rules, since an older one cannot read today's files.
    [[nodiscard]] PaceRun city(uint32_t people) {
        return {{folder_.add(blocks_for(people))}, people};
    }

    static CommandCost cost_of(const Side& side, const PaceRun& run) {
        std::vector<std::string> words{side.command, "run"};
        words.insert(words.end(), run.town.begin(), run.town.end());
        words.insert(words.end(), {"--days", std::to_string(run.days), "--workers",
                                   std::to_string(run.workers), "--json"});
        if (run.people != 0) {
            words.insert(words.end(), {"--people", std::to_string(run.people)});
        }
        return cost_of_command(words);
    }

    /// By side. Other programs can only add to a cost, so the least of the tries counts.
    [[nodiscard]] std::vector<CommandCost> least_costs(const PaceRun& run) const {
        std::vector<CommandCost> least(sides_.size(), {HUGE_VAL, HUGE_VAL, INT64_MAX});
        for (uint32_t tried = 0; tried < options_.tries; ++tried) {
            for (size_t side = 0; side < sides_.size(); ++side) {
                const CommandCost cost = cost_of(sides_[side], run);
                least[side] = {std::min(least[side].processor_s, cost.processor_s),
                               std::min(least[side].wall_s, cost.wall_s),
                               std::min(least[side].peak_bytes, cost.peak_bytes)};
            }
        }
        return least;
    }

    [[nodiscard]] Json figures_of(const PaceRun& run, const std::vector<CommandCost>& costs) const {
        Json figures{{"days", run.days}, {"threads", run.workers + 1}};
        if (run.people != 0) {
            figures["people"] = run.people;
        }
        for (size_t side = 0; side < sides_.size(); ++side) {
            figures[sides_[side].name] = {{"processor_s", costs[side].processor_s},
                                          {"wall_s", costs[side].wall_s},
                                          {"peak_bytes", costs[side].peak_bytes}};
        }
        if (costs.size() > 1) {
            figures["ratio"] = costs[1].processor_s / costs[0].processor_s;
        }
        return figures;
    }

    [[nodiscard]] Json race(const PaceRun& run) const { return figures_of(run, least_costs(run)); }

    /// Two races, and for each side the figure `name` that follows from its two costs.
    template <class Figure>
    [[nodiscard]] Json compare(const PaceRun& first, const PaceRun& second, const char* name,
                               const Figure& figure) const {
        const std::vector<CommandCost> first_costs = least_costs(first);
        const std::vector<CommandCost> second_costs = least_costs(second);
        Json figures;
        for (size_t side = 0; side < sides_.size(); ++side) {
            figures[name][sides_[side].name] = figure(first_costs[side], second_costs[side]);
        }
        figures["runs"] =
            Json::array({figures_of(first, first_costs), figures_of(second, second_costs)});
        return figures;
    }

    const Options& options_;
    uint32_t people_;
    std::vector<Side> sides_{{"thorp", THORP_COMMAND}};
    TownFolder folder_;
};

} // namespace

Json pace(const Options& options) {
    PaceRace race(options);
    Json figures;
    if (options.has_part("birka")) {
        figures["birka"] = race.birka();
    }
    if (options.has_part("map")) {
        figures["map_at_2_m"] = race.map(2);
        figures["map_at_3_m"] = race.map(3);
    }
    if (options.has_part("streets")) {
        figures["streets"] = race.streets();
    }
    if (options.has_part("growth")) {
        figures["growth"] = race.growth();
    }
    if (options.has_part("memory")) {
        figures["memory"] = race.memory();
    }
    if (options.has_part("threads")) {
        figures["threads"] = race.threads();
    }
    double lowest_ratio = HUGE_VAL;
    for (const Json& part : figures) {
        lowest_ratio = std::min(lowest_ratio, part.value("ratio", HUGE_VAL));
    }
    if (lowest_ratio != HUGE_VAL) {
        figures["ratio"] = lowest_ratio;
    }
    return figures;
}

} // namespace bench
