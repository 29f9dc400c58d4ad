#include "command/ground_check.hpp"

#include <stb_image_write.h>

#include <array>
#include <cmath>

namespace app {
namespace {

constexpr int picture_pixels = 1600;
constexpr int margin_pixels = 12;
constexpr int most_zones_drawn = 36;
constexpr double whole_zone_m = 16384;
constexpr uint32_t background_colour = 0x20242AFF;
constexpr uint32_t place_colour = 0x2456D6FF;
constexpr uint32_t opening_colour = 0xFFE14FFF;

struct Pixel {
    double x = 0;
    double y = 0;
};

class Sheet {
public:
    Sheet() : bytes_(size_t{picture_pixels} * picture_pixels * channels) {
        fill({}, {picture_pixels, picture_pixels}, [](Pixel /*at*/) { return background_colour; });
    }

    /// `colour_at` gives 0 to leave a pixel as it is.
    template <class Colour> void fill(Pixel low, Pixel high, const Colour& colour_at) {
        const auto within = [](double at) {
            return static_cast<int>(std::clamp<double>(at, 0, picture_pixels - 1));
        };
        for (int y = within(low.y); y <= within(high.y); ++y) {
            for (int x = within(low.x); x <= within(high.x); ++x) {
                const uint32_t colour = colour_at(Pixel{x + 0.5, y + 0.5});
                for (size_t channel = 0; colour != 0 && channel < channels; ++channel) {
                    bytes_[(static_cast<size_t>(y) * picture_pixels + x) * channels + channel] =
                        static_cast<uint8_t>(colour >> (24 - 8 * channel));
                }
            }
        }
    }

    void triangle(Pixel a, Pixel b, Pixel c, uint32_t colour) {
        fill({std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y})},
             {std::max({a.x, b.x, c.x}), std::max({a.y, b.y, c.y})}, [&](Pixel at) {
                 const auto side = [&](Pixel from, Pixel to) {
                     return (to.x - from.x) * (at.y - from.y) - (to.y - from.y) * (at.x - from.x);
                 };
                 const auto [least, most] = std::minmax({side(a, b), side(b, c), side(c, a)});
                 return least >= 0 || most <= 0 ? colour : 0;
             });
    }

    void ring(Pixel centre, double inner, double outer, uint32_t colour) {
        fill({centre.x - outer, centre.y - outer}, {centre.x + outer, centre.y + outer},
             [&](Pixel at) {
                 const double distance = std::hypot(at.x - centre.x, at.y - centre.y);
                 return distance >= inner && distance <= outer ? colour : 0;
             });
    }

    [[nodiscard]] std::string png(int rows) const {
        std::string file;
        const auto append = [](void* target, void* bytes, int size) {
            static_cast<std::string*>(target)->append(static_cast<char*>(bytes), size);
        };
        if (stbi_write_png_to_func(append, &file, picture_pixels, rows, channels, bytes_.data(),
                                   picture_pixels * channels) == 0) {
            fail("the picture could not be made");
        }
        return file;
    }

private:
    static constexpr int channels = 3;
    std::vector<uint8_t> bytes_;
};

/// The lowest first.
std::vector<thorp_shape> floor_of(thorp::Reader& reader, uint32_t zone) {
    constexpr double everywhere_m = 300000;
    thorp::DrawDef def;
    def.overlay = thorp::text("islands");
    def.centre.zone = zone;
    def.reach = everywhere_m + whole_zone_m;
    uint32_t count = 0;
    check(reader.draw(def, nullptr, 0, count));
    std::vector<thorp_shape> shapes(count);
    check(reader.draw(def, shapes.data(), count, count));
    std::sort(shapes.begin(), shapes.end(), [](const thorp_shape& a, const thorp_shape& b) {
        return a.points[0].z < b.points[0].z;
    });
    return shapes;
}

