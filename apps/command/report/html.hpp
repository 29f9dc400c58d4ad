// What the parts of the report draw with. Every piece of text from a town file goes through
// `escaped`.
#pragma once

#include <fmt/format.h>

#include <span>
#include <string>

namespace app {

/// Of a drawing as wide as the page, in its own units.
constexpr double chart_width = 920;

[[nodiscard]] std::string escaped(std::string_view text);

class Html {
public:
    template <class... Arguments>
    void add(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        text_ += fmt::format(format, std::forward<Arguments>(arguments)...);
    }

    /// An entry of a chart's key. It escapes `name`.
    void add_swatch(std::string_view colour, std::string_view name);

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
};

struct Histogram {
    std::string_view unit; ///< Of the values, such as "coins".
    std::string_view colour;
    double width = chart_width; ///< Of the drawing.
    double height = 0;
    double narrowest_bar = 1; ///< In the values' unit.
};

/// How many people have each value, within an `<svg>`. Bars begin at 0 and have a round width. The
/// last takes all that is higher, so that a few who have far more do not squash the rest.
void add_histogram(Html& html, const Histogram& form, std::span<const double> values);

} // namespace app
