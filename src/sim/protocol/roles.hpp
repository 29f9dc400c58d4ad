// What life tells a body about its part among others. The world carries it.
#pragma once

#include "base/archive.hpp"
#include "base/random.hpp"
#include "sim/content/content.hpp"
#include "sim/protocol/commands.hpp"

namespace thorp {

enum class RoleKind : uint8_t { alone, circle, party, queue, thing };

enum class UsePhase : uint8_t { none, approaching, claiming, entering, holding, leaving };

constexpr Range<float> space_range{0.05F, 6};

struct Role {
    RoleKind kind = RoleKind::alone;
    uint32_t group = no_index;
    uint32_t group_size = 0; ///< With those who have no body.
    /// The middle of their circle, their place in a queue or on a thing, or else where they stay or
    /// are going.
    Position spot;
    Vec2 facing;     ///< Zero if they may face as they like.
    float space = 1; ///< Scales their territories.
    bool has_manners = true;
    bool may_join = false;        ///< A circle may take them in.
    bool may_drift = false;       ///< Their circle was not told where to stand.
    uint32_t activity = no_index; ///< That has begun.
    Time began_at = never;
    uint32_t animation = no_index; ///< Of the slot that they are in.
    uint32_t action = no_index;    ///< The animation of a deed or a step of work.
    uint32_t carries = no_index;   ///< A good.
    StatusSet statuses = 0;
    UsePhase use = UsePhase::none;
    bool is_down = false;
    Reaction reaction = Reaction::none;
    int64_t number = 0; ///< The game's own.
};

inline void describe(Archive& archive, Role& role, uint32_t zone_count) {
    archive.field("kind", role.kind, RoleKind::thing);
    archive.optional_index("group", role.group, max_people);
    archive.field("group_size", role.group_size, {0, max_group_size});
    archive.record("spot", role.spot, zone_count);
    archive.record("facing", role.facing);
    archive.field("space", role.space, space_range);
    archive.field("has_manners", role.has_manners);
    archive.field("may_join", role.may_join);
    archive.field("may_drift", role.may_drift);
    archive.optional_index("activity", role.activity, max_activities);
    archive.optional_time("began_at", role.began_at);
    archive.optional_index("animation", role.animation, UINT32_MAX);
    archive.field("use", role.use, UsePhase::leaving);
    archive.field("is_down", role.is_down);
    archive.field("reaction", role.reaction, last_reaction);
    archive.field("number", role.number);
    if (archive.has_format(2)) {
        archive.optional_index("action", role.action, UINT32_MAX);
        archive.optional_index("carries", role.carries, max_goods);
        archive.field("statuses", role.statuses);
    }
}

} // namespace thorp
