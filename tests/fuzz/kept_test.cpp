#include "fuzz/targets/targets.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>

namespace thorp::fuzz {
namespace {

/// By "target/name": a part of the message that the input is refused with, or "taken".
std::map<std::string, std::string> expected_outcomes() {
    std::ifstream file(THORP_SOURCE_DIR "/tests/fuzz/kept/outcomes.txt");
    std::map<std::string, std::string> outcomes;
    for (std::string path; file >> path >> std::ws;) {
        std::getline(file, outcomes[path]);
    }
    return outcomes;
}

class Fuzzing : public ::testing::TestWithParam<size_t> {
protected:
    static const Target& target() { return targets()[GetParam()]; }
};

TEST_P(Fuzzing, EverySeedIsTakenAndSurvivesItsTrial) {
    const Inputs seeds = target().seeds();
    EXPECT_FALSE(seeds.empty());
    for (const auto& [name, input] : seeds) {
        SCOPED_TRACE(name);
        EXPECT_EQ(target().run(input), "");
    }
}

// The outcome shows that an input still gets as far as the fault that it once met.
TEST_P(Fuzzing, EveryKeptInputHasItsOutcome) {
    const std::map<std::string, std::string> outcomes = expected_outcomes();
    const std::string folder = std::string(target().name) + "/";
    const Inputs kept = target().kept();
    EXPECT_EQ(std::ssize(kept), std::ranges::count_if(outcomes, [&](const auto& entry) {
                  return entry.first.starts_with(folder);
              }));
    for (const auto& [name, input] : kept) {
        SCOPED_TRACE(name);
        const Objection objection = target().run(input);
        EXPECT_NE((objection.empty() ? "taken" : objection).find(outcomes.at(folder + name)),
                  std::string::npos)
            << objection;
    }
}

INSTANTIATE_TEST_SUITE_P(Targets, Fuzzing, ::testing::Range(size_t{0}, targets().size()),
                         [](const auto& test) { return std::string(targets()[test.param].name); });

} // namespace
} // namespace thorp::fuzz
