#include "sim/life/control/control.hpp"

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

    table.add<SetCondition>(*this);
}

void Control::handle(const AddPerson& command, Ticket ticket) {
    ground_.check_zone(command.position.zone);
    const std::optional<Anchor> anchor = ground_.terrain().anchor(command.position, snap_reach_m);
    if (!anchor) {
        refuse("'", command.key, "' cannot be added off the floor");
    }
    Person person = population_.make_person(circumstances_.seed, command.key);
    if (command.avatar) {
        // Who a player is, is the game's to say, with facts.
        const Tuning& tuning = content_.rules.tuning;
        person.character = {};
        person.character.money = to_money(tuning.upbringing.money);
        person.character.contentment = tuning.contentment.usual;
        upbringing_.set_years(person, avatar_years);
    }
    if (!command.culture.empty()) {
        person.culture = index_of(command.culture, keys_of(content_.rules.cultures), "culture");
    }
    person.position = anchor->footing.position;
    person.facing = command.facing;
    if (command.held && !command.avatar) {
        person.duties.edit().holds.emplace_back();
    }
    person.is_avatar = command.avatar;
    person.systems.set(System::deeds, false); // The game has written them.
    person.speed_mps = command.speed_mps > 0 ? command.speed_mps : person.speed_mps;
    if (command.radius_m > 0) {
        person.duties.edit().radius_m = command.radius_m;
    }
    if (command.labels != nullptr) {
        person.duties.edit().labels = command.labels;
    }
    if (!command.name.empty()) {
        person.character.name = {people_.lexicon().word_for(command.name)};
    }
    add(std::move(person), ticket);
}

uint32_t Control::add(Person person, Ticket ticket) {
    const bool is_new = people_.find_away(person.key) == no_index;
    const uint32_t slot = population_.add(std::move(person));
    if (is_new) {
        fact_setter_.greet_awaited(slot);
    }
    people_.note_moved(slot);
    orders_.resume(slot);
    announcer_.emit(slot, {.kind = EventKind::person_added, .ticket = ticket});
    return slot;
}

void Control::handle(const SetManners& command, Ticket /*ticket*/) {
    const uint32_t slot = people_.need(command.who);
    people_[slot].has_manners = command.social;
    people_[slot].avoids = command.avoidance;
    people_.note_recast(slot);
}

void Control::handle(const SetLabels& command, Ticket /*ticket*/) {
    const uint32_t slot = people_.need(command.who);
    people_.set_labels(slot, command.labels);
    cut_off_.look_again();
    people_.note_recast(slot);
    if (people_[slot].doing == Doing::travelling) {
        journeys_.replan(slot); // A tag may have been their key to a door.
    }
}

void Control::handle(const HandOver& command, Ticket /*ticket*/) {
    const uint32_t slot = people_.need(command.who);
    Person& person = people_[slot];
    require(!person.is_avatar, "'", person.key, "' is an avatar, whose body is always the game's");
    person.is_handed_over = command.to_engine;
    people_.note_recast(slot);
    if (person.detail != Detail::embodied) {
        people_.note_moved(slot);
    }
}

void Control::handle(const SetCondition& command, Ticket ticket) {
    const uint32_t slot = people_.need(command.who);
    if (command.condition == Condition::well) {
        revive(slot, ticket);
    } else if (command.condition == Condition::knocked_out) {
        knock_out(slot, command.span, ticket);
    } else if (command.condition == Condition::dead) {
        kill(slot, {}, ticket);
    } else {
        remove(slot, ticket);
    }
}

void Control::knock_out(uint32_t slot, Time span, Ticket ticket) {
    orders_.cut_short(slot, "knocked_out");
    if (!people_[slot].is_down()) {
        people_[slot].duties.edit().fell_at = clock_.life_now();
    }
    transitions_.enter(slot, Doing::down);
    people_.alarms().remind_at(slot, span > 0 ? clock_.after(span) : never);
    announcer_.emit(slot, {.kind = EventKind::knocked_out, .ticket = ticket});
    diary_.note(slot);
}

void Control::enter_in_roll(uint32_t slot, bool is_dead) {
    const Person& person = people_[slot];
    const Character& character = person.character;
    Lexicon& lexicon = people_.lexicon();
    const uint32_t spouse = opinions_.tied_by(slot, Bond::spouse);
    people_.roll().add(
        {.id = people_.id_of(slot),
         .tag = person.tag,
         .key = String(person.key.view()),
         .name = people_.lasting_name_of(slot),
         .sex = character.sex,
         .is_dead = is_dead,
         .age_days = character.age_days,
         .left_day = static_cast<uint32_t>(clock_.today()),
         .arrival_age_days = character.arrival_age_days,
         .wedding_age_days = character.wedding_age_days,
         .spouse = spouse != no_index ? people_.tag_of(spouse) : PersonTag::nobody,
         .home = person.home != no_index ? lexicon.word_for(places_[person.home].key) : Word::none,
         .job = person.job != no_index ? lexicon.word_for(content_.rules.jobs[person.job].key)
                                       : Word::none,
         .is_traveller = person.is_traveller,
         .is_player = person.is_avatar,
         .descent = character.descent,
         .kin = opinions_.kin_of(slot)});
}

