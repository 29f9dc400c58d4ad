#include "sim/life/control.hpp"

#include "sim/nav/bake.hpp"

#include <algorithm>

namespace thorp {

namespace {

constexpr float avatar_years = 30;

} // namespace

void Control::add_handlers(CommandTable& table) {
    table.add<AddPerson>(*this);
    table.add<SetManners>(*this);
    table.add<SetLabels>(*this);
    table.add<HandOver>(*this);
    table.add<TakeHold>(*this);
    table.add<Release>(*this);
    table.add<SetCondition>(*this);
    table.add<AddPlace>(*this);
    table.add<RemovePlace>(*this);
    table.add<RemoveThing>(*this);
}

void Control::handle(const AddPerson& command, Ticket ticket) {
    life_.ground.check_zone(command.position.zone);
    const std::optional<Anchor> anchor =
        life_.ground.terrain().anchor(command.position, snap_reach_m);
    if (!anchor) {
        refuse("'", command.key, "' cannot be added off the floor");
    }
    Person person = peers_.population.make_person(seed_, command.key);
    if (command.is_avatar) {
        // Who a player is, is the game's to say, with facts.
        const Tuning& tuning = life_.content.rules.tuning;
        person.character = {};
        person.character.money = to_money(tuning.upbringing.money);
        person.character.contentment = tuning.contentment.usual;
        peers_.population.upbringing().set_years(person, avatar_years);
    }
    if (!command.culture.empty()) {
        person.culture =
            index_of(command.culture, keys_of(life_.content.rules.cultures), "culture");
    }
    person.position = anchor->footing.position;
    person.facing = command.facing;
    if (command.held && !command.is_avatar) {
        person.duties.edit().holds.emplace_back();
    }
    person.is_avatar = command.is_avatar;
    person.speed_mps = command.speed_mps > 0 ? command.speed_mps : person.speed_mps;
    person.set_labels(command.labels);
    add(std::move(person), ticket);
}

uint32_t Control::add(Person person, Ticket ticket) {
    const bool is_new = life_.people.find_away(person.key) == no_index;
    const uint32_t slot = peers_.population.add(std::move(person));
    if (is_new) {
        peers_.particulars.greet_awaited(slot);
    }
    life_.people.note_moved(slot);
    peers_.orders.resume(slot);
    life_.emit(slot, {.kind = EventKind::person_added, .ticket = ticket});
    return slot;
}

void Control::handle(const SetManners& command, Ticket /*ticket*/) {
    const uint32_t slot = life_.people.need(command.who);
    life_.people[slot].has_manners = command.has_manners;
    life_.people[slot].avoids = command.avoids;
    life_.people.note_recast(slot);
}

void Control::handle(const SetLabels& command, Ticket /*ticket*/) {
    const uint32_t slot = life_.people.need(command.who);
    life_.people[slot].set_labels(command.labels);
    peers_.routine.mind_keys();
    life_.people.note_recast(slot);
    if (life_.people[slot].stage == Stage::walking) {
        life_.journeys.replan(slot); // A tag may have been their key to a door.
    }
}

void Control::handle(const HandOver& command, Ticket /*ticket*/) {
    const uint32_t slot = life_.people.need(command.who);
    Person& person = life_.people[slot];
    require(!person.is_avatar, "'", person.key, "' is an avatar, whose body is always the game's");
    person.is_handed_over = command.to_engine;
    life_.people.note_recast(slot);
    if (person.detail != Detail::embodied) {
        life_.people.note_moved(slot);
    }
}

void Control::handle(const TakeHold& command, Ticket ticket) {
    const uint32_t slot = life_.people.need(command.who);
    const Vector<Hold>& held = life_.people[slot].holds();
    const auto is_theirs = [&](const Hold& hold) { return hold.owner == command.hold.owner; };
    require(!life_.people[slot].is_avatar, "'", life_.people[slot].key,
            "' is an avatar, and cannot be held");
    require(held.size() < max_holds || std::any_of(held.begin(), held.end(), is_theirs),
            "too many holds on one person: the limit is ", max_holds);

    Vector<Hold>& holds = life_.people[slot].duties.edit().holds;
    const std::optional<String> before =
        holds.empty() ? std::nullopt : std::optional(holds.back().owner);
    std::erase_if(holds, is_theirs);
    holds.insert(std::partition_point(
                     holds.begin(), holds.end(),
                     [&](const Hold& hold) { return hold.priority <= command.hold.priority; }),
                 command.hold);

    const Person& person = life_.people[slot];
    if (before != holds.back().owner) {
        change_hands(slot, "displaced", ticket);
    } else if (!person.order().is_active() && is_theirs(holds.back())) {
        // The same owner again: perhaps with other interruptions, or to get them out of a seat.
        peers_.orders.cut_short(slot, {});
        peers_.orders.resume(slot);
    }
}

void Control::handle(const Release& command, Ticket ticket) {
    const uint32_t slot = life_.people.need(command.who);
    const Person& person = life_.people[slot];
    Vector<Hold>& holds = life_.people[slot].duties.edit().holds;
    const bool is_ordered = person.order().is_the_games() || person.membership.is_bound ||
                            (person.use().phase != UsePhase::none && person.activity == no_index);
    const bool was_in_effect = holds.empty() ? is_ordered : holds.back().owner == command.owner;
    std::erase_if(holds, [&](const Hold& hold) { return hold.owner == command.owner; });
    if (was_in_effect) {
        change_hands(slot, "released", ticket);
    }
}

void Control::change_hands(uint32_t slot, std::string_view failure, Ticket ticket) {
    const Vector<Hold>& holds = life_.people[slot].holds();
    peers_.orders.cut_short(slot, failure);
    life_.emit(slot, {.kind = holds.empty() ? EventKind::released : EventKind::held,
                      .text = holds.empty() ? std::string_view() : holds.back().owner,
                      .ticket = ticket});
    peers_.orders.resume(slot);
}

void Control::handle(const SetCondition& command, Ticket ticket) {
    const uint32_t slot = life_.people.need(command.who);
    if (command.condition == Condition::well) {
        revive(slot, ticket);
    } else if (command.condition == Condition::knocked_out) {
        peers_.orders.cut_short(slot, "knocked_out");
        if (!std::exchange(life_.people[slot].is_down, true)) {
            life_.people[slot].duties.edit().fell_at = life_.clock.life_now();
        }
        life_.people.remind_at(slot, command.span > 0 ? life_.after(command.span) : never);
        life_.emit(slot, {.kind = EventKind::knocked_out, .ticket = ticket});
        life_.tell_doing(slot);
    } else if (command.condition == Condition::dead) {
        kill(slot, {}, ticket);
    } else {
        remove(slot, ticket);
    }
}

void Control::note_departure(uint32_t slot, bool is_dead) {
    const Person& person = life_.people[slot];
    Lexicon& lexicon = life_.people.lexicon();
    const uint32_t spouse = life_.tied_by(slot, Bond::spouse);
    life_.people.note_departure(slot, is_dead, life_.today(), life_.opinions.kin_of(slot));
    Departed& departed = life_.people.roll().records().back();
    departed.arrival_age_days = person.character.arrival_age_days;
    departed.wedding_age_days = person.character.wedding_age_days;
    departed.is_traveller = person.is_traveller;
    departed.is_player = person.is_avatar;
    departed.spouse = spouse != no_index ? life_.people.tag_of(spouse) : PersonTag::nobody;
    if (person.home != no_index) {
        departed.home = lexicon.word_for(life_.places[person.home].key);
    }
    if (person.job != no_index) {
        departed.job = lexicon.word_for(life_.content.rules.jobs[person.job].key);
    }
}

void Control::kill(uint32_t slot, std::string_view cause, Ticket ticket) {
    peers_.orders.cut_short(slot, "dead");
    note_departure(slot, true);
    for (const PersonTag kin : life_.opinions.kin_of(slot)) {
        life_.note_milestone(life_.people.find(kin), Milestone::bereaved,
                             life_.people.lasting_name_of(slot).given);
    }
    life_.emit(slot, {.kind = EventKind::died,
                      .text = cause,
                      .ticket = ticket,
                      .position = &life_.people[slot].position});
    peers_.population.set_home(life_.people[slot], no_index);
    peers_.livelihood.bequeath(slot);
    take_away(slot, life_.people[slot].is_avatar, ticket); // A player's death is seldom the end.
}

void Control::revive(uint32_t slot, Ticket ticket) {
    if (std::exchange(life_.people[slot].is_down, false)) {
        life_.people.remind_at(slot, never);
        life_.people.note_recast(slot);
        life_.emit(slot, {.kind = EventKind::revived, .ticket = ticket});
        peers_.orders.resume(slot);
    }
}

void Control::remove(uint32_t slot, Ticket ticket) {
    const Person& person = life_.people[slot];
    const bool is_generated = person.key.starts_with(generated_key_prefix);
    const bool may_come_back = person.is_avatar || (person.is_noted && !is_generated);
    if (!person.is_traveller && !person.is_avatar) {
        note_departure(slot, false);
    }
    take_away(slot, may_come_back, ticket);
}

void Control::take_away(uint32_t slot, bool may_come_back, Ticket ticket) {
    peers_.orders.cut_short(slot, "removed");
    // A pose may have taken them any distance from a door that they were opening in passing.
    life_.things.drop_claims_of(slot);
    life_.emit(slot, {.kind = EventKind::person_removed, .ticket = ticket});
    peers_.population.vacate(life_.people[slot]);
    life_.journeys.forget(slot);
    life_.people.remove(slot, may_come_back);
}

void Control::warp(uint32_t slot, const Position& position) {
    Person& person = life_.people[slot];
    const bool has_goal =
        person.stage != Stage::staying && (person.order().is_active() || person.is_interrupted ||
                                           person.journey.errand == Errand::place);
    life_.journeys.stop(slot);
    person.position = position;
    person.present_at = no_index;
    person.has_spot = true;
    life_.people.note_moved(slot);
    if (has_goal) {
        life_.journeys.replan(slot);
    } else if (person.membership.is_bound && !person.is_avatar) {
        peers_.company.approach(slot);
    } else if (person.order().is_active() && person.use().phase == UsePhase::none) {
        peers_.company.leave(slot);
        peers_.orders.resume(slot);
    } else {
        peers_.orders.cut_short(slot, "out_of_reach");
        peers_.orders.resume(slot);
    }
}

void Control::follow_pose(uint32_t slot, const Position& position) {
    const Person& person = life_.people[slot];
    if (person.use().phase >= UsePhase::entering &&
        !life_.things.is_within_reach(person.use().thing, position)) {
        dispossess(slot, "out_of_reach");
    }
    if (person.is_avatar && peers_.company.is_far_from_circle(slot, position)) {
        peers_.company.leave(slot);
    }
}

/// So that they are found where their body is.
void Control::follow_body(uint32_t slot) {
    Person& person = life_.people[slot];
    const ChunkGrid& grid = life_.ground.mesh().grid;
    if (const Position position = life_.position_of(slot);
        person.stage != Stage::walking &&
        grid.chunk_at(position) != grid.chunk_at(person.position)) {
        person.position = position;
        life_.people.whereabouts().update(slot);
    }
}

void Control::find_floor_for_places_in(uint32_t zone) {
    Vector<uint32_t> moved;
    for (uint32_t row = 0; row < life_.places.count(); ++row) {
        Place& place = life_.places[row];
        const std::optional<Footing> floor =
            place.position.zone == zone && !place.is_removed &&
                    place.fabric.state == Fabric::State::fixed
                ? life_.ground.mesh().locate(place.position, rescue_reach_m)
                : std::nullopt;
        if (floor && distance(floor->position.at, place.position.at) > weld_m) {
            place.position = floor->position;
            moved.push_back(row);
        }
    }
    if (!moved.empty()) {
        life_.places.reset_caches();
    }
    for (const uint32_t row : moved) {
        turn_away_from(row, Occasion::place_changed);
    }
}

void Control::unseat(uint32_t slot) {
    const Person& person = life_.people[slot];
    const Use use = person.use();
    if (use.slot == no_index) {
        return;
    }
    const bool was_told_to_stay = person.is_held() && person.activity == no_index &&
                                  use.span == 0 && use.phase != UsePhase::leaving;
    dispossess(slot, "out_of_reach");
    if (was_told_to_stay) {
        life_.people[slot].duties.edit().left_seat = {
            life_.things[use.thing].key, life_.things.kind_of(use.thing).verbs[use.verb].key};
    }
}

void Control::dispossess(uint32_t slot, std::string_view reason) {
    if (life_.people[slot].use().phase != UsePhase::none) {
        peers_.usage.drop(slot);
        peers_.orders.finish(slot, reason);
    }
}

} // namespace thorp
