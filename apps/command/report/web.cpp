// The web of friends.
#include "command/report/parts.hpp"
#include "command/report/web_layout.hpp"
#include "common/words.hpp"

namespace app {
namespace {

constexpr size_t most_in_web = 1000;
constexpr size_t most_bold_friendships = 1400;
constexpr size_t most_bold_rivalries = 100;
constexpr double tallest_web = 760;
// In the drawing's units, between two neighbours in a household.
constexpr double widest_spacing = 52;
constexpr double spacing_for_names = 32;

constexpr std::string_view household_colour = "#e6d8b5";
constexpr std::string_view person_colour = "#33414d";
constexpr std::string_view friend_colour = "#3f7fae";
constexpr std::string_view rival_colour = "#d43a1f";

struct Stroke {
    Spot from;
    Spot to;

    /// By length. Its ends settle a tie, so that every standard library sorts alike.
    [[nodiscard]] std::array<double, 5> rank() const {
        return {std::norm(to - from), from.real(), from.imag(), to.real(), to.imag()};
    }
};
using Strokes = std::vector<Stroke>;

std::string path_of(std::span<const Stroke> strokes) {
    std::string path;
    for (const auto& [from, to] : strokes) {
        path += fmt::format("M{:.0f} {:.0f}L{:.0f} {:.0f}", from.real(), from.imag(), to.real(),
                            to.imag());
    }
    return path;
}

/// The more faint lines there are, the fainter.
double faint_opacity(size_t count) {
    return std::clamp(4 / std::sqrt(1 + static_cast<double>(count)), 0.05, 0.4);
}

class WebDrawing {
public:
    WebDrawing(Html& html, const Census& census)
        : html_(html), census_(census), layout_(lay_out_web(census, most_in_web)),
          scale_(std::min({widest_spacing, chart_width / layout_.extent.size().real(),
                           tallest_web / layout_.extent.size().imag()})) {
        for (const WebLayout::Disc& disc : layout_.discs) {
            for (size_t index = 0; index < disc.members.size(); ++index) {
                spots_[disc.members[index]] = on_page(disc.spot_of_member(index));
            }
        }
    }

    [[nodiscard]] size_t people_shown() const { return spots_.size(); }

    void draw() {
        html_.add(R"(<svg viewBox="0 0 {} {:.0f}"><g fill="{}">)", chart_width, std::ceil(height()),
                  household_colour);
        for (const WebLayout::Disc& disc : layout_.discs) {
            if (disc.is_household) {
                const Spot middle = on_page(disc.middle);
                html_.add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}"/>)", middle.real(),
                          middle.imag(), disc.radius() * scale_);
            }
        }
        html_.add("</g>");
        add_all_ties(census_.friends, friend_colour, "none", most_bold_friendships);
        add_all_ties(census_.rivals, rival_colour, "4 3", most_bold_rivalries);
        for (const auto& [person, spot] : spots_) {
            add_person(person, spot);
        }
        html_.add("</svg>");
    }

private:
    [[nodiscard]] double height() const { return layout_.extent.size().imag() * scale_; }

    [[nodiscard]] Spot on_page(Spot spot) const {
        return (spot - layout_.extent.middle()) * scale_ + Spot(chart_width, height()) / 2.0;
    }

    /// From someone to each of those shown, from the number `first` on, who are tied to them.
    [[nodiscard]] Strokes strokes_from(uint32_t person, const Web& web, uint32_t first = 0) const {
        Strokes strokes;
        for (const uint32_t other : web.of(person)) {
            if (const auto to = spots_.find(other); other >= first && to != spots_.end()) {
                strokes.push_back({spots_.at(person), to->second});
            }
        }
        return strokes;
    }

