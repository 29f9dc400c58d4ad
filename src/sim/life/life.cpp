#include "sim/life/life.hpp"

#include "base/instruments.hpp"
#include "sim/life/foresight.hpp"
#include "sim/nav/bake.hpp"

#include <algorithm>

namespace thorp {

namespace {

constexpr size_t reflections_per_job = 32;

#ifdef THORP_ASSERTS
constexpr bool recycler_is_idle = true; // So that a sanitizer sees every release.
#else
constexpr bool recycler_is_idle = false;
#endif

Journeys::Surroundings with_jobs(const Journeys::Surroundings& surroundings, Jobs& jobs) {
    return {surroundings.content, surroundings.clock,  surroundings.ground,
            surroundings.places,  surroundings.bodies, jobs};
}

} // namespace

Life::Life(const Journeys::Surroundings& surroundings, Places& places, Things& things,
           EventSink& events)
    : recycler_(recycler_is_idle), jobs_(surroundings.jobs, recycler_),
      people_(surroundings.ground.mesh().grid), journeys_(with_jobs(surroundings, jobs_), people_),
      circumstances_(surroundings.content),
      opinions_(surroundings.content, surroundings.clock, people_, events),
      economy_(surroundings.content, circumstances_), parts_{surroundings.content,
                                                             surroundings.clock,
                                                             surroundings.ground,
                                                             places,
                                                             things,
                                                             events,
                                                             people_,
                                                             journeys_,
                                                             groups_,
                                                             circumstances_,
                                                             opinions_,
                                                             encounters_,
                                                             economy_},
      growth_(parts_,
              {surroundings.ground, livelihood_, population_, company_, plans_, orders_, control_,
               news_},
              seed_) {}

void Life::populate(uint32_t count, uint64_t seed) {
    seed_ = seed;
    require(count + parts_.content.cast.size() <= max_people, "too many people: the limit is ",
            max_people);
    population_.generate(count, seed);
    for (uint32_t index = 0; index < parts_.content.cast.size(); ++index) {
        population_.add_written(index, seed);
    }
    for (uint32_t slot = count; slot < people_.slot_count(); ++slot) {
        particulars_.apply_written(slot);
    }
    news_.populate();
    growth_.populate();
}

void Life::step(FunctionRef<void()> follow_ground) {
    const ProfileScope profile("life");
    growth_.step(follow_ground);
    const AllocatorScope scope(recycler_.allocator());
    const Time now = parts_.clock.now();
    people_.take_due(now, due_);
    people_.take_reminded(now, reminded_);
    plans_.step();
    for (const Things::Verdict& verdict : parts_.things.step()) {
        if (const std::string_view failure =
                people_[verdict.claim.person].alive ? usage_.take_verdict(verdict) : "";
            !failure.empty()) {
            orders_.finish(verdict.claim.person, failure);
        }
    }
    Foresight(parts_).for_waking(due_, [&](size_t index) { wake(due_[index]); });
    for (const uint32_t slot : reminded_) {
        remind(slot);
    }
    if (!due_.empty()) {
        choose();
    }
    news_.step();
    meetings_.step();
}

bool Life::is_due_to_choose(uint32_t slot) const {
    const Person& person = people_[slot];
    return person.alive && person.stage == Stage::staying &&
           person.chooses_at <= parts_.clock.now() && !person.membership.is_bound;
}

/// Once a day, as someone comes to choose, so that it costs no visit of its own.
void Life::review_the_due() {
    const auto today = static_cast<uint32_t>(parts_.today());
    const auto needs_review = [&](uint32_t slot) {
        return people_[slot].character.reviewed_day != today && is_due_to_choose(slot) &&
               !people_[slot].is_held();
    };
    choosing_.clear();
    std::copy_if(due_.begin(), due_.end(), std::back_inserter(choosing_), needs_review);
    reflect(choosing_, today);
    for (size_t index = 0; index < choosing_.size(); ++index) {
        opinions_.announce(choosing_[index], new_favourites_[index]);
    }
    Foresight(parts_).for_reviewing(choosing_, [&](size_t index) {
        if (const uint32_t slot = choosing_[index]; needs_review(slot)) { // One may have died.
            growth_.review(slot);
            people_[slot].character.reviewed_day = today;
        }
    });
}

/// The part of a review that changes nobody else, and so is done side by side.
void Life::reflect(std::span<const uint32_t> slots, uint32_t today) {
    new_favourites_.resize(slots.size());
    jobs_.for_slices(slots.size(), reflections_per_job, [&](size_t first, size_t count) {
        Foresight(parts_).for_reviewing(slots.subspan(first, count), [&](size_t index) {
            const uint32_t slot = slots[first + index];
            update_moods(parts_.content.rules.character, people_[slot].character, today);
            new_favourites_[first + index] = opinions_.reflect(slot);
            news_.review(slot);
        });
    });
}

/// This comes last, since one who woke may have drawn another into something.
void Life::choose() {
    review_the_due();
    choosing_.clear();
    for (const uint32_t slot : due_) {
        if (!is_due_to_choose(slot)) {
            continue;
        }
        if (people_[slot].is_held()) {
            orders_.mind_needs(slot);
        } else if (!people_[slot].is_leaving() || !growth_.sees_off(slot)) {
            choosing_.push_back(slot);
        }
    }
    routine_.choose_next(choosing_, jobs_);
}

void Life::remind(uint32_t slot) {
    const Person& person = people_[slot];
    if (!person.alive || person.remind_at != never) {
        return; // Something else has happened to them in this step.
    }
    if (person.is_down) {
        control_.revive(slot);
    } else if (person.use().phase >= UsePhase::entering) {
        usage_.go_on(slot);
        orders_.finish(slot);
    } else if (person.order().is_active() && !person.is_interrupted &&
               person.use().phase == UsePhase::none) {
        orders_.pursue(slot);
    }
}

Role Life::role_of(uint32_t slot) const {
    Role role = company_.role_of(slot);
    usage_.add_to_role(slot, role);
    return role;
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
        orders_.resume(slot);
    }
}

