// Observers, time, the ground, places and things.
#include "command/verbs.hpp"

#include <array>

namespace app {
namespace {

thorp_status observe(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"key", "at", "zone", "radius"});
    thorp::ObserveDef def;
    def.key = thorp::text(line.text("key"));
    def.radius = line.number("radius");
    def.position = def.radius != 0 || line.has("at") ? line.position("at") : def.position;
    def.resend_distance = 0;
    return world.observe(def, &ticket);
}

thorp_status block(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"key", "outline", "zone", "height", "blocks_sight"});
    const std::vector<thorp_vec3> outline = line.points("outline");
    thorp::ObstacleDef def;
    def.key = thorp::text(line.text("key"));
    def.points = outline.data();
    def.point_count = static_cast<uint32_t>(outline.size());
    def.zone = line.zone();
    def.height = line.number("height", def.height);
    def.flags = line.flag("blocks_sight") ? THORP_OBSTACLE_BLOCKS_SIGHT : 0;
    return world.block(def, &ticket);
}

thorp_status skip(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"seconds"});
    return world.skip(line.milliseconds("seconds"), &ticket);
}

thorp_status skip_to_hour(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"hour"});
    return world.skip_to_hour(line.number("hour"), &ticket);
}

thorp_status set_calendar_pace(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"pace"});
    return world.set_calendar_pace(line.number("pace"), &ticket);
}

thorp_status set_rate(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"hz"});
    return world.set_rate(static_cast<uint32_t>(line.whole("hz", std::nullopt, 5, 40)), &ticket);
}

thorp_status pin_zone(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"zone", "pinned"});
    return world.pin_zone(line.zone(), line.flag("pinned", true), &ticket);
}

thorp_status stop_skip(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({});
    return world.stop_skip(&ticket);
}

thorp_status add_place(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"key", "kind", "at", "zone", "capacity", "radius", "tags", "number", "name"});
    const LineLabels labels(line);
    thorp::PlaceDef def;
    def.key = thorp::text(line.text("key"));
    def.kind = thorp::text(line.optional_text("kind"));
    def.position = line.position("at");
    def.capacity = static_cast<uint32_t>(line.whole("capacity", def.capacity, 0, INT32_MAX));
    def.radius = line.number("radius", def.radius);
    def.name = thorp::text(line.optional_text("name"));
    def.labels = labels.get();
    return world.add_place(def, &ticket);
}

thorp_status add_thing(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"key", "kind", "at", "span", "zone", "facing", "tags", "number"});
    const LineLabels labels(line);
    thorp::ThingDef def;
    def.key = thorp::text(line.text("key"));
    def.kind = thorp::text(line.text("kind"));
    def.facing = line.number("facing", 0);
    def.labels = labels.get();
    if (line.has("span")) {
        const std::vector<thorp_vec3> span = line.points("span");
        if (span.size() != 2) {
            line.refuse("'span' must be two points");
        }
        def.flags = THORP_THING_SPANS;
        def.position = {span[0], line.zone(), 0};
        def.span_end = span[1];
    } else {
        def.position = line.position("at");
    }
    return world.add_thing(def, &ticket);
}

thorp_status lock(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"key", "except"});
    const std::vector<thorp_text> names = texts_of(line, "except");
    return world.lock(line.text("key"), names.data(), static_cast<uint32_t>(names.size()), &ticket);
}

thorp_status set_variable(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"key", "value"});
    return world.set_variable(line.text("key"), line.number_or_flag("value"), &ticket);
}

thorp_status set_system(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"key", "on", "who"});
    const thorp_person_ref who = thorp::by_key(line.optional_text("who"));
    return world.set_system(line.has("who") ? &who : nullptr, line.text("key"),
                            line.number_or_flag("on") != 0, &ticket);
}

thorp_status gather(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    constexpr std::array<std::string_view, 3> layouts{"mingle", "ring", "rows"};
    line.allow_only({"key", "delay", "seconds", "activity", "place", "who", "most", "share",
                     "layout", "facing"});
    const std::vector<thorp_text> names = texts_of(line, "who");
    thorp::GatheringDef def;
    def.key = thorp::text(line.text("key"));
    def.delay_milliseconds = line.optional_milliseconds("delay");
    def.milliseconds = line.optional_milliseconds("seconds");
    def.activity = thorp::text(line.optional_text("activity"));
    def.place = thorp::text(line.optional_text("place"));
    def.names = names.data();
    def.name_count = static_cast<uint32_t>(names.size());
    def.most = static_cast<uint32_t>(line.whole("most", def.most, 1, INT32_MAX));
    def.share = line.number("share", def.share);
    def.layout = line.has("layout") ? static_cast<int32_t>(line.one_of("layout", "layout", layouts))
                                    : def.layout;
    def.facing = line.number("facing", 0);
    return world.gather(def, &ticket);
}

thorp_status set_asking(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"seconds", "usual_answer"});
    return world.set_asking(line.milliseconds("seconds"), line.flag("usual_answer", true), &ticket);
}

thorp_status reply(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"question", "yes"});
    return world.reply(
        static_cast<uint64_t>(line.whole("question", std::nullopt, 0, largest_exact)),
        line.flag("yes", true), &ticket);
}

} // namespace

std::span<const Verb> verbs_for_the_town() {
    static constexpr std::array verbs{
        Verb{"observe", observe},
        Verb{"pin_zone", pin_zone},
        Verb{"block", block},
        Verb{"unblock", for_key<thorp_world_unblock>},
        Verb{"skip", skip},
        Verb{"skip_to_hour", skip_to_hour},
        Verb{"set_calendar_pace", set_calendar_pace},
        Verb{"stop_skip", stop_skip},
        Verb{"set_rate", set_rate},
        Verb{"add_place", add_place},
        Verb{"remove_place", for_key<thorp_world_remove_place>},
        Verb{"add_thing", add_thing},
        Verb{"remove_thing", for_key<thorp_world_remove_thing>},
        Verb{"lock", lock},
        Verb{"unlock", for_key<thorp_world_unlock>},
        Verb{"set_asking", set_asking},
        Verb{"reply", reply},
        Verb{"set_variable", set_variable},
        Verb{"set_system", set_system},
        Verb{"gather", gather},
        Verb{"dismiss", for_key<thorp_world_dismiss>},
    };
    return verbs;
}

} // namespace app
