#include "sim/life/life.hpp"

#include "base/instruments.hpp"
#include "sim/life/foresight.hpp"
#include "sim/life/patch/format_1.hpp"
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
    cut_off_.step([&](uint32_t slot) { routine_.think_again(slot, Occasion::plan_changed); });
    for (const Things::Verdict& verdict : parts_.things.step()) {
        take_verdict(verdict);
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

void Life::take_verdict(const Things::Verdict& verdict) {
    const uint32_t slot = verdict.claim.person;
    const std::string_view failure = people_[slot].alive ? usage_.take_verdict(verdict) : "";
    if (!failure.empty() && !usage_.look_for_thing(slot, verdict.thing)) {
        orders_.finish(slot, failure);
    }
}

void Life::catch_up_in(uint32_t zone) {
    control_.find_floor_for_places_in(zone);
    journeys_.find_floor_in(zone);
    orders_.check_goals_in(zone);
    news_.catch_up_in(zone);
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
    if (archive.has_format(2)) {
        cut_off_.describe_state(archive);
    } else {
        migrate_from_format_1(parts_, news_.incidents());
    }
}

void Life::reset_caches() {
    people_.reset_caches(parts_.clock.life_now());
    journeys_.reset_caches();
    groups_.reset_caches();
    usage_.check();
    livelihood_.check_accounts();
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
