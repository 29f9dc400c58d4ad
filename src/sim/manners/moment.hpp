// What all the manners work with.
#pragma once

#include "sim/crowd/crowd.hpp"
#include "sim/nav/sight.hpp"
#include "sim/protocol/roles.hpp"

namespace thorp {

/// Where someone stands in a circle, beside where the circle would have them.
struct Stance {
    float gap_share = 1; ///< The weight of the gap on their left.
    Vec2 shift;
    float turn = 0; ///< Away from facing the middle: a signed factor on the tuning's angle.
    Time changes_at = 0;
    bool is_stepping = false;
};

/// One body's manners. People are named by slot.
struct Manner {
    Role role;
    // What every step reads comes first.
    Time speaks_until = 0;
    Time looks_about_at = 0;
    uint32_t gaze = no_index;    ///< Whom they look at now.
    uint32_t attends = no_index; ///< Whom they look at, unless they glance elsewhere.
    uint32_t glance = no_index;  ///< The last to be glanced at,
    Time glance_ends = 0;        ///< and until when.
    Time startled_until = 0;     ///< They look towards a noise,
    Vec2 startled_by;            ///< which came from here.
    Time gives_way_until = 0;
    Time pressed_since = never;
    Time away_since = never; ///< From their place in a circle or a queue.
    Time moves_up_at = 0;    ///< In a queue.
    Time remarked_at = never;
    uint64_t random_seed = 0;
    Vec2 off_party; ///< From its middle.
    Stance stance;
};

/// What the bodies of one circle or party share.
struct Formation {
    uint32_t group = 0;
    Vec2 middle;         ///< Of a circle.
    float carried_m = 0; ///< How far it has lately been led or has drifted.
    uint32_t speaker = no_index;
    Time turn_ends = 0;
    uint32_t caller = no_index; ///< Someone who stands facing the circle,
    Time calls_since = 0;       ///< and since when.
};

void describe(Archive& archive, Manner& manner, uint32_t zone_count);
void describe(Archive& archive, Formation& formation);

/// One step of manners, just after one of the crowd. Unless it says otherwise, each function here
/// and beside it takes bodies by row.
struct MannersMoment {
    const MannersTuning& tuning;
    const Mesh& mesh;
    const Sight& sight;
    const Crowd& crowd;
    Bodies& bodies;
    Vector<Manner>& manners;
    Vector<Time>& calm_until; ///< See `Manners`.
    Time now;
    float seconds;     ///< Since the last step.
    float near_cosine; ///< Of the edge of sight, within the social circle
    float far_cosine;  ///< and beyond it.

    [[nodiscard]] uint32_t person(uint32_t body) const { return bodies.person[body].slot; }
    [[nodiscard]] bool is_on_tiles() const { return crowd.tiling().is_on(); }
    [[nodiscard]] bool is_player(uint32_t body) const { return bodies.mover[body] == Mover::game; }
    [[nodiscard]] bool are_together(uint32_t body, uint32_t other) const {
        return manners[body].role.group != no_index &&
               manners[body].role.group == manners[other].role.group;
    }
    [[nodiscard]] float personal_circle_m(uint32_t body) const {
        return tuning.personal_circle_m * manners[body].role.space + bodies.walk[body].clearance_m;
    }
    [[nodiscard]] float social_circle_m(uint32_t body) const {
        return std::min(NeighbourGrid::max_reach_m,
                        tuning.social_circle_m * manners[body].role.space);
    }

    /// Whether `other` is outside the blind cone. It does not ask about walls.
    [[nodiscard]] bool is_in_view(uint32_t body, uint32_t other) const {
        const Vec2 offset = bodies.at[other] - bodies.at[body];
        const float metres = length(offset);
        return dot(offset, bodies.facing[body]) >=
               metres * (metres <= social_circle_m(body) ? near_cosine : far_cosine);
    }

    [[nodiscard]] bool can_walk_to(uint32_t body, Vec2 to) const {
        return mesh.trace(bodies.polygon[body], bodies.at[body], to).wall == nullptr;
    }

    [[nodiscard]] Random random_for(uint32_t body, Purpose purpose) const {
        return {manners[body].random_seed, purpose, static_cast<uint64_t>(now)};
    }
    /// From half to one and a half times `usual_s` from now.
    [[nodiscard]] Time some_time_after(float usual_s, Random& random) const {
        return now + from_seconds(usual_s * random.between(0.5F, 1.5F));
    }
};

/// Whether `holds` has been true at every step for `span`. `since` remembers for it.
inline bool has_lasted(bool holds, Time span, Time now, Time& since) {
    since = holds ? std::min(since, now) : never;
    return holds && now - since >= span;
}

} // namespace thorp
