#include "thorp/lives.h"

#include "api/answers.hpp"
#include "api/sending.hpp"
#include "sim/answers/life_story.hpp"
#include "sim/protocol/life_commands.hpp"

using namespace thorp;

void thorp_fact_def_init(thorp_fact_def* def, uint32_t size) { initialise(def, size); }

thorp_status thorp_world_set_fact(thorp_world* world, const thorp_fact_def* given_def,
                                  thorp_ticket* ticket) {
    return send_made(world, ticket, [&](const Driver& driver) {
        const thorp_fact_def def = checked_def(given_def);
        const uint32_t topic = index_of(checked_key(def.topic, "topic"), topic_names, "topic");
        const Fact fact{static_cast<Topic>(topic), optional_key(def.key, "key"),
                        optional_key(def.about, "about"), checked_float(def.value, "value")};
        check_fact(driver.town()->content.rules, fact);
        return SetFact{checked_person(driver, def.who), fact,
                       optional_person(driver, def.other, "other")};
    });
}

thorp_status thorp_world_add_standing(thorp_world* world, thorp_text faction,
                                      thorp_person_ref about, thorp_text reason, double amount,
                                      thorp_ticket* ticket) {
    return send_made(world, ticket, [&](const Driver& driver) {
        AddStanding command{checked_key(faction, "faction"), checked_person(driver, about, "about"),
                            checked_key(reason, "reason"), checked_float(amount, "amount")};
        index_of(command.faction, keys_of(driver.town()->content.rules.character.factions),
                 "faction");
        check_fact(driver.town()->content.rules,
                   {Topic::opinion, command.reason, {}, command.amount});
        return command;
    });
}

void thorp_incident_def_init(thorp_incident_def* def, uint32_t size) { initialise(def, size); }

thorp_status thorp_world_raise_incident(thorp_world* world, const thorp_incident_def* given_def,
                                        thorp_ticket* ticket) {
    return send_made(world, ticket, [&](const Driver& driver) {
        const thorp_incident_def def = checked_def(given_def);
        check_flags(def.flags, THORP_INCIDENT_DISGUISED | THORP_INCIDENT_NAMES_WITNESSES);
        RaiseIncident command{checked_key(def.key, "key"),
                              checked_key(def.kind, "kind"),
                              checked_person(driver, def.who),
                              driver.space().to_local(def.position),
                              optional_person(driver, def.victim, "victim"),
                              (def.flags & THORP_INCIDENT_DISGUISED) != 0,
                              (def.flags & THORP_INCIDENT_NAMES_WITNESSES) != 0};
        index_of(command.incident_kind, keys_of(driver.town()->content.rules.incident_kinds),
                 "kind of incident");
        require(def.witness_count <= max_named_witnesses, "too many witnesses: the limit is ",
                max_named_witnesses);
        require(def.witness_count == 0 || command.names_witnesses,
                "'witnesses' needs THORP_INCIDENT_NAMES_WITNESSES");
        for (uint32_t index = 0; index < def.witness_count; ++index) {
            command.witnesses.push_back(checked_person(
                driver, (&not_null(def.witnesses, "witnesses"))[index], "witnesses"));
        }
        return command;
    });
}

thorp_status thorp_world_end_incident(thorp_world* world, thorp_text key, thorp_ticket* ticket) {
    return with_world(world, [&](Driver& driver) {
        return send(driver, EndIncident{checked_key(key, "key")}, ticket);
    });
}

thorp_status thorp_world_tell(thorp_world* world, thorp_person_ref who, thorp_text incident,
                              const thorp_person_ref* from, uint32_t flags, thorp_ticket* ticket) {
    return send_made(world, ticket, [&](const Driver& driver) {
        check_flags(flags, THORP_TELL_WITHOUT_CULPRIT);
        return SetKnowledge{checked_person(driver, who), checked_key(incident, "incident"),
                            flags != 0 ? Knowing::without_culprit : Knowing::all,
                            from != nullptr ? checked_person(driver, *from, "from") : PersonRef{}};
    });
}

thorp_status thorp_world_forget(thorp_world* world, thorp_person_ref who, thorp_text incident,
                                thorp_ticket* ticket) {
    return send_made(world, ticket, [&](const Driver& driver) {
        return SetKnowledge{checked_person(driver, who), checked_key(incident, "incident"),
                            Knowing::nothing};
    });
}

thorp_status thorp_reader_life(thorp_reader* reader, thorp_person_id person, thorp_text* json) {
    return ask_about(reader, person, [&](const World& world, uint32_t slot) {
        not_null(json, "json") = text_of(reader->text = life_of(world, slot));
    });
}

thorp_status thorp_reader_opinion(thorp_reader* reader, thorp_person_id person, thorp_person_id of,
                                  double* opinion) {
    uint32_t other = no_index;
    const thorp_status status =
        ask_about(reader, of, [&](const World& /*world*/, uint32_t slot) { other = slot; });
    return status != THORP_OK ? status
                              : ask_about(reader, person, [&](const World& world, uint32_t slot) {
                                    not_null(opinion, "opinion") = opinion_of(world, slot, other);
                                });
}

thorp_status thorp_reader_standing(thorp_reader* reader, thorp_text faction, thorp_person_id of,
                                   double* standing) {
    uint32_t row = no_index;
    const thorp_status status = ask_about(reader, of, [&](const World& world, uint32_t slot) {
        row =
            row_of(world.town().content.rules.character.factions, checked_text(faction, "faction"));
        not_null(standing, "standing") = row != no_index ? reputation_with(world, row, slot) : 0;
    });
    return status == THORP_OK && row == no_index
               ? fail(THORP_ERROR_NOT_FOUND, "no faction has that key")
               : status;
}

thorp_status thorp_reader_incident(thorp_reader* reader, thorp_text key, thorp_text* json) {
    return ask(reader, [&](const World& world) -> thorp_status {
        std::optional<String> account =
            account_of(world, into(reader->driver.world_space()), checked_text(key, "key"));
        if (!account) {
            return fail(THORP_ERROR_NOT_FOUND, "no incident has that key");
        }
        not_null(json, "json") = text_of(reader->text = std::move(*account));
        return THORP_OK;
    });
}
