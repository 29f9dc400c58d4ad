#include "sim/answers/dealings.hpp"

#include "sim/answers/somebody.hpp"

namespace thorp {
namespace {

/// So many of someone's latest deeds are told.
constexpr size_t most_deeds_told = 8;

void write_holdings(JsonWriter& json, std::string_view field, const Rules& rules,
                    std::span<const Holding> holdings) {
    json.begin_object(field);
    for (uint32_t good = 0; good < rules.goods.size(); ++good) {
        if (const Amount amount = amount_of(holdings, good); amount > 0) {
            json.number(rules.goods[good].key, static_cast<double>(amount) / amount_per_unit);
        }
    }
    json.end_object();
}

void write_statuses(JsonWriter& json, const World& world, std::span<const Status> statuses) {
    const Content& content = world.town().content;
    json.begin_array("statuses");
    for (const Status& status : statuses) {
        json.begin_object();
        json.text("status", content.rules.statuses[status.kind].key);
        json.text("name", content.rules.statuses[status.kind].name);
        if (status.until != never) {
            json.number("days_left",
                        content.calendar.hours_in(status.until - world.clock().calendar_now()) /
                            hours_per_day);
        }
        write_place(json, "confined_to", world, status.place);
        json.end_object();
    }
    json.end_array();
}

String finding_in_words(const Clause& clause, int16_t found) {
    if (found == Grounds::unknown) {
        return clause.words();
    }
    if (is_measured(clause.test)) {
        return clause.words_with(
            concat(static_cast<float>(found) / Grounds::steps_in_unit(clause.test)));
    }
    const auto index = static_cast<size_t>(found);
    return clause.words_with(index < clause.alternatives.size() ? clause.alternatives[index].asked
                                                                : clause.asked);
}

/// What was so at the time, of all that the deed asks.
void write_grounds(JsonWriter& json, const Rules& rules, const PastDeed& past) {
    size_t told = 0;
    for (const bool of_target : {false, true}) {
        json.begin_array(of_target ? "because_target" : "because_actor");
        for_grounds(rules, past.deed, of_target,
                    [&](const Pattern& /*pattern*/, const Clause& clause) {
                        json.text({}, finding_in_words(clause, past.grounds.at(told++)));
                    });
        json.end_array();
    }
}

void write_past(JsonWriter& json, const World& world, const PastDeed& past) {
    constexpr std::array<std::string_view, 3> prompts{"own_accord", "provoked", "commanded"};
    const Content& content = world.town().content;
    json.begin_object();
    json.text("deed", content.rules.deeds[past.deed.kind].key);
    json.text("name", content.rules.deeds[past.deed.kind].name);
    write_somebody(json, "actor", world, past.deed.actor);
    write_somebody(json, "target", world, past.deed.target);
    write_place(json, "place", world, past.deed.place);
    json.number("days_ago", content.calendar.hours_in(world.clock().calendar_now() - past.time) /
                                hours_per_day);
    json.text("outcome", deed_outcome_names[static_cast<size_t>(past.outcome)]);
    json.text("prompt", prompts[static_cast<size_t>(past.deed.prompt)]);
    write_grounds(json, content.rules, past);
    json.end_object();
}

void write_obstacle(JsonWriter& json, const Opportunities::Obstacle& obstacle) {
    constexpr std::array<std::string_view, 12> bars{"",       "unable", "wrong_time", "actor",
                                                    "motive", "place",  "no_target",  "spared",
                                                    "asleep", "target", "too_far",    "seen"};
    json.boolean("is_open", !obstacle);
    if (obstacle) {
        json.text("why_not", bars[static_cast<size_t>(obstacle.bar)]);
    }
    if (obstacle.clause != nullptr) {
        json.text("needs", obstacle.clause->words());
    }
}

} // namespace

void write_dealings(JsonWriter& json, const World& world, uint32_t slot) {
    const Life& life = world.life();
    const People& people = life.people();
    const Rules& rules = world.town().content.rules;
    write_statuses(json, world, people.statuses(slot));
    json.boolean("is_protected", people[slot].duties->is_protected);
    write_holdings(json, "owns", rules, people.goods(slot));
    json.begin_array("owns_places");
    for (const uint32_t place : life.premises().owned_by(people.tag_of(slot))) {
        json.begin_object();
        write_place(json, "place", world, place);
        json.end_object();
    }
    json.end_array();
    json.begin_array("offices");
    for (uint32_t office = 0; office < rules.offices.size(); ++office) {
        if (life.circumstances().terms[office].holder == people.tag_of(slot)) {
            json.begin_object();
            json.text("office", rules.offices[office].key);
            json.text("name", rules.offices[office].name);
            json.end_object();
        }
    }
    json.end_array();
    json.begin_array("deeds");
    const Vector<PastDeed> past = life.attempts().past_of(people.tag_of(slot));
    for (const PastDeed& deed : std::span(past).last(std::min(past.size(), most_deeds_told))) {
        write_past(json, world, deed);
    }
    json.end_array();
}

std::optional<String> deeds_open_to(const World& world, uint32_t slot, std::string_view target) {
    const People& people = world.life().people();
    const Opportunities& opportunities = world.life().opportunities();
    const uint32_t other = people.find(target);
    const uint32_t place = other == no_index ? world.places().find(target) : no_index;
    if (!target.empty() && other == no_index && place == no_index) {
        return std::nullopt;
    }
    Deed deed{.actor = people.tag_of(slot),
              .target = other != no_index ? people.tag_of(other) : PersonTag::nobody,
              .place = place != no_index ? place : opportunities.place_of(slot),
              .prompt = Prompt::commanded};
    JsonWriter json;
    json.begin_array();
    for (const DeedRule& rule : world.town().content.rules.deeds) {
        if ((rule.on == DeedRule::Object::person) == (other != no_index) &&
            (place == no_index || rule.on == DeedRule::Object::place)) {
            json.begin_object();
            json.text("deed", rule.key);
            json.text("name", rule.name);
            json.boolean("is_grave", rule.is_grave);
            write_obstacle(json, opportunities.obstacle_to(deed));
            json.end_object();
        }
        ++deed.kind;
    }
    json.end_array();
    return json.take();
}

std::optional<String> property_of(const World& world, std::string_view key) {
    const uint32_t place = world.places().find(key);
    if (place == no_index) {
        return std::nullopt;
    }
    const Life& life = world.life();
    const Rules& rules = world.town().content.rules;
    JsonWriter json;
    json.begin_object();
    json.text("key", key);
    json.text("name", world.places().name_of(place));
    write_somebody(json, "owner", world, life.premises().owner_of(place));
    write_holdings(json, "stock", rules, life.premises().stock(place));
    const Shop* shop = world.places().shop_of(place);
    json.begin_object("sells");
    for (uint32_t good = 0; shop != nullptr && good < rules.goods.size(); ++good) {
        if (shop->sells[good]) {
            json.number(rules.goods[good].key, life.economy().stall(good).price);
        }
    }
    json.end_object();
    json.boolean("is_serving", shop != nullptr && shop->sells.any() &&
                                   life.shops().welcome_at(place, no_index) == Shops::Sale::done);
    write_statuses(json, world, life.premises().statuses(place));
    json.end_object();
    return json.take();
}

String offices_of(const World& world) {
    const Vector<OfficeRule>& offices = world.town().content.rules.offices;
    JsonWriter json;
    json.begin_array();
    for (uint32_t office = 0; office < offices.size(); ++office) {
        const Term& term = world.life().circumstances().terms[office];
        json.begin_object();
        json.text("office", offices[office].key);
        json.text("name", offices[office].name);
        if (world.life().people().is_expected(term.holder)) {
            write_somebody(json, "holder", world, term.holder);
            json.number("since_day", term.since_day);
        }
        json.end_object();
    }
    json.end_array();
    return json.take();
}

} // namespace thorp
