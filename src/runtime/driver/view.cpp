#include "runtime/driver/view.hpp"

#include "base/prefetch.hpp"
#include "sim/answers/totals.hpp"

namespace thorp {
namespace {

constexpr uint32_t bodies_per_job = 1024;
constexpr uint32_t rows_fetched_ahead = 8;
constexpr std::array<uint32_t, 3> flags_by_mover{0, THORP_BODY_ON_LINK, THORP_BODY_AVATAR};

constexpr std::array<uint32_t, 6> flags_by_use{
    0, 0, 0, THORP_BODY_ENTERING, THORP_BODY_IN_SLOT, THORP_BODY_LEAVING};

/// Sets every field in place, which takes half the time of building a record and copying it.
void fill_body(thorp_body& result, const World& world, const ZoneSpace& space, uint32_t body,
               float facing) {
    const Bodies& bodies = world.crowd().bodies();

    const Manner& manner = world.manners().manner(body);
    const Role& role = manner.role;

    result.person = {bodies.person[body].bits()};
    result.at = space.to_global(bodies.position(body)).at;
    result.zone = bodies.zone[body];
    result.flags = flags_by_mover[static_cast<size_t>(bodies.mover[body])] |
                   (world.clock().now() < manner.speaks_until ? THORP_BODY_SPEAKING : 0) |
                   (role.kind == RoleKind::queue ? THORP_BODY_QUEUEING : 0) |
                   (role.is_down ? THORP_BODY_KNOCKED_OUT : 0) |
                   (bodies.is_driven[body] != 0 ? THORP_BODY_HANDED_OVER : 0) |
                   flags_by_use[static_cast<size_t>(role.use)];
    space.write_velocity(bodies.velocity[body], result.velocity);
    space.write_velocity(bodies.wanted[body], result.suggested_velocity);
    result.facing = facing;
    const float head = result.facing + bodies.head[body].turn;
    result.head_facing = std::abs(head) > pi ? head - std::copysign(full_turn, head) : head;
    result.radius = static_cast<float>(space.to_game(bodies.radius[body]));
    const uint32_t seen = world.crowd().body_of(manner.gaze);
    result.gaze = {seen != no_index ? bodies.person[seen].bits() : 0};
    const uint32_t number = role.group != no_index && world.manners().formation_of(body) != nullptr
                                ? role.group + 1
                                : 0;
    result.circle = role.kind == RoleKind::circle ? number : 0;
    result.party = role.kind == RoleKind::party ? number : 0;
    result.activity = role.activity;
    result.animation = role.animation;
    result.number = role.number;
    result.reaction = static_cast<int32_t>(role.reaction);
    result.carries = role.carries;
    result.action = role.action;
    result.reserved = 0;
    result.statuses = role.statuses;
    const bool is_told_facing = bodies.is_driven[body] != 0 || role.kind == RoleKind::thing;
    result.suggested_facing =
        is_told_facing
            ? angle_of(role.kind == RoleKind::thing ? role.facing : bodies.wanted_facing[body])
            : result.facing;
    result.activity_began_milliseconds = role.began_at != never ? role.began_at : 0;
    result.spot = space.to_global(role.spot).at;
}

} // namespace

/// Carries each sighting over to the row that its body now has. A new body counts as a jump.
void ViewMaker::follow_rows(const Crowd& crowd) {
    const Bodies& bodies = crowd.bodies();
    earlier_.swap(sightings_);
    sightings_.assign(bodies.count(), {0, frames_});
    for (uint32_t row = 0; row < people_.size(); ++row) {
        const uint32_t body = crowd.body_of(people_[row].slot);
        if (body != no_index && bodies.person[body] == people_[row]) {
            sightings_[body] = earlier_[row];
        }
    }
    earlier_.reserve(sightings_.capacity());
    people_ = bodies.person;
}

void ViewMaker::fill(ViewFrame& frame, const World& world, const ZoneSpace& space, Jobs& jobs) {
    const Clock& clock = world.clock();
    const Calendar& calendar = world.town().content.calendar;
    thorp_view& view = frame.view;
    view.struct_size = sizeof view;
    view.flags = clock.is_skipping() ? THORP_VIEW_SKIPPING : 0;
    view.time_milliseconds = clock.now();
    view.tick_start_milliseconds = clock.last_tick_start();
    view.skip_start_milliseconds = clock.skip_from();
    view.skip_end_milliseconds = clock.skip_until();
    const Time calendar_time = clock.calendar_at(clock.now());
    view.day = calendar.day_at(calendar_time);
    view.hour = calendar.on_the_clock(calendar.hour_at(calendar_time));
    const Date date = calendar.date_of(view.day);
    view.year = date.year + 1;
    view.season = date.season;
    view.day_of_season = date.day_of_season + 1;
    view.weekday = date.weekday;
    view.tick_milliseconds = static_cast<uint32_t>(clock.tick_length());
    view.calendar_milliseconds = std::max<Time>(0, clock.calendar_at(clock.now()));
    view.calendar_pace = clock.calendar_pace();
    view.body_count = world.crowd().bodies().count();
    view.people = living_count(world);
    frame.bodies.resize(view.body_count);
    frame.number = ++frames_;
    const Bodies& bodies = world.crowd().bodies();
    const uint64_t last_copied = last_copied_.load(std::memory_order_relaxed);
    if (people_ != bodies.person) {
        follow_rows(world.crowd());
    }
    jobs.for_ranges(view.body_count, bodies_per_job, [&](uint32_t begin, uint32_t end) {
        std::array<float, bodies_per_job> facings;
        world.crowd().facing_angles(begin, std::span(facings).first(end - begin));
        for (uint32_t body = begin; body < end; ++body) {
            const uint32_t soon = std::min(body + rows_fetched_ahead, end - 1);
            prefetch_whole(frame.bodies[soon]);
            prefetch_bytes(&world.manners().manner(soon), offsetof(Manner, attends));
            Sighting& last = sightings_[body];
            if (last.jumps != bodies.jumps[body]) {
                last = {bodies.jumps[body], frames_};
            }
            fill_body(frame.bodies[body], world, space, body, facings[body - begin]);
            frame.bodies[body].flags |= last.jumped_in > last_copied ? THORP_BODY_JUMPED : 0;
        }
    });
}

} // namespace thorp
