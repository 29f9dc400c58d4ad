#include "sim/content/rules.hpp"

#include "sim/content/common_keys.hpp"
#include "sim/content/names.hpp"

namespace thorp {
namespace {

constexpr Range<uint32_t> head_count{0, 1000000};

constexpr TableInfo need_table{"need",
                               "Something that people come to want, such as food or rest. Its "
                               "level grows from 0 to 1, and activities lower it.",
                               layered};
constexpr TableInfo good_table{"good",
                               "Something that is made, traded and used up, such as grain. A town "
                               "has none unless it adds some.",
                               layered};
constexpr TableInfo activity_table{
    "activity", "Something that people can choose to do, such as eating or shopping.", layered};
constexpr TableInfo place_kind_table{"place_kind", "A kind of place, such as a home or a tavern.",
                                     layered};
constexpr TableInfo job_table{"job", "A kind of work, with its place, its shift and its pay.",
                              layered};
constexpr TableInfo area_table{
    "area", "A kind of ground, such as road or field, with its cost for pathfinding.", layered};
constexpr TableInfo culture_table{
    "culture", "A people or a species, as far as their size and personal space tell them apart.",
    layered};
constexpr TableInfo names_table{.name = "names",
                                .help = "The lists from which generated people draw their names.",
                                .schema_name = "name_lists"};

std::span<const Node> as_pair(const Node& node) {
    if (node.as_list().size() != 2) {
        node.fail("'", node.key, "' must be a list of two");
    }
    return node.children;
}

void read_colour(TableReader& keys, uint32_t& colour) {
    constexpr ValueType type =
        types::matching("^#[0-9a-fA-F]{6}$")
            .named("colour", R"(Red, green and blue in hexadecimal, such as `"#a0522d"`.)");
    if (const Given given = keys.add("colour", "Its colour in pictures and in the testbed.")
                                .by_default("grey")
                                .of(type)) {
        const std::string_view text = given->as_text();
        if (text.size() != 7 || text[0] != '#' || !parse_whole(text.substr(1), colour, 16)) {
            given->fail("'colour' must be like \"#a0522d\"");
        }
    }
}

/// A later file that repeats an entry keeps the name that an earlier one gave it.
void read_name(TableReader& keys, std::string_view help, std::string_view key, String& name) {
    keys.add("name", help).by_default("its key, as words").text(name);
    if (name.empty()) {
        name = spaced(key);
    }
}

void read_need(TableReader& keys, const Rules& /*rules*/, NeedRule& need) {
    if (const Given hours = keys.add("hours", "How long it takes to grow from 0 to 1.")
                                .number(need.hours, {0.1F, 1e6F}, "calendar hours")) {
        need.hours *= hour_scale_of(*hours);
    }
    keys.add("weight", "How much it counts when someone chooses what to do.")
        .number(need.weight, {0, 100});
    keys.add("urgent", "The level at which it interrupts a hold that allows needs.")
        .by_default("never")
        .number(need.urgent, {0, 1});
    if (const Node* node = keys.node()) {
        need.defined_at = node->where();
    }
}

void read_good(TableReader& keys, const Rules& /*rules*/, GoodRule& good) {
    keys.add("price", "Its price in the world outside.")
        .number(good.price, {0.001F, 1e6F}, "coins");
    keys.add("use", "How much of it one person uses in a day.").number(good.daily_use, {0, 1000});
    keys.add("vital", "Whoever lacks it goes hungry, and may starve.").flag(good.is_vital);
    keys.add("spoils", "The share of the market's stock that is lost each day.")
        .number(good.spoils, {0, 1});
    keys.add("stock", "How much the market aims to hold for each person.")
        .number(good.stock, {0.001F, 1e6F});
    keys.add("shipped", "Ships bring it and take it away.").flag(good.is_shipped);
}

void read_stay(KeyReader key, ActivityRule& activity) {
    constexpr Range<float> range{1, 100000};
    constexpr ValueType type = types::number(range.low, range.high, "calendar minutes");
    if (const Given minutes = key.by_default("30 to 60").of(types::list_of(type, 2, 2))) {
        const float shortest = as_pair(*minutes)[0].as_float(range);
        const float longest = minutes->children[1].as_float({shortest, range.high});
        activity.shortest_hours = shortest / minutes_per_hour * hour_scale_of(*minutes);
        activity.longest_hours = longest / minutes_per_hour * hour_scale_of(*minutes);
    }
}

void read_relief(KeyReader key, const Rules& rules, ActivityRule& activity) {
    Vector<std::pair<uint32_t, float>> amounts;
    if (const Given meets = read_amounts(key, rules.needs, "need", {-100, 100}, amounts)) {
        activity.relief_per_hour = {};
        for (const auto& [need, amount] : amounts) {
            activity.relief_per_hour[need] = amount / hour_scale_of(*meets);
        }
    }
}

void read_timing(TableReader& keys, const Conditions& conditions, ActivityRule& activity) {
    read_hours(keys.add("hours", "It is impossible outside these hours."), activity.open.hours);
    conditions.read(
        keys.add("when", "It is possible only while this holds. Whoever is at it then soon stops."),
        activity.open.when);
    keys.add("by_daylight", "It is possible only while the sun is up.")
        .flag(activity.needs_daylight);
    read_spells(keys.add("best_hours", "The hours in which `appeal` counts. A list gives up to "
                                       "four parts of the day, such as mealtimes."),
                activity.best);
    keys.add("extra_appeal", "Added to its score while `extra_when` holds, as on a market day.")
        .number(activity.extra_appeal, {-100, 100});
    conditions.read(keys.add("extra_when", "When `extra_appeal` counts."), activity.extra_when);
    keys.add("together", "For what is done at home: a household keeps its `best_hours` by one "
                         "clock, and whoever is out comes back in time for them.")
        .flag(activity.is_shared);
    keys.add("or_at_work", "For what is done `together`: those who are in the middle of a shift do "
                           "it where they work.")
        .flag(activity.may_be_at_work);
    if (const Given hours =
            keys.add("again_after", "Nobody begins it again so soon after they last began it, but "
                                    "for an urgent need. It counts for a day at most.")
                .number(activity.again_after_hours, {0, max_clock_hours}, "calendar hours")) {
        activity.again_after_hours =
            std::min(hours_per_day, activity.again_after_hours * hour_scale_of(*hours));
    }
}

void read_activity(TableReader& keys, Rules& rules, const Conditions& conditions,
                   ActivityRule& activity) {
    static constexpr std::array<std::string_view, 6> sites{"place", "home",   "work",
                                                           "here",  "friend", "parent"};
    keys.add("at", "Where it is done: at a place that offers it, at home, at work, wherever they "
                   "stand, at the home of a friend who is in, or where a minor's parent is at "
                   "work. That last practises the parent's skill.")
        .choice(activity.site, sites, "site");
    keys.add("habit", "The share of times that someone goes to their household's own place for it, "
                      "near their home, and not to one near where they are.")
        .number(activity.habit, {0, 1});
    keys.add("from_age", "Nobody younger chooses it.")
        .number(activity.from_years, {0, oldest_years}, "years");
    read_pattern(keys.add("actor", "Who can choose it. A schedule or a gathering takes no notice.")
                     .by_default("anyone"),
                 rules, activity.actor);
    read_timing(keys, conditions, activity);
    keys.add("appeal", "Added to its score within its best hours.")
        .number(activity.appeal, {-100, 100});
    keys.add("off_hours_appeal", "Added to its score outside its best hours.")
        .number(activity.off_hours_appeal, {-100, 100});
    keys.add("fills_best_hours", "If it is begun in its best hours, it lasts until they end.")
        .flag(activity.fills_best_hours);
    read_stay(keys.add("minutes", "How long it lasts, as `[shortest, longest]`."), activity);
    read_relief(
        keys.add("meets",
                 "How much of each need an hour of it takes away, such as `{ food = 1.8 }`."),
        rules, activity);
    keys.add("talk", "The chance that someone looks for a conversation while they do it.")
        .number(activity.talk_chance, {0, 1});
    keys.add("queues", "It begins with a turn at a counter, if the place has any.")
        .flag(activity.queues);
    read_verb(keys.add("uses", "People who do it use a thing at the place that has this verb, such "
                               "as `\"sit\"`, and are found in it by whoever comes to look."),
              rules, activity.uses);
    keys.add("asleep", "Whoever does it notices only what wakes them.").flag(activity.is_asleep);
    keys.add("pastime", "Generated people may like or dislike it.").flag(activity.is_pastime);
    keys.add("price", "What it costs to do.").number(activity.price, {0, 1e6F}, "coins");
    keys.add("buys", "Whoever does it buys goods for their household's larder.")
        .flag(activity.buys_goods);
    read_name(keys, R"(What players read after "likes to", such as "fetch water".)", activity.key,
              activity.name);
}

void read_size(KeyReader key, Vec2& size_m) {
    constexpr Range<float> range{1, 100};
    constexpr ValueType type = types::number(range.low, range.high, "metres");
    if (const Given size = key.by_default("6 by 5").of(types::list_of(type, 2, 2))) {
        size_m.x = as_pair(*size)[0].as_float(range);
        size_m.y = size->children[1].as_float(range);
    }
}

void read_place_kind(TableReader& keys, const Rules& rules, const Conditions& conditions,
                     PlaceKindRule& kind) {
    read_offers(
        keys.add("offers", "What people can do there. Each activity must have `at = \"place\"`."),
        rules, kind.offers);
    read_opening(keys, conditions, kind.open);
    keys.add("capacity", "How many guests it has room for. It has as much room again for workers.")
        .count(kind.capacity, head_count, "people");
    keys.add("residents", "How many can live there. Above 0, it is a home.")
        .count(kind.residents, head_count, "people");
    keys.add("one_per", "Where the town has fewer than one for this many generated people, more "
                        "are laid out. With 0, none is.")
        .count(kind.people_per_place, head_count, "people");
    keys.add("indoors", "People who are in it are out of sight, and have no bodies.")
        .flag(kind.indoors);
    keys.add("radius", "How far people spread from its middle, unless it is indoors.")
        .number(kind.radius_m, {0, 100}, "metres");
    read_size(keys.add("size", "Its `[frontage, depth]`, when a lane builds it."),
              kind.building_size_m);
    read_colour(keys, kind.colour);
    keys.add("counters", "How many queues it has.").count(kind.counters, {0, max_group_size});
    keys.add("service", "How long it takes to serve one person at a counter.")
        .number(kind.service_s, {0.2F, 3600}, "seconds");
    keys.add("cost",
             "What it costs to build. With 0, the town neither builds it nor pulls it down.")
        .number(kind.cost_coins, {0, 1e9F}, "coins");
    keys.add(
            "owned",
            "Each has an owner: at first the eldest who lives or works there, and then their heir.")
        .flag(kind.is_owned);
    keys.add("rent", "The share of their wages that those who live or work there pay to its owner, "
                     "unless they share a home.")
        .number(kind.rent, {0, 1});
    if (float worth = 0; keys.add("worth", "What it adds to its owner's means, in the census.")
                             .by_default("its `cost`")
                             .number(worth, {0, 1e9F}, "coins")) {
        kind.worth_coins = worth;
    }
    read_shop(keys, rules, kind.shop);
    read_name(keys,
              "The common noun that players read, as in \"tavern no. 3\", for a place that is "
              "keyed by its kind or by a map's id.",
              kind.key, kind.name);
}

void read_work(KeyReader key, const Rules& rules, uint32_t& activity) {
    if (const Given given = key.row(activity, rules.activities, "activity");
        given && rules.activities[activity].site != Site::work) {
        given->fail("a job's activity must have at = \"work\"");
    }
}

void read_job(TableReader& keys, Rules& rules, const Conditions& conditions, JobRule& job) {
    read_work(keys.add("activity", "What its workers do. The activity must have `at = \"work\"`.")
                  .needed(job.activity == no_index),
              rules, job.activity);
    keys.add("place", "The kind of place at which it is done.")
        .needed(job.place_kind == no_index)
        .row(job.place_kind, rules.place_kinds, "place_kind", "kind of place");
    keys.add("share", "Its weight among jobs, when those are given to generated people. With 0, "
                      "none gets it.")
        .number(job.share, share_range);
    read_hours(keys.add("hours", "The shift. Its workers' sleep moves to clear it."), job.shift);
    conditions.read(keys.add("when", "It is done only while this holds."), job.when);
    read_work(keys.add("otherwise", "What its workers do at home, for the same pay, while `when` "
                                    "does not hold. The activity must have `at = \"work\"`.")
                  .by_default("they have the time off"),
              rules, job.otherwise);
    keys.add("rests", "Generated people have the calendar's `rest_days` off. Written ones do not: "
                      "give their job a `when`.")
        .flag(job.rests);
    keys.add("by_daylight", "A shift lasts only while the sun is up.").flag(job.needs_daylight);
    keys.add("wage", "The pay of someone of middling skill.")
        .number(job.wage, {0, 1e6F}, "coins an hour");
    read_amounts(keys.add("makes", "How much of each good an hour of work puts into the market."),
                 rules.goods, "good", {0, 1000}, job.makes);
    keys.add("public", "The treasury pays the wage.").flag(job.is_public);
    read_pattern(keys.add("actor", "Which generated people can take it.")
                     .by_default("anyone of working age"),
                 rules, job.actor);
    const Given recipes =
        keys.add("recipes", "What its workers make, in turn, from their workplace's stock. The "
                            "owner of that pays their wage, as far as they can.")
            .of(types::list_of(types::key_of("recipe")));
    job.recipes.resize(recipes ? 0 : job.recipes.size());
    for (const Node& recipe : recipes.items()) {
        if (const uint32_t row = look_up(recipe, rules.recipes, "recipe");
            std::ranges::count(job.recipes, row) == 0) {
            job.recipes.push_back(row);
        }
    }
    if (const Node* node = keys.node()) {
        job.defined_at = node->where();
    }
}

void read_area(TableReader& keys, const Rules& /*rules*/, AreaRule& area) {
    keys.add("cost", "People take the route with the least length times cost. It does not change "
                     "their speed.")
        .number(area.cost, {0.1F, 1000});
    read_colour(keys, area.colour);
    keys.add("look", R"(A hint for whoever draws it. The testbed knows `"stripes"` and `"trees"`.)")
        .text(area.look);
}

void read_culture(TableReader& keys, const Rules& /*rules*/, CultureRule& culture) {
    keys.add("share",
             "Its weight among cultures, when people are drawn into those. With 0, nobody is.")
        .number(culture.share, share_range);
    keys.add("space", "Multiplies the personal space, and every other territory, of its people.")
        .number(culture.space, {0.25F, 3});
    keys.add("space_deviation", "How much `space` varies from person to person.")
        .number(culture.space_deviation, {0, 0.25F});
    keys.add("radius", "The radius of its people's bodies.")
        .by_default("`radius` in `[walking]`")
        .number(culture.radius_m, body_radius_range_m, "metres");
}

void read_name_list(const Given& list, Vector<String>& names) {
    if (!list) {
        return;
    }
    names.clear();
    for (const Node& name : list.items()) {
        names.push_back(name.as_key());
    }
    if (names.empty()) {
        list->fail("'", list->key, "' needs at least one name");
    }
}

void read_names(TableReader& keys, Rules& rules) {
    constexpr ValueType type = types::list_of(types::key, 1);
    const Given given =
        keys.add("given", "Given names for everyone. It sets both `female` and `male`.").of(type);
    for (Vector<String>& list : rules.given_names) {
        read_name_list(given, list);
    }
    read_name_list(keys.add("female", "Given names for women.").of(type), rules.given_names[0]);
    read_name_list(keys.add("male", "Given names for men.").of(type), rules.given_names[1]);
    read_name_list(keys.add("family", "Family names. A family shares one.").of(type),
                   rules.family_names);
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
            sleep != rules.activities.end() ? hours_to_clear(sleep->best.parts[0], job.shift) : 0;
    }
}

void find_household_activities(Rules& rules) {
    for (uint32_t row = 0; row < rules.activities.size(); ++row) {
        ActivityRule& rule = rules.activities[row];
        const bool has_hours_at_home = rule.site == Site::home && !rule.best.is_all_day();
        rule.is_shared = rule.is_shared && has_hours_at_home;
        rules.nightly_activities |= rule.is_asleep && has_hours_at_home ? activity_bit(row) : 0;
        rules.shared_activities |= rule.is_shared ? activity_bit(row) : 0;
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

Rules read_rules(const TownReader& town, const Conditions& conditions) {
    Rules rules;
    // In this order, each table refers only to those that are already whole.
    const auto read_entries = [&]<class Entry>(const TableInfo& info, Vector<Entry>& entries,
                                               uint32_t most, auto* read) {
        town.entries(info, entries, most, [&](TableReader& keys, Entry& entry) {
            if constexpr (requires { read(keys, rules, entry); }) {
                read(keys, rules, entry);
            } else {
                read(keys, rules, conditions, entry);
            }
        });
    };
    read_named_patterns(town, rules);
    read_thing_kinds(town, rules);
    read_entries(need_table, rules.needs, max_needs, read_need);
    read_entries(good_table, rules.goods, max_goods, read_good);
    read_recipes(town, rules, conditions);
    read_entries(activity_table, rules.activities, max_activities, read_activity);
    read_entries(place_kind_table, rules.place_kinds, max_rule_entries, read_place_kind);
    read_entries(job_table, rules.jobs, max_rule_entries, read_job);
    read_entries(area_table, rules.areas, max_rule_entries, read_area);
    read_entries(culture_table, rules.cultures, max_rule_entries, read_culture);
    if (town.is_reading()) {
        require_kept(town.documents(), rules);
    }
    read_character_rules(town, rules);
    fit_sleep_to_shifts(rules);
    find_household_activities(rules);
    read_tuning(town, rules.tuning);
    town.table(names_table, [&](TableReader& keys) { read_names(keys, rules); });
    town.each_file([&](TableReader& file) {
        file.add("fallback", "The activity that is always possible, wherever someone stands.")
            .row(rules.fallback_activity, rules.activities, "activity");
    });
    read_incident_rules(town, rules);
    lay_out_lanes(rules);
    for (size_t need = 0; need < rules.needs.size(); ++need) {
        rules.need_growth_per_hour[need] = 1 / rules.needs[need].hours;
    }
    return rules;
}

} // namespace thorp
