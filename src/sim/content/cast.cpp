#include "sim/content/cast.hpp"

#include "base/sorted.hpp"
#include "sim/content/level_reader.hpp"

#include <algorithm>
#include <array>

namespace thorp {
namespace {

std::optional<float> read_facing(const Node& table) {
    const Node* facing = table.find("facing");
    return facing != nullptr ? std::optional(facing->as_float({-full_turn, full_turn}))
                             : std::nullopt;
}

/// Every `[[name]]` of every file, whose keys must all differ.
Vector<const Node*> collect(std::span<const Node> documents, std::string_view name, uint32_t most,
                            Vector<std::string_view>& keys) {
    Vector<const Node*> nodes;
    for (const Node& document : documents) {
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
    return nodes;
}

class CastReader {
public:
    CastReader(Content& content, Vector<std::string_view> people)
        : content_(content), rules_(content.rules), places_(keys_of(content.places), "place"),
          people_(std::move(people), "person") {}

    CastMember read_person(const Node& node) {
        node.allow_only({"key",       "name",     "at",     "zone",      "facing", "speed",
                         "culture",   "home",     "job",    "workplace", "ties",   "tags",
                         "number",    "schedule", "strict", "systems",   "age",    "sex",
                         "money",     "faction",  "traits", "interests", "likes",  "dislikes",
                         "abilities", "skills",   "needs",  "opinions",  "history"});
        CastMember person;
        person.key = node.need("key").as_key();
        if (person.key.starts_with(generated_key_prefix)) {
            node.fail("keys that begin with '", generated_key_prefix,
                      "' are kept for generated people");
        }
        person.name = node.find("name") != nullptr ? node.need("name").as_key() : person.key;
        person.defined_at = node.where();
        person.schedule_wording =
            node.find("schedule") != nullptr ? hash_node(node.need("schedule")) : 0;
        person.facing = read_facing(node);
        person.labels = read_labels(node);
        node.read("speed", person.speed_mps, {0.1F, 20});
        read_systems(node, person.systems);
        if (const Node* culture = node.find("culture")) {
            person.culture = look_up(*culture, rules_.cultures, "culture");
        }
        read_livelihood(node, person);
        person.facts = read_facts(node, rules_, people_);
        for (const Fact& fact : person.facts) {
            if (fact.topic == Topic::opinion && people_.find(fact.about) == no_index) {
                content_.awaited.emplace_back(fact.about, count_of(content_.cast));
            }
        }
        read_schedule(node, person);
        read_start(node, person);
        return person;
    }

    [[nodiscard]] PastIncident read_incident(const Node& node) const {
        node.allow_only({"key", "kind", "who", "victim", "known_to"});
        PastIncident incident{node.need("key").as_key(),
                              look_up(node.need("kind"), rules_.incident_kinds, "kind of incident"),
                              people_.look_up(node.need("who"))};
        if (const Node* victim = node.find("victim")) {
            incident.victim = people_.look_up(*victim);
        }
        for (const Node& knower : node.items("known_to")) {
            incident.known_to.push_back(people_.look_up(knower));
        }
        return incident;
    }

    GatheringRule read_gathering(const Node& node) {
        node.allow_only({"key", "place", "activity", "from", "minutes", "notice", "when", "who",
                         "share", "most", "layout", "facing", "spots", "cost", "cheer"});
        GatheringRule rule;
        node.read("cost", rule.cost_coins, {0, 1e6F});
        node.read("cheer", rule.cheer, {-1, 1});
        rule.key = node.need("key").as_key();
        rule.defined_at = node.where();
        rule.place = places_.look_up(node.need("place"));
        rule.activity = node.find("activity") != nullptr
                            ? look_up(node.need("activity"), rules_.activities, "activity")
                            : rules_.fallback_activity;
        if (const Node* from = node.find("from")) {
            rule.from_hour = read_time_of_day(*from);
        } else if (node.find("when") != nullptr) {
            node.fail("a gathering with a 'when' needs a time to begin 'from'");
        }
        for (const auto& [name, hours] :
             {std::pair{"minutes", &rule.hours}, std::pair{"notice", &rule.notice_hours}}) {
            if (const Node* minutes = node.find(name)) {
                *hours = minutes->as_float(
                             {1, static_cast<float>(node.clock_hours) * minutes_per_hour}) /
                         minutes_per_hour * hour_scale_of(node);
            }
        }
        rule.when = read_when(node, content_.calendar, content_.variables);
        read_invitation(node, rule.invitation);
        for (const Node& spot : node.items("spots")) {
            spot.allow_only({"at", "facing"});
            Location location = read_location(spot, "at", "zone", content_.level);
            location.zone = content_.places[rule.place].location.zone;
            rule.spots.push_back({content_.level.position_of(location), read_facing(spot)});
        }
        if (rule.spots.size() > max_guests) {
            node.fail("a gathering may have up to ", max_guests, " spots");
        }
        return rule;
    }

private:
    [[nodiscard]] uint32_t optional_place(const Node& table, std::string_view name) const {
        const Node* place = table.find(name);
        return place != nullptr ? places_.look_up(*place) : no_index;
    }

    static void read_invitation(const Node& node, Invitation& invitation) {
        constexpr std::array<std::string_view, 3> layouts{"mingle", "ring", "rows"};
        invitation.names = read_keys(node, "who", max_invited_names);
        invitation.facing = read_facing(node).value_or(0);
        node.read("share", invitation.share, {0, 1});
        node.read("most", invitation.most, {1, max_guests});
        if (const Node* layout = node.find("layout")) {
            invitation.layout = static_cast<Layout>(layout->as_one_of(layouts, "layout"));
        }
    }

    void read_livelihood(const Node& node, CastMember& person) const {
        person.home = optional_place(node, "home");
        person.workplace = optional_place(node, "workplace");
        const Node* job = node.find("job");
        if (job == nullptr) {
            if (person.workplace != no_index) {
                node.need("workplace").fail("someone with a 'workplace' needs a 'job'");
            }
            return;
        }
        person.job = look_up(*job, rules_.jobs, "job");
        if (person.workplace == no_index && person.home != no_index &&
            content_.places[person.home].kind == rules_.jobs[person.job].place_kind) {
            person.workplace = person.home;
        }
    }

    ScheduleEntry read_entry(const Node& node, const CastMember& person, bool is_strict) {
        node.allow_only({"from", "place", "at", "zone", "facing", "activity", "when", "strict"});
        ScheduleEntry entry;
        entry.from_hour = read_time_of_day(node.need("from"));
        entry.when = read_when(node, content_.calendar, content_.variables);
        entry.place = optional_place(node, "place");
        entry.facing = read_facing(node);
        entry.is_strict = is_strict;
        entry.defined_at = node.where();
        node.read("strict", entry.is_strict);
        if (node.find("at") != nullptr) {
            if (entry.place != no_index) {
                node.fail(
                    "an entry of a schedule has a 'place' or an exact spot 'at', but not both");
            }
            entry.spot =
                content_.level.position_of(read_location(node, "at", "zone", content_.level));
        }
        if (const Node* activity = node.find("activity")) {
            entry.activity = look_up(*activity, rules_.activities, "activity");
            const Site site = rules_.activities[entry.activity].site;
            const bool lacks_site = (site == Site::home && person.home == no_index) ||
                                    (site == Site::work && person.job == no_index) ||
                                    site == Site::friends_home;
            if (entry.place == no_index && !entry.spot && lacks_site) {
                node.fail("'", activity->string, "' needs a 'place' here, since '", person.key,
                          "' has no ", site == Site::work ? "job" : "home to do it in");
            }
        }
        return entry;
    }

    void read_schedule(const Node& node, CastMember& person) {
        if (node.items("schedule").size() > max_schedule_entries) {
            node.need("schedule")
                .fail("a schedule may have up to ", max_schedule_entries, " entries");
        }
        bool is_strict = true;
        node.read("strict", is_strict);
        for (const Node& item : node.items("schedule")) {
            ScheduleEntry entry = read_entry(item, person, is_strict);
            const auto later = std::partition_point(
                person.schedule.begin(), person.schedule.end(),
                [&](const ScheduleEntry& other) { return other.from_hour <= entry.from_hour; });
            person.schedule.insert(later, std::move(entry));
        }
    }

    void read_start(const Node& node, CastMember& person) const {
        const auto first = std::find_if(
            person.schedule.begin(), person.schedule.end(),
            [](const ScheduleEntry& entry) { return entry.place != no_index || entry.spot; });
        const auto position_of = [&](uint32_t place) {
            return content_.level.position_of(content_.places[place].location);
        };
        if (node.find("at") != nullptr) {
            person.position =
                content_.level.position_of(read_location(node, "at", "zone", content_.level));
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

void read_cast(std::span<const Node> documents, Content& content) {
    Vector<std::string_view> people;
    Vector<std::string_view> gatherings;
    const Vector<const Node*> nodes = collect(documents, "person", max_cast, people);
    CastReader reader(content, std::move(people));
    for (const Node* node : nodes) {
        content.cast.push_back(reader.read_person(*node));
    }
    for (const Node* node : collect(documents, "gathering", max_gathering_rules, gatherings)) {
        content.gatherings.push_back(reader.read_gathering(*node));
    }
    Vector<std::string_view> incidents;
    for (const Node* node : collect(documents, "incident", max_incidents, incidents)) {
        content.incidents.push_back(reader.read_incident(*node));
    }
    sort_and_thin(content.awaited);
}

} // namespace thorp
