#include "thorp/plans.h"

#include "api/sending.hpp"
#include "sim/answers/totals.hpp"

using namespace thorp;

thorp_status thorp_world_set_variable(thorp_world* world, thorp_text key, double value,
                                      thorp_ticket* ticket) {
    return with_world(world, [&](Driver& driver) {
        const SetVariable command{checked_key(key, "key"), checked_float(value, "value")};
        const Shared<Town> town = driver.town();
        const Vector<VariableRule>& variables = town->content.variables.entries;
        if (const uint32_t row = row_of(variables, command.key); row != no_index) {
            variables[row].check(command.value);
        }
        return send(driver, command, ticket);
    });
}

thorp_status thorp_reader_variable(thorp_reader* reader, thorp_text key, double* value) {
    return ask(reader, [&](const World& world) {
        const std::string_view wanted = checked_text(key, "key");
        double& answer = not_null(value, "value");
        const auto find = [&] {
            answer = variable_value(
                world,
                index_of(wanted, keys_of(world.town().content.variables.entries), "variable"));
            return THORP_OK;
        };
        return guarded(find, THORP_ERROR_NOT_FOUND);
    });
}

thorp_status thorp_world_set_system(thorp_world* world, const thorp_person_ref* who,
                                    thorp_text system, uint32_t is_on, thorp_ticket* ticket) {
    return send_made(world, ticket, [&](const Driver& driver) {
        SetSystem command{
            {},
            static_cast<System>(index_of(checked_key(system, "system"), system_names, "system")),
            checked_switch(is_on)};
        if (who != nullptr) {
            command.who.push_back(checked_person(driver, *who));
        }
        return command;
    });
}

void thorp_gathering_def_init(thorp_gathering_def* def, uint32_t size) {
    const Invitation usual;
    thorp_gathering_def defaults{};
    defaults.most = usual.most;
    defaults.share = usual.share;
    initialise(def, size, defaults);
}

thorp_status thorp_world_gather(thorp_world* world, const thorp_gathering_def* given_def,
                                thorp_ticket* ticket) {
    return with_world(world, [&](Driver& driver) {
        const thorp_gathering_def def = checked_def(given_def);
        require(def.layout >= 0 && def.layout <= THORP_LAYOUT_ROWS, "unknown layout ", def.layout);
        const Invitation invitation{
            checked_keys(def.names, def.name_count, max_invited_names, "names"),
            checked_float(def.share, "share"), def.most, static_cast<Layout>(def.layout),
            checked_float(def.facing, "facing")};
        return send(driver,
                    Gather{checked_key(def.key, "key"), def.delay_milliseconds, def.milliseconds,
                           optional_key(def.place, "place"), optional_key(def.activity, "activity"),
                           invitation},
                    ticket);
    });
}

thorp_status thorp_world_dismiss(thorp_world* world, thorp_text key, thorp_ticket* ticket) {
    return with_world(world, [&](Driver& driver) {
        return send(driver, Dismiss{checked_key(key, "key")}, ticket);
    });
}
