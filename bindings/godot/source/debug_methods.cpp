// Overlays and debugging.
#include "dictionaries.hpp"
#include "generated/own_methods.hpp"

#include <cmath>
#include <numbers>

namespace thorp::godot {
namespace {

std::vector<std::string_view> overlay_names() {
    std::vector<std::string_view> names;
    while (const char* name = thorp_overlay_name(size_of(names))) {
        names.emplace_back(name);
    }
    return names;
}

std::vector<thorp_shape> shapes_asked_for(Call& call) {
    constexpr uint32_t usual_count = 4096;
    static_cast<void>(choice_of(call[0], overlay_names()));
    thorp_draw_def def;
    thorp_draw_def_init(&def, sizeof def);
    def.overlay = call.text(call[0]);
    def.centre = call.position(call[1]);
    def.reach = call[2].number();
    std::vector<thorp_shape> shapes;
    uint32_t count = usual_count;
    while (count > shapes.size()) {
        shapes.resize(count);
        check(
            thorp_reader_draw(call.reader(), &def, shapes.data(), count, sizeof shapes[0], &count));
    }
    shapes.resize(count);
    return shapes;
}

std::span<const thorp_vec3> points_of(const thorp_shape& shape) {
    constexpr std::array<size_t, 4> counts{2, 3, 1, 1}; // By kind.
    return std::span(shape.points).first(counts.at(shape.kind));
}

/// dictionary shape
Variant shape_dictionary(const GameSpace& space, const thorp_shape& shape) {
    constexpr std::array kinds{"line", "triangle", "circle", "disc"};
    Variant points = Variant::empty(Type::array);
    for (const thorp_vec3& point : points_of(shape)) {
        points.append(space.vector_of(point));
    }
    return Variant::dictionary({
        /// String: "line", "triangle", "circle" or "disc". Triangles and discs are filled.
        {"kind", kinds.at(shape.kind)},
        /// Array: Vectors: a line's ends, a triangle's corners, or the middle of a circle or a
        /// disc.
        {"points", points},
        /// float: Of a circle or a disc, which lies flat on the ground.
        {"radius", shape.radius},
        /// Color: It may be translucent.
        {"colour", Variant::colour(shape.colour)},
    });
}

/// Lines or triangles, laid out as Godot's packed vectors and colours are.
struct Surface {
    bool is_flat = false;
    std::vector<float> vertices = {};
    std::vector<float> colours = {};

    void add(std::span<const thorp_vec3> points, uint32_t colour) {
        const std::array<float, 4> parts = colour_parts(colour);
        for (const thorp_vec3& point : points) {
            vertices.push_back(static_cast<float>(point.x));
            vertices.push_back(static_cast<float>(point.y));
            if (!is_flat) {
                vertices.push_back(static_cast<float>(point.z));
            }
            colours.insert(colours.end(), parts.begin(), parts.end());
        }
    }

    /// Each side is a line, or with the middle a triangle.
    void add_circle(const thorp_shape& shape) {
        constexpr int sides = 20;
        const thorp_vec3& middle = shape.points[0];
        const auto corner = [&](int index) {
            const double angle = 2 * std::numbers::pi * index / sides;
            thorp_vec3 point = middle;
            point.x += shape.radius * std::cos(angle);
            (is_flat ? point.y : point.z) += shape.radius * std::sin(angle);
            return point;
        };
        for (int side = 0; side < sides; ++side) {
            const std::array points{corner(side), corner(side + 1), middle};
            add(std::span(points).first(shape.kind == THORP_SHAPE_DISC ? 3 : 2), shape.colour);
        }
    }

    [[nodiscard]] Variant dictionary() const {
        return Variant::dictionary({{"vertices", Variant::packed(std::span(vertices))},
                                    {"colours", Variant::packed(std::span(colours))}});
    }
};

} // namespace

/// func get_overlay_names() -> Array
/// The names of the debug overlays, such as "walk_mesh" and "routes". The town need not be running.
Variant get_overlay_names(Call& /*call*/) {
    Variant names = Variant::empty(Type::array);
    for (const std::string_view name : overlay_names()) {
        names.append(name);
    }
    return names;
}

/// func get_overlay(name: String, where: Variant, reach: float) -> Array
/// A question. The shapes of a debug overlay that come within `reach` of `where`, each way, on any
/// storey. A [ThorpOverlay] draws them for you. Each is a dictionary.
/// keys shape
Variant get_overlay(Call& call) {
    Variant shapes = Variant::empty(Type::array);
    for (const thorp_shape& shape : shapes_asked_for(call)) {
        shapes.append(shape_dictionary(call.space(), shape));
    }
    return shapes;
}

/// func _get_overlay_mesh(name: String, where: Variant, reach: float) -> Dictionary
Variant get_overlay_mesh(Call& call) {
    Surface lines{call.space().is_flat};
    Surface triangles{call.space().is_flat};
    for (const thorp_shape& shape : shapes_asked_for(call)) {
        const bool is_filled = shape.kind == THORP_SHAPE_TRIANGLE || shape.kind == THORP_SHAPE_DISC;
        Surface& surface = is_filled ? triangles : lines;
        if (shape.kind == THORP_SHAPE_CIRCLE || shape.kind == THORP_SHAPE_DISC) {
            surface.add_circle(shape);
        } else {
            surface.add(points_of(shape), shape.colour);
        }
    }
    return Variant::dictionary(
        {{"lines", lines.dictionary()}, {"triangles", triangles.dictionary()}});
}

/// func log_message(text: String, options: Dictionary = {}) -> bool
/// Sends a message, which comes back as [signal logged] among thorp's own. It is cut at 1024 bytes.
/// The options are the `seconds` to show it for (5), its `colour` (white), and a `slot`, in which
/// it replaces the last message (0 replaces none).
Variant log_message(Call& call) {
    const Options options(call[1], {"seconds", "colour", "slot"});
    thorp_log_def def;
    thorp_log_def_init(&def, sizeof def);
    def.text = call.text(call[0]);
    if (options.has("seconds")) {
        def.seconds = static_cast<float>(options.at("seconds").number());
    }
    if (options.has("colour")) {
        def.colour = options.at("colour").rgba();
    }
    if (options.has("slot")) {
        def.slot = count_of(options.at("slot").whole());
    }
    return done(thorp_world_log(call.world(), &def));
}

/// func set_profiling(is_on: bool) -> bool
/// Times thorp's work from now on, for [method get_statistics] and [method get_trace].
Variant set_profiling(Call& call) {
    return done(thorp_world_set_profiling(call.world(), call[0].flag() ? 1 : 0));
}

/// func request_tick() -> bool
/// Asks a threaded town for one tick more, to go frame by frame while its speed is 0.
Variant request_tick(Call& call) { return done(thorp_world_request_tick(call.world())); }

/// func self_test() -> bool
/// Checks that this build of the add-on simulates as every other does, by running a known town for
/// about half a second. The town need not be running.
Variant self_test(Call& /*call*/) { return done(thorp_self_test(1)); }

/// func get_thorp_version() -> String
/// The version of thorp in the add-on, such as "1.0.0". The town need not be running.
Variant get_thorp_version(Call& /*call*/) { return thorp_version_string(); }

} // namespace thorp::godot
