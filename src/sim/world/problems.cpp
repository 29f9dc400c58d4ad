#include "sim/world/problems.hpp"

#include "sim/content/occasions.hpp"
#include "sim/nav/bake.hpp"
#include "sim/things/things.hpp"
#include "sim/world/deed_problems.hpp"
#include "sim/world/reach_problems.hpp"
#include "sim/world/speech_problems.hpp"

#include <algorithm>

namespace thorp {
namespace {

/// Looks at the town as it begins, with its doors locked as written.
class Inspector final : private EventSink, private Doorkeeper {
public:
    Inspector(const Town& town, ZoneShelf* shelf)
        : content_(town.content), rules_(content_.rules), generates_(town.usual_population() > 0),
          clock_(content_.calendar), ground_(content_, town.resting, lender_for(town, shelf)) {
        for (uint32_t zone = 0; zone < ground_.zone_count(); ++zone) {
            ground_.handle(SetZoneAwake{zone, town.zones[zone] != nullptr}, 0);
        }
        Things(content_, clock_, ground_, *this).populate();
    }

    Vector<String> run() {
        check_needs();
        check_jobs();
        for (String& problem : find_reach_problems(content_, ground_.terrain())) {
            problems_.push_back(std::move(problem));
        }
        check_names();
        for (String& problem : find_deed_problems(content_)) {
            problems_.push_back(std::move(problem));
        }
        for (String& problem : find_speech_problems(content_)) {
            problems_.push_back(std::move(problem));
        }
        check_gatherings();
        for (uint32_t person = 0; person < content_.cast.size(); ++person) {
            check_livelihood(person);
            check_schedule(person);
        }
        return std::move(problems_);
    }

private:
    void emit(Time /*time*/, const Event& /*event*/) override {}

    [[nodiscard]] bool admits(uint32_t person, std::span<const String> locked_to) const override {
        const CastMember& them = content_.cast[person];
        return std::any_of(locked_to.begin(), locked_to.end(), [&](const String& name) {
            const auto is_named = [&](uint32_t place) {
                return place != no_index && content_.places[place].key == name;
            };
            const auto is_their_sort = [&](const Fact& fact) {
                return (fact.topic == Topic::trait || fact.topic == Topic::faction) &&
                       fact.key == name;
            };
            return std::any_of(them.facts.begin(), them.facts.end(), is_their_sort) ||
                   could_come_to_be(them, name) || name == them.key || has_tag(them.labels, name) ||
                   is_named(them.home) || is_named(them.workplace) ||
                   (them.job != no_index && rules_.jobs[them.job].key == name);
        });
    }

    /// Whether `name` is something that play may make of them, or a faction that goes with their
    /// job.
    [[nodiscard]] bool could_come_to_be(const CastMember& them, std::string_view name) const {
        const Vector<FactionRule>& factions = rules_.character.factions;
        const uint32_t faction = row_of(factions, name);
        return row_of(rules_.character.ages, name) != no_index ||
               row_of(rules_.statuses, name) != no_index ||
               row_of(rules_.offices, name) != no_index ||
               row_of(rules_.patterns, name) != no_index ||
               (faction != no_index && std::ranges::count(factions[faction].jobs, them.job) > 0);
    }

    template <class... Parts> void report(const String& where, const Parts&... cause) {
        problems_.push_back(concat(where, ": ", cause...));
    }

    [[nodiscard]] Position position_of(uint32_t place) const {
        return ground_.terrain().fixtures->landmarks[place];
    }

    [[nodiscard]] uint32_t first_of_kind(uint32_t kind) const {
        const auto found =
            std::find_if(content_.places.begin(), content_.places.end(),
                         [&](const PlaceSource& place) { return place.kind == kind; });
        return found != content_.places.end()
                   ? static_cast<uint32_t>(found - content_.places.begin())
                   : no_index;
    }

    [[nodiscard]] bool will_exist(uint32_t kind, bool has_generated) const {
        return (has_generated && rules_.place_kinds[kind].people_per_place > 0) ||
               first_of_kind(kind) != no_index;
    }

    [[nodiscard]] bool is_offered(uint32_t activity, bool has_generated) const {
        const auto offers = [&](const auto& place) {
            return (place.offers & activity_bit(activity)) != 0;
        };
        return rules_.activities[activity].site != Site::place ||
               std::any_of(content_.places.begin(), content_.places.end(), offers) ||
               std::any_of(rules_.place_kinds.begin(), rules_.place_kinds.end(),
                           [&](const PlaceKindRule& kind) {
                               return has_generated && kind.people_per_place > 0 && offers(kind);
                           });
    }

