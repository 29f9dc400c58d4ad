// Where people walked, over a map of each zone.
#include "command/report/parts.hpp"

namespace app {
namespace {

constexpr size_t zones_shown = 12;

std::string polygon(const std::vector<Spot>& points, uint32_t colour,
                    const std::string& title = "") {
    std::string list;
    for (const Spot point : points) {
        list += fmt::format("{:.2f},{:.2f} ", point.real(), -point.imag());
    }
    return fmt::format(R"(<polygon points="{}" fill="#{:06x}">{}</polygon>)", list, colour,
                       title.empty() ? "" : "<title>" + escaped(title) + "</title>");
}

void add_footfall(Html& html, const Survey& survey, uint32_t zone) {
    constexpr std::array<std::string_view, 5> shades{"#f5a62355", "#f58a2399", "#ea6420cc",
                                                     "#d43a1f", "#96121b"};
    uint32_t most = 1;
    for (const auto& [cell, count] : survey.footfall[zone]) {
        most = std::max(most, count);
    }
    std::array<std::string, shades.size()> paths;
    for (const auto& [cell, count] : survey.footfall[zone]) {
        const auto shade =
            static_cast<size_t>(std::log(count) / std::log(most + 1.0) * shades.size());
        paths[shade] += fmt::format("M{} {}h1v1h-1z", cell.first, -cell.second - 1);
    }
    for (size_t shade = 0; shade < shades.size(); ++shade) {
        html.add(R"html(<path transform="scale({})" fill="{}" d="{}"/>)html", survey.cell_m,
                 shades[shade], paths[shade]);
    }
}

void add_map(Html& html, const Survey& survey, const TownMap& map, uint32_t zone) {
    const Extent extent = map.extent_of(zone);
    html.add(R"(<svg class="map" viewBox="{:.2f} {:.2f} {:.2f} {:.2f}"><g opacity=".55">)",
             extent.low.real(), -extent.high.imag(), extent.size().real(), extent.size().imag());
    for (const MapShape& shape : map.shapes) {
        if (shape.zone == zone) {
            html.add("{}", polygon(shape.points, shape.colour));
        }
    }
    html.add("</g>");
    add_footfall(html, survey, zone);
    for (const MapPlace& place : map.places) {
        if (place.zone == zone && !place.building.empty()) {
            html.add("{}",
                     polygon(place.building, place.colour, place.name + ", " + place.kind_name));
        } else if (place.zone == zone && !place.indoors && !place.is_removed) {
            html.add(
                R"(<circle cx="{:.2f}" cy="{:.2f}" r="{:.2f}" fill="#{:06x}" opacity=".5"><title>{}</title></circle>)",
                place.at.real(), -place.at.imag(), place.radius, place.colour, escaped(place.name));
        }
    }
    html.add("</svg>");
}

} // namespace

void add_footfall_maps(Html& html, const Survey& survey, const Json& facts, const TownMap& map) {
    html.add(
        "<h2>Where people walked</h2><p>The redder, the more often someone was met there.</p>");
    for (uint32_t zone = 0; zone < std::min(zones_shown, survey.footfall.size()); ++zone) {
        if (survey.footfall.size() > 1) {
            html.add("<h3>{}</h3>", escaped(facts.at("zones").at(zone).get<std::string>()));
        }
        add_map(html, survey, map, zone);
    }
}

} // namespace app
