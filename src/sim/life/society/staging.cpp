#include "sim/life/society/staging.hpp"

#include "sim/things/pitches.hpp"

namespace thorp {
namespace {

/// Between the middles of two who deal with each other.
constexpr float arms_length_m = 0.9F;

} // namespace

bool Staging::can_step_over(uint32_t slot) const {
    const Person& person = people_[slot];
    const Appointment* kept = person.kept_appointment();
    return person.began_at != never && person.is_at_rest() && person.doing != Doing::queueing &&
           person.decider() < Decider::reaction && (kept == nullptr || !kept->spot) &&
           !positions_.is_indoors(person);
}

void Staging::step_over(uint32_t slot, uint32_t target) {
    const Position there = positions_.position_of(target);
    const Vec2 towards = direction_of(positions_.position_of(slot).at - there.at, {1, 0});
    transitions_.leave_company(slot);
    transitions_.let_go(slot);
    journeys_.set_off(slot, Errand::company,
                      step_from(ground_.mesh(), there, towards * arms_length_m));
}

void Staging::stop_short(uint32_t slot) {
    if (const Person& person = people_[slot]; person.is_on_the_way() &&
                                              person.journey.errand == Errand::company &&
                                              person.membership.group == no_index) {
        journeys_.stop(slot);
        orders_.resume(slot);
    }
}

void Staging::pursue(uint32_t slot, uint32_t target, bool runs, Time until) {
    orders_.give_own(slot, {.kind = OrderKind::follow,
                            .terms = share(OrderTerms{.runs = runs, .distance_m = arms_length_m}),
                            .target = people_.id_of(target),
                            .leader = slot,
                            .ends_at = until,
                            .reaction = Reaction::pursue});
}

void Staging::pose(uint32_t slot, uint32_t other, uint32_t animation, Time until) {
    Person& person = people_[slot];
    const bool is_own_master = person.decider() < Decider::game && people_.is_awake(slot);
    const bool is_passing = person.is_on_the_way() && person.began_at == never;
    if (is_own_master && other != no_index && (is_pursuing(slot) || is_passing)) {
        const Reaction reaction = is_pursuing(slot) ? Reaction::pursue : Reaction::watch;
        orders_.give_own(slot, {.kind = OrderKind::face,
                                .terms = share(OrderTerms{}),
                                .target = people_.id_of(other),
                                .leader = slot,
                                .ends_at = until,
                                .reaction = reaction});
    } else if (is_own_master && other != no_index && person.doing == Doing::staying &&
               groups_.kind_for(person) <= RoleKind::circle) {
        transitions_.leave_company(slot);
        person.facing = angle_of(
            direction_of(positions_.position_of(other).at - positions_.position_of(slot).at,
                         direction_at(person.facing)));
        person.keeps_facing = true;
    }
    person.duties.edit().pose = {true, animation};
    people_.note_recast(slot);
}

void Staging::release(uint32_t slot) {
    Person& person = people_[slot];
    const bool has_posed = person.duties->pose.is_held;
    if (has_posed) {
        person.duties.edit().pose = {};
        people_.note_recast(slot);
    }
    if (is_pursuing(slot)) {
        orders_.finish(slot);
        return;
    }
    if (!has_posed || person.doing != Doing::staying || person.began_at == never ||
        person.decider() >= Decider::reaction || person.membership.group != no_index) {
        return;
    }
    const Appointment* kept = person.kept_appointment();
    person.keeps_facing = kept != nullptr && kept->facing;
    person.facing = kept != nullptr ? kept->facing.value_or(person.facing) : person.facing;
    if (person.use().phase == UsePhase::none && !usage_.look_for_thing(slot) &&
        (kept == nullptr || kept->mingles) && person.present_at != no_index) {
        company_.mingle(slot);
    }
    transitions_.set_alarm(slot);
}

} // namespace thorp