    /// A written village need not have a market for the sake of a built-in need, so those count as
    /// met by what would be laid out.
    void check_needs() {
        for (uint32_t need = 0; content_.systems.has(System::needs) && need < rules_.needs.size();
             ++need) {
            const bool is_built_in =
                rules_.needs[need].defined_at.starts_with(built_in_file("rules").name);
            bool is_met = rules_.needs[need].weight == 0;
            for (uint32_t activity = 0; activity < rules_.activities.size(); ++activity) {
                is_met = is_met || (rules_.activities[activity].relief_per_hour[need] > 0 &&
                                    is_offered(activity, generates_ || is_built_in));
            }
            if (!is_met) {
                report(rules_.needs[need].defined_at, "nothing meets the need '",
                       rules_.needs[need].key,
                       "': give an activity 'meets', and a place that offers it");
            }
        }
    }

    void check_jobs() {
        for (const JobRule& job : rules_.jobs) {
            const bool is_built_in = job.defined_at.starts_with(built_in_file("rules").name);
            if (job.share > 0 && (generates_ || !is_built_in) &&
                !will_exist(job.place_kind, generates_)) {
                report(job.defined_at, "the job '", job.key,
                       "' has no workplace: there is no place of kind '",
                       rules_.place_kinds[job.place_kind].key, "'");
            }
        }
    }

    /// Empty if it can hold.
    [[nodiscard]] String why_never(const When& when) const {
        for (const When::Test& test : when.tests) {
            if (!has_occasion({.tests = {test}}, {}, content_.calendar, content_.variables)) {
                const VariableRule& variable = content_.variables.entries[test.variable];
                return concat("its 'when' needs a value that is outside the range of '",
                              variable.key, "'");
            }
        }
        return has_occasion(when, {}, content_.calendar, content_.variables)
                   ? ""
                   : "no day of the calendar fits its 'when'";
    }

    /// Empty if it can apply. Of entries for one time, the last that holds is the one.
    [[nodiscard]] String why_never(std::span<const ScheduleEntry> schedule, size_t index) const {
        const ScheduleEntry& entry = schedule[index];
        if (String cause = why_never(entry.when); !cause.empty()) {
            return cause;
        }
        Vector<const When*> rivals;
        String first_rival;
        for (const ScheduleEntry& later : schedule.subspan(index + 1)) {
            if (later.from_hour == entry.from_hour && later.is_sure() &&
                later.when.can_hold_with(entry.when, true)) {
                first_rival = rivals.empty() ? later.defined_at : first_rival;
                rivals.push_back(&later.when);
            }
        }
        if (has_occasion(entry.when, rivals, content_.calendar, content_.variables)) {
            return {};
        }
        return concat(rivals.size() == 1 ? "the later entry for the same time, at "
                                         : "later entries for the same time, from ",
                      first_rival,
                      rivals.size() == 1 ? ", always replaces it" : " on, always replace it");
    }

    void check_gatherings() {
        for (const GatheringRule& gathering : content_.gatherings) {
            if (const String cause = why_never(gathering.when); !cause.empty()) {
                report(gathering.defined_at, "the gathering '", gathering.key,
                       "' is never due: ", cause);
            }
        }
    }

    void check_names() {
        const Vector<std::string_view> known = known_names(content_);
        const KeyIndex index(known, "name");
        for (const GatheringRule& gathering : content_.gatherings) {
            for (const String& name : gathering.invitation.names) {
                if (index.find(name) == no_index && !name.starts_with(generated_key_prefix)) {
                    report(gathering.defined_at, "'", gathering.key, "' calls '", name,
                           "', which is no person, tag, job or place", suggestion(name, known));
                }
            }
        }
    }

    [[nodiscard]] Shared<Path> way_for(uint32_t person, const Position& from,
                                       const Position& to) const {
        return find_route(ground_.terrain(), {from, to, true, {this, person}}).path;
    }

    void check_livelihood(uint32_t person) {
        const CastMember& them = content_.cast[person];
        for (const uint32_t place : {them.home, them.workplace}) {
            if (place != no_index &&
                way_for(person, them.position, position_of(place)) == nullptr) {
                report(them.defined_at, "'", content_.places[place].key, "' is unreachable for '",
                       them.key, "'");
            }
        }
        if (them.job != no_index && them.workplace == no_index &&
            !will_exist(rules_.jobs[them.job].place_kind, generates_)) {
            report(them.defined_at, "'", them.key, "' has the job '", rules_.jobs[them.job].key,
                   "' but no workplace");
        }
    }

