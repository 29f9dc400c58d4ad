#pragma once

#include <chrono>

namespace app {

/// Draws on standard error, if that is a terminal, and clears its line at the end.
class ProgressBar {
public:
    ProgressBar();
    ~ProgressBar() { clear(); }
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    void show(double share, int64_t day, float hour);
    void clear() noexcept;

private:
    bool on_terminal_;
    bool is_drawn_ = false;
    std::chrono::steady_clock::time_point drawn_at_ = std::chrono::steady_clock::now();
};

} // namespace app
