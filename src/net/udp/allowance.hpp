// A token bucket.
#pragma once

#include "net/udp/limits.hpp"

#include <algorithm>

namespace thorp::net::udp {

class Allowance {
public:
    explicit Allowance(Rate rate) : rate_(rate), left_(rate.at_once) {}

    /// Whether one more is within the rate.
    [[nodiscard]] bool spend() {
        const Clock::time_point now = Clock::now();
        const double seconds = std::chrono::duration<double>(now - counted_).count();
        counted_ = now;
        left_ = std::min(rate_.at_once, left_ + seconds * rate_.per_second);
        if (left_ < 1) {
            return false;
        }
        left_ -= 1;
        return true;
    }

private:
    Rate rate_;
    double left_;
    Clock::time_point counted_ = Clock::now();
};

} // namespace thorp::net::udp
