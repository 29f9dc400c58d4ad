#include "sim/content/rules.hpp"

#include "sim/content/names.hpp"

namespace thorp {
namespace {

constexpr Range<uint32_t> head_count{0, 1000000};

std::span<const Node> as_pair(const Node& node) {
    if (node.as_list().size() != 2) {
        node.fail("'", node.key, "' must be a list of two");
    }
    return node.children;
}

void read_hours(const Node& entry, std::string_view name, Hours& hours) {
    if (const Node* node = entry.find(name)) {
        hours.from = read_time_of_day(as_pair(*node)[0]);
        hours.length = read_time_of_day(node->children[1]) - hours.from;
        hours.length += hours.length <= 0 ? hours_per_day : 0;
    }
}

void read_colour(const Node& entry, uint32_t& colour) {
    if (const Node* node = entry.find("colour")) {
        const std::string_view text = node->as_text();
        if (text.size() != 7 || text[0] != '#' || !parse_whole(text.substr(1), colour, 16)) {
            node->fail("'colour' must be like \"#a0522d\"");
        }
    }
}

/// A later file that repeats an entry keeps the name that an earlier one gave it.
void read_name(const Node& entry, std::string_view key, String& name) {
    if (const Node* node = entry.find("name")) {
        name = node->as_key();
    } else if (name.empty()) {
        name = spaced(key);
    }
}

void read_need(const Node& node, const Rules& /*rules*/, NeedRule& need) {
    node.allow_only({"key", "hours", "weight", "urgent"});
    node.read("urgent", need.urgent, {0, 1});
    need.defined_at = node.where();
    if (const Node* hours = node.find("hours")) {
        need.hours = hours->as_float({0.1F, 1e6F}) * hour_scale_of(node);
    }
    node.read("weight", need.weight, {0, 100});
}

void read_good(const Node& node, const Rules& /*rules*/, GoodRule& good) {
    node.allow_only({"key", "price", "use", "vital", "spoils", "stock"});
    node.read("price", good.price, {0.001F, 1e6F});
    node.read("use", good.daily_use, {0, 1000});
    node.read("vital", good.is_vital);
    node.read("spoils", good.spoils, {0, 1});
    node.read("stock", good.stock, {0.001F, 1e6F});
}

void read_relief(const Node& meets, const Rules& rules, ActivityRule& activity) {
    const Vector<std::string_view> needs = keys_of(rules.needs);
    meets.allow_only(needs);
    activity.relief_per_hour = {};
    for (size_t need = 0; need < needs.size(); ++need) {
        meets.read(needs[need], activity.relief_per_hour[need], {-100, 100});
        activity.relief_per_hour[need] /= hour_scale_of(meets);
    }
}

void read_activity(const Node& node, const Rules& rules, ActivityRule& activity) {
    node.allow_only({"key", "at", "hours", "best_hours", "appeal", "off_hours_appeal",
                     "fills_best_hours", "minutes", "meets", "talk", "queues", "uses", "asleep",
                     "pastime", "price", "buys", "name"});
    read_name(node, activity.key, activity.name);
    node.read("buys", activity.buys_goods);
    node.read("asleep", activity.is_asleep);
    node.read("pastime", activity.is_pastime);
    node.read("price", activity.price, {0, 1e6F});
    if (const Node* verb = node.find("uses")) {
        const auto has_it = [&](const ThingKindRule& kind) {
            return kind.find_verb(verb->as_key()) != no_index;
        };
        if (std::none_of(rules.thing_kinds.begin(), rules.thing_kinds.end(), has_it)) {
            verb->fail("no kind of thing has the verb '", verb->string, "'");
        }
        activity.uses = verb->string;
    }
    node.read("talk", activity.talk_chance, {0, 1});
    node.read("queues", activity.queues);
    if (const Node* site = node.find("at")) {
        constexpr std::array<std::string_view, 5> sites{"place", "home", "work", "here", "friend"};
        activity.site = static_cast<Site>(site->as_one_of(sites, "site"));
    }
    read_hours(node, "hours", activity.open);
    read_hours(node, "best_hours", activity.best);
    node.read("appeal", activity.appeal, {-100, 100});
    node.read("off_hours_appeal", activity.off_hours_appeal, {-100, 100});
    node.read("fills_best_hours", activity.fills_best_hours);
    if (const Node* minutes = node.find("minutes")) {
        constexpr float most_minutes = 100000;
        const float shortest = as_pair(*minutes)[0].as_float({1, most_minutes});
        activity.shortest_hours = shortest / minutes_per_hour * hour_scale_of(node);
        activity.longest_hours = minutes->children[1].as_float({shortest, most_minutes}) /
                                 minutes_per_hour * hour_scale_of(node);
    }
    if (const Node* meets = node.find("meets")) {
        read_relief(*meets, rules, activity);
    }
}

void read_place_kind(const Node& node, const Rules& rules, PlaceKindRule& kind) {
    node.allow_only({"key", "offers", "capacity", "residents", "one_per", "indoors", "radius",
                     "size", "colour", "counters", "service", "cost", "name"});
    read_name(node, kind.key, kind.name);
    node.read("cost", kind.cost_coins, {0, 1e9F});
    node.read("counters", kind.counters, {0, max_group_size});
    node.read("service", kind.service_s, {0.2F, 3600});
    if (const Node* offers = node.find("offers")) {
        kind.offers = read_offers(*offers, rules);
    }
    node.read("capacity", kind.capacity, head_count);
    node.read("residents", kind.residents, head_count);
    node.read("one_per", kind.people_per_place, head_count);
    node.read("indoors", kind.indoors);
    node.read("radius", kind.radius_m, {0, 100});
    if (const Node* size = node.find("size")) {
        kind.building_size_m.x = as_pair(*size)[0].as_float({1, 100});
        kind.building_size_m.y = size->children[1].as_float({1, 100});
    }
    read_colour(node, kind.colour);
}

void read_job(const Node& node, const Rules& rules, JobRule& job) {
    node.allow_only({"key", "activity", "place", "share", "hours", "wage", "makes", "public"});
    read_amounts(node, "makes", rules.goods, {0, 1000}, job.makes);
    node.read("public", job.is_public);
    node.read("wage", job.wage, {0, 1e6F});
    if (job.activity == no_index || node.find("activity") != nullptr) {
        job.activity = look_up(node.need("activity"), rules.activities, "activity");
        if (rules.activities[job.activity].site != Site::work) {
            node.need("activity").fail("a job's activity must have at = \"work\"");
        }
    }
    if (job.place_kind == no_index || node.find("place") != nullptr) {
        job.place_kind = look_up(node.need("place"), rules.place_kinds, "kind of place");
    }
    job.defined_at = node.where();
    node.read("share", job.share, {0, 1e6F});
    read_hours(node, "hours", job.shift);
}

void read_area(const Node& node, const Rules& /*rules*/, AreaRule& area) {
    node.allow_only({"key", "cost", "colour", "look"});
    if (const Node* look = node.find("look")) {
        area.look = look->as_key();
    }
    node.read("cost", area.cost, {0.1F, 1000});
    read_colour(node, area.colour);
}

void read_culture(const Node& node, const Rules& /*rules*/, CultureRule& culture) {
    node.allow_only({"key", "share", "space", "space_deviation", "radius"});
    node.read("share", culture.share, {0, 1e6F});
    node.read("space", culture.space, {0.25F, 3});
    node.read("space_deviation", culture.space_deviation, {0, 0.25F});
    node.read("radius", culture.radius_m, {0.05F, 1});
}

void read_name_list(const Node* list, Vector<String>& names) {
    if (list == nullptr) {
        return;
    }
    names.clear();
    for (const Node& name : list->as_list()) {
        names.push_back(name.as_key());
    }
    if (names.empty()) {
        list->fail("'", list->key, "' needs at least one name");
    }
}

void read_names(const Node& names, Rules& rules) {
    names.allow_only({"given", "female", "male", "family"});
    for (Vector<String>& list : rules.given_names) {
        read_name_list(names.find("given"), list);
    }
    read_name_list(names.find("female"), rules.given_names[0]);
    read_name_list(names.find("male"), rules.given_names[1]);
    read_name_list(names.find("family"), rules.family_names);
}

/// How far `night` must move to clear `shift`. People would rather sleep after work than before it.
float hours_to_clear(const Hours& night, const Hours& shift) {
    constexpr float bearable_overlap_hours = 1;
    constexpr float time_to_get_home_hours = 0.5F;
    constexpr float later_over_earlier = 1.5F;
    const auto ahead = [](float hours) {
        return hours - hours_per_day * std::floor(hours / hours_per_day);
    };
    const auto overlap = [&](const Hours& first, const Hours& second) {
        return std::clamp(first.length - ahead(second.from - first.from), 0.0F, second.length);
    };
    if (shift.is_all_day() ||
        overlap(night, shift) + overlap(shift, night) <= bearable_overlap_hours) {
        return 0;
    }
    const float later = ahead(shift.from + shift.length + time_to_get_home_hours - night.from);
    const float earlier = ahead(night.from + night.length + time_to_get_home_hours - shift.from);
    return later <= earlier * later_over_earlier ? later : -earlier;
}

void fit_sleep_to_shifts(Rules& rules) {
    const auto sleep = std::find_if(
        rules.activities.begin(), rules.activities.end(), [](const ActivityRule& rule) {
            return rule.is_asleep && rule.site == Site::home && !rule.best.is_all_day();
        });
    for (JobRule& job : rules.jobs) {
        job.sleep_shift_hours =
            sleep != rules.activities.end() ? hours_to_clear(sleep->best, job.shift) : 0;
    }
}

/// A mod may remove entries, but not those that life itself relies on.
void require_kept(std::span<const Node> documents, const Rules& rules) {
    const auto is_kept = [&](std::string_view table, std::string_view key) {
        return std::any_of(documents.begin(), documents.end(), [&](const Node& document) {
            const std::span<const Node> entries = document.items(table);
            return std::any_of(entries.begin(), entries.end(), [&](const Node& entry) {
                return key.empty() || entry.need("key").string == key;
            });
        });
    };
    const std::string_view file = documents.back().file;
    require(!rules.cultures.empty() && !rules.activities.empty() && is_kept("age", {}), file,
            ": a town needs at least one culture, one activity and one age");
    require(!rules.areas.empty() && rules.areas[0].key == "ground", file,
            ": the area 'ground' cannot be removed");
    for (const std::string_view kind : tidings_names) {
        require(is_kept("incident_kind", kind), file, ": the incident_kind '", kind,
                "' cannot be removed");
    }
}

void lay_out_lanes(Rules& rules) {
    ActivityLanes& lanes = rules.lanes;
    for (const bool wants_work : {false, true}) {
        for (uint32_t activity = 0; activity < rules.activities.size(); ++activity) {
            const ActivityRule& rule = rules.activities[activity];
            if ((rule.site == Site::work && activity != rules.fallback_activity) != wants_work) {
                continue;
            }
            const uint32_t lane = lanes.count++;
            lanes.lane_of[activity] = static_cast<uint8_t>(lane);
            lanes.activity_in[lane] = static_cast<uint8_t>(activity);
            for (size_t need = 0; need < max_needs; ++need) {
                rules.usual_relief[need][lane] =
                    rule.relief_per_hour[need] * (rule.shortest_hours + rule.longest_hours) / 2;
            }
        }
        lanes.width = wants_work
                          ? lanes.width
                          : static_cast<uint32_t>(round_up(lanes.count, ActivityLanes::block));
    }
    lanes.count = std::max(lanes.count, lanes.width);
}

} // namespace

ActivitySet read_offers(const Node& node, const Rules& rules) {
    ActivitySet offers = 0;
    for (const Node& item : node.as_list()) {
        const uint32_t activity = look_up(item, rules.activities, "activity");
        if (rules.activities[activity].site != Site::place) {
            item.fail("a place can offer '", item.string, "' only if that has at = \"place\"");
        }
        offers |= activity_bit(activity);
    }
    return offers;
}

Rules read_rules(std::span<const Node> documents) {
    Rules rules;
    // In this order, each table refers only to those that are already whole.
    const auto read_table = [&]<class Entry>(std::string_view name, Vector<Entry>& entries,
                                             uint32_t most,
                                             void (*read)(const Node&, const Rules&, Entry&)) {
        read_entries(documents, name, entries, most,
                     [&](const Node& node, Entry& entry) { read(node, rules, entry); });
    };
    read_entries(documents, "thing_kind", rules.thing_kinds, max_rule_entries,
                 [&](const Node& node, ThingKindRule& kind) {
                     read_thing_kind(node, rules.animations, kind);
                 });
    read_table("need", rules.needs, max_needs, read_need);
    read_table("good", rules.goods, max_goods, read_good);
    read_table("activity", rules.activities, max_activities, read_activity);
    read_table("place_kind", rules.place_kinds, max_rule_entries, read_place_kind);
    read_table("job", rules.jobs, max_rule_entries, read_job);
    read_table("area", rules.areas, max_rule_entries, read_area);
    read_table("culture", rules.cultures, max_rule_entries, read_culture);
    require_kept(documents, rules);
    read_character_rules(documents, rules);
    fit_sleep_to_shifts(rules);
    for (const Node& document : documents) {
        read_tuning(document, rules.tuning);
        if (const Node* names = document.find("names")) {
            read_names(*names, rules);
        }
        if (const Node* fallback = document.find("fallback")) {
            rules.fallback_activity = look_up(*fallback, rules.activities, "activity");
        }
    }
    read_incident_rules(documents, rules);
    lay_out_lanes(rules);
    return rules;
}

} // namespace thorp
