#include "sim/content/cast.hpp"

#include "base/sorted.hpp"
#include "sim/content/common_keys.hpp"

#include <algorithm>
#include <array>

namespace thorp {
namespace {

constexpr TableInfo person_table{
    "person",
    "A written person: an NPC whom you design yourself. They are added after the generated people, "
    "and take no heed of room. Keys that begin with `citizen-` are kept for generated people.",
    layered};
constexpr TableInfo schedule_table{
    .name = "schedule",
    .help =
        "One entry of a person's daily schedule. They are at its place by its time, and stay until "
        "they must leave for the next. Of entries for one time, the last whose `when` holds is the "
        "one. An entry with no `place`, `at` or `activity` leaves the time their own.",
    .schema_name = "entry"};
constexpr TableInfo gathering_table{"gathering",
                                    "An event that calls people together, such as a festival or a "
                                    "meeting. It overrides its guests' schedules until it ends.",
                                    layered};
constexpr TableInfo spot_table{"spot", "Where one guest of a gathering stands."};
constexpr TableInfo incident_table{
    "incident",
    "Something that happened before the town began, and that some of the written people know of.",
    layered};

/// The keys of every `[[name]]` of every file, which must all differ.
Vector<std::string_view> distinct_keys(const TownReader& town, std::string_view name,
                                       uint32_t most) {
    Vector<std::string_view> keys;
    Vector<const Node*> nodes;
    for (const Node& document : town.documents()) {
        for (const Node& node : document.items(name)) {
            if (nodes.size() == most) {
                node.fail("too many of '", name, "': the limit is ", most);
            }
            nodes.push_back(&node);
            keys.push_back(node.need("key").as_key());
        }
    }
    const KeyIndex index(keys, name);
    for (uint32_t row = 0; row < nodes.size(); ++row) {
        if (index.find(keys[row]) != row) {
            nodes[row]->fail("there is already a ", name, " '", keys[row], "'");
        }
    }
    return keys;
}

class CastReader {
public:
    CastReader(Content& content, Vector<std::string_view> people)
        : content_(content), rules_(content.rules), places_(keys_of(content.places), "place"),
          people_(std::move(people), "person") {}

    void read_person(TableReader& keys) {
        CastMember person;
        if (keys.add_own_key().text(person.key) && person.key.starts_with(generated_key_prefix)) {
            keys.node()->fail("keys that begin with '", generated_key_prefix,
                              "' are kept for generated people");
        }
        person.name = person.key;
        keys.add("name", "What players see, exactly as it is written here.")
            .by_default("their key")
            .text(person.name);
        const Given at = keys.add("at", "Where they begin.")
                             .by_default("at home, or else at their schedule's first place")
                             .of(point_type);
        const Given zone = add_zone_key(keys);
        person.facing = read_facing(keys.add("facing", "The way that they face when they begin."));
        keys.add("speed", "Their walking speed.")
            .by_default("the usual, from `[walking]`")
            .number(person.speed_mps, {0.1F, 20}, "metres a second");
        keys.add("radius", "The radius of their body. They take only ways that are wide enough.")
            .by_default("that of their culture and age")
            .number(person.radius_m, body_radius_range_m, "metres");
        keys.add("culture", "Their people or species.")
            .by_default("drawn by share")
            .row(person.culture, rules_.cultures, "culture");
        read_livelihood(keys, person);
        read_belongings(keys, person);
        const KeyReader ties = keys.add("ties", "Their family and other lasting ties. Kin mourn "
                                                "each other, and resent a wrong to each other.");
        person.labels = read_labels(keys);
        read_schedule(keys, person);
        read_systems(keys, "Switches systems of life on or off for this person.", person.systems);
        person.facts = read_facts(keys, ties, person.key, rules_, people_);
        if (const Node* node = keys.node()) {
            person.defined_at = node->where();
            read_start(*node, at, zone, person);
            add_to_cast(std::move(person));
        }
    }

    void read_incident(TableReader& keys) {
        PastIncident incident;
        keys.add_own_key().text(incident.key);
        keys.add("kind", "What happened.")
            .needed()
            .row(incident.kind, rules_.incident_kinds, "incident_kind", "kind of incident");
        keys.add("who", "The culprit.").needed().row(incident.who, people_, "person");
        keys.add("victim", "The victim, if there was one.").row(incident.victim, people_, "person");
        const Given knowers =
            keys.add("known_to", "Who knows of it.").of(types::list_of(types::key_of("person")));
        for (const Node& knower : knowers.items()) {
            incident.known_to.push_back(people_.look_up(knower));
        }
        if (keys.node() != nullptr) {
            content_.incidents.push_back(std::move(incident));
        }
    }

