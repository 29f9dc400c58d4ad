#include "sim/manners/attention.hpp"

#include <algorithm>

namespace thorp {
namespace {

constexpr float looks_standing_s = 0.4F;
constexpr float looks_walking_s = 1;
constexpr float rest_after_glance_s = 2.5F;
constexpr float passing_mps = 0.3F;
constexpr Time passing_lasts = 3000;
constexpr Time player_passing_lasts = 8000;
constexpr Time seen_enough_for = 4000;
constexpr Time turning_back = 400;
constexpr float engaged_share = 0.4F; // Of the usual glances, for someone in company.
/// The eyes reach this much further round than the head.
constexpr float eye_turn_radians = 25 * radians_per_degree;
/// Aiming this far ahead makes up for the head's lag.
constexpr float lead_s = 0.2F;
constexpr float pause_between_turns_s = 0.4F;
constexpr float party_silence = 0.4F; // The share of a party's turns in which nobody speaks.

float turn_towards(const MannersMoment& moment, uint32_t body, uint32_t other) {
    const Bodies& bodies = moment.bodies;
    const Vec2 offset = bodies.at[other] - bodies.at[body] +
                        (bodies.velocity[other] - bodies.velocity[body]) * lead_s;
    return angle_of(relative_to(bodies.facing[body], offset));
}

bool can_turn_to(const MannersMoment& moment, float turn) {
    return std::abs(turn) <=
           moment.tuning.head_turn_degrees * radians_per_degree + eye_turn_radians;
}

/// Drawn once for each `span`, so that looking more often does not make it likelier.
bool is_curious(const MannersMoment& moment, uint32_t body, float chance, Time span) {
    const Manner& manner = moment.manners[body];
    const uint64_t stretch = (static_cast<uint64_t>(moment.now) + manner.random_seed % span) / span;
    return Random(manner.random_seed, Purpose::curiosity, stretch).share() <
           chance * (manner.attends != no_index ? engaged_share : 1);
}

bool is_fresh_sight(const MannersMoment& moment, uint32_t body, uint32_t other) {
    const Manner& manner = moment.manners[body];
    return (moment.person(other) != manner.glance ||
            moment.now >= manner.glance_ends + seen_enough_for) &&
           moment.is_in_view(body, other);
}

bool try_glance(const MannersMoment& moment, uint32_t body, uint32_t other) {
    const Bodies& bodies = moment.bodies;
    if (moment.are_together(body, other) ||
        !can_turn_to(moment, turn_towards(moment, body, other))) {
        return false;
    }
    // A straight walk proves the sight line, and costs far less to try.
    const bool is_level = std::abs(bodies.z[body] - bodies.z[other]) < step_height_m;
    const bool sees =
        is_level && moment.can_walk_to(body, bodies.at[other])
            ? !moment.sight.is_door_shut_between(bodies.position(body), bodies.at[other])
            : moment.sight.can_see(bodies.position(body), bodies.position(other));
    if (!sees) {
        return false;
    }
    glance_at(moment, body, other);
    return true;
}

} // namespace

void glance_at(const MannersMoment& moment, uint32_t body, uint32_t other) {
    Manner& manner = moment.manners[body];
    Random random = moment.random_for(body, Purpose::glance);
    moment.calm_until[body] = 0;
    manner.glance = moment.person(other);
    manner.glance_ends = moment.some_time_after(moment.tuning.glance_s, random);
    manner.looks_about_at =
        manner.glance_ends + (moment.some_time_after(rest_after_glance_s, random) - moment.now);
}

std::optional<Report> look_about(const MannersMoment& moment, uint32_t body) {
    Manner& manner = moment.manners[body];
    if (moment.now < manner.looks_about_at) {
        return std::nullopt;
    }
    const Bodies& bodies = moment.bodies;
    Random random = moment.random_for(body, Purpose::stance);
    manner.looks_about_at =
        moment.some_time_after(bodies.stands(body) ? looks_standing_s : looks_walking_s, random);

    if (!is_curious(moment, body, moment.tuning.glance_chance, passing_lasts)) {
        return std::nullopt;
    }

    // Only the nearest who passes is considered, or in a crowd every head would always be turning.
    const Vec2 at = bodies.at[body];
    const float reach_m = moment.social_circle_m(body);
    uint32_t nearest = no_index;
    float least = far_away;
    moment.crowd.grid().for_bodies_near(
        body, at, reach_m, [&](uint32_t other, float /*metres_left*/) {
            const Vec2 offset = bodies.at[other] - at;
            const Vec2 relative = bodies.velocity[other] - bodies.velocity[body];
            if (length_squared(offset) < least && dot(offset, relative) < 0 &&
                length_squared(relative) > square(passing_mps) && !moment.is_player(other) &&
                is_fresh_sight(moment, body, other)) {
                least = length_squared(offset);
                nearest = other;
            }
        });
    if (nearest == no_index || !try_glance(moment, body, nearest)) {
        return std::nullopt;
    }
    return Report{ReportKind::noticed, moment.person(body), moment.person(nearest)};
}

void draw_glances(const MannersMoment& moment, uint32_t player, Vector<Report>& reports) {
    const Bodies& bodies = moment.bodies;
    const float reach_m = moment.tuning.notice_player_m;
    moment.crowd.grid().for_bodies_near(
        player, bodies.at[player], reach_m, [&](uint32_t body, float /*metres_left*/) {
            Manner& manner = moment.manners[body];
            if (!manner.role.has_manners || moment.is_player(body)) {
                return;
            }
            const Vec2 offset = bodies.at[player] - bodies.at[body];
            const bool looks =
                manner.glance == moment.person(player) && moment.now < manner.glance_ends;
            const bool draws_nearer = dot(offset, bodies.velocity[player] - bodies.velocity[body]) <
                                      -passing_mps * length(offset);
            if (looks && draws_nearer) {
                // Nobody looks away from someone who is still coming at them.
                manner.glance_ends = std::max(
                    manner.glance_ends, moment.now + from_seconds(moment.tuning.glance_s / 2));
            } else if (!looks && (draws_nearer || length(offset) < moment.social_circle_m(body)) &&
                       is_fresh_sight(moment, body, player) &&
                       is_curious(moment, body, moment.tuning.player_glance_chance,
                                  player_passing_lasts) &&
                       try_glance(moment, body, player)) {
                reports.push_back(
                    {ReportKind::noticed, moment.person(body), moment.person(player)});
            }
        });
}

void turn_head(const MannersMoment& moment, uint32_t body) {
    Manner& manner = moment.manners[body];
    const bool glances = moment.now < manner.glance_ends && !manner.role.is_down;
    manner.gaze = glances ? manner.glance : manner.attends;
    const uint32_t other = moment.crowd.body_of(manner.gaze);
    float turn = other != no_index ? turn_towards(moment, body, other) : 0;
    if (other == no_index ||
        (glances && !can_turn_to(moment, turn) && moment.now >= manner.speaks_until)) {
        manner.glance_ends = std::min(manner.glance_ends, moment.now);
        manner.gaze = no_index;
        turn = 0;
    }
    const float most = moment.tuning.head_turn_degrees * radians_per_degree;
    moment.bodies.head[body].wanted_turn = std::clamp(turn, -most, most);
}

void turn_to_noise(const MannersMoment& moment, uint32_t body) {
    Bodies& bodies = moment.bodies;
    Manner& manner = moment.manners[body];
    const Vec2 towards = direction_of(manner.startled_by - bodies.at[body], bodies.facing[body]);
    const float most = moment.tuning.head_turn_degrees * radians_per_degree;
    manner.gaze = no_index;
    bodies.head[body].wanted_turn =
        std::clamp(angle_of(relative_to(bodies.facing[body], towards)), -most, most);
    if (bodies.stands(body) && manner.role.kind == RoleKind::alone) {
        // Someone who was told which way to face turns back as their look ends.
        const bool turns_back =
            manner.role.facing != Vec2{} && manner.startled_until - moment.now <= turning_back;
        bodies.wanted_facing[body] =
            turns_back ? direction_of(manner.role.facing, towards) : towards;
    }
}

void take_turns(const MannersMoment& moment, Formation& formation,
                std::span<const uint32_t> members, Vector<Report>& reports) {
    const auto speaking = std::find_if(members.begin(), members.end(), [&](uint32_t body) {
        return moment.person(body) == formation.speaker;
    });
    if (speaking != members.end() && moment.now < formation.turn_ends) {
        return;
    }
    Random random = moment.random_for(members[0], Purpose::speech);
    const uint32_t count = count_of(members);
    const auto last = static_cast<uint32_t>(speaking - members.begin());
    const uint32_t next = (last + 1 + random.below(count - 1)) % count;
    const uint32_t speaker = members[next];
    const uint32_t addressed = members[(next + 1 + random.below(count - 1)) % count];
    formation.speaker = moment.person(speaker);
    formation.turn_ends = moment.some_time_after(moment.tuning.speaking_s, random);

    const bool walks = moment.manners[speaker].role.kind == RoleKind::party;
    const bool is_silent = walks && random.share() < party_silence;
    for (const uint32_t body : members) {
        Manner& manner = moment.manners[body];
        manner.speaks_until = std::min(manner.speaks_until, moment.now);
        manner.attends =
            is_silent || walks ? no_index : moment.person(body == speaker ? addressed : speaker);
        if (walks && !is_silent && manner.role.has_manners) {
            glance_at(moment, body,
                      body == speaker ? addressed : speaker); // Walkers mostly look ahead.
        }
    }
    // A player's turn is left to the player.
    if (!is_silent && !moment.is_player(speaker)) {
        moment.manners[speaker].speaks_until =
            std::max(moment.now, formation.turn_ends - from_seconds(pause_between_turns_s));
        reports.push_back(
            {ReportKind::took_turn, moment.person(speaker), moment.person(addressed)});
    }
}

} // namespace thorp
