#pragma once

#include "benchmarks.hpp"
#include "square.hpp"

#include <random>
#include <unordered_map>

namespace bench {

/// A watched town with only the default rules, in which people are added, ordered and measured.
/// They are numbered from 0 as they are added.
class Trial {
public:
    struct Body {
        bool is_there = false;
        Point at;
        double facing = 0;
    };

    explicit Trial(const std::string& floor, const std::string& walls = "");

    size_t add(Point at, double speed_mps = 1.33);
    void order(int32_t kind, const std::vector<size_t>& who, Point goal = {}, uint32_t flags = 0);
    void join(size_t who, size_t host);
    /// Gives everyone as they stand afterwards.
    const std::vector<Body>& run(double seconds);
    /// The same numbers in every run, on any standard library.
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(bits_()) / 0x1p32;
    }

private:
    void give(thorp_order_def def, const std::vector<size_t>& who);

    thorp::World world_;
    std::mt19937 bits_{1}; // NOLINT(cert-msc32-c,cert-msc51-cpp)
    std::vector<Body> bodies_;
    std::unordered_map<uint64_t, size_t> number_of_;
};

/// An outline, as a town file has it.
[[nodiscard]] std::string box(double left, double low, double right, double high);

[[nodiscard]] double percentile(std::vector<double> values, double share);

/// Figures, each with the band that real people fall in.
class Findings {
public:
    void add(const std::string& name, double value, double low, double high);
    [[nodiscard]] const Json& json() const { return json_; }

private:
    Json json_;
};

void measure_circles(Findings& findings);
void measure_walking(Findings& findings);

} // namespace bench
