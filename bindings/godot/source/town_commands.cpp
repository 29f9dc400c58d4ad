// Commands about the town, its things and its time. Each gives its ticket.
#include "call.hpp"

namespace thorp::godot {
namespace {

Variant observe(Call& call) {
    ObserveDef def;
    def.key = call.text(call[0]);
    def.position = call.position(call[1]);
    def.radius = call[2].number();
    return call.send(thorp_world_observe, &def);
}

Variant add_place(Call& call) {
    const Options options(call[2], {"kind", "capacity", "radius", "tags", "number", "name"});
    PlaceDef def;
    def.key = call.text(call[0]);
    def.position = call.position(call[1]);
    def.kind = call.text(options.at("kind"));
    def.name = call.text(options.at("name"));
    def.capacity = count_of(options.whole("capacity", def.capacity));
    def.radius = options.number("radius", def.radius);
    def.labels = call.labels(options);
    return call.send(thorp_world_add_place, &def);
}

Variant add_thing(Call& call) {
    const Options options(call[3], {"rotation", "span_end", "tags", "number"});
    ThingDef def;
    def.key = call.text(call[0]);
    def.kind = call.text(call[1]);
    def.position = call.position(call[2]);
    def.facing = call.facing(options);
    if (options.has("span_end")) {
        def.flags = THORP_THING_SPANS;
        def.span_end = call.space().point_of(options.at("span_end"));
    }
    def.labels = call.labels(options);
    return call.send(thorp_world_add_thing, &def);
}

Variant block(Call& call) {
    const Options options(call[2], {"zone", "height", "blocks_sight"});
    std::vector<thorp_vec3> points;
    for (const Variant& point : call[1].items()) {
        points.push_back(call.space().point_of(point));
    }
    ObstacleDef def;
    def.key = call.text(call[0]);
    def.points = points.data();
    def.point_count = size_of(points);
    def.zone = options.has("zone") ? call.running().zone_number(options.at("zone").text()) : 0;
    def.height = options.number("height", def.height);
    def.flags = options.bit("blocks_sight", THORP_OBSTACLE_BLOCKS_SIGHT);
    return call.send(thorp_world_block, &def);
}

Variant gather(Call& call) {
    const Options options(call[1], {"place", "activity", "delay", "seconds", "names", "most",
                                    "share", "layout", "rotation"});
    const std::span<const thorp_text> names = call.texts(options.at("names"));
    GatheringDef def;
    def.key = call.text(call[0]);
    def.place = call.text(options.at("place"));
    def.activity = call.text(options.at("activity"));
    def.delay_milliseconds = milliseconds_of(options.number("delay"));
    def.milliseconds = milliseconds_of(options.number("seconds"));
    def.names = names.data();
    def.name_count = size_of(names);
    def.most = count_of(options.whole("most", def.most));
    def.share = options.number("share", def.share);
    def.facing = call.facing(options);
    if (options.has("layout")) {
        def.layout = choice_of(options.at("layout"), {"mingle", "ring", "rows"});
    }
    return call.send(thorp_world_gather, &def);
}

Variant lock(Call& call) {
    const std::span<const thorp_text> names = call.texts(call[1]);
    return call.send(thorp_world_lock, call.text(call[0]), names.data(), size_of(names));
}

Variant set_system(Call& call) {
    const thorp_person_ref who = call.person(call[2]);
    return call.send(thorp_world_set_system, call[2].is_null() ? nullptr : &who, call.text(call[0]),
                     call[1].flag() ? 1U : 0U);
}

Variant build(Call& call) {
    return call.send(thorp_world_build, call.text(call[0]),
                     choice_of(call[1], {"build", "improve", "pull_down"}));
}

Variant pin_zone(Call& call) {
    return call.send(thorp_world_pin_zone, call.running().zone_number(call[0].text()),
                     call[1].flag() ? 1U : 0U);
}

Variant set_asking(Call& call) {
    return call.send(thorp_world_set_asking, milliseconds_of(call[0].number()),
                     call[1].flag() ? 1U : 0U);
}

Variant reply(Call& call) {
    return call.send(thorp_world_reply, static_cast<uint64_t>(call[0].whole()),
                     call[1].flag() ? 1U : 0U);
}

template <auto Command> Variant for_key(Call& call) {
    return call.send(Command, call.text(call[0]));
}

template <auto Command> Variant for_number(Call& call) {
    return call.send(Command, call[0].number());
}

} // namespace

Methods town_commands() {
    constexpr Parameter key = key_parameter;
    constexpr Parameter options = options_parameter;
    constexpr Parameter seconds{"seconds", Type::number};
    constexpr Type ticket = Type::whole;
    return {
        {"observe", ticket, {key, where_parameter, {"radius", Type::number}}, observe},
        {"add_place", ticket, {key, where_parameter, options}, add_place},
        {"remove_place", ticket, {key}, for_key<thorp_world_remove_place>},
        {"add_thing", ticket, {key, {"kind", Type::text}, where_parameter, options}, add_thing},
        {"remove_thing", ticket, {key}, for_key<thorp_world_remove_thing>},
        {"lock", ticket, {key, {"names", Type::any, true}}, lock},
        {"unlock", ticket, {key}, for_key<thorp_world_unlock>},
        {"block", ticket, {key, {"outline"}, options}, block},
        {"unblock", ticket, {key}, for_key<thorp_world_unblock>},
        {"gather", ticket, {key, options}, gather},
        {"dismiss", ticket, {key}, for_key<thorp_world_dismiss>},
        {"end_incident", ticket, {key}, for_key<thorp_world_end_incident>},
        {"set_variable",
         ticket,
         {key, {"value", Type::number}},
         [](Call& call) {
             return call.send(thorp_world_set_variable, call.text(call[0]), call[1].number());
         }},
        {"set_system",
         ticket,
         {{"system", Type::text}, {"is_on", Type::flag}, {"who", Type::any, true}},
         set_system},
        {"build", ticket, {{"plot", Type::text}, {"work", Type::text}}, build},
        {"send_for_ship", ticket, {key}, for_key<thorp_world_send_for_ship>},
        {"pay_treasury", ticket, {{"coins", Type::number}}, for_number<thorp_world_pay_treasury>},
        {"pin_zone", ticket, {{"zone", Type::text}, {"is_pinned", Type::flag}}, pin_zone},
        {"set_asking", ticket, {seconds, {"usual_answer", Type::flag}}, set_asking},
        {"reply", ticket, {{"question", Type::whole}, {"yes", Type::flag}}, reply},
        {"skip",
         ticket,
         {seconds},
         [](Call& call) { return call.send(thorp_world_skip, milliseconds_of(call[0].number())); }},
        {"skip_to_hour", ticket, {{"hour", Type::number}}, for_number<thorp_world_skip_to_hour>},
        {"stop_skip", ticket, {}, [](Call& call) { return call.send(thorp_world_stop_skip); }},
        {"set_calendar_pace",
         ticket,
         {{"pace", Type::number}},
         for_number<thorp_world_set_calendar_pace>},
        {"set_rate",
         ticket,
         {{"ticks_per_second", Type::whole}},
         [](Call& call) { return call.send(thorp_world_set_rate, count_of(call[0].whole())); }},
    };
}

} // namespace thorp::godot
