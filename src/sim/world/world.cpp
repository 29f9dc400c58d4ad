#include "sim/world/world.hpp"

#include "base/context.hpp"
#include "sim/life/life.hpp"
#include "sim/world/doorways.hpp"
#include "sim/world/held_up.hpp"
#include "sim/world/needed_zones.hpp"

namespace thorp {

namespace {

/// A zone that woke for a command stays awake this long, since more usually follow.
constexpr Time zone_needed_for = 30000;

} // namespace

World::World(Shared<Town> town, const Services& services)
    : town_(std::move(town)), events_(services.events), clock_(town_->content.calendar),
      ground_(town_->content, town_->resting, lender_for(*town_, services.shelf)),
      places_(town_->content, ground_.baked()), things_(town_->content, clock_, ground_, events_),
      crowd_(town_->content.rules.tuning.walking, ground_.mesh(), ground_.tiling(), services.jobs,
             services.kernels),
      manners_(town_->content.rules.tuning.manners, ground_.mesh(), things_, crowd_, services.jobs),
      life_(make_owned<Life>(Life::Surroundings{town_->content, clock_, ground_, places_, things_,
                                                crowd_, services.jobs, events_})),
      questions_(clock_, life_->people(), events_),
      detail_({town_->content.rules, clock_, ground_, *life_, crowd_, manners_, questions_, events_,
               services.jobs}),
      planning_(town_->content, clock_, life_->growth()),
      subsystems_{&clock_,   &ground_,    &places_,    &things_, &crowd_,
                  &manners_, life_.get(), &questions_, &detail_, &planning_},
      poses_({clock_, ground_, things_, *life_, crowd_, detail_, events_}) {
    for (Subsystem* subsystem : subsystems_) {
        subsystem->add_handlers(commands_);
    }
    commands_.add<Pose>(poses_);
    commands_.add<Warp>(poses_);
    commands_.add<Reload>(clock_);
}

World::~World() = default;

void World::populate(uint32_t people, uint64_t seed) {
    require(people <= max_people, "too many people: the limit is ", max_people);
    ground_.warn_if_unindexed(0);
    places_.lay_out(people, seed);
    things_.populate();
    life_->populate(people, seed);
    static_cast<void>(ground_.take_change()); // Nobody has a body or a route yet.
}

void World::run(const Seal& seal) {
    THORP_ASSERT(ThreadContext::is_in(ContextKind::simulation));
    if (!seal.commands.empty()) {
        review_needed_zones();
    }
    for (const Bytes& command : seal.commands) {
        execute(command);
    }
    detail_.update(false);
    while (clock_.now() < seal.end) {
        tick(seal.end);
    }
}

/// Only commands put a zone to sleep, so this need not run, and must not, between them.
void World::review_needed_zones() {
    for (const IncidentId id : life_->incidents().lingering()) {
        ground_.need_zone(life_->incidents().find(id)->position.zone,
                          clock_.now() + zone_needed_for);
    }
    ground_.drop_needs_before(clock_.now());
}

void World::check_form(std::span<const uint8_t> command) const {
    BinaryReader reader(command);
    CommandHeading heading;
    describe(reader, heading);
    commands_.parse(heading, reader);
}

void World::execute(std::span<const uint8_t> command) {
    const ProfileScope profile("commands");
    const uint32_t people_before = life_->people().alive_count();
    for (const uint32_t zone : zones_needed_by(*this, command)) {
        ground_.need_zone(zone, clock_.now() + zone_needed_for);
    }
    BinaryReader reader(command);
    CommandHeading heading;
    try {
        describe(reader, heading);
        clock_.note_ticket(heading.ticket);
        commands_.run(heading, reader);
    } catch (const InputError& error) {
        events_.emit(
            clock_.now(),
            {.kind = EventKind::command_failed, .text = error.what(), .ticket = heading.ticket});
    }
    follow_ground();
    if (life_->people().alive_count() < people_before) {
        detail_.update(false); // Their body must go before the next command can reuse their slot.
    }
}

/// Nothing may meet the new ground while it still holds on to the old.
void World::follow_ground() {
    if (const std::optional<Ground::Change> change = ground_.take_change()) {
        Vector<uint32_t> stranded;
        crowd_.find_footing_in(change->recut_chunks, stranded);
        for (const uint32_t person : stranded) {
            detail_.hide(person);
        }
        if (!change->blocked.is_empty()) {
            life_->journeys().avoid(change->zone, change->blocked, change->is_slight);
        }
        if (change->locked_link) {
            for (const Position& end : *change->locked_link) {
                life_->journeys().avoid(end.zone, Box::around(end.at, weld_m));
            }
        }
        detail_.look_again(); // Someone stranded may have floor again.
        life_->cut_off().look_again();
    }
    if (const uint32_t zone = ground_.take_changed_zone(); zone != no_index) {
        if (ground_.is_awake(zone)) {
            life_->catch_up_in(zone);
        }
        detail_.look_again();
        detail_.update(false);
    }
}

void World::tick(Time seal_end) {
    const Time start = clock_.now();
    ++ticks_run_;
    if (start % life_step == 0) {
        life_->step([this] { follow_ground(); });
        life_->serve_routes();
        planning_.step();
        questions_.step();
        detail_.update(true);
    }
    if (crowd_.bodies().count() == 0) {
        const Time until = std::min(seal_end, quiet_from(round_up(start + 1, life_step)));
        clock_.advance_to(round_up(until, clock_.tick_length()));
    } else {
        step_bodies();
    }
    detail_.update(false);
}

void World::step_bodies() {
    crowd_.keep_rows_tidy(
        clock_.now(), [&](uint32_t first, uint32_t second) { manners_.swap_rows(first, second); });
    const std::span<const Report> of_walking = crowd_.step(
        clock_.now(), clock_.tick_end(), {detail_.observers(), detail_.limit().attentive_m});
    const std::span<const Report> of_manners = manners_.step(clock_.now(), clock_.tick_end());
    clock_.advance_to(clock_.tick_end());
    if (Manners::steps_at(clock_.now())) {
        mind_doorways(crowd_.bodies(), things_, life_->usage());
    }
    for (const std::span<const Report> reports : {of_walking, of_manners}) {
        for (const Report& report : reports) {
            take_report(report);
        }
    }
}

void World::take_report(const Report& report) {
    if (report.kind == ReportKind::held_up) {
        find_way_round(report.person, ground_, crowd_, *life_);
    } else if (report.kind != ReportKind::noticed) {
        life_->body_reports().take_report(report);
    } else if (manners_.may_greet(report.person, report.other, clock_.now()) &&
               life_->body_reports().meet(report.person, report.other)) {
        manners_.greet(report.person, report.other, clock_.now());
    }
    if (report.kind == ReportKind::left_zone &&
        life_->people()[report.person].doing == Doing::travelling) {
        detail_.hide(report.person);
    }
}

Time World::quiet_from(Time grid_line) const {
    const Time skip_end = clock_.is_skipping() ? clock_.skip_until() : never;
    const Time watching = detail_.is_watching() || questions_.are_pending() ? grid_line : never;
    return std::min(
        {skip_end, watching, life_->quiet_until(grid_line), planning_.next_digest_at(grid_line)});
}

Time World::quiet_until() const {
    return crowd_.bodies().count() > 0 ? clock_.now() : quiet_from(clock_.life_now());
}

Path World::way_ahead(uint32_t slot) const {
    const Person& person = life_->people()[slot];
    if (person.doing != Doing::travelling) {
        return {};
    }
    const Positions::Way way = life_->positions().way_of(slot, clock_.now());
    const uint32_t next = person.detail == Detail::embodied
                              ? crowd_.bodies().walk[crowd_.body_of(slot)].next
                              : way.progress.next;
    return way.path->rest_from(life_->positions().rough_position_of(slot, clock_.now()), next);
}

void World::reset_caches() {
    for (Subsystem* subsystem : subsystems_) {
        subsystem->reset_caches();
    }
}

} // namespace thorp