/// Fits a zone into a square of the picture.
struct Frame {
    thorp_vec3 low{HUGE_VAL, HUGE_VAL, HUGE_VAL};
    thorp_vec3 high{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL};
    Pixel corner;
    double side_pixels = 0;
    bool has_rows = false; ///< Then y points down.

    void include(const thorp_vec3& at) {
        low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)};
    }
    [[nodiscard]] Pixel pixel_of(const thorp_vec3& at) const {
        const double scale =
            (side_pixels - 2 * margin_pixels) / std::max({high.x - low.x, high.y - low.y, 1.0});
        return {corner.x + margin_pixels + (at.x - low.x) * scale,
                corner.y + margin_pixels + (has_rows ? at.y - low.y : high.y - at.y) * scale};
    }
    /// Lower floors are darker.
    [[nodiscard]] uint32_t shaded(const thorp_shape& shape) const {
        const double depth =
            (high.z - (shape.points[0].z + shape.points[1].z + shape.points[2].z) / 3) /
            std::max(1.0, high.z - low.z);
        uint32_t colour = 0xFF;
        for (const uint32_t shift : {8U, 16U, 24U}) {
            colour |= static_cast<uint32_t>((shape.colour >> shift & 0xFFU) * (1 - depth / 2))
                      << shift;
        }
        return colour;
    }
};

/// Gives how far down the picture it reaches.
double draw_zone(Sheet& sheet, Frame frame, thorp::Reader& reader, uint32_t zone, const Json& facts,
                 const Json& places) {
    const std::vector<thorp_shape> floor = floor_of(reader, zone);
    if (floor.empty()) {
        return 0;
    }
    for (const thorp_shape& shape : floor) {
        for (const thorp_vec3& point : shape.points) {
            frame.include(point);
        }
    }
    for (const thorp_shape& shape : floor) {
        sheet.triangle(frame.pixel_of(shape.points[0]), frame.pixel_of(shape.points[1]),
                       frame.pixel_of(shape.points[2]), frame.shaded(shape));
    }
    for (const Json& place : places) {
        if (place.at("zone") == zone) {
            sheet.ring(frame.pixel_of(position_in(place).at), 0, 4, place_colour);
        }
    }
    for (const Json& island : facts.at("largest_islands")) {
        if (island.contains("narrow_opening") && island.at("narrow_opening").at("zone") == zone) {
            sheet.ring(frame.pixel_of(position_in(island.at("narrow_opening")).at), 9, 12,
                       opening_colour);
        }
    }
    return std::max(frame.pixel_of(frame.low).y, frame.pixel_of(frame.high).y);
}

} // namespace

std::string picture_of(const LoadedTown& loaded) {
    thorp::World world = create_empty_world(loaded.town);
    for (uint32_t zone = 1;
         zone < std::min<size_t>(most_zones_drawn, loaded.facts.at("zones").size()); ++zone) {
        check(world.pin_zone(zone, true));
    }
    check(world.step(0));
    thorp::Reader reader;
    check(world.begin_read(0, reader));
    const Json places = ask(reader, &thorp::Reader::map).at("places");
    const Json& facts = loaded.facts;
    const int zones =
        static_cast<int>(std::min<size_t>(most_zones_drawn, facts.at("zones").size()));
    const int columns = static_cast<int>(std::ceil(std::sqrt(zones)));
    Sheet sheet;
    double bottom = 0;
    for (int zone = 0; zone < zones; ++zone) {
        const int row = zone / columns;
        Frame frame;
        frame.side_pixels = static_cast<double>(picture_pixels) / columns;
        frame.corner = {(zone % columns) * frame.side_pixels, row * frame.side_pixels};
        frame.has_rows = std::any_of(
            facts.at("levels").begin(), facts.at("levels").end(),
            [&](const Json& level) { return level.at("zone") == facts.at("zones").at(zone); });
        bottom = std::max(bottom, draw_zone(sheet, frame, reader, zone, facts, places));
    }
    return sheet.png(std::min(picture_pixels, static_cast<int>(bottom) + margin_pixels));
}

} // namespace app
