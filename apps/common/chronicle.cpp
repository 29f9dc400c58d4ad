#include "common/chronicle.hpp"

#include "common/words.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace app {

namespace {

/// Empty unless it is counted.
std::string heading_of(const thorp_event& event) {
    const std::string what = in_words(thorp::view_of(event.text));
    switch (event.kind) {
    case THORP_EVENT_MILESTONE:
        if (what == "married" || what == "leaving") {
            return what == "married" ? "weddings" : "left the town";
        }
        return what == "born" || what == "settled" ? what : "";
    case THORP_EVENT_DIED:
        return what.empty() ? "killed" : "died of " + what;
    case THORP_EVENT_BUILT:
    case THORP_EVENT_BUILDING_CHANGED:
        return what == "begun" ? "" : "buildings " + what;
    case THORP_EVENT_SHIP:
        return "ships";
    default:
        return "";
    }
}

/// Empty unless it gets a line.
Chronicle::Line line_of(const thorp_event& event) {
    const std::string what = in_words(thorp::view_of(event.text));
    const std::string subject(thorp::view_of(event.subject));
    if (event.kind == THORP_EVENT_DECIDED) {
        return {"", fmt::format("The {} decided: {}.", in_words(subject), what)};
    }
    if (event.kind == THORP_EVENT_BUILT ||
        (event.kind == THORP_EVENT_BUILDING_CHANGED && what == "pulled down")) {
        return {subject, fmt::format(" was {}.", what)};
    }
    return {"", event.kind == THORP_EVENT_GATHERING_BEGAN
                    ? fmt::format("People gathered for {}.", what)
                    : ""};
}

} // namespace

std::string Chronicle::Period::tally() const {
    std::string text;
    for (const auto& [heading, count] : counts) {
        text += fmt::format("{}{}: {}", text.empty() ? "" : "; ", heading, count);
    }
    return text;
}

void Chronicle::note(const thorp_event& event, int64_t calendar_milliseconds) {
    const std::string heading = heading_of(event);
    const Line line = line_of(event);
    if (heading.empty() && line.text.empty()) {
        return;
    }
    const auto day =
        static_cast<int64_t>(static_cast<double>(calendar_milliseconds) / 1000 / day_seconds_);
    if (periods_.empty() || day >= periods_.back().first_day + days_per_period_) {
        periods_.push_back({day / days_per_period_ * days_per_period_});
    }
    if (periods_.size() > most_periods) {
        periods_.pop_front();
    }
    Period& period = periods_.back();
    if (!heading.empty()) {
        ++period.counts[heading];
    }
    if (!line.text.empty() && period.lines.size() < most_lines_in_period &&
        std::find(period.lines.begin(), period.lines.end(), line) == period.lines.end()) {
        period.lines.push_back(line);
    }
}

} // namespace app
