#include "sim/things/pitches.hpp"

#include "sim/nav/bake.hpp"

namespace thorp {
namespace {

constexpr int pitch_tries = 12;
constexpr float passage_m = 3.5F; // Narrower than this, a circle would be in the way.
constexpr float between_groups_m = 2.6F;
constexpr float between_strangers_m = 1.6F;
constexpr float off_wall_m = 0.5F;

// What each fault weighs, against a metre of walking.
constexpr float door_fault = 40;
constexpr float passage_fault = 30;
constexpr float crowding_fault = 20;
constexpr float road_fault = 6;

Footing somewhere_near(const Mesh& mesh, const Footing& start, float reach_m, Random& random) {
    const Vec2 from = start.position.at;
    Trace way = mesh.trace(start.polygon, from, from + random.in_disc(reach_m));
    if (way.wall != nullptr) {
        way = mesh.trace(start.polygon, from,
                         way.reached + limit_length(from - way.reached, off_wall_m));
    }
    return mesh.footing(way.polygon, way.reached);
}

/// From 0 in the open to 1 where the walls touch.
float narrowness_at(const Mesh& mesh, const Footing& footing) {
    constexpr int axes = 4;
    float width_m = passage_m;
    for (int axis = 0; axis < axes; ++axis) {
        const Vec2 reach = direction_at(pi * static_cast<float>(axis) / axes) * passage_m;
        width_m =
            std::min(width_m, mesh.room_along(footing, reach) + mesh.room_along(footing, -reach));
    }
    return 1 - width_m / passage_m;
}

float faults_of(const Terrain& terrain, const Places& places, const PitchWish& wish,
                const Footing& footing) {
    const Position& here = footing.position;
    const auto nearness = [&](Vec2 other, float reach_m) {
        const float metres = distance(other, here.at);
        return metres < reach_m ? 1 - metres / reach_m / 2 : 0;
    };
    float faults =
        distance(wish.near.at, here.at) + passage_fault * narrowness_at(terrain.mesh, footing);
    faults += terrain.mesh.polygon(footing.polygon).cost < wish.ground_cost ? road_fault : 0;
    const auto mind_door = [&](const Position& door) {
        faults += door_fault * nearness(door.at, wish.door_distance_m);
    };
    places.for_buildings_near(here, wish.door_distance_m,
                              [&](uint32_t place) { mind_door(places[place].position); });
    for (const Gate& gate : terrain.summaries[footing.polygon.chunk()]->gates) {
        if (gate.is_link()) {
            mind_door(gate.footing.position);
        }
    }
    for (const Vec2 other : wish.taken) {
        faults += crowding_fault * nearness(other, between_groups_m);
    }
    for (const Vec2 other : wish.people) {
        faults += crowding_fault / 2 * nearness(other, between_strangers_m);
    }
    return faults;
}

} // namespace

Position step_from(const Mesh& mesh, const Position& from, Vec2 offset) {
    const std::optional<Footing> start = mesh.locate(from, snap_reach_m);
    if (!start) {
        return from;
    }
    const Trace way = mesh.trace(start->polygon, start->position.at, start->position.at + offset);
    return mesh.footing(way.polygon, mesh.nearest_in(way.polygon, way.reached)).position;
}

Position find_pitch(const Terrain& terrain, const Places& places, const PitchWish& wish,
                    Random random) {
    const Mesh& mesh = terrain.mesh;
    const std::optional<Footing> start = mesh.locate(wish.near, snap_reach_m);
    if (!start) {
        return wish.near;
    }
    Position best = start->position;
    float least = faults_of(terrain, places, wish, *start);
    for (int attempt = 0; attempt < pitch_tries && least > 0; ++attempt) {
        const Footing candidate = somewhere_near(mesh, *start, wish.reach_m, random);
        if (const float faults = faults_of(terrain, places, wish, candidate); faults < least) {
            least = faults;
            best = candidate.position;
        }
    }
    return best;
}

Position find_spot_in(const Mesh& mesh, const Place& place, std::span<const Vec2> people,
                      Random random) {
    const std::optional<Footing> middle = mesh.locate(place.position, snap_reach_m);
    Position best = place.position;
    float most_m = -1;
    for (int attempt = 0; middle && attempt < pitch_tries && most_m < between_strangers_m;
         ++attempt) {
        const Position spot = somewhere_near(mesh, *middle, place.radius_m, random).position;
        float room_m = far_away;
        for (const Vec2 other : people) {
            room_m = std::min(room_m, distance(other, spot.at));
        }
        if (room_m > most_m) {
            most_m = room_m;
            best = spot;
        }
    }
    return best;
}

Vector<Spot> lay_out_spots(const Mesh& mesh, const Position& middle, Layout layout, float facing,
                           uint32_t count) {
    constexpr float apart_m = 0.9F;
    constexpr float between_rows_m = 1.2F;
    constexpr uint32_t most_rows = 100;
    const float root = std::sqrt(static_cast<float>(count));
    const float first_m = std::max(1.5F, root / 2);
    const std::optional<Footing> start = mesh.locate(middle, snap_reach_m);
    Vector<Spot> spots;
    for (uint32_t row = 0; row < most_rows && spots.size() < count; ++row) {
        const float out_m = first_m + between_rows_m * static_cast<float>(row);
        const uint32_t ring_holds = std::min(count - count_of(spots) + (row == 0 ? 0 : 2),
                                             static_cast<uint32_t>(full_turn * out_m / apart_m));
        const uint32_t seats =
            layout == Layout::ring ? ring_holds : 1 + 2 * static_cast<uint32_t>(root * 0.75F);
        for (uint32_t seat = 0; seat < seats && spots.size() < count; ++seat) {
            const uint32_t from_aisle = (seat + 1) / 2;
            const float angle = full_turn * static_cast<float>(seat) / static_cast<float>(seats) +
                                static_cast<float>(row);
            const Vec2 offset = layout == Layout::ring
                                    ? direction_at(angle) * out_m
                                    : rotated({-out_m, apart_m * static_cast<float>(from_aisle) *
                                                           (seat % 2 == 0 ? 1.0F : -1.0F)},
                                              direction_at(facing));
            if (!start || mesh.trace(start->polygon, start->position.at, middle.at + offset).wall ==
                              nullptr) {
                spots.push_back({{middle.at + offset, middle.z, middle.zone},
                                 layout == Layout::ring ? angle_of(-offset) : facing});
            }
        }
    }
    return spots;
}

QueueLine queue_line(const Mesh& mesh, const Place& place, uint32_t counter, uint32_t counters,
                     float length_m) {
    constexpr float lone_counter_m = 0.7F;
    constexpr float ring_share = 0.3F; // Of the place's radius.
    constexpr std::array<float, 8> eighths_to_try{0, 1, -1, 2, -2, 3, -3, 4};

    const float angle = Random(hash_text(place.key), Purpose::pitch).between(-pi, pi) +
                        full_turn * static_cast<float>(counter) / static_cast<float>(counters);
    const float out_m =
        counters > 1 ? std::max(lone_counter_m, place.radius_m * ring_share) : lone_counter_m;
    QueueLine line{step_from(mesh, place.position, direction_at(angle) * out_m),
                   direction_at(angle)};
    const std::optional<Footing> head = mesh.locate(line.head, snap_reach_m);
    float most_m = 0;
    for (const float eighths : eighths_to_try) {
        const Vec2 back = direction_at(angle + eighths * pi / 4);
        if (const float room_m = head ? mesh.room_along(*head, back * length_m) : 0;
            room_m > most_m + weld_m) {
            most_m = room_m;
            line.back = back;
        }
    }
    return line;
}

QueueLine squared_up(const Mesh& mesh, const Tiling& tiling, const QueueLine& line) {
    constexpr float cells_looked_at = 8;
    const std::optional<Footing> footing = mesh.locate(line.head, snap_reach_m);
    const std::optional<Footing> head =
        footing ? tiling.nearest_middle(mesh, *footing) : std::nullopt;
    const Vec2 along_row{std::copysign(1.0F, line.back.x), 0};
    const Vec2 along_column{0, std::copysign(1.0F, line.back.y)};
    const auto room_along = [&](Vec2 way) {
        return (head ? mesh.room_along(*head,
                                       way * (cells_looked_at * tiling.cell_m(line.head.zone)))
                     : 0) +
               dot(way, line.back);
    };
    return {head ? head->position : line.head,
            room_along(along_row) >= room_along(along_column) ? along_row : along_column};
}

} // namespace thorp
