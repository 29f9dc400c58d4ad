// Turns the objects of maps into places, things and links.
#include "import/json_fields.hpp"
#include "import/town/town_maps.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace thorp::import {
namespace {

constexpr double widest_place_m = 100;

/// JSON's escapes and numbers are TOML's too, but for one character that JSON leaves bare.
std::string toml_of(const Json& value) {
    std::string text = value.dump(-1, ' ', false, Json::error_handler_t::replace);
    for (size_t at = text.find('\x7F'); at != std::string::npos; at = text.find('\x7F', at)) {
        text.replace(at, 1, "\\u007F");
    }
    return text;
}

std::string property_of(const Marker& marker, const std::string& name) {
    const auto found = marker.properties.find(name);
    return found != marker.properties.end() ? found->second : "";
}

/// The ends of a line, or the middles of the short sides of a rectangle.
std::pair<Dot, Dot> span_of(const Figure& figure) {
    const std::vector<Dot>& points = figure.points;
    if (!figure.is_closed && points.size() >= 2) {
        return {points.front(), points.back()};
    }
    if (points.size() != 4) {
        refuse("a door must be a rectangle or a line");
    }
    const auto length_of = [](Dot side) { return std::hypot(side.x, side.y); };
    const size_t first =
        length_of(points[1] - points[0]) >= length_of(points[2] - points[1]) ? 1 : 0;
    return {(points[first] + points[first + 1]) * 0.5,
            (points[first + 2] + points[(first + 3) % 4]) * 0.5};
}

/// A town file of one list, with each entry on a chosen line. Two lists cannot take turns in TOML,
/// so each needs a file of its own.
class ListFile {
public:
    explicit ListFile(const std::string& table) : text_(table + " = [") {}

    /// Lines must come in order.
    void add(size_t line, const Json& fields) {
        for (; line_ < line; ++line_) {
            text_ += '\n';
        }
        const char* before = "{";
        for (const auto& [field, value] : fields.items()) {
            text_.append(before).append(field).append(" = ").append(toml_of(value));
            before = ", ";
        }
        text_ += "}, ";
    }
    [[nodiscard]] std::string contents() const { return text_ + "]\n"; }

private:
    std::string text_;
    size_t line_ = 1;
};

class Furnisher {
public:
    explicit Furnisher(Importer& importer) : importer_(importer), zones_(importer.zones()) {
        for (uint32_t zone = 0; zone < zones_.size(); ++zone) {
            for (const Marker& marker : zones_[zone].map.markers) {
                for (const std::string& name : {marker.id, marker.name}) {
                    markers_[name].emplace_back(zone, &marker);
                }
            }
        }
    }

    void apply(const ObjectRule& rule) {
        bool is_used = false;
        const size_t links_before = link_count_;
        if (rule.warp) {
            index_by_property(rule.warp->object);
        }
        for (uint32_t zone = 0; zone < zones_.size(); ++zone) {
            for (const Marker& marker : zones_[zone].map.markers) {
                if ((marker.type.empty() ? marker.layer : marker.type) != rule.type) {
                    continue;
                }
                is_used = true;
                blaming(name_of(zone, marker), [&] { apply(rule, zone, marker); });
            }
        }
        if (!is_used) {
            importer_.warn("no map has an object of the type '" + rule.type + "'");
        } else if (rule.warp && link_count_ == links_before) {
            importer_.warn("no object of the type '" + rule.type +
                           "' leads anywhere; check the names of its properties");
        }
    }

    std::map<std::string, ListFile> lists; ///< By table.

private:
    using Found = std::pair<uint32_t, const Marker*>; // With its zone.

    static constexpr uint32_t any_zone = UINT32_MAX;

    [[nodiscard]] std::string name_of(uint32_t zone, const Marker& marker) const {
        return zones_[zone].file + ", object " + marker.id;
    }

    /// Saves match by key, so it must outlast the adding of other objects: hence no counting.
    std::string key_for(const std::string& table, uint32_t zone, const Marker& marker) {
        return !marker.name.empty() && keys_.emplace(table, marker.name).second
                   ? marker.name
                   : zones_[zone].key + "/" + marker.id;
    }