    /// Long lines cross the whole picture, and many of them would hide it. So past `most_bold`,
    /// only the shortest are bold.
    void add_all_ties(const Web& web, std::string_view colour, std::string_view dashes,
                      size_t most_bold) {
        Strokes strokes;
        for (const auto& [person, spot] : spots_) {
            const Strokes own = strokes_from(person, web, person);
            strokes.insert(strokes.end(), own.begin(), own.end());
        }
        std::sort(strokes.begin(), strokes.end(),
                  [](const Stroke& one, const Stroke& other) { return one.rank() < other.rank(); });
        const size_t bold = std::min(most_bold, strokes.size());
        html_.add(
            R"(<g stroke="{}" stroke-dasharray="{}"><path stroke-width=".5" opacity="{:.2f}" d="{}"/><path stroke-width=".8" opacity=".7" d="{}"/></g>)",
            colour, dashes, faint_opacity(strokes.size() - bold),
            path_of(std::span(strokes).subspan(bold)), path_of(std::span(strokes).first(bold)));
    }

    void add_person(uint32_t row, Spot spot) {
        const Townsperson& person = census_.people[row];
        const size_t friends = census_.friends.of(row).size();
        const bool has_name = scale_ >= spacing_for_names;
        const double radius = std::min(scale_, spacing_for_names / 2) *
                              std::min(0.48, 0.12 + 0.06 * std::sqrt(static_cast<double>(friends)));
        html_.add(R"(<g class="person"><title>{}, {:.0f}: {}, {}</title>)", escaped(person.name),
                  std::floor(person.age()), counted(friends, "friend"),
                  counted(census_.rivals.of(row).size(), "rival"));
        html_.add(
            R"(<g class="ties" stroke-width="2.5"><path stroke="{}" d="{}"/><path stroke="{}" d="{}"/></g>)",
            friend_colour, path_of(strokes_from(row, census_.friends)), rival_colour,
            path_of(strokes_from(row, census_.rivals)));
        // The unseen outline makes a small dot easier to point at.
        html_.add(
            R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="{}" stroke="#0000" stroke-width="4"/>)",
            spot.real(), spot.imag(), radius, person_colour);
        if (has_name) {
            html_.add(R"(<text class="small" x="{:.1f}" y="{:.1f}" text-anchor="middle">{}</text>)",
                      spot.real(), spot.imag() + radius + 10,
                      escaped(person.name.substr(0, person.name.find(' '))));
        }
        html_.add("</g>");
    }

    Html& html_;
    const Census& census_;
    WebLayout layout_;
    double scale_;
    std::map<uint32_t, Spot> spots_; // Of those who are shown.
};

void add_web_figures(Html& html, const Census& census, std::span<const double> ties) {
    html.add("<p>People have {:.1f} friends on average, kin included. Two count as friends, or as "
             "rivals, if either feels so.",
             mean_of(ties).value_or(0));
    if (const Statistic clustering = census.friends.clustering()) {
        html.add(" Of the pairs of someone's friends, {:.0f}% are friends of each other.",
                 100 * *clustering);
    }
    if (const Statistic with_rival = census.share_of_adults_with_rival()) {
        html.add(" {:.0f}% of adults see someone as a rival.", 100 * *with_rival);
    }
    html.add("</p><p>A larger dot has more friends. Where there are many ties, the long ones are "
             "faint. Point at someone to see their name and all their ties.</p>");
}

} // namespace

void add_web_of_friends(Html& html, const Census& census) {
    constexpr double histogram_height = 140;
    html.add("<h2>The web of friends</h2>");
    if (census.here().empty()) {
        html.add("<p>Nobody lives here.</p>");
        return;
    }
    const std::vector<double> ties = census.friends.tie_counts();
    add_web_figures(html, census, ties);
    WebDrawing drawing(html, census);
    if (drawing.people_shown() < census.here_count) {
        html.add("<p>The picture shows {} of the {} people: one household, its friends' "
                 "households, theirs, and so on. The figures are for everyone.</p>",
                 drawing.people_shown(), census.here_count);
    }
    drawing.draw();
    html.add(R"(<div class="key">)");
    html.add_swatch(person_colour, "a person");
    html.add_swatch(household_colour, "a household");
    html.add_swatch(friend_colour, "friends");
    html.add_swatch(rival_colour, "rivals, dashed");
    html.add(R"(</div><h3>How many friends people have</h3><svg viewBox="0 0 {} {}">)", chart_width,
             histogram_height);
    add_histogram(html, {.unit = "friends", .colour = friend_colour, .height = histogram_height},
                  ties);
    html.add("</svg>");
}

} // namespace app
