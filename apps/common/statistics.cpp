#include "common/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace app {
namespace {

constexpr int years_of_age_together = 10;

/// Both are sorted. It walks the shorter, so that someone whom everyone knows costs little.
double count_in_common(std::span<const uint32_t> one, std::span<const uint32_t> other) {
    if (one.size() > other.size()) {
        std::swap(one, other);
    }
    return static_cast<double>(std::count_if(one.begin(), one.end(), [&](uint32_t each) {
        return std::binary_search(other.begin(), other.end(), each);
    }));
}

Statistic deaths_a_year(std::span<const LifeSpan> lives, double from_age, double to_age) {
    double deaths = 0;
    double years = 0;
    for (const LifeSpan& life : lives) {
        years += std::clamp(life.last_age, from_age, to_age) -
                 std::clamp(life.first_age, from_age, to_age);
        deaths += life.has_died && life.last_age >= from_age && life.last_age < to_age ? 1 : 0;
    }
    return ratio_of(deaths, years);
}

} // namespace

Statistic ratio_of(Statistic part, Statistic whole) {
    return part && whole && *whole > 0 ? Statistic(*part / *whole) : std::nullopt;
}

Statistic mean_of(std::span<const double> values) {
    return ratio_of(std::accumulate(values.begin(), values.end(), 0.0),
                    static_cast<double>(values.size()));
}

Statistic quantile_of(std::vector<double> values, double share) {
    if (values.empty()) {
        return std::nullopt;
    }
    const double rank = share * static_cast<double>(values.size() - 1);
    const auto below = values.begin() + static_cast<ptrdiff_t>(rank);
    std::nth_element(values.begin(), below, values.end());
    const auto above = std::min_element(below + 1, values.end());
    return above == values.end() ? *below : std::lerp(*below, *above, rank - std::floor(rank));
}

std::vector<double> lorenz_curve(std::vector<double> means) {
    std::sort(means.begin(), means.end());
    std::vector<double> curve{0};
    for (const double coins : means) {
        curve.push_back(curve.back() + std::max(0.0, coins));
    }
    const double all = curve.back();
    if (all <= 0) {
        return {};
    }
    for (double& held : curve) {
        held /= all;
    }
    return curve;
}

Statistic gini_of(std::span<const double> lorenz) {
    if (lorenz.size() < 2) {
        return std::nullopt;
    }
    // The area under the curve, by trapezia. Its ends, 0 and 1, count half.
    const double area = (std::accumulate(lorenz.begin(), lorenz.end(), 0.0) - 0.5) /
                        static_cast<double>(lorenz.size() - 1);
    return std::max(0.0, 1 - 2 * area);
}

Web::Web(size_t count, std::span<const Tie> ties) : others_(count) {
    for (const auto& [one, other] : ties) {
        if (one != other) {
            others_[one].push_back(other);
            others_[other].push_back(one);
        }
    }
    for (std::vector<uint32_t>& others : others_) {
        std::sort(others.begin(), others.end());
        others.erase(std::unique(others.begin(), others.end()), others.end());
    }
}

std::vector<double> Web::tie_counts() const {
    std::vector<double> counts;
    counts.reserve(others_.size());
    for (const std::vector<uint32_t>& others : others_) {
        counts.push_back(static_cast<double>(others.size()));
    }
    return counts;
}

Statistic Web::clustering() const {
    std::vector<double> shares;
    for (const std::vector<uint32_t>& friends : others_) {
        if (friends.size() < 2) {
            continue;
        }
        double tied = 0; // Each pair is met from both its ends.
        for (const uint32_t one : friends) {
            tied += count_in_common(friends, others_[one]);
        }
        shares.push_back(tied / static_cast<double>(friends.size() * (friends.size() - 1)));
    }
    return mean_of(shares);
}

Statistic survival_of(std::span<const LifeSpan> lives, int from_age, int to_age) {
    double share = 1;
    for (int age = from_age; age < to_age; age += years_of_age_together) {
        const int years = std::min(years_of_age_together, to_age - age);
        const Statistic rate = deaths_a_year(lives, age, age + years);
        if (!rate) {
            return std::nullopt;
        }
        share *= std::exp(-*rate * years);
    }
    return share;
}

} // namespace app
