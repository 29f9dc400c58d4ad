// Two sides take turns, so that a noisy machine slows both alike.
#pragma once

#include <algorithm>
#include <vector>

namespace bench {

[[nodiscard]] inline double median_of(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values.at(values.size() / 2);
}

/// The first decile. A long turn is likelier to be interrupted than a short one, so on a busy
/// machine the median would flatter the faster side.
[[nodiscard]] inline double undisturbed(std::vector<double> seconds) {
    std::sort(seconds.begin(), seconds.end());
    return seconds.at(seconds.size() / 10);
}

struct TurnSeconds {
    double ours;
    double theirs;
};

/// Each side gives the seconds that its turn took. One more turn comes first, to warm them up.
template <class Ours, class Theirs>
[[nodiscard]] TurnSeconds take_turns(int turns, const Ours& ours, const Theirs& theirs) {
    ours();
    theirs();
    std::vector<double> our_seconds(turns);
    std::vector<double> their_seconds(turns);
    for (int turn = 0; turn < turns; ++turn) {
        our_seconds[turn] = ours();
        their_seconds[turn] = theirs();
    }
    return {undisturbed(our_seconds), undisturbed(their_seconds)};
}

} // namespace bench
