// How the adults' means are shared out: a Lorenz curve and a histogram.
#include "command/report/parts.hpp"

namespace app {
namespace {

constexpr double lorenz_side = 250;
constexpr std::string_view wealth_colour = "#c9a23a";

/// What the poorest `share` of people hold.
double held_by(std::span<const double> lorenz, double share) {
    const double rank = share * static_cast<double>(lorenz.size() - 1);
    const size_t below = std::min(static_cast<size_t>(rank), lorenz.size() - 2);
    return std::lerp(lorenz[below], lorenz[below + 1], rank - static_cast<double>(below));
}

void add_lorenz(Html& html, std::span<const double> lorenz) {
    constexpr int steps = 125;
    html.add(R"(<polygon fill="{0}" fill-opacity=".25" stroke="{0}" stroke-width="2" points=")",
             wealth_colour);
    for (int step = 0; step <= steps; ++step) {
        const double share = static_cast<double>(step) / steps;
        html.add("{:.1f},{:.1f} ", share * lorenz_side, (1 - held_by(lorenz, share)) * lorenz_side);
    }
    html.add(R"("/><path d="M0 0V{0}H{0}V0z" fill="none" stroke="#bbb"/>)", lorenz_side);
    for (const int percent : {0, 50, 100}) {
        const double along = lorenz_side * percent / 100;
        html.add(
            R"(<text x="{0}" y="{1}" text-anchor="middle">{2}%</text><text x="-5" y="{3}" text-anchor="end">{2}%</text>)",
            along, lorenz_side + 15, percent, lorenz_side - along + 4);
    }
    html.add(
        R"html(<text x="{0}" y="{1}" text-anchor="middle">adults, the poorest first</text><text transform="translate(-42 {0}) rotate(-90)" text-anchor="middle">their share of all means</text>)html",
        lorenz_side / 2, lorenz_side + 30);
}

} // namespace

void add_wealth(Html& html, const Census& census) {
    constexpr double histogram_left = 370;
    constexpr double height = lorenz_side + 44;
    const std::vector<double> means = census.adults_means();
    const std::vector<double> lorenz = lorenz_curve(means);
    html.add("<h2>How wealth is shared</h2>");
    const Statistic gini = gini_of(lorenz);
    if (!gini) {
        html.add("<p>No adult has any means.</p>");
        return;
    }
    html.add(
        "<p>The coins of those aged {} or more, with their share of the household's purse. The "
        "Gini is {:.2f}: it would be 0 if all had the same, and the curve lay on the diagonal. "
        "The poorer half have {:.0f}%, and the richest tenth {:.0f}%. The median is {:.1f} "
        "coins.</p>",
        Census::adult_age, *gini, 100 * held_by(lorenz, 0.5), 100 * (1 - held_by(lorenz, 0.9)),
        quantile_of(means, 0.5).value_or(0));
    html.add(R"html(<svg viewBox="0 0 {} {}"><g transform="translate(56 10)">)html", chart_width,
             height);
    add_lorenz(html, lorenz);
    html.add(R"html(</g><g transform="translate({} 0)">)html", histogram_left);
    add_histogram(html,
                  {.unit = "coins",
                   .colour = wealth_colour,
                   .width = chart_width - histogram_left,
                   .height = height,
                   .narrowest_bar = 0.1},
                  means);
    html.add("</g></svg>");
}

} // namespace app
