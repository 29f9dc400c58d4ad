// Runs a town as any game could, and keeps a week's diary and a census at each end of many years.
#include "lives.hpp"

#include "common/calendar.hpp"
#include "common/diary.hpp"
#include "common/event_stream.hpp"
#include "common/town_map.hpp"

#include <fmt/format.h>

namespace bench {
namespace {

constexpr uint32_t usual_years_of_lives = 20;
/// So that the week shows people's habits, and not how they were made.
constexpr int days_before_diary = 14;

/// A town that is stepped a day at a time.
class LivingTown {
public:
    LivingTown(const app::LoadedTown& town, const Options& options, bool keeps_diary)
        : calendar_(town.facts) {
        const auto bit = [](unsigned kind) { return uint64_t{1} << kind; };
        const uint64_t for_diary = bit(THORP_EVENT_DOING) | bit(THORP_EVENT_PERSON_ADDED) |
                                   bit(THORP_EVENT_PERSON_REMOVED);
        thorp::WorldDef def;
        def.flags = keeps_diary ? THORP_WORLD_KEEPS_DIARY | THORP_WORLD_KEEP_EVERY_EVENT : 0;
        def.muted_events = ~(keeps_diary ? for_diary : 0);
        app::WorldOptions world{
            .people = {}, .seed = options.seed, .workers = options.workers, .load = {}};
        if (options.people != 0) {
            world.people = options.people;
        }
        world_ = app::create_world(town.town, world, def);
        check(world_.copy_view(view_));
    }

    void run_day(app::Diary* diary = nullptr) {
        const int64_t end = view_.time_milliseconds + std::llround(calendar_.day_seconds * 1000);
        while (view_.time_milliseconds < end) {
            // It stops short if there are very many events to take first.
            const thorp_status status = world_.step(end - view_.time_milliseconds);
            check(status == THORP_ERROR_BUSY ? THORP_OK : status);
            check(world_.copy_view(view_));
            app::for_events(crucial_, background_, [&](const thorp_event& event) {
                if (diary != nullptr) {
                    diary->note(event);
                }
            });
        }
    }

    [[nodiscard]] thorp::Reader read() {
        thorp::Reader reader;
        check(world_.begin_read(0, reader));
        return reader;
    }

    [[nodiscard]] app::Census census() {
        thorp::Reader reader = read();
        return app::take_census(reader);
    }

    [[nodiscard]] thorp::World& world() { return world_; }
    [[nodiscard]] const thorp_view& view() const { return view_; }
    [[nodiscard]] const app::Calendar& calendar() const { return calendar_; }

private:
    app::Calendar calendar_;
    thorp::World world_;
    thorp::View view_;
    app::EventStream crucial_{world_, THORP_LANE_CRUCIAL};
    app::EventStream background_{world_, THORP_LANE_BACKGROUND};
};

/// A town's facts do not say which activities are work, so those of the built-in towns are listed.
Keys work_in(const app::LoadedTown& town, const Options& options) {
    Keys work{"work",       "keep_house",  "fetch_water", "forge",      "weave",      "carve",
              "haul",       "fish",        "farm",        "thresh",     "trade",      "keep_watch",
              "tend_crops", "run_reactor", "fabricate",   "load_cargo", "stand_guard"};
    const Keys known = town.facts.at("activities").get<Keys>();
    std::erase_if(work, [&](const std::string& key) { return !known.contains(key); });
    for (const std::string& key : options.work) {
        if (!known.contains(key)) {
            app::fail("--work: the town has no activity '{}'", key);
        }
        work.insert(key);
    }
    return work;
}

std::vector<Diarist> diarists_in(const app::Census& census) {
    std::vector<Diarist> people(census.here_count);
    for (size_t row = 0; row < people.size(); ++row) {
        people[row].age = census.people[row].age();
    }
    for (const std::vector<uint32_t>& household : census.households) {
        for (const uint32_t member : household) {
            std::remove_copy(household.begin(), household.end(),
                             std::back_inserter(people[member].housemates), member);
        }
    }
    return people;
}

/// Follows those who live there when the week begins.
void watch_week(const app::LoadedTown& loaded, const Options& options, LivesSeen& seen) {
    LivingTown town(loaded, options, true);
    for (int day = 0; day < days_before_diary; ++day) {
        town.run_day();
    }
    const app::Census census = town.census();
    std::unordered_map<std::string, size_t> rows;
    for (const app::Townsperson& person : census.here()) {
        rows.emplace(person.key, rows.size());
    }
    Week& week = seen.week;
    week = {diarists_in(census), std::max<size_t>(1, loaded.facts.at("weekdays").size())};
    app::Diary diary(
        [&](const std::string& who, int64_t start, int64_t end, const app::Diary::Doing& doing) {
            if (const auto row = rows.find(who); row != rows.end()) {
                week.people[row->second].episodes.push_back({town.calendar().hours_at(start),
                                                             town.calendar().hours_at(end),
                                                             doing.activity, doing.place});
            }
        });
    diary.keep_up(town.world());
    for (size_t day = 0; day < week.day_count; ++day) {
        town.run_day(&diary);
    }
    diary.close(town.view().time_milliseconds);
    thorp::Reader reader = town.read();
    const app::TownMap map(reader);
    for (const app::MapPlace& place : map.places) {
        if (place.indoors) {
            seen.indoor_places.insert(place.key);
        }
    }
}

/// In a world of its own, since a diary would slow the years down.
void watch_years(const app::LoadedTown& loaded, const Options& options, LivesSeen& seen) {
    LivingTown town(loaded, options, false);
    const thorp_view start = town.view();
    const thorp_view& now = town.view();
    town.run_day();
    seen.first = town.census();
    while (std::tuple(now.year - seen.years, now.season, now.day_of_season) <
           std::tuple(start.year, start.season, start.day_of_season)) {
        town.run_day();
    }
    seen.last = town.census();
    seen.days_in_year = static_cast<double>(now.day - start.day) / seen.years;
}

} // namespace

Json lives(const Options& options) {
    if (!options.level.empty()) {
        app::fail("--level: give 'lives' its map with --town");
    }
    const app::LoadedTown town = app::load_town(options.town);
    LivesSeen seen;
    seen.years = options.years != 0 ? options.years : usual_years_of_lives;
    seen.work = work_in(town, options);
    watch_week(town, options, seen);
    watch_years(town, options, seen);

    Json result{{"town", town.facts.at("name")},
                {"seed", options.seed},
                {"years", seen.years},
                {"work", seen.work},
                {"figures", figures_of_lives(seen)},
                {"minutes_a_day", Json::object()}};
    for (const std::string& activity : seen.week.activities()) {
        result["minutes_a_day"][activity] =
            std::round(seen.week.minutes_a_day({activity}).value_or(0) * 10) / 10;
    }
    std::vector<std::string> missed;
    for (const Json& figure : result.at("figures")) {
        if (!figure.value("inside", true)) {
            missed.push_back(figure.at("key"));
        }
    }
    result["outside"] = missed;
    if (options.is_strict && !missed.empty()) {
        result["shortfall"] = fmt::format("not inside their bands: {}", fmt::join(missed, ", "));
    }
    return result;
}

} // namespace bench
