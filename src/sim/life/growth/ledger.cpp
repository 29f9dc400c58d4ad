#include "sim/life/growth/ledger.hpp"

#include "base/json_writer.hpp"

namespace thorp {

namespace {

/// Exactly, unlike `to_coins`.
double coins_of(Money money) { return static_cast<double>(money) / money_per_coin; }

void write_welfare(JsonWriter& json, const Welfare& welfare) {
    json.number("residents", welfare.people);
    json.number("homeless", welfare.homeless);
    json.number("idle", welfare.idle);
    json.number("hunger", welfare.mean(welfare.hunger));
    json.number("contentment", welfare.mean(welfare.contentment));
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

} // namespace

void Ledger::write_private_money(JsonWriter& json) const {
    Money people = 0;
    Money households = 0;
    for (uint32_t slot = 0; slot < people_.slot_count(); ++slot) {
        people += people_[slot].alive ? people_[slot].character.money : 0;
    }
    for (uint32_t place = 0; place < places_.count(); ++place) {
        households += places_[place].purse;
    }
    json.number("people", coins_of(people));
    json.number("households", coins_of(households));
}

void Ledger::write_goods(JsonWriter& json) const {
    json.begin_array("goods");
    for (uint32_t good = 0; good < content_.rules.goods.size(); ++good) {
        json.begin_object();
        json.text("key", content_.rules.goods[good].key);
        json.number("price", economy_.stall(good).price);
        json.number("usual_price", content_.rules.goods[good].price);
        json.number("stock", economy_.stall(good).stock);
        json.end_object();
    }
    json.end_array();
}

String Ledger::write(const TownWelfare& welfare, bool with_private_money) const {
    JsonWriter json;
    json.begin_object();
    json.number("day", clock_.today());
    json.number("people", people_.alive_count());
    write_welfare(json, welfare.town);
    write_houses(json, places_);
    write_goods(json);

    Money funds = 0;
    json.begin_array("factions");
    for (size_t faction = 0; faction < welfare.by_faction.size(); ++faction) {
        json.begin_object();
        json.text("key", content_.rules.character.factions[faction].key);
        json.number("funds", coins_of(economy_.funds[faction]));
        write_welfare(json, welfare.by_faction[faction]);
        json.end_object();
        funds += economy_.funds[faction];
    }
    json.end_array();

    json.begin_object("accounts");
    json.number("treasury", coins_of(economy_.treasury));
    json.number("market", coins_of(economy_.market));
    json.number("factions", coins_of(funds));
    json.number("outside", coins_of(economy_.outside));
    if (with_private_money) {
        write_private_money(json);
    }
    json.end_object();

    json.begin_object("variables");
    for (size_t row = 0; row < circumstances_.variables.size(); ++row) {
        json.number(content_.variables.entries[row].key, circumstances_.variables[row]);
    }
    json.end_object();
    json.end_object();
    return json.take();
}

} // namespace thorp
