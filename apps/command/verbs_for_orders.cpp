#include "command/verbs.hpp"

#include <array>

namespace app {
namespace {

/// Sends an order to everyone in "who", with those of the shared fields that the line has.
thorp_status give(int32_t kind, thorp_order_def def, const ScriptLine& line, thorp::World& world,
                  thorp_ticket& ticket) {
    std::vector<thorp_person_ref> who;
    for (const std::string_view key : line.texts("who")) {
        who.push_back(thorp::by_key(key));
    }
    def.kind = kind;
    def.who = who.data();
    def.who_count = static_cast<uint32_t>(who.size());
    def.owner = thorp::text(line.optional_text("owner"));
    def.flags |= line.flag("run") ? THORP_ORDER_FLAG_RUN : 0;
    def.distance = line.number("distance", 0);
    def.milliseconds = line.optional_milliseconds("seconds");
    return world.order(def, &ticket);
}

/// An order about the person in `target`, or else about the point in `point`.
thorp::OrderDef about(const ScriptLine& line, const char* point) {
    thorp::OrderDef def;
    if (line.has("target") && line.has(point)) {
        line.refuse(fmt::format("give 'target' or '{}', but not both", point));
    }
    if (line.has("target")) {
        def.target = thorp::by_key(line.text("target"));
    } else {
        def.goal = line.position(point);
    }
    return def;
}

thorp_status go_to(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who", "owner", "to", "zone", "then", "run", "seconds"});
    thorp::OrderDef def = about(line, "to");
    if (line.has("then")) {
        constexpr std::array<std::string_view, 2> endings{"stay", "leave"};
        def.flags = line.one_of("then", "ending", endings) == 1 ? THORP_ORDER_FLAG_THEN_LEAVE : 0;
    }
    return give(THORP_ORDER_GO, def, line, world, ticket);
}

thorp_status talk(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who", "owner", "run", "seconds"});
    return give(THORP_ORDER_TALK, thorp::OrderDef(), line, world, ticket);
}

thorp_status join(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who", "owner", "with", "run", "seconds"});
    thorp::OrderDef def;
    def.target = thorp::by_key(line.text("with"));
    return give(THORP_ORDER_JOIN, def, line, world, ticket);
}

thorp_status follow(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who", "owner", "target", "distance", "seconds", "run"});
    thorp::OrderDef def;
    def.target = thorp::by_key(line.text("target"));
    return give(THORP_ORDER_FOLLOW, def, line, world, ticket);
}

thorp_status flee(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who", "owner", "target", "from", "zone", "distance", "seconds"});
    return give(THORP_ORDER_FLEE, about(line, "from"), line, world, ticket);
}

thorp_status patrol(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who", "owner", "points", "zone", "laps", "seconds", "run"});
    std::vector<thorp_position> points;
    for (const thorp_vec3& point : line.points("points")) {
        points.push_back({point, line.zone(), 0});
    }
    thorp::OrderDef def;
    def.points = points.data();
    def.point_count = static_cast<uint32_t>(points.size());
    def.laps = static_cast<uint32_t>(line.whole("laps", 0, 0, INT32_MAX));
    return give(THORP_ORDER_PATROL, def, line, world, ticket);
}

thorp_status face(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who", "owner", "target", "to", "zone", "seconds"});
    return give(THORP_ORDER_FACE, about(line, "to"), line, world, ticket);
}

thorp_status wait(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who", "owner", "seconds"});
    return give(THORP_ORDER_WAIT, thorp::OrderDef(), line, world, ticket);
}

thorp_status use(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who", "owner", "thing", "verb", "approach", "seconds", "run"});
    thorp::OrderDef def;
    def.thing = thorp::text(line.text("thing"));
    def.verb = thorp::text(line.text("verb"));
    def.flags = line.flag("approach") ? THORP_ORDER_FLAG_APPROACH : 0;
    return give(THORP_ORDER_USE, def, line, world, ticket);
}

} // namespace

std::span<const Verb> verbs_for_orders() {
    static constexpr std::array verbs{
        Verb{"go_to", go_to},   Verb{"talk", talk}, Verb{"join", join},
        Verb{"follow", follow}, Verb{"flee", flee}, Verb{"patrol", patrol},
        Verb{"face", face},     Verb{"wait", wait}, Verb{"use", use},
    };
    return verbs;
}

} // namespace app
