#include "sim/life/life.hpp"

#include "sim/life/migration/format_1.hpp"
#include "sim/life/migration/format_1_person.hpp"
#include "sim/life/patch/translate_person.hpp"
#include "sim/life/population/backstory.hpp"

namespace thorp {

void Life::populate(uint32_t count, uint64_t seed) {
    circumstances_.seed = seed;
    require(count + world_.content.cast.size() <= max_people, "too many people: the limit is ",
            max_people);
    population_.generate(count, seed);
    for (uint32_t index = 0; index < world_.content.cast.size(); ++index) {
        population_.add_written(index, seed);
    }
    for (uint32_t slot = count; slot < people_.slot_count(); ++slot) {
        fact_setter_.apply_written(slot);
        estates_.endow(slot);
    }
    write_backstory(world_.content, people_, opinions_, chronicle_);
    news_.populate();
    growth_.populate();
    estates_.populate();
    people_.befallings().clear(); // What came before the town began has had its effects.
    for (uint32_t slot = count; slot < people_.slot_count(); ++slot) {
        statuses_.apply_written(slot);
    }
    offices_.apply_written();
    guards_.catch_up();
}

/// Slots stay as they were, and so every id does.
void Life::take_over(Life& old, const Translation& translation) {
    encounters_ = old.encounters_;
    circumstances_.take_over(old.circumstances_, translation);
    people_.take_over(old.people_, translation);
    chronicle_.take_over(old.chronicle_, translation);
    glimpses_.take_over(old.glimpses_, translation);
    opinions_.take_over(old.opinions_, translation);
    translate_people(people_, opinions_, translation);
    groups_.take_over(old.groups_, translation);
    economy_.take_over(old.economy_, translation);
    premises_.take_over(old.premises_, translation);
    stores_.take_over(old.stores_, translation);
    attempts_.take_over(old.attempts_, translation);
    population_.take_over(old.population_);
    gatherings_.take_over(old.gatherings_, translation);
    incidents_.take_over(old.incidents_, translation);
    growth_.take_over(old.growth_, translation);
    cut_off_.take_over(old.cut_off_, translation);
    strangers_.take_over(old.strangers_);
    travels_.take_over(old.travels_);
    reset_caches();
}

Patching Life::patching(const Translation& translation) {
    return {world_.content, world_.clock, world_.ground, world_.things, people_,        announcer_,
            groups_,        transitions_, positions_,    journeys_,     population_,    usage_,
            routine_,       orders_,      fact_setter_,  control_,      place_control_, news_,
            estates_,       statuses_,    offices_,      translation};
}

void Life::catch_up_in(uint32_t zone) {
    place_control_.find_floor_for_places_in(zone);
    journeys_.find_floor_in(zone);
    order_intake_.check_goals_in(zone);
    news_.catch_up_in(zone);
}

void Life::set_detail(uint32_t slot, Detail detail) {
    if (detail != Detail::abstract) {
        pitches_.find_spot(slot);
    }
    journeys_.set_detail(slot, detail);
}

PersonLimits Life::limits() const {
    return {world_.content.rules, world_.ground.zone_count(), world_.places.count(),
            count_of(world_.content.cast), people_.lexicon().count()};
}

void Life::describe_state(Archive& archive) {
    const PersonLimits limits = this->limits();
    archive.field("seed", circumstances_.seed);
    people_.describe_state(archive, limits,
                           archive.has_format(2) ? describe_person : read_person_of_format_1);
    route_queue_.describe_state(archive);
    budget_.describe_state(archive);
    groups_.describe_state(archive, limits);
    circumstances_.describe_state(archive);
    gatherings_.describe_state(archive, limits);
    opinions_.describe_state(archive, limits.rules);
    economy_.describe_state(archive);
    population_.describe_state(archive);
    growth_.describe_state(archive);
    incidents_.describe_state(archive, limits.zones, limits.places, people_.lexicon().count());
    archive.records("encounters", encounters_, max_people);
    if (archive.has_format(2)) {
        cut_off_.describe_state(archive);
        premises_.describe_state(archive);
        stores_.describe_state(archive);
        attempts_.describe_state(archive, limits.rules, limits.places);
        chronicle_.describe_state(archive, limits.places);
        voices_.describe_state(archive);
        glimpses_.describe_state(archive, limits.zones);
        travels_.describe_state(archive);
    } else {
        migrate_from_format_1(world_.content, world_.clock, people_, groups_, opinions_,
                              incidents_);
    }
}

void Life::reset_caches() {
    people_.reset_caches();
    route_queue_.reset_caches();
    groups_.reset_caches();
    usage_.check();
    livelihood_.check_accounts();
    premises_.reset_caches();
    stores_.check();
    population_.reset_caches();
    incidents_.reset_caches();
    chronicle_.reset_caches();
    voices_.reset_caches();
    strangers_.reset_caches();
    guards_.catch_up();
}

void Life::add_handlers(CommandTable& table) {
    control_.add_handlers(table);
    plans_.add_handlers(table);
    growth_.add_handlers(table);
    travels_.add_handlers(table);
    table.add<TakeHold>(holds_);
    table.add<Release>(holds_);
    table.add<GiveOrder>(order_intake_);
    table.add<AddPlace>(place_control_);
    table.add<RemovePlace>(place_control_);
    table.add<RemoveThing>(place_control_);
    table.add<SetFact>(fact_setter_);
    table.add<AddStanding>(fact_setter_);
    table.add<RaiseIncident>(news_);
    table.add<EndIncident>(news_);
    table.add<SetKnowledge>(news_);
    table.add<DoDeed>(acts_);
    table.add<AllowDeed>(acts_);
    table.add<AskBeforeDeeds>(attempts_);
    table.add<Protect>(statuses_);
    table.add<SetStatus>(statuses_);
    table.add<SetPlaceStatus>(place_statuses_);
    table.add<Appoint>(offices_);
    table.add<Trade>(shops_);
    table.add<AddGoods>(stores_);
    table.add<AddStock>(stores_);
    table.add<SetOwner>(estates_);
    table.add<Ask>(talks_);
    table.add<BeginTalk>(talks_);
    table.add<EndTalk>(talks_);
}

} // namespace thorp