void Control::kill(uint32_t slot, std::string_view cause, Ticket ticket) {
    orders_.cut_short(slot, "dead");
    enter_in_roll(slot, true);
    Chronicle& chronicle = announcer_.chronicle();
    const Chronicle::Because because(
        chronicle, chronicle.record({"died", people_.tag_of(slot), PersonTag::nobody, cause,
                                     people_[slot].present_at}));
    if (const uint32_t spouse = opinions_.tied_by(slot, Bond::spouse); spouse != no_index) {
        announcer_.record("widowed", spouse, slot);
    }
    for (const PersonTag kin : opinions_.kin_of(slot)) {
        if (const auto& parents = people_[people_.find(kin)].character.descent.parents;
            std::ranges::count(parents, people_.tag_of(slot)) > 0 &&
            !people_.is_grown(people_.find(kin))) {
            announcer_.record("lost_parent", people_.find(kin), slot);
        }
        people_.note_milestone(people_.find(kin), Milestone::bereaved,
                               people_.lasting_name_of(slot).given);
    }
    announcer_.emit(slot, {.kind = EventKind::died,
                           .text = cause,
                           .ticket = ticket,
                           .position = &people_[slot].position});
    population_.set_home(people_[slot], no_index);
    livelihood_.bequeath(slot);
    estates_.hand_down(slot, true);
    take_away(slot, people_[slot].is_avatar, ticket); // A player's death is seldom the end.
}

void Control::revive(uint32_t slot, Ticket ticket) {
    if (people_[slot].is_down()) {
        transitions_.enter(slot, Doing::staying);
        announcer_.emit(slot, {.kind = EventKind::revived, .ticket = ticket});
        orders_.resume(slot);
    }
}

void Control::remove(uint32_t slot, Ticket ticket) {
    const Person& person = people_[slot];
    const bool is_generated = person.key.view().starts_with(generated_key_prefix);
    const bool may_come_back = person.is_avatar || (person.is_noted && !is_generated);
    if (!(person.is_traveller || person.is_avatar) || person.is_chronicled ||
        !opinions_.kin_of(slot).empty()) {
        enter_in_roll(slot, false);
    }
    estates_.hand_down(slot, false);
    take_away(slot, may_come_back, ticket);
}

void Control::take_away(uint32_t slot, bool may_come_back, Ticket ticket) {
    orders_.cut_short(slot, "removed");
    // A pose may have taken them any distance from a door that they were opening in passing.
    things_.drop_claims_of(slot);
    announcer_.emit(slot, {.kind = EventKind::person_removed, .ticket = ticket});
    population_.vacate(people_[slot]);
    route_queue_.forget(slot);
    people_.remove(slot, may_come_back);
}

void Control::warp(uint32_t slot, const Position& position) {
    Person& person = people_[slot];
    const bool has_goal =
        person.is_on_the_way() && (person.order().is_active() || person.is_interrupted ||
                                   person.journey.errand == Errand::place);
    journeys_.stop(slot);
    person.position = position;
    person.present_at = no_index;
    person.has_spot = true;
    people_.note_moved(slot);
    if (has_goal) {
        journeys_.replan(slot);
    } else if (person.membership.is_bound && !person.is_avatar) {
        company_.approach(slot);
    } else if (person.order().is_active() && person.use().phase == UsePhase::none) {
        transitions_.leave_company(slot);
        orders_.resume(slot);
    } else {
        orders_.cut_short(slot, "out_of_reach");
        orders_.resume(slot);
    }
}

void Control::follow_pose(uint32_t slot, const Position& position) {
    const Person& person = people_[slot];
    if (person.use().phase >= UsePhase::entering &&
        !things_.is_within_reach(person.use().thing, position)) {
        dispossess(slot, "out_of_reach");
    }
    if (person.is_avatar && pitches_.is_far_from_circle(slot, position)) {
        transitions_.leave_company(slot);
    }
}

/// So that they are found where their body is.
void Control::follow_body(uint32_t slot) {
    Person& person = people_[slot];
    const ChunkGrid& grid = ground_.mesh().grid;
    if (const Position position = positions_.position_of(slot);
        person.doing != Doing::travelling &&
        grid.chunk_at(position) != grid.chunk_at(person.position)) {
        person.position = position;
        people_.note_position(slot);
    }
}

void Control::seat(uint32_t slot, const Seat& seat) {
    transitions_.leave_company(slot);
    usage_.put_in(slot, seat);
}

void Control::unseat(uint32_t slot) {
    const Person& person = people_[slot];
    const Use use = person.use();
    if (use.slot == no_index) {
        return;
    }
    const bool was_told_to_stay = person.is_held() && person.activity == no_index &&
                                  use.span == 0 && use.phase != UsePhase::leaving;
    dispossess(slot, "out_of_reach");
    if (was_told_to_stay) {
        people_[slot].duties.edit().left_seat = {things_[use.thing].key,
                                                 things_.kind_of(use.thing).verbs[use.verb].key};
    }
}

void Control::dispossess(uint32_t slot, std::string_view reason) {
    if (people_[slot].use().phase != UsePhase::none) {
        transitions_.let_go(slot);
        orders_.finish(slot, reason);
    }
}

} // namespace thorp
