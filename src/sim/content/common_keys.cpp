#include "sim/content/common_keys.hpp"

namespace thorp {
namespace {

constexpr TableInfo systems_table{
    "systems",
    "Switches for the systems of life: at the top of a file for the town, or in a person or a "
    "place "
    "for that one. A system runs for someone only while it is on for both them and the town. For "
    "the town and for generated people, all begin on."};

std::string_view help_for(System system) {
    switch (system) {
    case System::needs:
        return "Needs grow.";
    case System::company:
        return "People look for conversations.";
    case System::gatherings:
        return "People are called to gatherings.";
    case System::housing:
        return "Homes are found and changed.";
    case System::job_changes:
        return "Work is found and changed.";
    case System::ageing:
        return "People grow older.";
    case System::death:
        return "People die of age or hunger.";
    case System::birth:
        return "People have children.";
    case System::marriage:
        return "People court and marry.";
    case System::migration:
        return "People leave the town, and settlers come.";
    case System::money:
        return "People earn and pay.";
    case System::gossip:
        return "People tell news, and are told it.";
    case System::building:
        return "For a place: it is a plot. For the town: buildings are built and pulled down.";
    case System::ties:
        return "Meetings change opinions.";
    case System::skills:
        return "Skills grow with practice.";
    case System::reactions:
        return "People react to incidents. Without it they still learn of them, but carry on.";
    case System::trade:
        return "For the town: ships dock.";
    case System::factions:
        return "People pay dues, get alms and walk rounds. For the town: factions take decisions.";
    case System::parties:
        return "People fall in with others who are going the same way.";
    case System::streets:
        return "For the town: crowded streets cost more, so that routes go round them.";
    }
    return {};
}

} // namespace

Point3 read_point(const Node& node) {
    if (node.type != Node::Type::list || node.children.size() < 2 || node.children.size() > 3) {
        node.fail("a point in '", node.key, "' must be [x, y] or [x, y, z]");
    }
    const auto coordinate = [&](size_t axis) {
        return axis < node.children.size() ? node.children[axis].as_number(coordinate_range) : 0.0;
    };
    return checked_point(coordinate(0), coordinate(1), coordinate(2));
}

Given add_zone_key(TableReader& keys, std::string_view name, std::string_view help) {
    return keys.add(name, help).by_default("the first zone").of(types::key_of("zone"));
}

uint32_t read_zone_of(const Given& zone, const LevelSource& level) {
    return zone ? look_up(*zone, level.zones(), "zone") : 0;
}

Location read_location(const Given& point, const Given& zone, const LevelSource& level) {
    return {read_zone_of(zone, level), read_point(point.need())};
}

Given read_facing(KeyReader key, float& facing) {
    return key.number(facing, {-full_turn, full_turn}, "radians from +x towards +y");
}

std::optional<float> read_facing(KeyReader key) {
    float facing = far_away; // Out of range, and so no default.
    return read_facing(key, facing) ? std::optional(facing) : std::nullopt;
}

std::optional<float> read_time(KeyReader key) {
    const Given time = key.of(time_type);
    return time ? std::optional(read_time_of_day(*time)) : std::nullopt;
}

void read_minutes(KeyReader key, float& hours, Range<float> minutes_range) {
    float minutes = hours * minutes_per_hour;
    if (const Given given = key.number(minutes, minutes_range, "calendar minutes")) {
        hours = minutes / minutes_per_hour * hour_scale_of(*given);
    }
}

Shared<Labels> read_labels(TableReader& keys) {
    Labels labels;
    uint32_t number = 0;
    keys.add("tags", "The game's own labels for it.").texts(labels.tags, max_tags);
    keys.add("number", "The game's own number for it.").count(number, {0, UINT32_MAX});
    labels.number = number;
    return labels.tags.empty() && number == 0 ? nullptr : share(std::move(labels));
}

void read_systems(TableReader& keys, std::string_view help, SystemSet& systems) {
    keys.add("systems", help).table(systems_table, [&](TableReader& switches) {
        for (size_t index = 0; index < system_names.size(); ++index) {
            const auto system = static_cast<System>(index);
            const std::string_view usual =
                authored_systems.has(system) ? "on" : "on, but off for written people and places";
            if (const Given is_on = switches.add(system_names[index], help_for(system))
                                        .by_default(usual)
                                        .of(types::boolean)) {
                systems.set(system, is_on->as_boolean());
            }
        }
    });
}

void read_opening(TableReader& keys, const Conditions& conditions, Opening& opening) {
    read_hours(keys.add("hours",
                        "Its opening hours. Guests and workers come only within them, and leave "
                        "by closing time. Residents, schedules and gatherings take no notice."),
               opening.hours);
    conditions.read(
        keys.add(
            "when",
            "It is open only while this holds, as in `{ weekday = { not = \"wednesday\" } }`."),
        opening.when);
}

void read_offers(KeyReader key, const Rules& rules, ActivitySet& offers) {
    const Given list = key.of(types::list_of(types::key_of("activity")));
    offers = list ? 0 : offers;
    for (const Node& item : list.items()) {
        const uint32_t activity = look_up(item, rules.activities, "activity");
        if (rules.activities[activity].site != Site::place) {
            item.fail("a place can offer '", item.string, "' only if that has at = \"place\"");
        }
        offers |= activity_bit(activity);
    }
}

} // namespace thorp