    void write(const std::string& table, size_t line, uint32_t zone, const Marker& marker,
               Json fields) {
        fields["key"] = key_for(table, zone, marker);
        fields["zone"] = zones_[zone].key;
        lists.try_emplace(table, table).first->second.add(line, fields);
    }

    /// An object's own name is its key, so one for players comes from a property.
    void add_name(uint32_t zone, const Marker& marker, Json& fields) {
        constexpr size_t longest_name_bytes = 128;
        const auto is_control = [](char letter) { return static_cast<uint8_t>(letter) < ' '; };
        const std::string name = property_of(marker, "name");
        if (name.size() > longest_name_bytes || std::any_of(name.begin(), name.end(), is_control)) {
            importer_.warn(name_of(zone, marker) +
                           ": its 'name' is left out, since it is not one line of up to " +
                           std::to_string(longest_name_bytes) + " bytes");
        } else if (!name.empty() && name != marker.name) {
            fields["name"] = name;
        }
    }

    void apply(const ObjectRule& rule, uint32_t zone, const Marker& marker) {
        const double cell_m = zones_[zone].cell_m;
        const auto metres = [&](Dot at) { return Json{at.x * cell_m, at.y * cell_m}; };
        if (rule.place) {
            Json fields{{"at", metres(marker.figure.middle())}};
            if (!rule.place->empty()) {
                fields["kind"] = *rule.place;
            }
            const Dot size = marker.figure.high() - marker.figure.low();
            if (std::min(size.x, size.y) > 1) {
                fields["radius"] = std::min(widest_place_m, std::min(size.x, size.y) * cell_m / 2);
            }
            add_name(zone, marker, fields);
            write("place", rule.line, zone, marker, std::move(fields));
        }
        if (rule.thing) {
            write("thing", rule.line, zone, marker,
                  {{"kind", *rule.thing}, {"at", metres(marker.figure.middle())}});
        }
        if (rule.door) {
            const auto [from, to] = span_of(marker.figure);
            write("thing", rule.line, zone, marker,
                  {{"kind", *rule.door}, {"span", Json::array({metres(from), metres(to)})}});
        }
        if (rule.warp) {
            add_warp(*rule.warp, zone, marker);
        }
    }

    /// By its key, or by its file's name with or without the ending.
    [[nodiscard]] uint32_t find_zone(const std::string& name) const {
        auto found = std::find_if(zones_.begin(), zones_.end(),
                                  [&](const Importer::Zone& zone) { return zone.key == name; });
        if (found == zones_.end()) {
            found = std::find_if(zones_.begin(), zones_.end(), [&](const Importer::Zone& zone) {
                return stem_of(zone.file) == stem_of(name);
            });
        }
        return found != zones_.end() ? static_cast<uint32_t>(found - zones_.begin()) : any_zone;
    }

    void index_by_property(const std::string& name) {
        sharers_.clear();
        for (uint32_t zone = 0; zone < zones_.size(); ++zone) {
            for (const Marker& marker : zones_[zone].map.markers) {
                sharers_[property_of(marker, name)].emplace_back(zone, &marker);
            }
        }
    }

    /// One other than `from`: in `zone` if there is one there.
    std::optional<Found> find_named(const std::string& name, const Marker& from, uint32_t zone,
                                    bool may_be_elsewhere) {
        for (const bool is_anywhere : {false, may_be_elsewhere}) {
            for (const auto& [its_zone, marker] : markers_[name]) {
                if (marker != &from && (is_anywhere || its_zone == zone)) {
                    return Found{its_zone, marker};
                }
            }
        }
        return std::nullopt;
    }

    /// The others with the same value that do not lead somewhere else. If one of several leads
    /// nowhere, it is there to be arrived at.
    std::vector<Found> find_partners(const ObjectRule::Warp& warp, const Found& from,
                                     uint32_t to_zone) {
        const bool may_be_elsewhere = property_of(*from.second, warp.zone).empty();
        std::vector<Found> partners;
        std::vector<Found> arrivals;
        for (const Found& other : sharers_[property_of(*from.second, warp.object)]) {
            if (other == from || (!may_be_elsewhere && other.first != to_zone)) {
                continue;
            }
            const std::string leads_to = property_of(*other.second, warp.zone);
            if (leads_to.empty()) {
                arrivals.push_back(other);
            } else if (find_zone(leads_to) == from.first) {
                partners.push_back(other);
            }
        }
        return arrivals.empty() ? partners : arrivals;
    }

