#include "sim/answers/people.hpp"

#include "sim/life/life.hpp"

namespace thorp {

uint32_t find_person(const World& world, PersonId id) { return world.life().people().find(id); }

uint32_t find_person(const World& world, std::string_view key) {
    return world.life().people().find(key);
}

uint32_t find_person(const World& world, const PersonRef& who) {
    return world.life().people().find(who);
}

bool has_died(const World& world, PersonId id) {
    return world.life().people().roll().find_dead({id, {}}) != nullptr;
}

PersonId person_id(const World& world, uint32_t slot) { return world.life().people().id_of(slot); }

std::string_view person_key(const World& world, uint32_t slot) {
    return world.life().people()[slot].key;
}

String person_name(const World& world, uint32_t slot) {
    return world.life().people().name_of(slot);
}

bool is_avatar(const World& world, uint32_t slot) { return world.life().people()[slot].is_avatar; }

Event event_about(const World& world, uint32_t slot, const Event& event) {
    return world.life().people().event_about(slot, event);
}

float opinion_of(const World& world, uint32_t holder, uint32_t subject) {
    return world.life().opinions().of(holder, subject);
}

float reputation_with(const World& world, uint32_t faction, uint32_t slot) {
    return world.life().opinions().reputation(faction, slot);
}

PersonLocation locate_person(const World& world, uint32_t slot) {
    const Person& record = world.life().people()[slot];
    const Positions& positions = world.life().positions();
    const bool travels = record.is_on_the_way() && record.began_at == never;
    return {.position = positions.position_of(slot, world.clock().now()),
            .detail = record.detail,
            .is_travelling = travels,
            .is_indoors = positions.is_indoors(record),
            .activity = record.activity,
            .place = record.present_at,
            .destination = travels ? record.place : no_index};
}

} // namespace thorp
