// Adding, holding, moving and felling people.
#include "command/verbs.hpp"

#include <array>

namespace app {
namespace {

thorp_status add_person(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"key", "at", "zone", "speed", "facing", "held", "culture", "tags", "number"});
    const LineLabels labels(line);
    thorp::PersonDef def;
    def.culture = thorp::text(line.optional_text("culture"));
    def.labels = labels.get();
    def.key = thorp::text(line.text("key"));
    def.position = line.position("at");
    def.speed = line.number("speed", 0);
    def.facing = line.number("facing", 0);
    def.flags = line.flag("held") ? THORP_PERSON_HELD : 0;
    return world.add_person(def, &ticket);
}

thorp_status add_avatar(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"key", "at", "zone", "facing", "tags", "number"});
    const LineLabels labels(line);
    thorp::PersonDef def;
    def.labels = labels.get();
    def.key = thorp::text(line.text("key"));
    def.position = line.position("at");
    def.facing = line.number("facing", 0);
    def.flags = THORP_PERSON_AVATAR;
    return world.add_person(def, &ticket);
}

thorp_status pose(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who", "at", "zone", "facing", "keep_on_floor"});
    thorp::PoseDef def;
    def.who = thorp::by_key(line.text("who"));
    def.position = line.position("at");
    def.facing = line.number("facing", 0);
    def.flags = line.flag("keep_on_floor") ? THORP_POSE_KEEP_ON_FLOOR : 0;
    return world.pose(def, &ticket);
}

thorp_status set_manners(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who", "manners", "avoidance"});
    const uint32_t manners = (line.flag("manners", true) ? THORP_MANNERS_SOCIAL : 0) |
                             (line.flag("avoidance", true) ? THORP_MANNERS_AVOIDANCE : 0);
    return world.set_manners(thorp::by_key(line.text("who")), manners, &ticket);
}

thorp_status set_labels(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who", "tags", "number"});
    return world.set_labels(thorp::by_key(line.text("who")), LineLabels(line).get(), &ticket);
}

template <thorp_status (*Call)(thorp_world*, thorp_person_ref, thorp_ticket*)>
thorp_status for_people(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who"});
    return for_each_person(line,
                           [&](thorp_person_ref who) { return Call(world.get(), who, &ticket); });
}

thorp_status hold(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who", "owner", "priority", "allow_needs", "allow_friends"});
    thorp::HoldDef def;
    def.owner = thorp::text(line.optional_text("owner"));
    def.priority = static_cast<int32_t>(line.whole("priority", 0, INT32_MIN, INT32_MAX));
    def.interruptions = (line.flag("allow_needs") ? THORP_ALLOW_NEEDS : 0) |
                        (line.flag("allow_friends") ? THORP_ALLOW_FRIENDS : 0);
    return for_each_person(line, [&](thorp_person_ref who) {
        def.who = who;
        return world.hold(def, &ticket);
    });
}

thorp_status release(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who", "owner"});
    return for_each_person(line, [&](thorp_person_ref who) {
        return world.release(who, line.optional_text("owner"), &ticket);
    });
}

thorp_status knock_out(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who", "seconds"});
    return for_each_person(line, [&](thorp_person_ref who) {
        return world.knock_out(who, line.optional_milliseconds("seconds"), &ticket);
    });
}

thorp_status warp(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who", "to", "zone"});
    return for_each_person(
        line, [&](thorp_person_ref who) { return world.warp(who, line.position("to"), &ticket); });
}

template <bool ToEngine>
thorp_status hand_over(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who"});
    return for_each_person(
        line, [&](thorp_person_ref who) { return world.hand_over(who, ToEngine, &ticket); });
}

} // namespace

std::span<const Verb> verbs_for_people() {
    static constexpr std::array verbs{
        Verb{"add_person", add_person},
        Verb{"add_avatar", add_avatar},
        Verb{"remove_person", for_people<thorp_world_remove_person>},
        Verb{"pose", pose},
        Verb{"set_manners", set_manners},
        Verb{"set_labels", set_labels},
        Verb{"hold", hold},
        Verb{"release", release},
        Verb{"knock_out", knock_out},
        Verb{"revive", for_people<thorp_world_revive>},
        Verb{"kill", for_people<thorp_world_kill>},
        Verb{"warp", warp},
        Verb{"hand_over", hand_over<true>},
        Verb{"take_back", hand_over<false>},
    };
    return verbs;
}

} // namespace app
