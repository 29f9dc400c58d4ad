#include "thorp/growth.h"

#include "api/sending.hpp"
#include "sim/answers/totals.hpp"

using namespace thorp;

thorp_status thorp_reader_ledger(thorp_reader* reader, thorp_text* json) {
    return ask_for_json(reader, json, [](const World& world) { return town_ledger(world); });
}

thorp_status thorp_world_build(thorp_world* world, thorp_text plot, int32_t work,
                               thorp_ticket* ticket) {
    return with_world(world, [&](Driver& driver) {
        require(work >= THORP_WORK_BUILD && work <= THORP_WORK_PULL_DOWN, "unknown work ", work);
        return send(driver, Build{checked_key(plot, "plot"), static_cast<Work>(work)}, ticket);
    });
}

thorp_status thorp_world_send_for_ship(thorp_world* world, thorp_text ship, thorp_ticket* ticket) {
    return with_world(world, [&](Driver& driver) {
        const SendForShip command{checked_key(ship, "ship")};
        index_of(command.ship, keys_of(driver.town()->content.growth.ships), "ship");
        return send(driver, command, ticket);
    });
}

thorp_status thorp_world_pay_treasury(thorp_world* world, double coins, thorp_ticket* ticket) {
    return with_world(world, [&](Driver& driver) {
        return send(driver, PayTreasury{checked_float(coins, "coins")}, ticket);
    });
}
