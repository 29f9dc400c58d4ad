#include "sim/life/life.hpp"

namespace thorp {
namespace {

constexpr uint32_t choices_per_job = 128;

} // namespace

Life::Life(const Journeys::Surroundings& surroundings, Places& places, EventSink& events)
    : content_(surroundings.content), clock_(surroundings.clock), ground_(surroundings.ground),
      jobs_(surroundings.jobs), places_(places), events_(events), people_(ground_.mesh().grid),
      journeys_(surroundings, people_), population_(content_, places, people_),
      chooser_(content_, ground_.terrain(), places) {}

void Life::populate(uint32_t count, uint64_t seed) {
    seed_ = seed;
    population_.generate(count, seed, ground_.terrain());
}

void Life::emit(uint32_t slot, Event event) const {
    event.who = people_.id_of(slot);
    event.key = people_[slot].key;
    events_.emit(clock_.now(), event);
}

void Life::step() {
    const ProfileScope profile("life");
    people_.take_due(clock_.now(), due_);
    choosing_.clear();
    for (const uint32_t slot : due_) {
        if (people_[slot].stage == Stage::staying) {
            choosing_.push_back(slot);
        } else if (people_[slot].stage == Stage::walking && journeys_.wake(slot)) {
            arrive(slot);
        }
    }
    // Each job writes only its own people, and choosing reads nothing that committing changes.
    choices_.resize(choosing_.size());
    jobs_.for_each(count_of(choosing_), choices_per_job, [&](uint32_t index) {
        take_stock(choosing_[index]);
        choices_[index] = chooser_.choose(people_[choosing_[index]]);
    });
    for (size_t index = 0; index < choosing_.size(); ++index) {
        commit(choosing_[index], choices_[index]);
    }
}

void Life::serve_routes() {
    const ProfileScope profile("routes");
    journeys_.serve([&](uint32_t slot) { give_up_journey(slot, "no_route"); });
}

/// Ends the activity, and sets down the situation that the next choice is made in.
void Life::take_stock(uint32_t slot) {
    Person& person = people_[slot];
    const Time now = clock_.life_now();
    person.situation = {now, journeys_.rough_position_of(slot, now), chooser_.needs_at(person, now),
                        person.situation.number + 1, person.activity};
    person.activity = no_index;
    person.began_at = never;
}

void Life::give_up_place(Person& person) {
    if (std::exchange(person.is_guest, false)) {
        --places_[person.place].guests;
    }
    person.place = no_index;
}

void Life::commit(uint32_t slot, Option option) {
    Person& person = people_[slot];
    give_up_place(person);
    const auto as_guest = [&] {
        return option.place != no_index &&
               content_.rules.activities[option.activity].site == Site::place;
    };
    while (as_guest() && places_[option.place].guests >= places_[option.place].capacity) {
        person.situation.full |= activity_bit(option.activity);
        option = chooser_.choose(person);
    }
    person.activity = option.activity;
    person.place = option.place != no_index ? option.place : person.present_at;
    if (as_guest()) {
        person.is_guest = true;
        ++places_[option.place].guests;
    }
    if (person.place == person.present_at) {
        begin_activity(slot);
    } else {
        person.timeline.add({clock_.life_now(), no_index, person.place});
        journeys_.set_off(slot, places_[person.place].position);
    }
}

void Life::begin_activity(uint32_t slot) {
    Person& person = people_[slot];
    person.began_at = clock_.life_now();
    person.timeline.add({person.began_at, person.activity, person.place});
    people_.wake_at(slot, chooser_.end_of_stay(person, person.began_at));
    emit(slot, {.kind = EventKind::activity,
                .text = content_.rules.activities[person.activity].key,
                .place = person.place});
}

void Life::arrive(uint32_t slot) {
    Person& person = people_[slot];
    journeys_.stop(slot, true);
    if (!person.order.active) {
        person.present_at = person.place;
        begin_activity(slot);
        return;
    }
    const bool leaves = person.order.then_leave;
    end_order(slot, {});
    if (leaves) {
        remove(slot);
    } else {
        resume_life(slot);
    }
}

void Life::give_up_journey(uint32_t slot, std::string_view reason) {
    Person& person = people_[slot];
    journeys_.stop(slot);
    if (person.order.active) {
        end_order(slot, reason);
        resume_life(slot);
    } else {
        person.situation.unreachable |= activity_bit(person.activity);
        commit(slot, chooser_.choose(person));
    }
}

void Life::take_report(const Report& report) {
    const Person& person = people_[report.person];
    if (person.stage != Stage::walking) {
        return; // The body was still on a route that life has given up.
    }
    if (report.kind == ReportKind::lost ||
        (person.journey.replan_after_link && report.kind != ReportKind::left_zone)) {
        journeys_.replan(report.person);
    } else if (report.kind == ReportKind::arrived) {
        arrive(report.person);
    } else if (report.kind == ReportKind::blocked) {
        give_up_journey(report.person, "blocked");
    }
}

void Life::end_order(uint32_t slot, std::string_view failure) {
    const Order order = std::exchange(people_[slot].order, {});
    emit(slot, {.kind = failure.empty() ? EventKind::order_done : EventKind::order_failed,
                .text = failure,
                .ticket = order.ticket});
}

void Life::resume_life(uint32_t slot) {
    // The grid line that life stands on may have been run already.
    people_.wake_at(slot, people_[slot].held ? never : clock_.life_now() + life_step);
}

void Life::remove(uint32_t slot) {
    emit(slot, {.kind = EventKind::person_removed});
    give_up_place(people_[slot]);
    population_.vacate(people_[slot]);
    journeys_.forget(slot);
    people_.remove(slot);
}

void Life::handle(const AddPerson& command, Ticket ticket) {
    ground_.check_zone(command.position.zone);
    const std::optional<Anchor> anchor = ground_.terrain().anchor(command.position, snap_reach_m);
    if (!anchor) {
        refuse("'", command.key, "' cannot be added off the floor");
    }
    Person person = population_.make_person(seed_, command.key, clock_.life_now());
    person.position = anchor->footing.position;
    person.facing = command.facing;
    person.held = command.held || command.is_avatar;
    person.is_avatar = command.is_avatar;
    person.speed_mps = command.speed_mps > 0 ? command.speed_mps : person.speed_mps;
    const uint32_t slot = people_.add(std::move(person));
    people_.note_moved(slot);
    resume_life(slot);
    emit(slot, {.kind = EventKind::person_added, .ticket = ticket});
}

void Life::handle(const GoTo& command, Ticket ticket) {
    ground_.check_zone(command.goal.zone);
    const uint32_t slot = people_.find(command.who);
    if (slot == no_index) {
        events_.emit(clock_.now(), {EventKind::order_failed, command.who.id, command.who.key,
                                    "no_such_person", ticket});
        return;
    }
    const std::optional<Anchor> goal = ground_.terrain().anchor(command.goal, snap_reach_m);
    if (!goal || people_[slot].is_avatar) {
        emit(slot, {.kind = EventKind::order_failed,
                    .text = goal ? "avatar" : "off_floor",
                    .ticket = ticket});
        return;
    }
    Person& person = people_[slot];
    if (person.order.active) {
        end_order(slot, "displaced");
    }

    take_stock(slot);
    give_up_place(person);
    person.order = {true, command.then_leave, ticket};
    person.timeline.add({clock_.life_now()});
    journeys_.set_off(slot, goal->footing.position);
}

void Life::describe_state(Archive& archive) {
    archive.field("seed", seed_);
    people_.describe_state(archive, {content_.rules, ground_.zone_count(), places_.count()});
    journeys_.describe_state(archive);
}

void Life::reset_caches() {
    people_.reset_caches(clock_.life_now());
    journeys_.reset_caches();
}

void Life::add_handlers(CommandTable& table) {
    table.add<AddPerson>(*this);
    table.add<GoTo>(*this);
    table.add<Settle>(population_);
}

} // namespace thorp
