// The statistics by which the report and the benchmarks describe a town.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace app {

/// Empty where there is nothing to measure, such as the mean of no values.
using Statistic = std::optional<double>;

[[nodiscard]] Statistic ratio_of(Statistic part, Statistic whole);
[[nodiscard]] Statistic mean_of(std::span<const double> values);

/// The value that `share` of them lie below, read off the line between the two nearest. 0.5 gives
/// the median.
[[nodiscard]] Statistic quantile_of(std::vector<double> values, double share);

/// For each number of people from none to all, the share of everything that so many of the poorest
/// have. A debt counts as nothing. Empty if nobody has anything.
[[nodiscard]] std::vector<double> lorenz_curve(std::vector<double> means);

/// 0 if all have the same, and nearly 1 if one has everything.
[[nodiscard]] Statistic gini_of(std::span<const double> lorenz);

/// Who is tied to whom, by their numbers. A tie runs both ways.
class Web {
public:
    using Tie = std::pair<uint32_t, uint32_t>;

    Web() = default;
    /// A tie that is given twice counts once, and one to oneself not at all.
    Web(size_t count, std::span<const Tie> ties);

    [[nodiscard]] size_t size() const { return others_.size(); }
    /// In rising order.
    [[nodiscard]] const std::vector<uint32_t>& of(size_t one) const { return others_[one]; }
    [[nodiscard]] std::vector<double> tie_counts() const;
    /// The share of the pairs of someone's friends who are each other's, averaged over those who
    /// have two or more.
    [[nodiscard]] Statistic clustering() const;

private:
    std::vector<std::vector<uint32_t>> others_;
};

/// The years of a life that were seen.
struct LifeSpan {
    double first_age = 0;
    double last_age = 0;
    bool has_died = false; ///< Otherwise they have left, or still live.
};

/// Of those who reach one age, the share who reach another. It comes from the deaths for each year
/// lived, taken ten years of age at a time, so nobody need have been seen all the way. Empty if
/// nobody was seen in one of those decades.
[[nodiscard]] Statistic survival_of(std::span<const LifeSpan> lives, int from_age, int to_age);

} // namespace app
