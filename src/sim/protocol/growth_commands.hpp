// The commands that planners answer with, and those by which a game does the same. Their kinds are
// one series with those of commands.hpp. The town may have moved on since a planner saw it, so
// whatever no longer fits is passed over.
#pragma once

#include "sim/protocol/commands.hpp"

namespace thorp {

constexpr uint32_t max_crowded_chunks = 256;
constexpr uint32_t max_decision_places = 4;

/// Each part is `no_index` if it is not offered.
struct Settle {
    static constexpr uint32_t kind = 9;
    PersonId who;
    uint32_t home = no_index;
    uint32_t job = no_index;
    uint32_t workplace = no_index;
};
void describe(Archive& archive, Settle& command);

/// From the host, after a planner's commands: the digest that was taken then has its answer.
struct ClosePlan {
    static constexpr uint32_t kind = 10;
    uint32_t planner = 0;
    Time digest_taken_at = 0;
};
void describe(Archive& archive, ClosePlan& command);

/// The numbers of the first three are those of the public API. They take no time, and cost nothing.
enum class Work : uint8_t { build, improve, pull_down, begin_at_public_cost };

struct Build {
    static constexpr uint32_t kind = 37;
    String place;
    Work work = Work::build;
};
void describe(Archive& archive, Build& command);

/// Replaces the list of chunks that routes keep out of.
struct PriceStreets {
    static constexpr uint32_t kind = 38;
    Vector<uint32_t> crowded_chunks; ///< Sorted.
};
void describe(Archive& archive, PriceStreets& command);

/// Someone falls in with a walker or, if that is nobody, leaves their party.
struct Regroup {
    static constexpr uint32_t kind = 39;
    PersonId who;
    PersonId with{};
};
void describe(Archive& archive, Regroup& command);

struct Decide {
    static constexpr uint32_t kind = 40;
    uint32_t faction = 0;
    uint32_t decision = 0;
    Vector<uint32_t> places{};
};
void describe(Archive& archive, Decide& command);

} // namespace thorp
