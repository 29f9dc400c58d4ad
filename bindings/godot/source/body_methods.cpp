// The latest view. None of these waits for the simulation.
#include "call.hpp"

#include <cmath>
#include <numbers>

namespace thorp::godot {
namespace {

constexpr size_t colour_size = 4;
constexpr size_t custom_size = 4;

Variant get_clock(Call& call) {
    const thorp_view& view = call.running().figures.view();
    return Variant::dictionary(
        {{"seconds", static_cast<double>(view.time_milliseconds) / 1000},
         {"calendar_seconds", static_cast<double>(view.calendar_milliseconds) / 1000},
         {"calendar_pace", view.calendar_pace},
         {"hour", view.hour},
         {"day", view.day},
         {"year", view.year},
         {"season", view.season},
         {"day_of_season", view.day_of_season},
         {"weekday", view.weekday},
         {"people", view.people},
         {"bodies", view.body_count},
         {"skipping", (view.flags & THORP_VIEW_SKIPPING) != 0},
         {"cut_off", (view.flags & THORP_VIEW_CUT_OFF) != 0}});
}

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

const thorp_body& body_asked_for(Call& call) {
    const thorp_body* body = call.running().figures.find({static_cast<uint64_t>(call[0].whole())});
    if (body == nullptr) {
        throw NoAnswer("they have no body");
    }
    return *body;
}

Variant get_body_transform(Call& call) {
    const Figures::Pose pose = call.running().figures.pose_of(body_asked_for(call));
    return call.space().transform_of(pose.at,
                                     static_cast<float>(call.space().rotation_of(pose.facing)));
}

/// As a rotation, from that of the body.
double head_turn_of(const GameSpace& space, const thorp_body& body) {
    const double turn = std::remainder(body.head_facing - body.facing, 2 * std::numbers::pi);
    return space.is_flat && space.y_is_up ? -turn : turn;
}

Variant get_body(Call& call) {
    const Running& running = call.running();
    const GameSpace& space = running.space;
    const thorp_body& body = body_asked_for(call);
    const auto has = [&](uint32_t flag) { return (body.flags & flag) != 0; };
    const auto vector_of = [&](std::span<const float, 3> parts) {
        return space.vector_of({parts[0], parts[1], parts[2]});
    };
    return Variant::dictionary({{"at", space.vector_of(body.at)},
                                {"zone", key_of(running.zones, body.zone)},
                                {"rotation", space.rotation_of(body.facing)},
                                {"head_turn", head_turn_of(space, body)},
                                {"velocity", vector_of(body.velocity)},
                                {"radius", body.radius},
                                {"gaze", body.gaze.bits},
                                {"circle", body.circle},
                                {"party", body.party},
                                {"activity", key_of(running.activities, body.activity)},
                                {"animation", key_of(running.animations, body.animation)},
                                {"spot", space.vector_of(body.spot)},
                                {"suggested_velocity", vector_of(body.suggested_velocity)},
                                {"suggested_rotation", space.rotation_of(body.suggested_facing)},
                                {"number", body.number},
                                {"reaction", body.reaction},
                                {"avatar", has(THORP_BODY_AVATAR)},
                                {"speaking", has(THORP_BODY_SPEAKING)},
                                {"queueing", has(THORP_BODY_QUEUEING)},
                                {"knocked_out", has(THORP_BODY_KNOCKED_OUT)},
                                {"handed_over", has(THORP_BODY_HANDED_OVER)},
                                {"on_link", has(THORP_BODY_ON_LINK)},
                                {"entering", has(THORP_BODY_ENTERING)},
                                {"in_slot", has(THORP_BODY_IN_SLOT)},
                                {"leaving", has(THORP_BODY_LEAVING)}});
}

/// From 0 to 1, and always the same for one person.
float variety_of(thorp_person_id person) {
    constexpr uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    return static_cast<float>((person.bits * golden_ratio) >> 40U) * 0x1p-24F;
}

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
            custom[1] = static_cast<float>(head_turn_of(space, body));
            custom[2] = body.activity == THORP_NO_INDEX ? -1 : static_cast<float>(body.activity);
            custom[3] = variety_of(body.person);
        }
    }
    return Variant::packed(std::span<const float>(running.buffer));
}

} // namespace

Methods body_methods() {
    constexpr Parameter person{"person", Type::whole};
    return {
        {"get_clock", Type::dictionary, {}, get_clock},
        {"get_body_ids", Type::wholes, {{"zone", Type::text, true}}, get_body_ids},
        {"get_body", Type::dictionary, {person}, get_body},
        {"get_body_transform", Type::any, {person}, get_body_transform},
        {"_get_instances",
         Type::floats,
         {{"zone", Type::text},
          {"colours", Type::flag},
          {"custom", Type::flag},
          {"turns", Type::flag}},
         get_instances},
    };
}

} // namespace thorp::godot
