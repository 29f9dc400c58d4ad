// ThreadLocal<T> against the native keyword at its cheapest: an integer with no constructor.
#include "benchmarks.hpp"
#include "counters.hpp"
#include "turns.hpp"

namespace bench {

Json thread_local_access(const Options& /*options*/) {
    constexpr uint64_t accesses_per_turn = 5000000;
    constexpr int turns = 101;
    bool is_exact = true;
    const auto turn_of = [&](uint64_t (*count)(uint64_t)) {
        return seconds_for(
            [&] { is_exact = count(accesses_per_turn) == accesses_per_turn && is_exact; });
    };
    const TurnSeconds seconds = take_turns(
        turns, [&] { return turn_of(count_with_thorp); }, [&] { return turn_of(count_natively); });
    const auto side = [](double turn_s) {
        return Json{{"nanoseconds_per_access", 1e9 * turn_s / accesses_per_turn}};
    };
    Json figures{{"ratio", seconds.theirs / seconds.ours},
                 {"thorp", side(seconds.ours)},
                 {"native", side(seconds.theirs)}};
    if (!is_exact) {
        figures["shortfall"] = "a counter missed an access";
    }
    return figures;
}

} // namespace bench
