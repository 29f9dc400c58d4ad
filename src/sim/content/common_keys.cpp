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
    case System::built_in_lines:
        return "They say the built-in lines, where the town has none of its own for them.";
    case System::deeds:
        return "For a person: the built-in deeds and statuses concern them. For the town: people "
               "do deeds and come by statuses of their own accord.";
    case System::streets:
        return "For the town: crowded streets cost more, so that routes go round them.";
    }
    return {};
}

constexpr TableInfo times_table{.name = "times",
                                .help = "Factors for the leanings, which are the ways in which "
                                        "people differ by degree. 1 changes nothing.",
                                .schema_name = "leanings"};

std::string_view help_for(Leaning leaning) {
    switch (leaning) {
    case Leaning::talk:
        return "Multiplies the chance that they look for a conversation.";
    case Leaning::gossip:
        return "Multiplies the chance that they pass news on.";
    case Leaning::temper:
        return "Multiplies the chance of a quarrel when they meet someone.";
    case Leaning::grudge:
        return "Multiplies what they hold against others.";
    case Leaning::charm:
        return "Multiplies how much others warm to them in a conversation.";
    case Leaning::senses:
        return "Multiplies how far away they notice incidents.";
    case Leaning::pace:
        return "Multiplies their walking speed.";
    case Leaning::learning:
        return "Multiplies how fast their skills grow.";
    case Leaning::thrift:
        return "Multiplies how much a price puts them off.";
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

void read_influence(TableReader& keys, const Rules& rules, Influence& influence) {
    read_amounts(
        keys.add("appeal",
                 "Added to the scores of activities, for whoever has it: `{ stroll = 0.2 }`."),
        rules.activities, "activity", {-100, 100}, influence.appeal);
    KeyReader times =
        keys.add("times", "Multiplies the leanings of whoever has it: `{ temper = 2 }`.");
    if (times.is_given()) {
        influence.factors = Influence::no_factors;
    }
    times.table(times_table, [&](TableReader& factors) {
        for (size_t index = 0; index < leaning_names.size(); ++index) {
            factors.add(leaning_names[index], help_for(static_cast<Leaning>(index)))
                .number(influence.factors[index], {0, 10});
        }
    });
}

void read_curve(KeyReader key, Curve& curve, std::string_view x_unit, Range<float> y_range,
                std::string_view y_unit) {
    constexpr size_t max_points = 32;
    constexpr Range<float> x_range{0, 1000};
    const ValueType x = types::number(x_range.low, x_range.high, x_unit);
    const ValueType y = types::number(y_range.low, y_range.high, y_unit);
    const Given list = key.of(types::list_of(types::pair_of(x, y), 1, max_points));
    if (!list) {
        return;
    }
    curve.points.clear();
    for (const Node& item : list.items()) {
        if (item.as_list().size() != 2) {
            item.fail("each point of '", list->key, "' must be two numbers");
        }
        const Vec2 point{item.children[0].as_float(x_range), item.children[1].as_float(y_range)};
        if (!curve.points.empty() && point.x <= curve.points.back().x) {
            item.fail("the points of '", list->key, "' must be in rising order");
        }
        curve.points.push_back(point);
    }
    if (curve.points.empty() || curve.points.size() > max_points) {
        list->fail("'", list->key, "' must have 1 to ", max_points, " points");
    }
}

void read_verb(KeyReader key, const Rules& rules, String& verb) {
    if (const Given given = key.of(types::key_of("verb"))) {
        const auto has_it = [&](const ThingKindRule& kind) {
            return kind.find_verb(given->as_key()) != no_index;
        };
        if (std::none_of(rules.thing_kinds.begin(), rules.thing_kinds.end(), has_it)) {
            given->fail("no kind of thing has the verb '", given->string, "'");
        }
        verb = given->string;
    }
}

void read_animation(KeyReader key, Vector<String>& animations, uint32_t& animation) {
    if (String tag; key.text(tag)) {
        const auto known = std::find(animations.begin(), animations.end(), tag);
        animation = static_cast<uint32_t>(known - animations.begin());
        if (known == animations.end()) {
            animations.push_back(tag);
        }
    }
}

} // namespace thorp
