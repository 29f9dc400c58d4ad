// The age pyramid.
#include "command/report/parts.hpp"
#include "common/words.hpp"

namespace app {
namespace {

constexpr size_t usual_years_in_row = 5;
/// A town of the very long-lived gets more years to a row.
constexpr size_t most_age_rows = 24;
constexpr double age_row_height = 18;
constexpr double age_labels_width = 70;
constexpr double longest_age_bar = (chart_width - age_labels_width) / 2 - 60;

// By `Townsperson::Sex`.
constexpr std::array<std::string_view, 3> sex_words{"female", "male", "no sex given"};
constexpr std::array<std::string_view, 3> sex_colours{"#c9873a", "#4f83a8", "#9a9a9a"};

/// People of one span of ages, by sex.
using AgeRow = std::array<size_t, 3>;

/// Those of no sex are drawn half on each side.
double length_on_side(const AgeRow& row, size_t side) {
    return static_cast<double>(row[side]) + static_cast<double>(row.back()) / 2;
}

void add_age_row(Html& html, const AgeRow& row, const std::string& ages, double top, double scale) {
    html.add(R"(<text x="{}" y="{}" text-anchor="middle">{}</text>)", chart_width / 2, top + 12,
             ages);
    for (const size_t side : {0U, 1U}) {
        const double outwards = side == 0 ? -1 : 1;
        double edge = (chart_width + outwards * age_labels_width) / 2;
        for (const size_t sex : {row.size() - 1, side}) {
            if (row[sex] > 0) {
                const double length = static_cast<double>(row[sex]) * scale / (sex == side ? 1 : 2);
                html.add(
                    R"(<path d="M{:.1f} {}h{:.1f}v{}H{:.1f}z" fill="{}"><title>Aged {}, {}: {}</title></path>)",
                    edge, top, outwards * length, age_row_height - 2, edge, sex_colours[sex], ages,
                    sex_words[sex], row[sex]);
                edge += outwards * length;
            }
        }
        if (row[side] > 0) {
            html.add(R"(<text class="small" x="{:.1f}" y="{}" text-anchor="{}">{}</text>)",
                     edge + outwards * 4, top + 12, side == 0 ? "end" : "start", row[side]);
        }
    }
}

} // namespace

void add_age_pyramid(Html& html, const Census& census) {
    html.add("<h2>Ages</h2>");
    if (census.here().empty()) {
        html.add("<p>Nobody lives here.</p>");
        return;
    }
    std::vector<double> ages;
    for (const Townsperson& person : census.here()) {
        ages.push_back(person.age());
    }
    const auto oldest = static_cast<size_t>(*std::max_element(ages.begin(), ages.end()));
    const size_t years = usual_years_in_row * (1 + oldest / (usual_years_in_row * most_age_rows));
    std::vector<AgeRow> rows(oldest / years + 1);
    AgeRow totals{};
    double longest = 0;
    for (const Townsperson& person : census.here()) {
        AgeRow& row = rows[static_cast<size_t>(person.age()) / years];
        ++row[static_cast<size_t>(person.sex)];
        ++totals[static_cast<size_t>(person.sex)];
        longest = std::max({longest, length_on_side(row, 0), length_on_side(row, 1)});
    }
    html.add("<p>{} at the end of the run. The median age is {:.0f}, and the oldest is {}.</p>",
             counted(ages.size(), "townsperson", "townspeople"),
             std::floor(quantile_of(ages, 0.5).value_or(0)), oldest);
    html.add(R"(<svg viewBox="0 0 {} {}">)", chart_width,
             static_cast<double>(rows.size()) * age_row_height);
    for (size_t index = 0; index < rows.size(); ++index) {
        add_age_row(html, rows[index], fmt::format("{}-{}", index * years, (index + 1) * years - 1),
                    static_cast<double>(rows.size() - 1 - index) * age_row_height,
                    longest_age_bar / longest);
    }
    html.add(R"(</svg><div class="key">)");
    for (size_t sex = 0; sex < totals.size(); ++sex) {
        if (totals[sex] > 0) {
            html.add_swatch(sex_colours[sex], fmt::format("{}: {}", sex_words[sex], totals[sex]));
        }
    }
    html.add("</div>");
}

} // namespace app
