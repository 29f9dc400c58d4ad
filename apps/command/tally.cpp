#include "command/tally.hpp"

#include <algorithm>

namespace app {
namespace {

constexpr size_t most_witness_entries = 24;

std::string sparkline(const std::array<uint64_t, hours_per_day>& counts) {
    constexpr std::array<std::string_view, 9> bars{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    const uint64_t most = std::max<uint64_t>(1, *std::max_element(counts.begin(), counts.end()));
    std::string line;
    for (const uint64_t count : counts) {
        line += bars[static_cast<size_t>((count * (bars.size() - 1) + most - 1) / most)];
    }
    return line;
}

} // namespace

void Tally::note(const thorp_event& event, int64_t calendar_milliseconds) {
    orders_done_ += event.kind == THORP_EVENT_ORDER_DONE ? 1 : 0;
    orders_failed_ += event.kind == THORP_EVENT_ORDER_FAILED ? 1 : 0;
    if (event.kind != THORP_EVENT_ACTIVITY) {
        return;
    }
    const std::string name(thorp::view_of(event.text));
    Activity& activity = activities_[name];
    ++activity.times;
    activity.people.insert(event.person.bits);
    ++activity.begun_by_hour[static_cast<size_t>(calendar_.hour_at(calendar_milliseconds))];
    if (witness_.empty()) {
        witness_ = thorp::view_of(event.person_key);
    }
    if (witness_ == thorp::view_of(event.person_key) &&
        witness_day_.size() < most_witness_entries) {
        witness_day_.emplace_back(calendar_milliseconds, name);
    }
}

void Tally::print_activities() const {
    std::vector<std::pair<std::string, const Activity*>> sorted;
    sorted.reserve(activities_.size());
    for (const auto& [name, activity] : activities_) {
        sorted.emplace_back(name, &activity);
    }
    std::sort(sorted.begin(), sorted.end(), [](const auto& a, const auto& b) {
        return std::tie(b.second->times, a.first) < std::tie(a.second->times, b.first);
    });
    const double quarter = calendar_.clock_scale * hours_per_day / 4;
    fmt::print("\n  {:<16}{:>9}{:>9}   0h    {:<6g}{:<6g}{:g}\n", "activity", "times", "people",
               quarter, 2 * quarter, 3 * quarter);
    for (const auto& [name, activity] : sorted) {
        fmt::print("  {:<16}{:>9}{:>9}   {}\n", name, activity->times, activity->people.size(),
                   sparkline(activity->begun_by_hour));
    }
}

void Tally::print() const {
    if (!activities_.empty()) {
        print_activities();
        constexpr size_t entries_per_row = 4;
        fmt::print("\n  What {} did:", witness_);
        for (size_t index = 0; index < witness_day_.size(); ++index) {
            const auto& [time, name] = witness_day_[index];
            fmt::print("{}{} {:<14}", index % entries_per_row == 0 ? "\n    " : " ",
                       calendar_.clock_at(time), name);
        }
        fmt::print("\n");
    }
    if (orders_done_ + orders_failed_ > 0) {
        fmt::print("\n  Orders: {} done, {} failed.\n", orders_done_, orders_failed_);
    }
}

} // namespace app
