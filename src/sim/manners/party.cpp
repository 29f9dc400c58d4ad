#include "sim/manners/party.hpp"

#include "sim/crowd/steering.hpp"

#include <algorithm>
#include <array>

namespace thorp {
namespace {

constexpr uint32_t most_abreast = 3;
constexpr float rank_share = 1.3F; // Of the spacing from side to side.
constexpr float middle_lags_m = 0.15F;
constexpr float closing_up_s = 0.8F;
constexpr float most_pull_share = 0.6F; // Of their speed.
/// Members further than this from the middle are not yet walking together.
constexpr float together_m = 4;
constexpr float looks_ahead_m = 5;
constexpr float waiting_share_per_m = 0.25F;
constexpr float most_waiting_share = 0.75F;
constexpr float arrival_slack_m = 0.06F;

class PartyStep {
public:
    PartyStep(const MannersMoment& moment, std::span<const uint32_t> members)
        : moment_(moment), bodies_(moment.bodies) {
        for (const uint32_t body : members) {
            middle_ += bodies_.at[body] / static_cast<float>(members.size());
            if (!bodies_.stands(body) && bodies_.mover[body] == Mover::itself) {
                walkers_[count_++] = {0, body};
            }
        }
        is_whole_ = members.size() == moment.manners[members[0]].role.group_size;
        is_together_ = std::all_of(members.begin(), members.end(), [&](uint32_t body) {
            return distance(bodies_.at[body], middle_) <
                       together_m + static_cast<float>(members.size()) / 4 &&
                   bodies_.zone[body] == bodies_.zone[members[0]] &&
                   std::abs(bodies_.z[body] - bodies_.z[members[0]]) < same_storey_m &&
                   moment.can_walk_to(body, middle_);
        });
        all_walk_ = count_ == members.size();
    }

    std::optional<Report> run() {
        if (count_ == 0) {
            return std::nullopt;
        }
        const uint32_t first = walkers_[0].second;
        const Walk& walk = bodies_.walk[first];
        const bool ends = std::all_of(walkers().begin(), walkers().end(), [&](const auto& entry) {
            return bodies_.walk[entry.second].is_last_leg &&
                   !bodies_.walk[entry.second].is_detouring;
        });
        if (is_together_ && is_whole_ && ends &&
            distance(middle_, walk.aim) <= walk.arrive_within_m + arrival_slack_m) {
            return Report{ReportKind::party_arrived, moment_.person(first)};
        }
        if (!is_together_ || !all_walk_) {
            wait_for_the_last();
            return std::nullopt;
        }
        for (const auto& [order, body] : walkers()) {
            heading_ += ends ? bodies_.walk[body].aim - middle_
                             : direction_of(bodies_.walk[body].aim - bodies_.at[body]);
            spacing_m_ +=
                std::max(moment_.tuning.party_spacing_m * moment_.manners[body].role.space,
                         3 * bodies_.radius[body]) /
                static_cast<float>(count_);
        }
        heading_ = direction_of(heading_, bodies_.facing[first]);
        const float to_aim_m = distance(middle_, walk.path->points[walk.next].position.at);
        form_ranks(count_abreast(std::min(looks_ahead_m, ends ? to_aim_m : to_aim_m + spacing_m_)),
                   ends);
        return std::nullopt;
    }

private:
    [[nodiscard]] std::span<std::pair<float, uint32_t>> walkers() {
        return std::span(walkers_).first(count_);
    }

    void wait_for_the_last() {
        float most_m = 0;
        for (const auto& [order, body] : walkers()) {
            most_m = std::max(most_m, bodies_.metres_left[body]);
        }
        for (const auto& [order, body] : walkers()) {
            const float share = std::min(most_waiting_share, (most_m - bodies_.metres_left[body]) *
                                                                 waiting_share_per_m);
            bodies_.guide[body].pull += free_velocity(bodies_, body) * -share;
        }
    }

    /// Tries lanes ever further to each side, for as long as they are clear ahead.
    [[nodiscard]] uint32_t count_abreast(float ahead_m) const {
        const uint32_t wanted = count_ == 4 ? 2 : std::min(count_, most_abreast);
        const Mesh& mesh = moment_.mesh;
        const uint32_t first = walkers_[0].second;
        const PolygonRef polygon =
            mesh.trace(bodies_.polygon[first], bodies_.at[first], middle_).polygon;
        const uint32_t half_lanes_wanted = 2 * (wanted - 1);
        uint32_t half_lanes = 0;
        for (const Vec2 side : {left_of(heading_), right_of(heading_)}) {
            for (uint32_t lane = 1; half_lanes < half_lanes_wanted; ++lane) {
                const Trace across = mesh.trace(
                    polygon, middle_, middle_ + side * (spacing_m_ * static_cast<float>(lane) / 2));
                if (across.wall != nullptr ||
                    mesh.trace(across.polygon, across.reached, across.reached + heading_ * ahead_m)
                            .wall != nullptr) {
                    break;
                }
                ++half_lanes;
            }
        }
        return 1 + half_lanes / 2;
    }

    template <class Key>
    static void sort_by(std::span<std::pair<float, uint32_t>> entries, const Key& key) {
        for (auto& [order, body] : entries) {
            order = key(body);
        }
        std::sort(entries.begin(), entries.end());
    }

    /// Everyone takes the place that suits where they already are, so nobody crosses another.
    void form_ranks(uint32_t abreast, bool ends) {
        sort_by(walkers(),
                [&](uint32_t body) { return dot(middle_ - bodies_.at[body], heading_); });
        std::array<Vec2, max_group_size> places;
        Vec2 mean;
        for (uint32_t first = 0, rank = 0; first < count_; first += abreast, ++rank) {
            const uint32_t size = std::min(abreast, count_ - first);
            sort_by(walkers().subspan(first, size),
                    [&](uint32_t body) { return cross(heading_, bodies_.at[body] - middle_); });
            for (uint32_t file = 0; file < size; ++file) {
                places[first + file] = {
                    -rank_share * spacing_m_ * static_cast<float>(rank) -
                        (size == 3 && file == 1 ? middle_lags_m : 0),
                    spacing_m_ * (static_cast<float>(file) - static_cast<float>(size - 1) / 2)};
                mean += places[first + file] / static_cast<float>(count_);
            }
        }
        for (uint32_t index = 0; index < count_; ++index) {
            const uint32_t body = walkers_[index].second;
            const Walk& walk = bodies_.walk[body];
            const Vec2 error = middle_ + rotated(places[index] - mean, heading_) - bodies_.at[body];
            Vec2 pull = limit_length(error / closing_up_s, walk.speed_mps * most_pull_share);
            if (ends) {
                // It is the middle that makes for the goal.
                const Vec2 own = free_velocity(bodies_, body);
                pull += heading_ * length(own) - own;
            }
            moment_.manners[body].off_party = bodies_.at[body] - middle_;
            // Whoever has got nowhere for a while looks after themselves.
            bodies_.guide[body].pull += pull * saturate(2 - walk.stalled_s);
        }
    }

    const MannersMoment& moment_;
    Bodies& bodies_;
    std::array<std::pair<float, uint32_t>, max_group_size> walkers_{}; // (key for sorting, body)
    uint32_t count_ = 0;
    Vec2 middle_;
    Vec2 heading_;
    float spacing_m_ = 0;
    bool is_whole_ = false;
    bool is_together_ = false;
    bool all_walk_ = false;
};

} // namespace

std::optional<Report> direct_party(const MannersMoment& moment, std::span<const uint32_t> members) {
    return PartyStep(moment, members).run();
}

} // namespace thorp
