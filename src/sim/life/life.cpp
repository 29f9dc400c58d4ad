#include "sim/life/life.hpp"

#include "base/instruments.hpp"
#include "sim/nav/bake.hpp"

#include <algorithm>

namespace thorp {

Life::Life(const Journeys::Surroundings& surroundings, Places& places, EventSink& events)
    : jobs_(surroundings.jobs), people_(surroundings.ground.mesh().grid),
      journeys_(surroundings, people_), parts_{surroundings.content,
                                               surroundings.clock,
                                               surroundings.ground,
                                               places,
                                               events,
                                               people_,
                                               journeys_,
                                               groups_},
      population_(surroundings.content, places, people_) {}

void Life::populate(uint32_t count, uint64_t seed) {
    seed_ = seed;
    population_.generate(count, seed, parts_.ground.terrain());
}

void Life::step() {
    const ProfileScope profile("life");
    const Time now = parts_.clock.now();
    people_.take_due(now, due_);
    for (const uint32_t slot : due_) {
        wake(slot);
    }
    // Only now, since one who woke may have drawn another into something.
    choosing_.clear();
    for (const uint32_t slot : due_) {
        const Person& person = people_[slot];
        if (person.alive && person.stage == Stage::staying && person.chooses_at <= now &&
            !person.membership.is_bound) {
            choosing_.push_back(slot);
        }
    }
    routine_.choose_next(choosing_, jobs_);
}

void Life::wake(uint32_t slot) {
    const Person& person = people_[slot];
    if (!person.alive || person.stage == Stage::planning) {
        return;
    }
    const RoleKind kind = groups_.kind_for(person);
    if (person.stage == Stage::walking) {
        if (journeys_.wake(slot)) {
            arrive(slot);
        }
    } else if (!company_.is_over(slot)) {
        company_.set_alarm(slot);
    } else if (kind == RoleKind::party) {
        end_party(person.membership.group);
    } else {
        company_.leave(slot);
        if (kind == RoleKind::queue) {
            company_.leave_counter(slot);
        }
        routine_.carry_on(slot);
    }
}

void Life::serve_routes() {
    const ProfileScope profile("routes");
    journeys_.serve([&](uint32_t slot) { give_up_journey(slot, "no_route"); });
}

void Life::set_detail(uint32_t slot, Detail detail) {
    if (detail != Detail::abstract) {
        company_.find_spot(slot);
    }
    journeys_.set_detail(slot, detail);
}

void Life::arrive(uint32_t slot) {
    Person& person = people_[slot];
    journeys_.stop(slot, true);
    if (groups_.kind_for(person) == RoleKind::party) {
        person.membership.has_arrived = true;
        if (company_.is_over(slot)) {
            end_party(person.membership.group);
        }
    } else if (person.journey.errand == Errand::company) {
        reach_company(slot);
    } else {
        reach_goal(slot);
    }
}

void Life::reach_company(uint32_t slot) {
    if (!company_.reach(slot)) {
        return;
    }
    const uint32_t group = people_[slot].membership.group;
    orders_.end(slot, group != no_index && groups_[group].size() > 1 ? "" : "alone");
    routine_.carry_on(slot);
    if (group != no_index) {
        company_.split_if_too_large(group);
    }
}

void Life::reach_goal(uint32_t slot) {
    const Person& person = people_[slot];
    if (person.activity != no_index) {
        routine_.arrive({&slot, 1});
        return;
    }
    const bool leaves = person.order.then_leave;
    orders_.end(slot);
    if (leaves) {
        remove(slot);
    } else {
        routine_.carry_on(slot);
    }
}

void Life::end_party(uint32_t group) {
    const Vector<uint32_t> members = groups_[group].members;
    for (const uint32_t slot : members) {
        groups_.remove(slot);
        if (people_[slot].stage != Stage::staying) {
            journeys_.stop(slot);
            people_[slot].has_spot = true;
        }
    }
    if (std::all_of(members.begin(), members.end(),
                    [&](uint32_t slot) { return people_[slot].activity != no_index; })) {
        routine_.arrive(members);
        return;
    }
    for (const uint32_t slot : members) {
        reach_goal(slot);
    }
}

void Life::give_up_journey(uint32_t slot, std::string_view reason) {
    const Person& person = people_[slot];
    journeys_.stop(slot);
    company_.leave(slot);
    orders_.end(slot, reason);
    if (person.journey.errand == Errand::place && person.activity != no_index) {
        routine_.choose_otherwise(slot);
    } else {
        routine_.carry_on(slot);
    }
}

void Life::take_report(const Report& report) {
    const uint32_t slot = report.person;
    const Person& person = people_[slot];
    if (!person.alive || (report.other != no_index && !people_[report.other].alive)) {
        return;
    }
    switch (report.kind) {
    case ReportKind::bumped:
    case ReportKind::pressed:
        remark(slot, report.kind == ReportKind::bumped ? "bumped" : "pressed", report.other);
        break;
    case ReportKind::faces_circle:
        company_.admit(slot, report.other);
        break;
    case ReportKind::circle_moved:
        company_.move_circle(slot, report.at);
        break;
    case ReportKind::strayed:
        if (person.is_avatar) {
            company_.leave(slot);
        } else if (person.membership.has_arrived && groups_.kind_for(person) != RoleKind::party &&
                   person.membership.group != no_index) {
            company_.approach(slot);
        }
        break;
    case ReportKind::party_arrived:
        if (groups_.kind_for(person) == RoleKind::party) {
            end_party(person.membership.group);
        }
        break;
    default:
        take_walking_report(report);
    }
}

void Life::take_walking_report(const Report& report) {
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

void Life::remark(uint32_t slot, std::string_view reason, uint32_t to) const {
    parts_.emit(slot, {.kind = EventKind::remark, .text = reason, .other = people_.id_of(to)});
}

bool Life::is_free_to_chat(uint32_t slot) const {
    const Person& person = people_[slot];
    if (person.activity == no_index || person.membership.group != no_index) {
        return false;
    }
    const ActivityRule& activity = parts_.content.rules.activities[person.activity];
    return person.stage == Stage::walking
               ? person.journey.errand == Errand::place && activity.site != Site::work
               : activity.talk_chance > 0;
}

bool Life::meet(uint32_t first, uint32_t second) {
    const Person& one = people_[first];
    const Person& other = people_[second];
    const bool know_each_other = (one.home != no_index && one.home == other.home) ||
                                 (one.workplace != no_index && one.workplace == other.workplace);
    if (!know_each_other || !one.alive || !other.alive) {
        return false;
    }
    remark(first, "greeting", second);
    if (other.has_manners) {
        remark(second, "greeting", first);
        if (is_free_to_chat(first) && is_free_to_chat(second) &&
            parts_.random_for(first, Purpose::company).share() <
                parts_.content.rules.tuning.company.stop_chance) {
            company_.stop_for_chat(first, second);
        }
    }
    return true;
}

void Life::remove(uint32_t slot) {
    parts_.emit(slot, {.kind = EventKind::person_removed});
    routine_.break_off(slot);
    population_.vacate(people_[slot]);
    journeys_.forget(slot);
    people_.remove(slot);
}

void Life::handle(const AddPerson& command, Ticket ticket) {
    parts_.ground.check_zone(command.position.zone);
    const std::optional<Anchor> anchor =
        parts_.ground.terrain().anchor(command.position, snap_reach_m);
    if (!anchor) {
        refuse("'", command.key, "' cannot be added off the floor");
    }
    Person person = population_.make_person(seed_, command.key, parts_.clock.life_now());
    if (!command.culture.empty()) {
        person.culture =
            index_of(command.culture, keys_of(parts_.content.rules.cultures), "culture");
    }
    person.position = anchor->footing.position;
    person.facing = command.facing;
    person.held = command.held || command.is_avatar;
    person.is_avatar = command.is_avatar;
    person.speed_mps = command.speed_mps > 0 ? command.speed_mps : person.speed_mps;
    const uint32_t slot = people_.add(std::move(person));
    people_.note_moved(slot);
    routine_.carry_on(slot);
    parts_.emit(slot, {.kind = EventKind::person_added, .ticket = ticket});
}

void Life::handle(const SetManners& command, Ticket /*ticket*/) {
    const uint32_t slot = people_.find(command.who);
    require(slot != no_index, "there is no person '", command.who.key, "'");
    people_[slot].has_manners = command.has_manners;
    people_[slot].avoids = command.avoids;
    people_.note_recast(slot);
}

void Life::describe_state(Archive& archive) {
    const PersonLimits limits{parts_.content.rules, parts_.ground.zone_count(),
                              parts_.places.count()};
    archive.field("seed", seed_);
    people_.describe_state(archive, limits);
    journeys_.describe_state(archive);
    groups_.describe_state(archive, limits);
}

void Life::reset_caches() {
    people_.reset_caches(parts_.clock.life_now());
    journeys_.reset_caches();
    groups_.reset_caches();
}

void Life::add_handlers(CommandTable& table) {
    table.add<AddPerson>(*this);
    table.add<SetManners>(*this);
    table.add<GiveOrder>(orders_);
    table.add<Settle>(population_);
}

} // namespace thorp
