#include "runtime/driver/view.hpp"

namespace thorp {
namespace {

constexpr uint32_t bodies_per_job = 2048;
constexpr std::array<uint32_t, 3> flags_by_mover{0, THORP_BODY_ON_LINK, THORP_BODY_AVATAR};

constexpr std::array<uint32_t, 6> flags_by_use{
    0, 0, 0, THORP_BODY_ENTERING, THORP_BODY_IN_SLOT, THORP_BODY_LEAVING};

void fill_velocity(std::span<float, 3> result, const ZoneSpace& space, Vec2 metres_per_second) {
    const thorp_vec3 velocity =
        space.to_game(thorp_vec3{metres_per_second.x, metres_per_second.y, 0});
    result[0] = static_cast<float>(velocity.x);
    result[1] = static_cast<float>(velocity.y);
    result[2] = static_cast<float>(velocity.z);
}

/// Sets every field in place, which takes half the time of building a record and copying it.
void fill_body(thorp_body& result, const World& world, const ZoneSpace& space, uint32_t body) {
    const Bodies& bodies = world.crowd().bodies();

    const Manner& manner = world.social().manner(body);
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
    fill_velocity(result.velocity, space, bodies.velocity[body]);
    fill_velocity(result.suggested_velocity, space, bodies.wanted[body]);
    result.facing = angle_of(bodies.facing[body]);
    const float head = result.facing + bodies.head[body].turn;
    result.head_facing = std::abs(head) > pi ? head - std::copysign(full_turn, head) : head;
    result.radius = static_cast<float>(space.to_game(bodies.radius[body]));
    const uint32_t seen = world.crowd().body_of(manner.gaze);
    result.gaze = {seen != no_index ? bodies.person[seen].bits() : 0};
    const uint32_t number =
        role.group != no_index && world.social().huddle_of(body) != nullptr ? role.group + 1 : 0;
    result.circle = role.kind == RoleKind::circle ? number : 0;
    result.party = role.kind == RoleKind::party ? number : 0;
    result.activity = role.activity;
    result.animation = role.animation;
    result.number = role.number;
    result.reaction = static_cast<int32_t>(role.reaction);
    result.reserved = 0;
    const bool is_told_facing = bodies.is_driven[body] != 0 || role.kind == RoleKind::thing;
    result.suggested_facing =
        is_told_facing
            ? angle_of(role.kind == RoleKind::thing ? role.facing : bodies.wanted_facing[body])
            : result.facing;
    result.activity_began_milliseconds = role.began_at != never ? role.began_at : 0;
    result.spot = space.to_global(role.spot).at;
}

} // namespace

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
    view.day = calendar.day_at(clock.now());
    view.hour = calendar.on_the_clock(calendar.hour_at(clock.now()));
    const Date date = calendar.date_of(view.day);
    view.year = date.year + 1;
    view.season = date.season;
    view.day_of_season = date.day_of_season + 1;
    view.weekday = date.weekday;
    view.tick_milliseconds = static_cast<uint32_t>(clock.tick_length());
    view.body_count = world.crowd().bodies().count();
    view.people = world.life().people().alive_count();
    frame.bodies.resize(view.body_count);
    frame.number = ++frames_;
    const Bodies& bodies = world.crowd().bodies();
    const uint64_t last_copied = last_copied_.load(std::memory_order_relaxed);
    sightings_.resize(view.body_count > 0 ? world.life().people().slot_count() : sightings_.size());
    jobs.for_each(view.body_count, bodies_per_job, [&](uint32_t body) {
        const PersonId person = bodies.person[body];
        Sighting& last = sightings_[person.slot];
        const bool walked = last.generation == person.generation &&
                            last.jumps == bodies.jumps[body] && last.seen_in + 1 == frames_;
        last = {person.generation, bodies.jumps[body], frames_, walked ? last.jumped_in : frames_};
        fill_body(frame.bodies[body], world, space, body);
        frame.bodies[body].flags |= last.jumped_in > last_copied ? THORP_BODY_JUMPED : 0;
    });
}

} // namespace thorp