    /// The object of that name or id or, failing that, the one with the same value.
    Found find_far_end(const ObjectRule::Warp& warp, const Found& from, uint32_t to_zone) {
        const Marker& marker = *from.second;
        const std::string name = property_of(marker, warp.object);
        if (const std::optional<Found> named =
                warp.is_paired
                    ? std::nullopt
                    : find_named(name, marker, to_zone, property_of(marker, warp.zone).empty())) {
            const bool is_bare_number = name.find_first_not_of("0123456789") == std::string::npos &&
                                        !marker.references.contains(warp.object);
            if (is_bare_number && sharers_[name].size() == 2) {
                importer_.warn(name_of(from.first, marker) + ": '" + warp.object +
                               "' is taken for the id of object " + name +
                               "; if the two objects with that value are a pair, write 'pair' for "
                               "'object' in the warp");
            }
            return *named;
        }
        const std::vector<Found> partners = find_partners(warp, from, to_zone);
        if (partners.empty()) {
            refuse("it leads to the object '" + name + "', and there is no other " +
                   (warp.is_paired ? "" : "of that name, or ") + "with that '" + warp.object + "'");
        }
        if (partners.size() > 1) {
            refuse("its '" + warp.object + "' pairs it with both " +
                   name_of(partners[0].first, *partners[0].second) + " and " +
                   name_of(partners[1].first, *partners[1].second) +
                   "; give each pair a value of its own");
        }
        return partners[0];
    }

    void add_warp(const ObjectRule::Warp& warp, uint32_t zone, const Marker& marker) {
        const std::string zone_name = property_of(marker, warp.zone);
        uint32_t to_zone = zone_name.empty() ? zone : find_zone(zone_name);
        if (to_zone == any_zone) {
            importer_.warn(name_of(zone, marker) + ": it leads to '" + zone_name +
                           "', which the town does not list");
            return;
        }
        Dot to;
        if (warp.object.empty()) {
            const Lattice& lattice = zones_[to_zone].map.lattice;
            to = {parse_number(property_of(marker, warp.x), warp.x),
                  parse_number(property_of(marker, warp.y), warp.y)};
            const auto whole = [](double value) {
                return static_cast<int32_t>(
                    std::clamp<double>(value, -farthest_cell, farthest_cell));
            };
            to = warp.is_in_pixels ? lattice.ground_of(lattice.screen_of_object(to))
                                   : lattice.outline_of(whole(to.x), whole(to.y)).middle();
        } else if (const std::string name = property_of(marker, warp.object);
                   name.empty() || (name == "0" && !warp.is_paired)) {
            return; // It is only the far end of another. Tiled writes 0 for no object.
        } else {
            const Found far_end = find_far_end(warp, {zone, &marker}, to_zone);
            to_zone = far_end.first;
            to = far_end.second->figure.middle();
        }
        ++link_count_;
        importer_.link(key_for("link", zone, marker), zone, marker.figure.middle(), to_zone, to,
                       warp.seconds, true);
    }

    Importer& importer_;
    const std::vector<Importer::Zone>& zones_;
    std::set<std::pair<std::string, std::string>> keys_;
    std::map<std::string, std::vector<Found>> markers_; // By id, and by name.
    std::map<std::string, std::vector<Found>> sharers_; // By their value of a warp's property.
    size_t link_count_ = 0;
};

} // namespace

std::vector<std::string> furnish(Importer& importer, const std::vector<ObjectRule>& rules) {
    Furnisher furnisher(importer);
    for (const ObjectRule& rule : rules) {
        furnisher.apply(rule);
    }
    std::vector<std::string> files;
    files.reserve(furnisher.lists.size());
    for (const auto& [table, list] : furnisher.lists) {
        files.push_back(list.contents());
    }
    return files;
}

} // namespace thorp::import
