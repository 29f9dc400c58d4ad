#include "sim/manners/manners.hpp"

#include "base/instruments.hpp"
#include "base/prefetch.hpp"
#include "sim/manners/attention.hpp"
#include "sim/manners/party.hpp"
#include "sim/manners/personal_space.hpp"
#include "sim/manners/stepping.hpp"

#include <algorithm>

namespace thorp {
namespace {

constexpr Time manners_interval = 100;
constexpr float startled_s = 3;
constexpr uint32_t manners_per_job = 512;
/// Each in a queue takes about this long to see that it has moved.
constexpr float moving_up_s = 0.6F;
constexpr float greeting_share = 4; // Of the usual time between two remarks.

bool is_grouped(const Role& role) {
    return role.kind == RoleKind::circle || role.kind == RoleKind::party;
}

/// Whether all that is left for it to do is to look about again.
bool is_calm(const Manner& manner, Time now) {
    return manner.role.kind == RoleKind::alone && manner.gaze == no_index &&
           manner.attends == no_index && now >= manner.glance_ends && now >= manner.startled_until;
}

const Formation* find_formation(const Vector<Formation>& sorted, uint32_t group) {
    const auto found =
        std::partition_point(sorted.begin(), sorted.end(),
                             [&](const Formation& formation) { return formation.group < group; });
    return found != sorted.end() && found->group == group ? &*found : nullptr;
}

} // namespace

void Manners::remove(uint32_t body) {
    rows_[body] = rows_.back();
    rows_.pop_back();
    calm_until_[body] = calm_until_.back();
    calm_until_.pop_back();
}

void Manners::set_role(uint32_t body, const Role& role, Time now) {
    Manner& manner = rows_[body];
    if (role.kind != manner.role.kind || role.group != manner.role.group) {
        manner.attends = no_index;
        manner.speaks_until = std::min(manner.speaks_until, now);
        manner.away_since = never;
        manner.stance = {};
        manner.off_party = {};
    } else if (role.kind == RoleKind::queue && role.spot != manner.role.spot) {
        manner.moves_up_at =
            now + from_seconds(moving_up_s * Random(manner.random_seed, Purpose::stance,
                                                    static_cast<uint64_t>(now))
                                                 .between(0.5F, 2.5F));
    }
    if (role.kind == RoleKind::alone && role.facing != Vec2{}) {
        crowd_.bodies().wanted_facing[body] = direction_of(role.facing, {1, 0});
    }
    manner.role = role;
    calm_until_[body] = 0;
}

void Manners::startle(uint32_t body, Vec2 at, Time now) {
    Manner& manner = rows_[body];
    Random random(manner.random_seed, Purpose::glance, static_cast<uint64_t>(now));
    calm_until_[body] = 0;
    manner.startled_by = at;
    manner.startled_until = now + from_seconds(startled_s * random.between(0.5F, 1.5F));
}

MannersMoment Manners::moment_at(Time now, float seconds) {
    const auto edge_of_sight = [](float blind_degrees) {
        return direction_at(pi - blind_degrees * radians_per_degree / 2).x;
    };
    return {tuning_,
            mesh_,
            sight_,
            crowd_,
            crowd_.bodies(),
            rows_,
            calm_until_,
            now,
            seconds,
            edge_of_sight(tuning_.blind_near_degrees),
            edge_of_sight(tuning_.blind_far_degrees)};
}

bool Manners::steps_at(Time end) { return end % manners_interval == 0; }

std::span<const Report> Manners::step(Time start, Time end) {
    reports_.clear();
    if (!steps_at(end)) {
        return reports_;
    }
    const ProfileScope profile("manners");
    const MannersMoment moment =
        moment_at(end, to_seconds(std::max(manners_interval, end - start)));
    const uint32_t count = count_of(rows_);
    outcomes_.resize(count);
    needs_more_.assign(count, 0);
    jobs_.for_ranges(count, manners_per_job,
                     [&](uint32_t begin, uint32_t past) { mind_rows(moment, begin, past); });
    grouped_.clear();
    for (uint32_t body = 0; body < count; ++body) {
        if (needs_more_[body] == 0) {
            continue;
        }
        if (const std::optional<Report>& outcome = outcomes_[body]) {
            reports_.push_back(*outcome);
        }
        if (moment.is_player(body)) {
            draw_glances(moment, body, reports_);
        }
        if (is_grouped(rows_[body].role)) {
            grouped_.emplace_back(rows_[body].role.group, body);
        }
    }
    direct_groups(moment);
    return reports_;
}

void Manners::mind_rows(const MannersMoment& moment, uint32_t begin, uint32_t end) {
    std::array<uint32_t, manners_per_job> minding;
    size_t count = 0;
    for (uint32_t body = begin; body < end; ++body) {
        moment.bodies.guide[body] = {};
        minding[count] = body;
        count += moment.now >= calm_until_[body] || moment.bodies.stands(body) ||
                         crowd_.has_touched(body)
                     ? 1
                     : 0;
    }
    constexpr size_t rows_ahead = 4;
    for (size_t index = 0; index < count; ++index) {
        prefetch_whole(rows_[minding[std::min(index + rows_ahead, count - 1)]]);
        const uint32_t body = minding[index];
        mind_self(moment, body);
        const Manner& manner = rows_[body];
        const bool is_player = moment.is_player(body);
        needs_more_[body] = outcomes_[body] || is_player || is_grouped(manner.role) ? 1 : 0;
        calm_until_[body] = !is_player && is_calm(manner, moment.now) ? manner.looks_about_at : 0;
    }
}

/// Jobs run this side by side. It writes only this body's rows, and of those nothing that another
/// body reads.
void Manners::mind_self(const MannersMoment& moment, uint32_t body) {
    const Manner& manner = rows_[body];
    std::optional<Report>& outcome = outcomes_[body];
    outcome.reset();
    if (moment.is_player(body)) {
        return;
    }
    if (manner.role.has_manners) {
        outcome = keep_personal_space(moment, body);
        outcome = outcome ? outcome : look_about(moment, body);
    }
    if (manner.role.kind == RoleKind::thing) {
        settle_on(moment, body, manner.role.spot.at, direction_of(manner.role.facing, {1, 0}));
    } else if (manner.role.kind == RoleKind::queue) {
        const Vec2 kept =
            moment.is_on_tiles() ? moment.bodies.walk[body].aim : moment.bodies.at[body];
        const Vec2 spot = moment.now >= manner.moves_up_at ? manner.role.spot.at : kept;
        const std::optional<Report> strayed =
            step_to(moment, body, spot, direction_of(manner.role.facing, {1, 0}));
        outcome = outcome ? outcome : strayed;
    }
    if (moment.now < manner.startled_until && !manner.role.is_down) {
        turn_to_noise(moment, body);
    } else {
        turn_head(moment, body);
    }
}

void Manners::direct_groups(const MannersMoment& moment) {
    earlier_.swap(formations_);
    formations_.clear();
    if (grouped_.empty()) {
        return;
    }
    std::sort(grouped_.begin(), grouped_.end());
    circles_.begin_step(count_of(rows_));
    // Circles first, since a party's pull is added to that of going round one.
    for (const RoleKind kind : {RoleKind::circle, RoleKind::party}) {
        for (auto next = grouped_.begin(); next != grouped_.end();) {
            const uint32_t group = next->first;
            for (members_.clear(); next != grouped_.end() && next->first == group; ++next) {
                members_.push_back(next->second);
            }
            const Role& role = rows_[members_[0]].role;
            if (role.kind == kind && members_.size() >= 2 && members_.size() <= max_group_size) {
                const Formation* known = find_formation(earlier_, group);
                direct_group(moment,
                             formations_.emplace_back(
                                 known != nullptr ? *known : Formation{group, role.spot.at}));
            }
        }
    }
    std::sort(formations_.begin(), formations_.end(),
              [](const Formation& a, const Formation& b) { return a.group < b.group; });
}

void Manners::direct_group(const MannersMoment& moment, Formation& formation) {
    take_turns(moment, formation, members_, reports_);
    if (rows_[members_[0]].role.kind == RoleKind::circle) {
        circles_.direct(moment, formation, members_, reports_);
    } else if (const std::optional<Report> report =
                   moment.is_on_tiles() ? std::nullopt : direct_party(moment, members_)) {
        reports_.push_back(*report);
    }
}

bool Manners::may_greet(uint32_t first, uint32_t second, Time now) const {
    const auto is_ready = [&](uint32_t body) {
        return body != no_index && (rows_[body].remarked_at == never ||
                                    now - rows_[body].remarked_at >=
                                        from_seconds(tuning_.remark_interval_s * greeting_share));
    };
    return is_ready(crowd_.body_of(first)) && is_ready(crowd_.body_of(second));
}

void Manners::greet(uint32_t first, uint32_t second, Time now) {
    const MannersMoment moment = moment_at(now, 0);
    for (const auto& [person, other] : {std::pair{first, second}, std::pair{second, first}}) {
        if (const uint32_t body = crowd_.body_of(person); rows_[body].role.has_manners) {
            address(moment, body, crowd_.body_of(other));
        }
    }
}

const Formation* Manners::formation_of(uint32_t body) const {
    const uint32_t group = rows_[body].role.group;
    return group != no_index ? find_formation(formations_, group) : nullptr;
}

void Manners::describe_state(Archive& archive) {
    archive.records("manners", rows_, max_people, mesh_.grid.zone_count());
    archive.records("huddles", formations_, max_people);
}

void Manners::reset_caches() {
    require(rows_.size() == crowd_.bodies().count(), "the bodies and their manners disagree");
    calm_until_.assign(rows_.size(), 0);
    for (const Manner& manner : rows_) {
        require((manner.role.kind == RoleKind::alone || manner.role.kind == RoleKind::thing) ==
                    (manner.role.group == no_index),
                "a role does not hang together");
    }
}

} // namespace thorp
