#pragma once

#include "sim/crowd/room.hpp"
#include "sim/nav/path.hpp"

namespace thorp {

/// What a body is trying to do. Only deciding reads this, so it is kept apart from the hot fields.
struct Walk {
    Shared<Path> path; ///< Null while it stands.
    uint32_t next = 1; ///< The waypoint that it makes for.
    Vec2 aim;          ///< Near that waypoint; or, standing, the spot that it keeps to.
    Vec2 posed_from;   ///< Where a body that the game moves was at the last tick.
    float metres_beyond_aim = 0;
    float speed_mps = 1;
    float arrive_within_m = 0;
    float patience_s = 0;     ///< How long it tries for a goal that others stand on.
    float corner_berth_m = 0; ///< How wide it takes corners.
    float nearest_yet_m = far_away;
    float stalled_s = 0;
    float until_look_s = 0; ///< Until it next checks that the way to its aim is clear.
    float link_s = 0;       ///< Spent on the link that it is on.
    float clearance_m = 0;  ///< By which its radius is more than the usual one.
    Vec2 step_to;           ///< On tiles: the middle that it is going to, and how fast, while it
                            ///< `is_stepping`.
    float step_mps = 1;
    bool is_stepping = false;
    bool is_last_leg = false;
    bool is_detouring = false; ///< `aim` is a way back to the route.
};

/// What manners ask of a body. manners/ writes it, and deciding reads it.
struct Guide {
    Vec2 pull;          ///< Added to a walker's velocity.
    bool leads = false; ///< A body that stands takes `pull` as its velocity, and leaves its spot.
};

/// Radians to the left of the body's facing.
struct Head {
    float turn = 0;
    float wanted_turn = 0;
};

/// What moves a body.
enum class Mover : uint8_t { itself, link, game };

/// Arrays by field, one row for each body.
struct Bodies {
    Vector<PersonId> person;
    Vector<Vec2> at;
    Vector<float> z;
    Vector<uint32_t> zone;
    Vector<PolygonRef> polygon;
    Vector<Vec2> velocity;
    Vector<Vec2> wanted; ///< The velocity that it last decided on.
    Vector<Vec2> facing; ///< A unit vector.
    Vector<Vec2> wanted_facing;
    Vector<float> radius;
    Vector<float> metres_left; ///< Whoever has less yields less.
    Vector<Mover> mover;
    Vector<uint32_t> jumps;    ///< Counts the times that it was moved without walking.
    Vector<uint8_t> avoids;    ///< If not, it neither steers round others nor is pushed by them.
    Vector<uint8_t> is_driven; ///< The game moves it, and `wanted` is only a suggestion.
    Vector<Guide> guide;
    Vector<Head> head;
    Vector<Walk> walk;
    Vector<Room> room;
    // A cache of a disc within that, which vectors can test.
    Vector<Vec2> leeway_centre;
    Vector<float> leeway_m;
    Vector<PolygonRef> leeway_polygon;

    [[nodiscard]] uint32_t count() const { return count_of(person); }
    [[nodiscard]] Position position(uint32_t body) const { return {at[body], z[body], zone[body]}; }

    [[nodiscard]] Footing footing(uint32_t body) const { return {position(body), polygon[body]}; }
    void put(uint32_t body, const Footing& footing) {
        at[body] = footing.position.at;
        z[body] = footing.position.z;
        polygon[body] = footing.polygon;
    }
    /// For one that has just been moved, and given a room.
    void take_leeway(uint32_t body) {
        leeway_centre[body] = at[body];
        leeway_m[body] = room[body].leeway_at(at[body]);
        leeway_polygon[body] = polygon[body];
    }
    void forget_room(uint32_t body) {
        room[body] = {};
        leeway_m[body] = 0;
    }
    /// True only if there is no side of its polygon so near.
    [[nodiscard]] bool has_leeway(uint32_t body, float metres) const {
        return leeway_polygon[body] == polygon[body] && leeway_m[body] > metres &&
               length_squared(at[body] - leeway_centre[body]) < square(leeway_m[body] - metres);
    }

    /// What it asks of a straight way from where it is, which may be too near a wall already.
    [[nodiscard]] float clearance_now(const Mesh& mesh, uint32_t body) const;
    [[nodiscard]] bool is_on_link(uint32_t body) const { return mover[body] == Mover::link; }

    [[nodiscard]] bool yields(uint32_t body) const {
        return mover[body] == Mover::itself && avoids[body] != 0 && is_driven[body] == 0;
    }
    /// Whether it has no path. This asks a column that is far smaller than `walk`.
    [[nodiscard]] bool stands(uint32_t body) const {
        return metres_left[body] < 0 || metres_left[body] == far_away;
    }

    /// Returns the new row.
    uint32_t add();
    /// The last row takes its place.
    void remove(uint32_t body);
    void swap_rows(uint32_t first, uint32_t second);

private:
    template <class Visit> void for_columns(const Visit& visit);
};

void describe(Archive& archive, Walk& walk, uint32_t zone_count);
void describe(Archive& archive, Bodies& bodies, uint32_t zone_count);

} // namespace thorp
