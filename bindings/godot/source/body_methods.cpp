// The clock and the bodies.
#include "dictionaries.hpp"
#include "generated/own_methods.hpp"

#include <cmath>

namespace thorp::godot {
namespace {

constexpr size_t colour_size = 4;
constexpr size_t custom_size = 4;

const thorp_body& body_asked_for(Call& call) {
    const thorp_body* body = call.running().figures.find({static_cast<uint64_t>(call[0].whole())});
    if (body == nullptr) {
        throw NoAnswer("they have no body");
    }
    return *body;
}

/// From 0 to 1, and always the same for one person.
float variety_of(thorp_person_id person) {
    constexpr uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    return static_cast<float>((person.bits * golden_ratio) >> 40U) * 0x1p-24F;
}

} // namespace

/// func get_clock() -> Dictionary
/// The time and the date, as of this frame. It never waits.
/// keys clock
Variant get_clock(Call& call) { return clock_dictionary(call.running().figures.view()); }

/// func get_body_ids(zone: String = "") -> PackedInt64Array
/// The ids of all who have a body in a zone, in order. An empty key is the first zone's. It never
/// waits.
Variant get_body_ids(Call& call) {
    const uint32_t zone = call.running().zone_number(call[0].text());
    std::vector<int64_t> ids;
    for (const thorp_body& body : call.running().figures.bodies()) {
        if (body.zone == zone) {
            ids.push_back(static_cast<int64_t>(body.person.bits));
        }
    }
    return Variant::packed(std::span<const int64_t>(ids));
}

/// func get_body_transform(person: int) -> Variant
/// Where to draw someone in this frame, smoothed between ticks: a `Transform3D`, or in a 2D town a
/// `Transform2D`. It is null if they have no body. It never waits.
Variant get_body_transform(Call& call) {
    const Figures::Pose pose = call.running().figures.pose_of(body_asked_for(call));
    return call.space().transform_of(pose.at,
                                     static_cast<float>(call.space().rotation_of(pose.facing)));
}

/// func get_body(person: int) -> Dictionary
/// All that you need to animate someone, as of the latest tick. It is empty if they have no body.
/// It never waits. A vector is a `Vector3`, or in a 2D town a `Vector2`.
/// keys body
Variant get_body(Call& call) { return body_dictionary(call.running(), body_asked_for(call)); }

/// func _get_instances(zone: String, tints: bool, custom: bool, turns: bool) -> PackedFloat32Array
/// One instance for each body in the zone but the avatars. multimesh.gd says what is in it.
Variant get_instances(Call& call) {
    Running& running = call.running();
    const GameSpace& space = running.space;
    const uint32_t zone = running.zone_number(call[0].text());
    const bool has_colours = call[1].flag();
    const bool has_custom = call[2].flag();
    const bool turns = call[3].flag();
    const size_t stride =
        space.transform_size() + (has_colours ? colour_size : 0) + (has_custom ? custom_size : 0);
    running.buffer.clear();
    for (const thorp_body& body : running.figures.bodies()) {
        if (body.zone != zone || (body.flags & THORP_BODY_AVATAR) != 0) {
            continue;
        }
        running.buffer.resize(running.buffer.size() + stride, 1); // Colours are white.
        const std::span<float> instance = std::span(running.buffer).last(stride);
        const Figures::Pose pose = running.figures.pose_of(body);
        space.write_transform(
            pose.at, turns ? static_cast<float>(space.rotation_of(pose.facing)) : 0, instance);
        if (has_custom) {
            const std::span<float> custom = instance.last(custom_size);
            const auto [x, y, z] = body.velocity;
            custom[0] =
                std::sqrt(x * x + y * y + z * z) / static_cast<float>(space.units_per_metre);
            custom[1] = static_cast<float>(space.turn_of(body.head_facing - body.facing));
            custom[2] = body.activity == THORP_NO_INDEX ? -1 : static_cast<float>(body.activity);
            custom[3] = variety_of(body.person);
        }
    }
    return Variant::packed(std::span<const float>(running.buffer));
}

} // namespace thorp::godot