void Life::serve_routes() {
    const ProfileScope profile("routes");
    const AllocatorScope scope(recycler_.allocator());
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
    } else if (person.journey.errand == Errand::thing) {
        const std::string_view failure = usage_.claim(slot);
        failure.empty() ? orders_.resume(slot) : orders_.finish(slot, failure);
    } else {
        reach_goal(slot);
    }
}

void Life::reach_company(uint32_t slot) {
    if (!company_.reach(slot)) {
        return;
    }
    const uint32_t group = people_[slot].membership.group;
    if (const OrderKind kind = people_[slot].order().kind;
        kind == OrderKind::talk || kind == OrderKind::join) {
        orders_.end(slot, group != no_index && groups_[group].size() > 1 ? "" : "alone");
    }
    orders_.resume(slot);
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
    if (person.order().kind == OrderKind::go && person.order().terms->then_leave) {
        orders_.end(slot);
        control_.remove(slot);
    } else {
        orders_.arrive(slot);
    }
}

void Life::end_party(uint32_t group) {
    const Members members = groups_[group].members;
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
    usage_.drop(slot);
    if (person.journey.errand == Errand::place && person.activity != no_index) {
        routine_.choose_otherwise(slot);
    } else if (person.is_interrupted) {
        orders_.resume(slot);
    } else {
        orders_.finish(slot, reason);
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
    const bool has_plans = person.keeps_appointment || person.situation.hours_to_spare < far_away;
    if (person.membership.group != no_index || person.order().reaction != Reaction::none ||
        person.use().phase != UsePhase::none || person.is_down || has_plans ||
        !circumstances_.runs(System::company, person)) {
        return false;
    }
    if (person.activity == no_index || person.is_held()) {
        return person.activity == no_index && Orders::may_stop_for_friend(person);
    }
    const ActivityRule& activity = parts_.content.rules.activities[person.activity];
    return person.stage == Stage::walking
               ? person.journey.errand == Errand::place && activity.site != Site::work
               : activity.talk_chance > 0;
}

bool Life::meet(uint32_t first, uint32_t second) {
    constexpr float greeting_opinion = 5;
    const Person& one = people_[first];
    const Person& other = people_[second];
    const float opinion = opinions_.of(first, second);
    const bool know_each_other = opinion >= greeting_opinion ||
                                 (one.home != no_index && one.home == other.home) ||
                                 (one.workplace != no_index && one.workplace == other.workplace);
    if (!know_each_other || opinions_.is_rival(opinion) || !one.alive || !other.alive) {
        return false;
    }
    remark(first, "greeting", second);
    if (other.has_manners && !other.is_down && !other.is_avatar &&
        !opinions_.is_rival(opinions_.of(second, first))) {
        remark(second, "greeting", first);
        if (is_free_to_chat(first) && is_free_to_chat(second) &&
            parts_.random_for(first, Purpose::company).share() <
                parts_.content.rules.tuning.company.stop_chance) {
            orders_.interrupt(first);
            orders_.interrupt(second);
            company_.stop_for_chat(first, second);
        }
    }
    return true;
}

PersonLimits Life::limits() const {
    return {parts_.content.rules, parts_.ground.zone_count(), parts_.places.count(),
            count_of(parts_.content.cast), people_.lexicon().count()};
}

void Life::describe_state(Archive& archive) {
    const PersonLimits limits = this->limits();
    archive.field("seed", seed_);
    people_.describe_state(archive, limits);
    journeys_.describe_state(archive);
    groups_.describe_state(archive, limits);
    circumstances_.describe_state(archive, parts_.content);
    gatherings_.describe_state(archive, limits);
    opinions_.describe_state(archive, limits.rules);
    economy_.describe_state(archive);
    population_.describe_state(archive);
    growth_.describe_state(archive);
    news_.incidents().describe_state(archive, limits.zones, limits.places,
                                     people_.lexicon().count());
    archive.list("encounters", encounters_, max_people, [&](Encounter& encounter) {
        archive.begin_record({});
        archive.field("kind", encounter.kind, Encounter::Kind::reports);
        describe(archive, "who", encounter.who);
        describe(archive, "to", encounter.to);
        describe(archive, "incident", encounter.incident);
        archive.end_record();
    });
}

void Life::reset_caches() {
    people_.reset_caches(parts_.clock.life_now());
    journeys_.reset_caches();
    groups_.reset_caches();
    usage_.check();
    population_.reset_caches();
    news_.incidents().reset_caches();
}

void Life::add_handlers(CommandTable& table) {
    control_.add_handlers(table);
    plans_.add_handlers(table);
    table.add<GiveOrder>(orders_);
    growth_.add_handlers(table);
    table.add<SetFact>(particulars_);
    table.add<AddStanding>(particulars_);
    table.add<RaiseIncident>(news_);
    table.add<EndIncident>(news_);
    table.add<SetKnowledge>(news_);
}

} // namespace thorp
