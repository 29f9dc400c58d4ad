#include "runtime/driver/view.hpp"

namespace thorp {
namespace {

constexpr uint32_t bodies_per_job = 2048;
constexpr std::array<uint32_t, 3> flags_by_mover{0, THORP_BODY_ON_LINK, THORP_BODY_AVATAR};

thorp_body view_of_body(const World& world, const ZoneSpace& space, uint32_t body) {
    const Bodies& bodies = world.crowd().bodies();
    const thorp_vec3 velocity =
        space.to_game(thorp_vec3{bodies.velocity[body].x, bodies.velocity[body].y, 0});
    const float facing = angle_of(bodies.facing[body]);
    return {{bodies.person[body].bits()},
            space.to_global(bodies.position(body)).at,
            bodies.zone[body],
            flags_by_mover[static_cast<size_t>(bodies.mover[body])],
            {static_cast<float>(velocity.x), static_cast<float>(velocity.y),
             static_cast<float>(velocity.z)},
            facing,
            facing,
            static_cast<float>(space.to_game(bodies.radius[body])),
            bodies.jumps[body],
            0};
}

} // namespace

void fill_view(ViewFrame& frame, const World& world, const ZoneSpace& space, Jobs& jobs) {
    const Clock& clock = world.clock();
    const Calendar& calendar = world.town().content.calendar;
    thorp_view& view = frame.view;
    view.struct_size = sizeof view;
    view.flags = clock.is_skipping() ? THORP_VIEW_SKIPPING : 0;
    view.time_milliseconds = clock.now();
    view.tick_start_milliseconds = clock.last_tick_start();
    view.day = calendar.day_at(clock.now());
    view.hour = calendar.hour_at(clock.now());
    view.tick_milliseconds = static_cast<uint32_t>(clock.tick_length());
    view.body_count = world.crowd().bodies().count();
    view.people = world.life().people().alive_count();
    frame.bodies.resize(view.body_count);
    jobs.for_each(view.body_count, bodies_per_job,
                  [&](uint32_t body) { frame.bodies[body] = view_of_body(world, space, body); });
}

} // namespace thorp
