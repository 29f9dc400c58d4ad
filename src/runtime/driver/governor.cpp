#include "runtime/driver/governor.hpp"

#include <algorithm>

namespace thorp {

namespace {

constexpr float attentive_m = 20;
constexpr uint32_t slow_ticks_per_second = 10;
constexpr float least_reach_m = 5;
/// About what is left of the load on entering each stage. For the last, on each step of it.
constexpr std::array<double, 4> share_left{1, 0.8, 0.65, 0.75};
/// It aims this far below the budget, and restores only what it expects to stay below that.
constexpr double headroom = 0.85;
/// Below this share of the budget, no one step can be too much.
constexpr double plenty_of_room = 0.25;
/// Detail that has to be given up again this soon was restored too early.
constexpr uint32_t windows_of_regret = 20;

/// The reach within which about that share of the bodies would be left.
float reach_that_keeps(double share, const World& world) {
    const Bodies& bodies = world.crowd().bodies();
    Vector<float> distances(bodies.count(), max_zone_size_m);
    for (const Observe& observer : world.detail().observers()) {
        for (uint32_t body = 0; body < bodies.count(); ++body) {
            if (bodies.zone[body] == observer.position.zone) {
                distances[body] =
                    std::min(distances[body], distance(bodies.at[body], observer.position.at));
            }
        }
    }
    if (distances.empty()) {
        return far_away;
    }
    const auto last_kept =
        distances.begin() +
        static_cast<ptrdiff_t>(share * static_cast<double>(distances.size() - 1));
    std::nth_element(distances.begin(), last_kept, distances.end());
    return std::max(least_reach_m, *last_kept - world.detail().reach_of_bodies());
}

float widest_radius_m(const World& world) {
    float widest = 0;
    for (const Observe& observer : world.detail().observers()) {
        widest = std::max(widest, observer.radius_m);
    }
    return widest;
}

} // namespace

void Governor::start_afresh(Session& session) { Governor().submit(session); }

void Governor::submit(Session& session) const {
    const LimitRate rate{stage_ >= Stage::fewer_ticks ? slow_ticks_per_second : LimitRate::none};
    const LimitDetail detail{stage_ >= Stage::far_bodies_slower ? attentive_m : far_away, reach_m_};
    if (rate.ticks_per_second != session.world().clock().rate_limit().ticks_per_second) {
        session.submit(command_bytes(rate));
    }
    if (detail != session.world().detail().limit()) {
        session.submit(command_bytes(detail));
    }
}

void Governor::review(double load, double budget, Session& session) {
    if (budget == 0) {
        *this = {};
        load_ = load;
        submit(session);
        return;
    }
    load_ = load;
    windows_since_restoring_ = std::min(most_calm_windows, windows_since_restoring_ + 1);
    if (std::exchange(is_settling_, false)) {
        return;
    }
    // One window alone may be a hiccup, or a burst of commands.
    const double lasting_load = std::min(load, std::exchange(load_before_, load));
    if (lasting_load > budget) {
        if (std::exchange(windows_since_restoring_, most_calm_windows) <= windows_of_regret) {
            calm_windows_needed_ = std::min(most_calm_windows, 2 * calm_windows_needed_);
        }
        give_up(headroom * budget / lasting_load, session.world());
    } else if (!restore(budget, session.world())) {
        return;
    }
    submit(session);
    is_settling_ = true;
    load_before_ = 0;
    calm_windows_ = 0;
}

void Governor::give_up(double share_to_keep, const World& world) {
    const Stage before = stage_;
    while (share_to_keep < 1 && stage_ < Stage::fewer_ticks) {
        stage_ = static_cast<Stage>(static_cast<int>(stage_) + 1);
        share_to_keep /= share_left[static_cast<size_t>(stage_)];
    }
    // Bodies are not taken on a guess at what the other stages will save, unless that falls far
    // short.
    if (share_to_keep < (stage_ == before ? 1 : share_left.back()) &&
        world.crowd().bodies().count() > 0) {
        stage_ = Stage::fewer_bodies;
        reach_m_ = std::min(reach_m_, reach_that_keeps(share_to_keep, world));
    }
}

/// False unless there has been room for one step more, for long enough.
bool Governor::restore(double budget, const World& world) {
    const double room = headroom * budget - load_ / share_left[static_cast<size_t>(stage_)];
    calm_windows_ = room > 0 ? std::min(most_calm_windows, calm_windows_ + 1) : 0;
    if (stage_ == Stage::full) {
        calm_windows_needed_ =
            calm_windows_ == most_calm_windows ? least_calm_windows : calm_windows_needed_;
        return false;
    }
    if (calm_windows_ <
        (load_ < plenty_of_room * budget ? least_calm_windows : calm_windows_needed_)) {
        return false;
    }
    windows_since_restoring_ = 0;
    if (stage_ == Stage::fewer_bodies) {
        constexpr double most_growth = 3;
        const double growth = std::min(most_growth, 1 / share_left.back() +
                                                        room / std::max(load_, room / most_growth));
        reach_m_ *= static_cast<float>(std::sqrt(growth));
        if (reach_m_ < widest_radius_m(world)) {
            return true;
        }
        reach_m_ = far_away;
    }
    stage_ = static_cast<Stage>(static_cast<int>(stage_) - 1);
    return true;
}

} // namespace thorp
