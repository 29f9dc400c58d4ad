#include "command/progress_bar.hpp"

#include "common/calendar.hpp"

#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace app {

ProgressBar::ProgressBar() : on_terminal_(isatty(fileno(stderr)) != 0) {}

void ProgressBar::show(double share, int64_t day, float hour) {
    constexpr std::chrono::milliseconds interval(100);
    constexpr size_t width = 30;
    const auto now = std::chrono::steady_clock::now();
    if (!on_terminal_ || now - drawn_at_ < interval) {
        return;
    }
    drawn_at_ = now;
    is_drawn_ = true;
    const std::string done(static_cast<size_t>(share * width), '#');
    fmt::print(stderr, "\r[{:.<{}}] {:3.0f}%  day {}, {}", done, width, 100 * share, day + 1,
               time_of_day(hour));
}

void ProgressBar::clear() noexcept {
    if (std::exchange(is_drawn_, false)) {
        std::fputs("\r\x1b[K", stderr);
    }
}

} // namespace app
