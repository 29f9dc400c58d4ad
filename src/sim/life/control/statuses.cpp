#include "sim/life/control/statuses.hpp"

namespace thorp {

bool Statuses::can_catch(uint32_t slot, uint32_t kind) const {
    const Person& person = people_[slot];
    const StatusRule& rule = rules_[kind];
    return (person.character.statuses & rule.bars(kind)) == 0 && !person.duties->is_protected &&
           (!rule.is_built_in || person.systems.has(System::deeds)) &&
           matcher_.fits(rule.who, slot);
}

void Statuses::give(uint32_t slot, uint32_t kind, float days, Ticket ticket) {
    const Person& person = people_[slot];
    const StatusRule& rule = rules_[kind];
    Random random(person.random_seed + kind, Purpose::status,
                  static_cast<uint64_t>(clock_.life_now()));
    Status status = draw_status(content_, kind, clock_.calendar_now(), days, random);
    if (Status* known = find_status(people_.statuses(slot), kind)) {
        known->until = std::max(known->until, status.until);
        people_.note_stirrings(slot);
        return;
    }
    status.place = matcher_.find_place(rule.confines, slot, person.present_at);
    people_.statuses(slot).push_back(status);
    announcer_.record(rule.key, slot, no_index, {}, status.place);
    announcer_.emit(slot, {.kind = EventKind::status_began,
                           .text = rule.key,
                           .ticket = ticket,
                           .place = status.place});
    if (rule.effects != no_index) {
        people_.befallings().push_back({Befalling::Kind::status_began, kind, person.tag});
    }
    follow(slot, kind);
}

bool Statuses::take(uint32_t slot, uint32_t kind, Ticket ticket) {
    if ((people_[slot].character.statuses & status_bit(kind)) == 0) {
        return false;
    }
    people_.statuses(slot).erase_if([&](const Status& status) { return status.kind == kind; });
    announcer_.emit(slot,
                    {.kind = EventKind::status_ended, .text = rules_[kind].key, .ticket = ticket});
    follow(slot, kind);
    return true;
}

void Statuses::follow(uint32_t slot, uint32_t kind) {
    const Person& person = people_[slot];
    people_.note_statuses(slot);
    people_.note_recast(slot);
    fit_pace(slot);
    cut_off_.look_again(); // It may be their key to a door.
    const bool is_at_work = person.activity != no_index &&
                            content_.rules.activities[person.activity].site == Site::work;
    const bool confines = !rules_[kind].confines.empty();
    if (confines && person.decider() == Decider::reaction) {
        orders_.finish(slot);
    } else if (confines || (is_at_work && !rules_[kind].works)) {
        routine_.think_again(slot, Occasion::plan_changed);
    }
    temptations_.draw(slot);
}

void Statuses::fit_pace(uint32_t slot) {
    Person& person = people_[slot];
    float factor = 1;
    for_members(person.character.statuses,
                [&](uint32_t kind) { factor *= rules_[kind].influence.factor(Leaning::pace); });
    if (factor == person.status_pace) {
        return;
    }
    const float before_mps = person.speed_mps;
    const float own_mps =
        std::clamp(before_mps / person.status_pace, speed_range_mps.low, speed_range_mps.high);
    person.speed_mps = std::clamp(own_mps * factor, speed_range_mps.low, speed_range_mps.high);
    person.status_pace = factor == 1 ? 1 : person.speed_mps / own_mps;
    if (person.doing == Doing::travelling && person.detail != Detail::abstract &&
        person.membership.group == no_index) {
        person.journey.pace_mps =
            std::clamp(person.journey.pace_mps * person.speed_mps / before_mps, speed_range_mps.low,
                       speed_range_mps.high);
        journeys_.replan(slot);
    }
}

void Statuses::apply_written(uint32_t slot, const CastMember* before,
                             const Translation* translation) {
    const CastMember& written = content_.cast[people_[slot].cast];
    const StatusSet had = before != nullptr ? translation->statuses.of_set(before->statuses) : 0;
    for_members(had & ~written.statuses, [&](uint32_t kind) { take(slot, kind); });
    for_members(written.statuses & ~had, [&](uint32_t kind) { give(slot, kind); });
    if (written.is_protected != (before != nullptr && before->is_protected)) {
        people_[slot].duties.edit().is_protected = written.is_protected;
    }
}

void Statuses::refit(uint32_t slot) {
    Random random = people_.random_for(slot, Purpose::status);
    for (Status& status : people_.statuses(slot)) {
        const StatusRule& rule = rules_[status.kind];
        if (status.turns_at == never) {
            status.turns_at = draw_turn(content_.calendar, rule, clock_.calendar_now(), random);
        }
        if (status.place == no_index) {
            status.place = matcher_.find_place(rule.confines, slot, no_index);
        }
    }
    people_.note_stirrings(slot);
    fit_pace(slot);
    temptations_.draw(slot);
}

void Statuses::handle(const SetStatus& command, Ticket ticket) {
    const uint32_t slot = people_.need(command.who);
    const uint32_t kind = index_of(command.status, keys_of(rules_), "status");
    require(!rules_[kind].is_of_places, "'", command.status, "' is a status of places");
    if (!command.is_on) {
        take(slot, kind, ticket);
        return;
    }
    if (Status* known = find_status(people_.statuses(slot), kind)) {
        known->until = 0; // So that it begins anew, even if that is shorter.
    }
    give(slot, kind, command.days, ticket);
}

void Statuses::handle(const Protect& command, Ticket /*ticket*/) {
    people_[people_.need(command.who)].duties.edit().is_protected = command.is_on;
}

} // namespace thorp
