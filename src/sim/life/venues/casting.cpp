#include "sim/life/venues/casting.hpp"

namespace thorp {

Role Casting::role_of(uint32_t slot) const {
    const Person& person = people_[slot];
    Role role = own_role_of(person);
    add_group(slot, role);
    add_thing(person.use(), role);
    if (const RecipeStep* step = step_of(content_.rules, person)) {
        role.carries = step->carries;
        role.action = person.is_at_rest() ? step->animation : no_index;
    }
    if (const Posture& pose = person.duties->pose; pose.is_held && person.is_at_rest()) {
        role.action = pose.animation;
        role.may_join = false;
    }
    return role;
}

Role Casting::own_role_of(const Person& person) const {
    const CultureRule& culture = content_.rules.cultures[person.culture];
    Role role;
    role.spot = person.journey.path != nullptr ? person.journey.path->points.back().position
                                               : person.position;
    role.space = culture.space *
                 Random(person.random_seed, Purpose::culture, 1).around(1, culture.space_deviation);
    role.has_manners =
        person.has_manners && !person.is_down() && people_.is_awake(slot_of(person.tag));
    role.is_down = person.is_down();
    role.reaction = person.order().reaction;
    role.facing = person.keeps_facing ? direction_at(person.facing) : Vec2{};
    role.number = number_of(person.labels());
    role.statuses = person.character.statuses;
    if (person.began_at != never) {
        role.activity = person.activity;
        role.began_at =
            std::max<Time>(0, clock_.life_now() - (clock_.calendar_now() - person.began_at));
    }
    return role;
}

void Casting::add_group(uint32_t slot, Role& role) const {
    const Person& person = people_[slot];
    const Group* group =
        person.membership.group != no_index ? &groups_[person.membership.group] : nullptr;
    if (group == nullptr || (group->kind == RoleKind::circle && group->size() == 1)) {
        const Appointment* kept = person.kept_appointment();
        const bool lingers = role.activity != no_index && (kept == nullptr || kept->mingles) &&
                             circumstances_.runs(System::company, person) &&
                             content_.rules.activities[role.activity].talk_chance > 0;
        role.may_join = role.has_manners && person.doing == Doing::staying &&
                        person.use().phase == UsePhase::none && (person.is_avatar || lingers);
        return;
    }
    if (group->kind != RoleKind::party && !(person.membership.has_arrived && group->has_pitch)) {
        return;
    }
    role.kind = group->kind;
    role.group = person.membership.group;
    role.group_size = group->size();
    role.may_drift = group->wanted_size > 0;
    role.facing = group->kind == RoleKind::queue ? -group->back : Vec2{};
    if (group->kind != RoleKind::party) {
        role.spot = group->kind == RoleKind::queue ? pitches_.place_in_line(slot) : group->pitch;
    }
}

void Casting::add_thing(const Use& use, Role& role) const {
    role.use = use.phase;
    if (use.slot != no_index && role.kind == RoleKind::alone) {
        const SlotRule& rule = things_.kind_of(use.thing).slots[use.slot];
        role.kind = RoleKind::thing;
        role.spot = things_.position_of_slot(use.thing, use.slot);
        role.facing = rotated(things_[use.thing].facing, direction_at(rule.facing));
        role.animation = rule.animation;
    }
}

} // namespace thorp
