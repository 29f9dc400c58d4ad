// How people spend the day: all of them by the hour, and a few of them one by one.
#include "command/report/parts.hpp"

#include <numeric>

namespace app {
namespace {

constexpr size_t days_shown = 6;
constexpr size_t activities_shown_apart = 30;

std::string colour_of(const Survey& survey, size_t activity) {
    constexpr size_t golden_angle = 137;
    if (activity + 2 >= survey.activities.size()) {
        return activity + 2 == survey.activities.size() ? "#d9d4c7" : "#9a9a9a";
    }
    return fmt::format("hsl({},{}%,{}%)", (95 + activity * golden_angle) % 360,
                       42 + activity % 2 * 14, 62 - activity % 3 * 11);
}

/// Past the town's own come the survey's, which are words already.
std::string name_of(const Survey& survey, const Json& facts, size_t activity) {
    const Json& names = facts.at("activity_names");
    return activity < names.size() ? names[activity].get<std::string>()
                                   : survey.activities[activity];
}

/// The share of people who were doing one thing in each hour.
struct Profile {
    size_t activity = 0;
    std::array<double, hours_per_day> shares{};

    [[nodiscard]] double hours() const {
        return std::accumulate(shares.begin(), shares.end(), 0.0);
    }
};

/// Of whatever anyone was seen doing.
std::vector<Profile> profiles_of(const Survey& survey) {
    std::vector<Profile> profiles(survey.activities.size());
    for (size_t hour = 0; hour < hours_per_day; ++hour) {
        const std::vector<uint64_t>& doing = survey.doing_by_hour[hour];
        const double all = std::max(1.0, std::accumulate(doing.begin(), doing.end(), 0.0));
        for (size_t activity = 0; activity < doing.size(); ++activity) {
            profiles[activity].activity = activity;
            profiles[activity].shares[hour] = static_cast<double>(doing[activity]) / all;
        }
    }
    std::erase_if(profiles, [](const Profile& profile) { return profile.hours() == 0; });
    return profiles;
}

void add_stacked_hours(Html& html, const Survey& survey, const Json& facts,
                       std::span<const Profile> profiles) {
    constexpr double height = 280;
    constexpr double step = chart_width / hours_per_day;
    html.add(R"(<svg viewBox="0 0 {} {}">)", chart_width, height + 20);
    for (size_t hour = 0; hour < hours_per_day; ++hour) {
        const double left = static_cast<double>(hour) * step;
        double top = height;
        for (const Profile& profile : profiles) {
            if (const double share = profile.shares[hour]; share > 0) {
                top -= share * height;
                html.add(
                    R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"><title>{}: {:.0f}%</title></rect>)",
                    left, top, step - 2, share * height, colour_of(survey, profile.activity),
                    escaped(name_of(survey, facts, profile.activity)), 100 * share);
            }
        }
        html.add(R"(<text x="{:.1f}" y="{}">{:02.0f}</text>)", left + step / 3, height + 15,
                 static_cast<double>(hour) * survey.calendar.clock_scale);
    }
    html.add(R"(</svg><div class="key">)");
    for (const Profile& profile : profiles) {
        html.add_swatch(colour_of(survey, profile.activity),
                        name_of(survey, facts, profile.activity));
    }
    html.add("</div>");
}

/// A small chart for each activity, since a thin stripe among many hides its shape.
void add_profiles(Html& html, const Survey& survey, const Json& facts,
                  std::vector<Profile> profiles) {
    constexpr size_t columns = 5;
    constexpr double cell_width = chart_width / columns;
    constexpr double cell_height = 98;
    constexpr double step = (cell_width - 16) / hours_per_day;
    constexpr double base = 74;
    constexpr double tallest = 38;
    std::sort(profiles.begin(), profiles.end(), [](const Profile& one, const Profile& other) {
        return std::pair(-one.hours(), one.activity) < std::pair(-other.hours(), other.activity);
    });
    profiles.resize(std::min(profiles.size(), activities_shown_apart));
    const size_t rows = (profiles.size() + columns - 1) / columns;
    html.add(
        "<h3>One activity at a time</h3><p>Each has its own scale. The minutes are the average "
        "for people of all ages, in the hours that the run covered.</p>");
    html.add(R"(<svg viewBox="0 0 {} {}">)", chart_width, static_cast<double>(rows) * cell_height);
    for (size_t index = 0; index < profiles.size(); ++index) {
        const Profile& profile = profiles[index];
        const double peak = *std::max_element(profile.shares.begin(), profile.shares.end());
        const size_t row = index / columns;
        html.add(
            R"html(<g transform="translate({:.0f} {:.0f})"><text class="name" y="14">{}</text><text y="29">{:.0f} min, {:.0f}% at most</text>)html",
            static_cast<double>(index % columns) * cell_width,
            static_cast<double>(row) * cell_height,
            escaped(name_of(survey, facts, profile.activity)),
            profile.hours() * 60 * survey.calendar.clock_scale, 100 * peak);
        html.add(R"(<path fill="{}" d="M0 {})", colour_of(survey, profile.activity), base);
        for (const double share : profile.shares) {
            html.add("V{:.1f}h{:.1f}", base - tallest * share / peak, step);
        }
        html.add(R"(V{0}z"/><path d="M0 {0}h{1:.1f}" stroke="#bbb"/>)", base, step * hours_per_day);
        for (int hour = 0; hour < hours_per_day; hour += hours_per_day / 4) {
            html.add(R"(<text class="small" x="{:.1f}" y="{}">{:02.0f}</text>)", hour * step,
                     base + 11, hour * survey.calendar.clock_scale);
        }
        html.add("</g>");
    }
    html.add("</svg>");
}

void add_day(Html& html, const Survey& survey, const Json& facts, const Json& person) {
    html.add(R"(<h3>{} <small>{}</small></h3><svg viewBox="0 0 {} 42">)",
             escaped(person.at("name").get<std::string>()), escaped(person.value("job_name", "")),
             chart_width);
    const double end_s = static_cast<double>(survey.heads.back().milliseconds) / 1000;
    const auto x_of = [&](double seconds) {
        return std::clamp(1 - (end_s - seconds) / survey.calendar.day_seconds, 0.0, 1.0) *
               chart_width;
    };
    const Json& timeline = person.at("timeline");
    for (size_t index = 0; index < timeline.size(); ++index) {
        const Json& entry = timeline[index];
        const double left = x_of(entry.at("seconds"));
        const double width =
            x_of(index + 1 < timeline.size() ? timeline[index + 1].at("seconds").get<double>()
                                             : end_s) -
            left;
        const std::string activity = entry.value("activity", std::string(Survey::travelling));
        const auto number = static_cast<size_t>(
            std::find(survey.activities.begin(), survey.activities.end(), activity) -
            survey.activities.begin());
        html.add(
            R"(<rect x="{:.1f}" width="{:.1f}" height="24" fill="{}"><title>{} {}: {}</title></rect>)",
            left, width, colour_of(survey, number), time_of_day(entry.at("hour")),
            escaped(name_of(survey, facts, number)), escaped(entry.value("place_name", "")));
        constexpr double letter_width = 6.5;
        if (entry.contains("activity") &&
            width > letter_width * static_cast<double>(name_of(survey, facts, number).size())) {
            html.add(R"(<text x="{:.1f}" y="38">{}</text>)", left,
                     escaped(name_of(survey, facts, number)));
        }
    }
    html.add("</svg>");
}

} // namespace

void add_day_by_hour(Html& html, const Survey& survey, const Json& facts) {
    html.add("<h2>Activities by hour</h2><p>The share of people who were doing each thing.</p>");
    const std::vector<Profile> profiles = profiles_of(survey);
    add_stacked_hours(html, survey, facts, profiles);
    if (!profiles.empty()) {
        add_profiles(html, survey, facts, profiles);
    }
}

void add_some_days(Html& html, const Survey& survey, const Json& facts, thorp::Reader& reader) {
    html.add("<h2>A few people's days</h2><p>The last 24 hours. Point at a stretch to see where it "
             "was spent.</p>");
    for (size_t index = 0; index < std::min(days_shown, survey.panel.size()); ++index) {
        add_day(html, survey, facts, ask(reader, &thorp::Reader::explain, survey.panel[index]));
    }
}

} // namespace app