    void read_gathering(TableReader& keys) {
        GatheringRule rule;
        keys.add_own_key().text(rule.key);
        keys.add("place", "Where it is held.").needed().row(rule.place, places_, "place");
        rule.activity = rules_.fallback_activity;
        keys.add("activity", "What its guests do.")
            .by_default("the town's `fallback`")
            .row(rule.activity, rules_.activities, "activity");
        read_timing(keys, rule);
        read_invitation(keys, rule.invitation);
        keys.add("spots", "Exact spots, which are given to guests in this order. The rest stand as "
                          "`layout` says.")
            .tables(spot_table, [&](TableReader& spot) { read_spot(spot, rule); }, 0, max_guests);
        keys.add("cost", "What the treasury pays for each guest.")
            .number(rule.cost_coins, {0, 1e6F}, "coins");
        keys.add("cheer", "Added to each guest's contentment.").number(rule.cheer, {-1, 1});
        if (const Node* node = keys.node()) {
            if (rule.spots.size() > max_guests) {
                node->fail("a gathering may have up to ", max_guests, " spots");
            }
            rule.defined_at = node->where();
            content_.gatherings.push_back(std::move(rule));
        }
    }

private:
    void add_to_cast(CastMember person) {
        for (const Fact& fact : person.facts) {
            if (fact.topic == Topic::opinion && people_.find(fact.about) == no_index) {
                content_.awaited.emplace_back(fact.about, count_of(content_.cast));
            }
        }
        content_.cast.push_back(std::move(person));
    }

    void read_timing(TableReader& keys, GatheringRule& rule) {
        const Node* node = keys.node();
        const uint32_t day_hours = node != nullptr ? node->clock_hours : max_clock_hours;
        const Range<float> within_a_day{1, static_cast<float>(day_hours) * minutes_per_hour};
        rule.from_hour =
            read_time(keys.add("from", "When it begins, on each day that `when` allows.")
                          .by_default("only when the game calls it"));
        read_minutes(keys.add("minutes", "How long it lasts: a day at most."), rule.hours,
                     within_a_day);
        read_minutes(
            keys.add("notice", "How long before it begins its guests are chosen: a day at most."),
            rule.notice_hours, within_a_day);
        const KeyReader when = keys.add("when", "It is held only if this holds, and is called off "
                                                "if this stops holding. It needs `from`.");
        if (node != nullptr && when.is_given() && !rule.from_hour) {
            node->fail("a gathering with a 'when' needs a time to begin 'from'");
        }
        read_when(when, content_.calendar, content_.variables, rule.when);
    }

    void read_invitation(TableReader& keys, Invitation& invitation) {
        static constexpr std::array<std::string_view, 3> layouts{"mingle", "ring", "rows"};
        read_names_or_pattern(
            keys.add("who", "Who is called: those who fit a pattern; or who have any of some "
                            "names, as under a pattern's `is`. Earlier names come first.")
                .by_default("everyone"),
            content_.rules, invitation.names, max_invited_names);
        keys.add("share", "The share of those who come.").number(invitation.share, {0, 1});
        keys.add("most", "The most guests.").count(invitation.most, {1, max_guests}, "people");
        keys.add("layout", "How the guests stand. Rows all face one way.")
            .choice(invitation.layout, layouts, "layout");
        read_facing(keys.add("facing", "The way that rows face."), invitation.facing);
    }

    void read_spot(TableReader& keys, GatheringRule& rule) const {
        const Given at = keys.add("at", "The spot, in the zone of the gathering's place.")
                             .needed()
                             .of(point_type);
        const std::optional<float> facing =
            read_facing(keys.add("facing", "The way that its guest faces."));
        if (at) {
            const Location location{content_.places[rule.place].location.zone, read_point(*at)};
            rule.spots.push_back({content_.level.position_of(location), facing});
        }
    }

    void read_belongings(TableReader& keys, CastMember& person) const {
        read_goods(keys.add("owns", "Their goods, such as `{ loaf = 2 }`."), rules_, person.goods);
        if (uint32_t heir = 0;
            const Given given = keys.add("heir", "Who has their places and their goods after them.")
                                    .by_default("their spouse, or else their eldest child")
                                    .row(heir, people_, "person")) {
            person.heir = given->string;
        }
        const Given statuses = keys.add("statuses", "Those that they begin with.")
                                   .of(types::list_of(types::key_of("status")));
        for (const Node& status : statuses.items()) {
            const uint32_t row = look_up(status, rules_.statuses, "status");
            if (rules_.statuses[row].is_of_places) {
                status.fail("'", status.string, "' is a status of places");
            }
            person.statuses |= status_bit(row);
        }
        keys.add("protected", "Nobody does a deed to them unless the game commands it. They catch "
                              "no status, and none kills them.")
            .flag(person.is_protected);
    }

    void read_livelihood(TableReader& keys, CastMember& person) const {
        keys.add("home", "Where they live. Those who share a home are a household, with one purse.")
            .row(person.home, places_, "place");
        const Given job = keys.add("job", "Their work.").row(person.job, rules_.jobs, "job");
        const Given workplace =
            keys.add("workplace", "Where they work. It needs a `job`.")
                .by_default("their home if that suits, or else the nearest place that does")
                .row(person.workplace, places_, "place");
        if (workplace && !job) {
            workplace->fail("someone with a 'workplace' needs a 'job'");
        }
        if (job && !workplace && person.home != no_index &&
            content_.places[person.home].kind == rules_.jobs[person.job].place_kind) {
            person.workplace = person.home;
        }
    }

