#include "sim/life/growth/ledger.hpp"

#include "base/json_writer.hpp"

namespace thorp {

namespace {

/// Exactly, unlike `to_coins`.
double coins_of(Money money) { return static_cast<double>(money) / money_per_coin; }

void write_census(JsonWriter& json, const Census& census) {
    json.number("residents", census.people);
    json.number("homeless", census.homeless);
    json.number("idle", census.idle);
    json.number("hunger", census.mean(census.hunger));
    json.number("contentment", census.mean(census.contentment));
}

void write_houses(JsonWriter& json, const Places& places) {
    std::array<uint32_t, Fabric::state_names.size()> plots{};
    uint32_t improvements = 0;
    for (uint32_t place = 0; place < places.count(); ++place) {
        ++plots[static_cast<size_t>(places[place].fabric.state)];
        improvements += places[place].fabric.improvements;
    }
    json.number("houses", places.home_count());
    json.number("improvements", improvements);
    json.begin_object("plots");
    for (size_t state = 1; state < plots.size(); ++state) {
        json.number(Fabric::state_names[state], plots[state]);
    }
    json.end_object();
}

void write_private_money(JsonWriter& json, const LifeParts& life) {
    Money people = 0;
    Money households = 0;
    for (uint32_t slot = 0; slot < life.people.slot_count(); ++slot) {
        people += life.people[slot].alive ? life.people[slot].character.money : 0;
    }
    for (uint32_t place = 0; place < life.places.count(); ++place) {
        households += life.places[place].purse;
    }
    json.number("people", coins_of(people));
    json.number("households", coins_of(households));
}

void write_goods(JsonWriter& json, const LifeParts& life) {
    json.begin_array("goods");
    for (uint32_t good = 0; good < life.content.rules.goods.size(); ++good) {
        json.begin_object();
        json.text("key", life.content.rules.goods[good].key);
        json.number("price", life.economy.stall(good).price);
        json.number("usual_price", life.content.rules.goods[good].price);
        json.number("stock", life.economy.stall(good).stock);
        json.end_object();
    }
    json.end_array();
}

} // namespace

String ledger_of(const LifeParts& life, const Censuses& censuses, bool with_private_money) {
    JsonWriter json;
    json.begin_object();
    json.number("day", life.today());
    json.number("people", life.people.alive_count());
    write_census(json, censuses.town);
    write_houses(json, life.places);
    write_goods(json, life);

    Money funds = 0;
    json.begin_array("factions");
    for (size_t faction = 0; faction < censuses.by_faction.size(); ++faction) {
        json.begin_object();
        json.text("key", life.content.rules.character.factions[faction].key);
        json.number("funds", coins_of(life.economy.funds[faction]));
        write_census(json, censuses.by_faction[faction]);
        json.end_object();
        funds += life.economy.funds[faction];
    }
    json.end_array();

    json.begin_object("accounts");
    json.number("treasury", coins_of(life.economy.treasury));
    json.number("market", coins_of(life.economy.market));
    json.number("factions", coins_of(funds));
    json.number("outside", coins_of(life.economy.outside));
    if (with_private_money) {
        write_private_money(json, life);
    }
    json.end_object();

    json.begin_object("variables");
    for (size_t row = 0; row < life.circumstances.variables.size(); ++row) {
        json.number(life.content.variables.entries[row].key, life.circumstances.variables[row]);
    }
    json.end_object();
    json.end_object();
    return json.take();
}

} // namespace thorp