    /// Empty where that is only known once the town runs.
    [[nodiscard]] std::optional<Position> target_of(const CastMember& them,
                                                    const ScheduleEntry& entry) const {
        uint32_t place = entry.place;
        if (entry.is_placeless() && entry.activity != no_index) {
            const Site site = rules_.activities[entry.activity].site;
            place = site == Site::home ? them.home : place;
            place = site == Site::work ? them.workplace : place;
        }
        return entry.spot || place == no_index ? entry.spot : position_of(place);
    }

    /// Whether the entry `second` can be the very next after `first`, which may be on the day
    /// before.
    static bool can_follow(std::span<const ScheduleEntry> schedule, size_t first, size_t second) {
        const ScheduleEntry& a = schedule[first];
        const ScheduleEntry& b = schedule[second];
        const auto is_certain = [&](const ScheduleEntry& other) {
            return other.is_sure() &&
                   (other.when.wording == 0 || other.when.wording == a.when.wording ||
                    other.when.wording == b.when.wording);
        };
        if (a.from_hour == b.from_hour || !a.when.can_hold_with(b.when, first < second)) {
            return false;
        }
        // An entry for the same time as the second replaces it only if it is written later.
        for (size_t index = (first + 1) % schedule.size(); index != second;
             index = (index + 1) % schedule.size()) {
            if (schedule[index].from_hour != b.from_hour && is_certain(schedule[index])) {
                return false;
            }
        }
        const std::span<const ScheduleEntry> rest = schedule.subspan(second + 1);
        return std::none_of(rest.begin(), rest.end(), [&](const ScheduleEntry& other) {
            return other.from_hour == b.from_hour && is_certain(other);
        });
    }

    void check_schedule(uint32_t person) {
        const CastMember& them = content_.cast[person];
        Vector<size_t> live;
        for (size_t index = 0; index < them.schedule.size(); ++index) {
            if (const String cause = why_never(them.schedule, index); cause.empty()) {
                live.push_back(index);
            } else {
                report(them.schedule[index].defined_at, "this entry for '", them.key,
                       "' can never apply: ", cause);
            }
        }
        for (const size_t second : live) {
            const ScheduleEntry& entry = them.schedule[second];
            const std::optional<Position> goal = target_of(them, entry);
            if (!goal && entry.activity != no_index && !entry.visit.is_given() &&
                !is_offered(entry.activity, generates_)) {
                report(entry.defined_at, "no place offers '", rules_.activities[entry.activity].key,
                       "' for '", them.key, "'");
            } else if (goal && way_for(person, them.position, *goal) == nullptr) {
                report(entry.defined_at, "where this entry sends '", them.key,
                       "' is unreachable for them");
            } else if (goal) {
                check_legs_to(person, live, second, *goal);
            }
        }
    }

    void check_legs_to(uint32_t person, std::span<const size_t> live, size_t second,
                       const Position& goal) {
        const CastMember& them = content_.cast[person];
        const ScheduleEntry& entry = them.schedule[second];
        for (const size_t first : live) {
            const std::optional<Position> start = can_follow(them.schedule, first, second)
                                                      ? target_of(them, them.schedule[first])
                                                      : std::nullopt;
            const Shared<Path> way = start ? way_for(person, *start, goal) : nullptr;
            const float hours = entry.from_hour - them.schedule[first].from_hour +
                                (first < second ? 0 : hours_per_day);
            const float allowed_s = to_seconds(content_.calendar.span_of(hours));
            const float needed_s =
                way != nullptr
                    ? way->seconds_at(them.speed_mps > 0 ? them.speed_mps
                                                         : rules_.tuning.walking.speed_mps)
                    : 0;
            if (needed_s > allowed_s) {
                report(entry.defined_at, "'", them.key,
                       "' cannot walk this schedule in time: from the entry at ",
                       them.schedule[first].defined_at, " it takes ", nearest_whole(needed_s),
                       " s, but there are only ", nearest_whole(allowed_s));
                return;
            }
        }
    }

    const Content& content_;
    const Rules& rules_;
    bool generates_;
    Clock clock_;
    Ground ground_;
    Vector<String> problems_;
};

} // namespace

Vector<String> find_problems(const Town& town, ZoneShelf* shelf) {
    return Inspector(town, shelf).run();
}

} // namespace thorp
