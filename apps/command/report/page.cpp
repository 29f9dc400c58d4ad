// The report's frame, and what it tells of the town's history.
#include "command/report/page.hpp"

#include "command/report/parts.hpp"
#include "common/words.hpp"

namespace app {
namespace {

constexpr std::string_view page_style = R"(
body { font: 15px/1.5 system-ui, sans-serif; color: #26282b; background: #faf8f3; max-width: 960px; margin: 2em auto; padding: 0 1em }
h1 { margin-bottom: 0 } h2 { margin: 1.6em 0 .2em } h3 { margin: 1em 0 .2em; font-size: 1em } p { color: #5d6168; margin: .2em 0 .7em }
svg { width: 100%; display: block } svg text { font-size: 12px; fill: #5d6168 } .map { max-height: 820px }
.key span { white-space: nowrap; margin-right: 1em; display: inline-block } small { color: #5d6168; font-weight: normal }
.key i { display: inline-block; width: .8em; height: .8em; margin-right: .3em; border-radius: 2px }
svg .small { font-size: 10px } svg .name { font-weight: 600; fill: #26282b }
.ties { display: none; pointer-events: none } .person:hover .ties { display: inline }
)";

std::string moment(const Survey& survey, int64_t milliseconds) {
    return fmt::format("day {} at {}",
                       1 + static_cast<int64_t>(survey.calendar.hours_at(milliseconds)) /
                               hours_per_day,
                       survey.calendar.clock_at(milliseconds));
}

std::string sentence_of(const TownMap& map, const Chronicle::Line& line) {
    const auto place = std::find_if(map.places.begin(), map.places.end(),
                                    [&](const MapPlace& each) { return each.key == line.place; });
    std::string sentence =
        (place != map.places.end() ? place->name : in_words(line.place)) + line.text;
    sentence[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(sentence[0])));
    return sentence;
}

void add_chart(Html& html, const Survey& survey, const Chart& chart) {
    constexpr double height = 140;
    const std::vector<Survey::Head>& heads = survey.heads;
    const double most = std::max(1.0F, chart.highest());
    html.add("<h2>{}</h2>", chart.title);
    html.add(
        R"(<svg viewBox="0 -20 {0} {1}"><path d="M0 {2}H{0}" stroke="#bbb"/><text y="-6">{3:.0f}</text>)",
        chart_width, height + 40, height, most);
    for (const Series& series : chart.series) {
        html.add(R"(<polyline fill="none" stroke-width="2" stroke="#{:06x}" points=")",
                 series.colour);
        for (size_t index = 0; index < series.values.size(); ++index) {
            html.add("{:.1f},{:.1f} ",
                     static_cast<double>(index) /
                         static_cast<double>(std::max<size_t>(1, series.values.size() - 1)) *
                         chart_width,
                     height - height * series.values[index] / most);
        }
        html.add(R"("/>)");
    }
    html.add(
        R"(<text y="{0}">{1}</text><text x="{2}" y="{0}" text-anchor="end">{3}</text></svg><div class="key">)",
        height + 15, moment(survey, heads.front().milliseconds), chart_width,
        moment(survey, heads.back().milliseconds));
    for (const Series& series : chart.series) {
        html.add_swatch(fmt::format("#{:06x}", series.colour),
                        fmt::format("{}: {:.0f}", series.name, series.values.back()));
    }
    html.add("</div>");
}

void add_chronicle(Html& html, const Survey& survey, const TownMap& map) {
    html.add("<h2>Notable events</h2>{}",
             survey.chronicle.periods().empty() ? "<p>There were none.</p>" : "");
    for (const Chronicle::Period& period : survey.chronicle.periods()) {
        html.add("<h3>From day {} <small>{}</small></h3><p>", period.first_day + 1,
                 escaped(period.tally()));
        for (const Chronicle::Line& line : period.lines) {
            html.add("{} ", escaped(sentence_of(map, line)));
        }
        html.add("</p>");
    }
}

} // namespace

std::string report_page(const Survey& survey, const Json& facts, thorp::Reader& reader) {
    const TownMap map(reader);
    const Census census = take_census(reader);
    Html html;
    const std::string name = escaped(facts.at("name").get<std::string>());
    html.add(
        R"(<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">)");
    html.add("<title>{0}: a thorp report</title><style>{1}</style><h1>{0}</h1>", name, page_style);
    html.add("<p>{}, from {} to {}. The whereabouts of {} of them were sampled {}.</p>",
             counted(survey.heads.back().people, "person", "people"),
             moment(survey, survey.heads.front().milliseconds),
             moment(survey, survey.heads.back().milliseconds), survey.panel.size(),
             counted(survey.heads.size(), "time"));
    add_footfall_maps(html, survey, facts, map);
    add_day_by_hour(html, survey, facts);
    add_age_pyramid(html, census);
    add_web_of_friends(html, census);
    add_wealth(html, census);
    for (const Chart& chart : survey.fortunes.charts) {
        add_chart(html, survey, chart);
    }
    add_chronicle(html, survey, map);
    add_some_days(html, survey, facts, reader);
    return html.text() + "</html>\n";
}

} // namespace app
