#include "sim/content/streets.hpp"

#include "base/random.hpp"

#include <numeric>

namespace thorp {
namespace {

constexpr float clear_around_building_m = 1.2F; // Leaves an alley that a person fits through.
constexpr Range<float> set_back_m{1.5F, 2.6F};
constexpr Range<float> gap_m{1.4F, 3};
constexpr Range<float> size_factor{0.85F, 1.2F};
constexpr float most_skew = 0.07F;
constexpr float doorstep_m = 0.45F;
constexpr float retry_step_m = 1;
/// A building is tried at every step, whether or not there is floor beside it.
constexpr float max_building_streets_km = 250;

/// Cuts every corner once (Chaikin's method), keeping the ends.
Outline rounded(const Outline& points) {
    Outline result{points.front()};
    for (size_t index = 1; index + 1 < points.size(); ++index) {
        for (const Point neighbour : {points[index - 1], points[index + 1]}) {
            result.push_back(points[index] + to_point(to_metres(neighbour - points[index]) / 4));
        }
    }
    result.push_back(points.back());
    return result;
}

Outline strip_along(const Outline& line, float width_m) {
    Outline strip(2 * line.size());
    for (size_t index = 0; index < line.size(); ++index) {
        const Point previous = line[std::max<size_t>(index, 1) - 1];
        const Point next = line[std::min(index + 1, line.size() - 1)];
        const Vec2 along = direction_of(direction_of(to_metres(line[index] - previous)) +
                                        direction_of(to_metres(next - line[index])));
        strip[index] = line[index] + to_point(right_of(along) * (width_m / 2));
        strip[strip.size() - 1 - index] = line[index] + to_point(left_of(along) * (width_m / 2));
    }
    return strip;
}

bool overlap(const Outline& a, const Outline& b) {
    return encloses(a, b[0]) || encloses(b, a[0]) || edges_cross(a, b);
}

/// The ground of one storey, and what already stands on it.
class Plots {
public:
    Plots(const Content& content, uint32_t zone, int32_t z) {
        for (const Shape& shape : content.level.zones()[zone].shapes) {
            if (shape.z == z && shape.kind == ShapeKind::floor) {
                floors_.push_back(shape.outline);
            } else if (shape.z == z) {
                take(shape.outline);
            }
        }
        for (const PlaceSource& place : content.places) {
            if (place.location.zone == zone && place.location.point.z == z) {
                const int32_t reach = to_units(place.indoors ? doorstep_m : place.radius_m);
                const Point at = place.location.point.at;
                take({at + Point{reach, 0}, at + Point{0, reach}, at - Point{reach, 0},
                      at - Point{0, reach}});
            }
            if (place.location.zone == zone && place.location.point.z == z && place.is_plot &&
                !place.building.empty()) {
                take(place.building);
            }
        }
    }

    [[nodiscard]] bool has_room_for(const Outline& building) const {
        const Outline plot = offset_outline(building, clear_around_building_m);
        const Box bounds = bounds_of(plot);
        const auto holds = [&](const Outline& floor) {
            return encloses(floor, plot[0]) && !edges_cross(plot, floor);
        };
        const auto is_in_the_way = [&](const Taken& taken) {
            return taken.bounds.overlaps(bounds) && overlap(plot, taken.outline);
        };
        return std::any_of(floors_.begin(), floors_.end(), holds) &&
               std::none_of(taken_.begin(), taken_.end(), is_in_the_way);
    }

    void take(const Outline& outline) { taken_.push_back({outline, bounds_of(outline)}); }

private:
    struct Taken {
        Outline outline;
        Box bounds;
    };
    Vector<Outline> floors_;
    Vector<Taken> taken_;
};

/// What is built on a street is drawn by its first key, so that renaming it moves nothing.
String first_key_of(const Street& street, const Content& content) {
    const Vector<String> former = content.renames.former_keys("lane", street.key);
    return former.empty() ? street.key : former.front();
}

class StreetBuilder {
public:
    StreetBuilder(const Street& street, Content& content)
        : street_(street), content_(content), plots_(content, street.zone, street.z),
          first_key_(first_key_of(street, content)),
          random_(hash_text(first_key_), Purpose::streets), owed_(street.share_by_kind) {}

