#include "figures.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace thorp::godot {
namespace {

/// A figure takes this much longer than a tick to get there, so that one that is late shows no
/// halt.
constexpr double tick_slack = 1.25;
constexpr float half_turn = std::numbers::pi_v<float>;

} // namespace

thorp_status Figures::update(World& world, double seconds) {
    do {
        copied_.resize(std::max<size_t>(copied_.size(), view_.body_count));
        const thorp_status status =
            world.copy_view(view_, copied_.data(), static_cast<uint32_t>(copied_.size()));
        if (status != THORP_OK) {
            return status;
        }
    } while (view_.body_count > copied_.size());

    // While time stands still, commands can still add, remove and move bodies.
    const bool is_paused = (view_.flags & THORP_VIEW_PAUSED) != 0 || seconds == 0;
    const bool has_jumps =
        std::any_of(copied_.begin(), copied_.begin() + view_.body_count,
                    [](const thorp_body& body) { return (body.flags & THORP_BODY_JUMPED) != 0; });
    if (view_.time_milliseconds != shown_milliseconds_ || view_.body_count != bodies_.size() ||
        has_jumps || is_paused) {
        take_new_view();
        elapsed_s_ = is_paused ? span_s_ : 0;
    }
    elapsed_s_ += seconds;
    return THORP_OK;
}

void Figures::take_new_view() {
    order_.clear();
    for (uint32_t row = 0; row < view_.body_count; ++row) {
        order_.emplace_back(copied_[row].person.bits, row);
    }
    std::sort(order_.begin(), order_.end());
    next_starts_.clear();
    auto earlier = bodies_.begin();
    for (const auto& [id, row] : order_) {
        while (earlier != bodies_.end() && earlier->person.bits < id) {
            ++earlier;
        }
        const thorp_body& body = copied_[row];
        const bool walked = earlier != bodies_.end() && earlier->person.bits == id &&
                            (body.flags & THORP_BODY_JUMPED) == 0;
        next_starts_.push_back(walked ? pose_of(*earlier) : Pose{body.at, body.facing});
    }
    starts_.swap(next_starts_);
    bodies_.clear();
    for (const auto& [id, row] : order_) {
        bodies_.push_back(copied_[row]);
    }
    shown_milliseconds_ = view_.time_milliseconds;
    span_s_ = tick_slack * std::max(view_.tick_milliseconds, 1U) / 1000;
}

const thorp_body* Figures::find(thorp_person_id person) const {
    const auto found =
        std::partition_point(bodies_.begin(), bodies_.end(), [&](const thorp_body& body) {
            return body.person.bits < person.bits;
        });
    return found != bodies_.end() && found->person.bits == person.bits ? &*found : nullptr;
}

Figures::Pose Figures::pose_of(const thorp_body& body) const {
    const Pose& start = starts_[static_cast<size_t>(&body - bodies_.data())];
    const double share = std::min(1.0, elapsed_s_ / span_s_);
    const auto between = [&](double from, double to) { return from + (to - from) * share; };
    const auto wrapped = [](float angle) {
        return std::abs(angle) > half_turn ? angle - std::copysign(2 * half_turn, angle) : angle;
    };
    return {
        {between(start.at.x, body.at.x), between(start.at.y, body.at.y),
         between(start.at.z, body.at.z)},
        wrapped(start.facing + wrapped(body.facing - start.facing) * static_cast<float>(share))};
}

} // namespace thorp::godot
