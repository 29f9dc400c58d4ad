#include "command/report/html.hpp"

#include "common/statistics.hpp"
#include "common/words.hpp"

#include <algorithm>
#include <cmath>

namespace app {
namespace {

constexpr size_t most_bars = 24;
constexpr size_t fewest_bars = 8;
/// The share of the values that the bars must reach.
constexpr double share_within_bars = 0.98;

/// The least of 1, 2, 5, 10, 20 and so on that is not below `least`.
double round_step(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (factor * power >= least) {
            return factor * power;
        }
    }
    return 10 * power;
}

} // namespace

std::string escaped(std::string_view text) {
    std::string result;
    for (const char letter : text) {
        const bool is_markup = std::string_view("<>&\"'=").find(letter) != std::string_view::npos;
        result +=
            is_markup ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
    }
    return result;
}

void Html::add_swatch(std::string_view colour, std::string_view name) {
    add(R"(<span><i style="background:{}"></i>{}</span>)", colour, escaped(name));
}

void add_histogram(Html& html, const Histogram& form, std::span<const double> values) {
    constexpr double above = 16;
    constexpr double below = 34;
    constexpr double label_width = 34;
    const double reach =
        std::max(0.0, quantile_of({values.begin(), values.end()}, share_within_bars).value_or(0));
    const double step = round_step(std::max(form.narrowest_bar, reach / (most_bars - 2)));
    std::vector<size_t> counts(std::max(fewest_bars, static_cast<size_t>(reach / step) + 2));
    const auto last = static_cast<double>(counts.size() - 1);
    for (const double value : values) {
        ++counts[static_cast<size_t>(std::clamp(value / step, 0.0, last))];
    }
    const size_t most = std::max<size_t>(1, *std::max_element(counts.begin(), counts.end()));
    const double width = form.width / static_cast<double>(counts.size());
    const double base = form.height - below;
    const auto bars_to_label = static_cast<size_t>(std::ceil(label_width / width));
    html.add(R"(<text y="11">The tallest bar is {}</text>)", counted(most, "person", "people"));
    for (size_t bar = 0; bar < counts.size(); ++bar) {
        const double left = static_cast<double>(bar) * width;
        const double height =
            (base - above) * static_cast<double>(counts[bar]) / static_cast<double>(most);
        const std::string from = fmt::format("{:g}{}", static_cast<double>(bar) * step,
                                             bar + 1 == counts.size() ? "+" : "");
        html.add(
            R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"><title>From {} {}: {}</title></rect>)",
            left, base - height, width - 2, height, form.colour, from, form.unit,
            counted(counts[bar], "person", "people"));
        if (bar % bars_to_label == 0 && left + label_width <= form.width) {
            html.add(R"(<text x="{:.1f}" y="{}">{}</text>)", left, base + 15, from);
        }
    }
    html.add(
        R"(<path d="M0 {}H{}" stroke="#bbb"/><text x="{}" y="{}" text-anchor="middle">{}</text>)",
        base, form.width, form.width / 2, base + 30, form.unit);
}

} // namespace app