    /// Builds on the right of `line`.
    void build_along(const Outline& line) {
        float next_m = 0; // From the start of the current leg.
        for (size_t leg = 0; leg + 1 < line.size(); ++leg) {
            const Vec2 span = to_metres(line[leg + 1] - line[leg]);
            const Vec2 along = direction_of(span);
            while (next_m < length(span)) {
                next_m += try_building(line[leg] + to_point(along * next_m), along);
            }
            next_m -= length(span);
        }
    }

private:
    /// Returns how far along the street to try next.
    float try_building(Point on_street, Vec2 along) {
        const auto kind =
            static_cast<uint32_t>(std::max_element(owed_.begin(), owed_.end()) - owed_.begin());
        const Vec2 size = content_.rules.place_kinds[kind].building_size_m;
        const float frontage = size.x * random_.between(size_factor.low, size_factor.high);
        const float depth = size.y * random_.between(size_factor.low, size_factor.high);
        const float set_back = random_.between(set_back_m.low, set_back_m.high);
        const Vec2 front = right_of(along) * (street_.width_m / 2 + set_back);
        const Vec2 across =
            direction_of(along + left_of(along) * random_.between(-most_skew, most_skew));
        const auto at = [&](float side, float back) {
            return on_street + to_point(front + across * side + right_of(across) * back);
        };
        const Outline building{at(frontage / 2, 0), at(-frontage / 2, 0), at(-frontage / 2, depth),
                               at(frontage / 2, depth)};
        if (!plots_.has_room_for(building)) {
            return retry_step_m;
        }
        add_building(kind, building, at(0, -doorstep_m));
        return frontage + random_.between(gap_m.low, gap_m.high);
    }

    void add_building(uint32_t kind, const Outline& building, Point door) {
        require(content_.places.size() < max_street_buildings, "lanes build up to ",
                max_street_buildings, " places");
        PlaceSource place = place_of_kind(content_.rules, kind);
        place.key = concat(street_.key, "-", ++built_);
        require(is_key(place.key), "the lane's key is too long to number its buildings by");
        place.name = concat(built_, " ", street_.name);
        place.location = {street_.zone, {door, street_.z}};
        place.building = building;
        place.defined_at = street_.defined_at;
        place.is_plot = content_.rules.place_kinds[kind].cost_coins > 0;
        place.begins_empty =
            place.is_plot &&
            Random(hash_text(concat(first_key_, "-", built_)), Purpose::streets).share() <
                street_.empty_share;
        if (!place.is_plot) {
            content_.level.add_shape(street_.zone,
                                     {ShapeKind::wall, building, street_.z, {}, true});
        }
        content_.places.push_back(std::move(place));
        plots_.take(building);

        // Each building earns every kind its share, and costs its own kind the sum of them.
        for (size_t other = 0; other < owed_.size(); ++other) {
            owed_[other] += street_.share_by_kind[other];
            owed_[kind] -= street_.share_by_kind[other];
        }
    }

    const Street& street_;
    Content& content_;
    Plots plots_;
    String first_key_;
    Random random_;
    Vector<float> owed_;
    uint32_t built_ = 0;
};

void pave(const Street& street, Content& content) {
    const Outline strip = strip_along(rounded(street.points), street.width_m);
    require(!edges_cross(strip, strip),
            "the lane crosses itself, or bends too sharply for its width");
    content.level.add_shape(street.zone, {ShapeKind::area, strip, street.z, street.area});
}

bool has_buildings(const Street& street) {
    return std::accumulate(street.share_by_kind.begin(), street.share_by_kind.end(), 0.0F) > 0;
}

void check_total_length(std::span<const Street> streets) {
    constexpr float metres_per_km = 1000;
    float total_m = 0;
    for (const Street& street : streets) {
        for (size_t leg = 1; has_buildings(street) && leg < street.points.size(); ++leg) {
            total_m += length(to_metres(street.points[leg] - street.points[leg - 1]));
        }
        require(total_m <= max_building_streets_km * metres_per_km, street.defined_at,
                ": the lanes that build are too long: the limit is ", max_building_streets_km,
                " km in all");
    }
}

void build(const Street& street, Content& content) {
    if (has_buildings(street)) {
        StreetBuilder builder(street, content);
        Outline line = rounded(street.points);
        builder.build_along(line);
        std::reverse(line.begin(), line.end());
        builder.build_along(line);
    }
}

} // namespace

void lay_streets(std::span<const Street> streets, Content& content) {
    check_total_length(streets);
    // All the roads come first, so that no house is built across a later one.
    for (const auto stage : {pave, build}) {
        for (const Street& street : streets) {
            try {
                stage(street, content);
            } catch (const InputError& error) {
                refuse(street.defined_at, ": ", std::string_view(error.what()));
            }
        }
    }
}

} // namespace thorp
