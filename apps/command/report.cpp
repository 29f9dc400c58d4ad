// Every piece of text from a town file goes through `escaped`. The page has no script.
#include "command/survey.hpp"
#include "common/words.hpp"

#include <numeric>

namespace app {
namespace {

constexpr size_t zones_shown = 12;
constexpr size_t days_shown = 6;
constexpr double chart_width = 920;

constexpr std::string_view page_style = R"(
body { font: 15px/1.5 system-ui, sans-serif; color: #26282b; background: #faf8f3; max-width: 960px; margin: 2em auto; padding: 0 1em }
h1 { margin-bottom: 0 } h2 { margin: 1.6em 0 .2em } h3 { margin: 1em 0 .2em; font-size: 1em } p { color: #5d6168; margin: .2em 0 .7em }
svg { width: 100%; display: block } svg text { font-size: 12px; fill: #5d6168 } .map { max-height: 820px }
.key span { white-space: nowrap; margin-right: 1em; display: inline-block } small { color: #5d6168; font-weight: normal }
.key i { display: inline-block; width: .8em; height: .8em; margin-right: .3em; border-radius: 2px }
)";

std::string escaped(std::string_view text) {
    std::string result;
    for (const char letter : text) {
        const bool is_markup = std::string_view("<>&\"'=").find(letter) != std::string_view::npos;
        result +=
            is_markup ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
    }
    return result;
}

std::string polygon(const std::vector<Spot>& points, uint32_t colour,
                    const std::string& title = "") {
    std::string list;
    for (const Spot point : points) {
        list += fmt::format("{:.2f},{:.2f} ", point.real(), -point.imag());
    }
    return fmt::format(R"(<polygon points="{}" fill="#{:06x}">{}</polygon>)", list, colour,
                       title.empty() ? "" : "<title>" + escaped(title) + "</title>");
}

class Page {
public:
    Page(const Survey& survey, const Json& facts, thorp::Reader& reader)
        : survey_(survey), facts_(facts), reader_(reader), map_(reader),
          totals_(survey.activities.size()) {
        for (const std::vector<uint64_t>& doing : survey.doing_by_hour) {
            std::transform(doing.begin(), doing.end(), totals_.begin(), totals_.begin(),
                           std::plus());
        }
    }

    std::string write() {
        const std::string name = escaped(facts_.at("name").get<std::string>());
        add(R"(<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">)");
        add("<title>{0}: a thorp report</title><style>{1}</style><h1>{0}</h1>", name, page_style);
        add("<p>{}, from {} to {}. The whereabouts of {} of them were sampled {}.</p>",
            counted(survey_.heads.back().people, "person", "people"),
            moment(survey_.heads.front().milliseconds), moment(survey_.heads.back().milliseconds),
            survey_.panel.size(), counted(survey_.heads.size(), "time"));
        add("<h2>Where people walked</h2><p>The redder, the more often someone was met there.</p>");
        for (uint32_t zone = 0; zone < std::min(zones_shown, survey_.footfall.size()); ++zone) {
            add_map(zone);
        }
        add("<h2>Activities by hour</h2><p>The share of people who were doing each thing.</p>");
        add_activities();
        for (const Chart& chart : survey_.fortunes.charts) {
            add_chart(chart);
        }
        add_chronicle();
        add("<h2>A few people's days</h2><p>The last 24 hours. Point at a stretch to see where it "
            "was spent.</p>");
        for (size_t index = 0; index < std::min(days_shown, survey_.panel.size()); ++index) {
            add_day(survey_.panel[index]);
        }
        return html_ + "</html>\n";
    }

private:
    template <class... Arguments>
    void add(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        html_ += fmt::format(format, std::forward<Arguments>(arguments)...);
    }

    [[nodiscard]] std::string moment(int64_t milliseconds) const {
        return fmt::format("day {} at {}",
                           1 + static_cast<int64_t>(survey_.calendar.hours_at(milliseconds)) /
                                   hours_per_day,
                           survey_.calendar.clock_at(milliseconds));
    }

    [[nodiscard]] std::string colour_of(size_t activity) const {
        constexpr size_t golden_angle = 137;
        if (activity + 2 >= survey_.activities.size()) {
            return activity + 2 == survey_.activities.size() ? "#d9d4c7" : "#9a9a9a";
        }
        return fmt::format("hsl({},{}%,{}%)", (95 + activity * golden_angle) % 360,
                           42 + activity % 2 * 14, 62 - activity % 3 * 11);
    }

    /// Past the town's own come the survey's, which are words already.
    [[nodiscard]] std::string name_of(size_t activity) const {
        const Json& names = facts_.at("activity_names");
        return activity < names.size() ? names[activity].get<std::string>()
                                       : survey_.activities[activity];
    }

    [[nodiscard]] std::string sentence_of(const Chronicle::Line& line) const {
        const auto place =
            std::find_if(map_.places.begin(), map_.places.end(),
                         [&](const MapPlace& each) { return each.key == line.place; });
        std::string sentence =
            (place != map_.places.end() ? place->name : in_words(line.place)) + line.text;
        sentence[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(sentence[0])));
        return sentence;
    }

    void add_map(uint32_t zone) {
        const Extent extent = map_.extent_of(zone);
        if (survey_.footfall.size() > 1) {
            add("<h3>{}</h3>", escaped(facts_.at("zones").at(zone).get<std::string>()));
        }
        add(R"(<svg class="map" viewBox="{:.2f} {:.2f} {:.2f} {:.2f}"><g opacity=".55">)",
            extent.low.real(), -extent.high.imag(), extent.size().real(), extent.size().imag());
        for (const MapShape& shape : map_.shapes) {
            html_ += shape.zone == zone ? polygon(shape.points, shape.colour) : "";
        }
        add("</g>");
        add_footfall(zone);
        for (const MapPlace& place : map_.places) {
            if (place.zone == zone && !place.building.empty()) {
                html_ += polygon(place.building, place.colour, place.name + ", " + place.kind_name);
            } else if (place.zone == zone && !place.indoors && !place.is_removed) {
                add(R"(<circle cx="{:.2f}" cy="{:.2f}" r="{:.2f}" fill="#{:06x}" opacity=".5"><title>{}</title></circle>)",
                    place.at.real(), -place.at.imag(), place.radius, place.colour,
                    escaped(place.name));
            }
        }
        add("</svg>");
    }

    void add_footfall(uint32_t zone) {
        constexpr std::array<std::string_view, 5> shades{"#f5a62355", "#f58a2399", "#ea6420cc",
                                                         "#d43a1f", "#96121b"};
        uint32_t most = 1;
        for (const auto& [cell, count] : survey_.footfall[zone]) {
            most = std::max(most, count);
        }
        std::array<std::string, shades.size()> paths;
        for (const auto& [cell, count] : survey_.footfall[zone]) {
            const auto shade =
                static_cast<size_t>(std::log(count) / std::log(most + 1.0) * shades.size());
            paths[shade] += fmt::format("M{} {}h1v1h-1z", cell.first, -cell.second - 1);
        }
        for (size_t shade = 0; shade < shades.size(); ++shade) {
            add(R"html(<path transform="scale({})" fill="{}" d="{}"/>)html", survey_.cell_m,
                shades[shade], paths[shade]);
        }
    }

    void add_activities() {
        constexpr double height = 280;
        constexpr double step = chart_width / hours_per_day;
        add(R"(<svg viewBox="0 0 {} {}">)", chart_width, height + 20);
        for (size_t hour = 0; hour < hours_per_day; ++hour) {
            const std::vector<uint64_t>& doing = survey_.doing_by_hour[hour];
            const auto all =
                static_cast<double>(std::accumulate(doing.begin(), doing.end(), uint64_t{0}));
            const double left = static_cast<double>(hour) * step;
            double top = height;
            for (size_t activity = 0; activity < doing.size(); ++activity) {
                if (doing[activity] > 0) {
                    const double share = static_cast<double>(doing[activity]) / all;
                    top -= share * height;
                    add(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"><title>{}: {:.0f}%</title></rect>)",
                        left, top, step - 2, share * height, colour_of(activity),
                        escaped(name_of(activity)), 100 * share);
                }
            }
            add(R"(<text x="{:.1f}" y="{}">{:02.0f}</text>)", left + step / 3, height + 15,
                static_cast<double>(hour) * survey_.calendar.clock_scale);
        }
        add(R"(</svg><div class="key">)");
        for (size_t activity = 0; activity < totals_.size(); ++activity) {
            if (totals_[activity] > 0) {
                add(R"(<span><i style="background:{}"></i>{}</span>)", colour_of(activity),
                    escaped(name_of(activity)));
            }
        }
        add("</div>");
    }

    void add_chart(const Chart& chart) {
        constexpr double height = 140;
        const std::vector<Survey::Head>& heads = survey_.heads;
        const double most = std::max(1.0F, chart.highest());
        add("<h2>{}</h2>", chart.title);
        add(R"(<svg viewBox="0 -20 {0} {1}"><path d="M0 {2}H{0}" stroke="#bbb"/><text y="-6">{3:.0f}</text>)",
            chart_width, height + 40, height, most);
        for (const Series& series : chart.series) {
            add(R"(<polyline fill="none" stroke-width="2" stroke="#{:06x}" points=")",
                series.colour);
            for (size_t index = 0; index < series.values.size(); ++index) {
                add("{:.1f},{:.1f} ",
                    static_cast<double>(index) /
                        static_cast<double>(std::max<size_t>(1, series.values.size() - 1)) *
                        chart_width,
                    height - height * series.values[index] / most);
            }
            add(R"("/>)");
        }
        add(R"(<text y="{0}">{1}</text><text x="{2}" y="{0}" text-anchor="end">{3}</text></svg><div class="key">)",
            height + 15, moment(heads.front().milliseconds), chart_width,
            moment(heads.back().milliseconds));
        for (const Series& series : chart.series) {
            add(R"(<span><i style="background:#{:06x}"></i>{}: {:.0f}</span>)", series.colour,
                escaped(series.name), series.values.back());
        }
        add("</div>");
    }

    void add_chronicle() {
        add("<h2>Notable events</h2>{}",
            survey_.chronicle.periods().empty() ? "<p>There were none.</p>" : "");
        for (const Chronicle::Period& period : survey_.chronicle.periods()) {
            add("<h3>From day {} <small>{}</small></h3><p>", period.first_day + 1,
                escaped(period.tally()));
            for (const Chronicle::Line& line : period.lines) {
                add("{} ", escaped(sentence_of(line)));
            }
            add("</p>");
        }
    }

    void add_day(thorp_person_id id) {
        const Json person = ask(reader_, &thorp::Reader::explain, id);
        add(R"(<h3>{} <small>{}</small></h3><svg viewBox="0 0 {} 42">)",
            escaped(person.at("name").get<std::string>()), escaped(person.value("job_name", "")),
            chart_width);
        const double end_s = static_cast<double>(survey_.heads.back().milliseconds) / 1000;
        const auto x_of = [&](double seconds) {
            return std::clamp(1 - (end_s - seconds) / survey_.calendar.day_seconds, 0.0, 1.0) *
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
                std::find(survey_.activities.begin(), survey_.activities.end(), activity) -
                survey_.activities.begin());
            add(R"(<rect x="{:.1f}" width="{:.1f}" height="24" fill="{}"><title>{} {}: {}</title></rect>)",
                left, width, colour_of(number), time_of_day(entry.at("hour")),
                escaped(name_of(number)), escaped(entry.value("place_name", "")));
            constexpr double letter_width = 6.5;
            if (entry.contains("activity") &&
                width > letter_width * static_cast<double>(name_of(number).size())) {
                add(R"(<text x="{:.1f}" y="38">{}</text>)", left, escaped(name_of(number)));
            }
        }
        add("</svg>");
    }

    const Survey& survey_;
    const Json& facts_;
    thorp::Reader& reader_;
    TownMap map_;
    std::vector<uint64_t> totals_;
    std::string html_;
};

} // namespace

std::string report_page(const Survey& survey, const Json& facts, thorp::Reader& reader) {
    return Page(survey, facts, reader).write();
}

} // namespace app
