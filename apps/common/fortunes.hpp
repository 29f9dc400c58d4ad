// The figures of a town's ledger over time, as the report and the testbed plot them.
#pragma once

#include "common/town_loader.hpp"

#include <vector>

namespace app {

struct Series {
    std::string name;
    uint32_t colour = 0; ///< 0xRRGGBB.
    std::vector<float> values{};
};

/// Its series share a scale, from zero.
struct Chart {
    std::string title;
    std::vector<Series> series;

    [[nodiscard]] float highest() const;
};

class Fortunes {
public:
    /// Past this many samples, every other one is dropped, and they are taken half as often.
    static constexpr size_t most_samples = 1024;

    /// Takes thorp_reader_ledger's answer.
    void add(const Json& ledger);

    std::vector<int64_t> days;
    std::vector<Chart> charts;

private:
    void put(std::string_view title, const std::string& name, double value);

    int64_t stride_days_ = 0; // 0 takes every sample.
};

} // namespace app