    void read_entry(TableReader& keys, const CastMember& person, ScheduleEntry& entry) {
        entry.from_hour =
            read_time(keys.add("from", "The time by which they are there.").needed()).value_or(0);
        const Given place = keys.add("place", "The place to be at.")
                                .by_default("wherever the activity belongs")
                                .row(entry.place, places_, "place");
        const Given at =
            keys.add("at", "An exact spot to be at, instead of a `place`.").of(point_type);
        const Given zone = add_zone_key(keys);
        if (at && place) {
            keys.node()->fail(
                "an entry of a schedule has a 'place' or an exact spot 'at', but not both");
        }
        if (at) {
            entry.spot = content_.level.position_of(read_location(at, zone, content_.level));
        }
        entry.facing =
            read_facing(keys.add("facing", "The way that they face while they are there."));
        if (const Given activity = keys.add("activity", "What they do there.")
                                       .by_default("the town's `fallback`")
                                       .row(entry.activity, rules_.activities, "activity")) {
            const Site site = rules_.activities[entry.activity].site;
            const bool lacks_site = (site == Site::home && person.home == no_index) ||
                                    (site == Site::work && person.job == no_index) ||
                                    site == Site::friends_home;
            if (!place && !at && lacks_site && keys.node()->find("visit") == nullptr) {
                keys.node()->fail("'", activity->string, "' needs a 'place' here, since '",
                                  person.key, "' has no ",
                                  site == Site::work ? "job" : "home to do it in");
            }
        }
        read_when(keys.add("when", "The entry counts only while this holds."), content_.calendar,
                  content_.variables, entry.when);
        read_pattern(
            keys.add(
                "actor",
                "The entry counts only while they fit this. Its other party is whom they `visit`."),
            content_.rules, entry.actor);
        read_somebody(
            keys.add("visit",
                     "Instead of a `place`: they go to this person, or to the holder of this "
                     "office, and keep near. The entry counts only while there is one."),
            rules_, entry.visit);
        if (entry.visit.is_given() && (place || at)) {
            keys.node()->fail("an entry of a schedule that has a 'visit' has no 'place' or 'at'");
        }
        keys.add("strict", "Whether this entry always wins, or is only advice.")
            .by_default("the person's `strict`")
            .flag(entry.is_strict);
    }

    void read_schedule(TableReader& keys, CastMember& person) {
        KeyReader schedule = keys.add("schedule", "Their daily routine: where to be at what time.");
        bool is_strict = true;
        keys.add("strict",
                 "A strict schedule always wins. Otherwise it is advice: it adds `schedule_appeal` "
                 "to that option's score, so a strong need can outweigh it.")
            .flag(is_strict);
        const auto add_entry = [&](TableReader& entry_keys) {
            ScheduleEntry entry;
            entry.is_strict = is_strict;
            read_entry(entry_keys, person, entry);
            if (const Node* node = entry_keys.node()) {
                entry.defined_at = node->where();
                const auto later = std::partition_point(
                    person.schedule.begin(), person.schedule.end(),
                    [&](const ScheduleEntry& other) { return other.from_hour <= entry.from_hour; });
                person.schedule.insert(later, std::move(entry));
            }
        };
        if (const Given entries = schedule.peek(); entries.items().size() > max_schedule_entries) {
            entries->fail("a schedule may have up to ", max_schedule_entries, " entries");
        }
        if (const Given entries =
                schedule.tables(schedule_table, add_entry, 0, max_schedule_entries)) {
            person.schedule_wording = hash_node(*entries);
        }
    }

    void read_start(const Node& node, const Given& at, const Given& zone,
                    CastMember& person) const {
        const auto first = std::find_if(
            person.schedule.begin(), person.schedule.end(),
            [](const ScheduleEntry& entry) { return entry.place != no_index || entry.spot; });
        const auto position_of = [&](uint32_t place) {
            return content_.level.position_of(content_.places[place].location);
        };
        if (at) {
            person.position = content_.level.position_of(read_location(at, zone, content_.level));
        } else if (person.home != no_index) {
            person.position = position_of(person.home);
            person.starts_at_home = true;
        } else if (first != person.schedule.end()) {
            person.position = first->place != no_index ? position_of(first->place)
                                                       : first->spot.value_or(Position{});
        } else {
            node.fail("'", person.key,
                      "' needs somewhere to begin: 'at', a 'home' or a 'schedule'");
        }
    }

    Content& content_;
    const Rules& rules_;
    KeyIndex places_;
    KeyIndex people_;
};

} // namespace

void read_cast(const TownReader& town, Content& content) {
    CastReader reader(content, distinct_keys(town, person_table.name, max_cast));
    town.tables(person_table, [&](TableReader& keys) { reader.read_person(keys); });
    distinct_keys(town, gathering_table.name, max_gathering_rules);
    town.tables(gathering_table, [&](TableReader& keys) { reader.read_gathering(keys); });
    distinct_keys(town, incident_table.name, max_incidents);
    town.tables(incident_table, [&](TableReader& keys) { reader.read_incident(keys); });
    sort_and_thin(content.awaited);
}

} // namespace thorp
