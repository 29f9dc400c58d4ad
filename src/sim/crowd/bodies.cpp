#include "sim/crowd/bodies.hpp"

#include "sim/nav/clearance.hpp"
#include "sim/protocol/commands.hpp"

namespace thorp {

template <class Visit> void Bodies::for_columns(const Visit& visit) {
    [&](auto&... columns) {
        (visit(columns), ...);
    }(person, at, z, zone, polygon, velocity, wanted, facing, wanted_facing, radius, metres_left,
      mover, jumps, avoids, is_driven, guide, head, walk, room, leeway_centre, leeway_m,
      leeway_polygon);
}

float Bodies::clearance_now(const Mesh& mesh, uint32_t body) const {
    constexpr float bearable_share = 0.85F; // Walls push it the rest of the way off.
    const float wanted_m = walk[body].clearance_m;
    return wanted_m > 0 ? bearable_share * Clearance(mesh, wanted_m).room_at(footing(body)) : 0;
}

uint32_t Bodies::add() {
    for_columns([](auto& column) { column.emplace_back(); });
    return count() - 1;
}

void Bodies::remove(uint32_t body) {
    for_columns([&](auto& column) {
        std::swap(column[body], column.back());
        column.pop_back();
    });
}

void Bodies::swap_rows(uint32_t first, uint32_t second) {
    for_columns([&](auto& column) { std::swap(column[first], column[second]); });
}

void describe(Archive& archive, Walk& walk, uint32_t zone_count) {
    constexpr Range<float> not_negative{0, far_away};
    archive.shared("path", walk.path, zone_count);
    archive.field("next", walk.next,
                  {1, walk.path != nullptr ? count_of(walk.path->points) - 1 : UINT32_MAX});
    archive.record("aim", walk.aim);
    archive.record("posed_from", walk.posed_from);
    archive.field("metres_beyond_aim", walk.metres_beyond_aim, not_negative);
    archive.field("speed", walk.speed_mps, speed_range_mps);
    archive.field("arrive_within", walk.arrive_within_m, not_negative);
    archive.field("patience", walk.patience_s, not_negative);
    archive.field("corner_berth", walk.corner_berth_m, {0, chunk_size_m});
    archive.field("nearest_yet", walk.nearest_yet_m, not_negative);
    archive.field("stalled_seconds", walk.stalled_s, not_negative);
    archive.field("until_look_seconds", walk.until_look_s);
    archive.field("link_seconds", walk.link_s, not_negative);
    archive.field("is_last_leg", walk.is_last_leg);
    archive.field("is_detouring", walk.is_detouring);
    if (archive.has_format(2)) {
        archive.field("clearance", walk.clearance_m, {0, 2});
        archive.record("step_to", walk.step_to);
        archive.field("step_speed", walk.step_mps, {speed_range_mps.low / 2, speed_range_mps.high});
        archive.field("is_stepping", walk.is_stepping);
    }
    require(walk.path == nullptr || walk.is_last_leg == (walk.next + 1 == walk.path->points.size()),
            "a body is wrong about where its path ends");
}

void describe(Archive& archive, Bodies& bodies, uint32_t zone_count) {
    Vector<PersonId> people = bodies.person;
    if (archive.is_reading()) {
        bodies = {};
    }
    uint32_t body = 0;
    archive.list("bodies", people, max_people, [&](PersonId& /*person*/) {
        if (archive.is_reading()) {
            bodies.add();
        }
        archive.begin_record({});
        archive.index("slot", bodies.person[body].slot, max_people);
        archive.field("generation", bodies.person[body].generation);
        archive.record("at", bodies.at[body]);
        archive.field("z", bodies.z[body], {-max_local_metres, max_local_metres});
        archive.index("zone", bodies.zone[body], zone_count);
        archive.field("polygon", bodies.polygon[body].bits);
        archive.record("velocity", bodies.velocity[body]);
        archive.record("wanted", bodies.wanted[body]);
        archive.record("facing", bodies.facing[body]);
        archive.record("wanted_facing", bodies.wanted_facing[body]);
        archive.field("radius", bodies.radius[body], {0, 2});
        archive.field("metres_left", bodies.metres_left[body]);
        archive.field("mover", bodies.mover[body], Mover::game);
        archive.field("jumps", bodies.jumps[body]);
        archive.field("avoids", bodies.avoids[body], {0, 1});
        archive.field("is_driven", bodies.is_driven[body], {0, 1});
        archive.record("pull", bodies.guide[body].pull);
        archive.field("is_led", bodies.guide[body].leads);
        archive.field("head_turn", bodies.head[body].turn, {-full_turn, full_turn});
        archive.field("wanted_head_turn", bodies.head[body].wanted_turn, {-full_turn, full_turn});
        archive.record("walk", bodies.walk[body], zone_count);
        archive.end_record();
        ++body;
    });
}

} // namespace thorp
