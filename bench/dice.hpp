#pragma once

#include <random>

namespace bench {

/// The same numbers in every run, on any standard library.
class Dice {
public:
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(bits_()) / 0x1p32;
    }

private:
    std::mt19937 bits_{1}; // NOLINT(cert-msc32-c,cert-msc51-cpp)
};

} // namespace bench
