// Commands about people. Each gives its ticket.
#include "call.hpp"

namespace thorp::godot {
namespace {

Variant add_person(Call& call) {
    const Options options(call[2],
                          {"held", "avatar", "speed", "rotation", "culture", "tags", "number"});
    PersonDef def;
    def.key = call.text(call[0]);
    def.position = call.position(call[1]);
    def.flags = options.bit("held", THORP_PERSON_HELD) | options.bit("avatar", THORP_PERSON_AVATAR);
    def.speed = options.number("speed");
    def.facing = call.facing(options);
    def.culture = call.text(options.at("culture"));
    def.labels = call.labels(options);
    return call.send(thorp_world_add_person, &def);
}

Variant pose(Call& call) {
    const Options options(call[2], {"rotation", "keep_on_floor"});
    PoseDef def;
    def.who = call.person(call[0]);
    def.position = call.position(call[1]);
    def.facing = call.facing(options);
    def.flags = options.bit("keep_on_floor", THORP_POSE_KEEP_ON_FLOOR);
    return call.send(thorp_world_pose, &def);
}

Variant hold(Call& call) {
    const Options options(call[1], {"owner", "priority", "allow_needs", "allow_friends"});
    HoldDef def;
    def.who = call.person(call[0]);
    def.owner = call.text(options.at("owner"));
    def.priority =
        static_cast<int32_t>(std::clamp<int64_t>(options.whole("priority"), INT32_MIN, INT32_MAX));
    def.interruptions = options.bit("allow_needs", THORP_ALLOW_NEEDS) |
                        options.bit("allow_friends", THORP_ALLOW_FRIENDS);
    return call.send(thorp_world_hold, &def);
}

Variant order(Call& call) {
    const Options options(call[2], {"owner", "goal", "target", "distance", "seconds", "points",
                                    "laps", "thing", "verb", "then_leave", "run", "approach"});
    const std::span<const thorp_person_ref> who = call.people(call[0]);
    std::vector<thorp_position> points;
    for (const Variant& point :
         options.has("points") ? options.at("points").items() : std::vector<Variant>()) {
        points.push_back(call.position(point));
    }
    OrderDef def;
    def.kind = THORP_ORDER_GO + choice_of(call[1], {"go", "talk", "join", "follow", "flee",
                                                    "patrol", "face", "wait", "use"});
    def.flags = options.bit("then_leave", THORP_ORDER_FLAG_THEN_LEAVE) |
                options.bit("run", THORP_ORDER_FLAG_RUN) |
                options.bit("approach", THORP_ORDER_FLAG_APPROACH);
    def.who = who.data();
    def.who_count = size_of(who);
    def.owner = call.text(options.at("owner"));
    const bool takes_goal =
        def.kind == THORP_ORDER_GO ||
        ((def.kind == THORP_ORDER_FLEE || def.kind == THORP_ORDER_FACE) && !options.has("target"));
    if (options.has("goal") && !takes_goal) {
        throw Mistake("this order takes no 'goal'");
    }
    if (options.has("goal")) {
        def.goal = call.position(options.at("goal"));
    } else if (def.kind == THORP_ORDER_GO) {
        throw Mistake("an order to go needs a goal");
    }
    def.target = call.person(options.at("target"));
    def.distance = options.number("distance");
    def.milliseconds = milliseconds_of(options.number("seconds"));
    def.points = points.data();
    def.point_count = size_of(points);
    def.laps = count_of(options.whole("laps"));
    def.thing = call.text(options.at("thing"));
    def.verb = call.text(options.at("verb"));
    return call.send(thorp_world_order, &def);
}

Variant set_fact(Call& call) {
    const Options options(call[2], {"key", "about", "other", "value"});
    FactDef def;
    def.who = call.person(call[0]);
    def.topic = call.text(call[1]);
    def.key = call.text(options.at("key"));
    def.about = call.text(options.at("about"));
    def.other = call.person(options.at("other"));
    def.value = options.number("value");
    return call.send(thorp_world_set_fact, &def);
}

Variant raise_incident(Call& call) {
    const Options options(call[3], {"who", "victim", "witnesses", "disguised"});
    const std::span<const thorp_person_ref> witnesses = call.people(options.at("witnesses"));
    IncidentDef def;
    def.key = call.text(call[0]);
    def.kind = call.text(call[1]);
    def.position = call.position(call[2]);
    def.flags = options.bit("disguised", THORP_INCIDENT_DISGUISED) |
                (options.has("witnesses") ? uint32_t{THORP_INCIDENT_NAMES_WITNESSES} : 0);
    def.who = call.person(options.at("who"));
    def.victim = call.person(options.at("victim"));
    def.witnesses = witnesses.data();
    def.witness_count = size_of(witnesses);
    return call.send(thorp_world_raise_incident, &def);
}

Variant tell(Call& call) {
    const Options options(call[2], {"from", "without_culprit"});
    const thorp_person_ref from = call.person(options.at("from"));
    return call.send(thorp_world_tell, call.person(call[0]), call.text(call[1]),
                     options.has("from") ? &from : nullptr,
                     options.bit("without_culprit", THORP_TELL_WITHOUT_CULPRIT));
}

Variant warp(Call& call) {
    const thorp_position position = call.position(call[1]);
    return call.send(thorp_world_warp, call.person(call[0]), &position);
}

Variant set_labels(Call& call) {
    const thorp_labels labels = call.labels(Options(call[1], {"tags", "number"}));
    return call.send(thorp_world_set_labels, call.person(call[0]), &labels);
}

Variant set_manners(Call& call) {
    return call.send(thorp_world_set_manners, call.person(call[0]),
                     (call[1].flag() ? uint32_t{THORP_MANNERS_SOCIAL} : 0) |
                         (call[2].flag() ? uint32_t{THORP_MANNERS_AVOIDANCE} : 0));
}

Variant add_standing(Call& call) {
    return call.send(thorp_world_add_standing, call.text(call[0]), call.person(call[1]),
                     call.text(call[2]), call[3].number());
}

template <auto Command> Variant for_person(Call& call) {
    return call.send(Command, call.person(call[0]));
}

template <auto Command> Variant for_person_and_key(Call& call) {
    return call.send(Command, call.person(call[0]), call.text(call[1]));
}

} // namespace

Methods people_commands() {
    constexpr Parameter who = who_parameter;
    constexpr Parameter options = options_parameter;
    constexpr Parameter kind{"kind", Type::text};
    constexpr Parameter incident{"incident", Type::text};
    constexpr Type ticket = Type::whole;
    return {
        {"add_person", ticket, {key_parameter, where_parameter, options}, add_person},
        {"remove_person", ticket, {who}, for_person<thorp_world_remove_person>},
        {"pose", ticket, {who, where_parameter, options}, pose},
        {"hold", ticket, {who, options}, hold},
        {"release",
         ticket,
         {who, {"owner", Type::text, true}},
         for_person_and_key<thorp_world_release>},
        {"order", ticket, {who, kind, options}, order},
        {"warp", ticket, {who, where_parameter}, warp},
        {"knock_out",
         ticket,
         {who, {"seconds", Type::number, true}},
         [](Call& call) {
             return call.send(thorp_world_knock_out, call.person(call[0]),
                              milliseconds_of(call[1].number()));
         }},
        {"revive", ticket, {who}, for_person<thorp_world_revive>},
        {"kill", ticket, {who}, for_person<thorp_world_kill>},
        {"hand_over",
         ticket,
         {who, {"to_engine", Type::flag}},
         [](Call& call) {
             return call.send(thorp_world_hand_over, call.person(call[0]),
                              call[1].flag() ? 1U : 0U);
         }},
        {"set_labels", ticket, {who, options}, set_labels},
        {"set_manners",
         ticket,
         {who, {"social", Type::flag}, {"avoidance", Type::flag}},
         set_manners},
        {"set_fact", ticket, {who, {"topic", Type::text}, options}, set_fact},
        {"add_standing",
         ticket,
         {{"faction", Type::text}, who, {"reason", Type::text}, {"amount", Type::number}},
         add_standing},
        {"raise_incident", ticket, {key_parameter, kind, where_parameter, options}, raise_incident},
        {"tell", ticket, {who, incident, options}, tell},
        {"forget", ticket, {who, incident}, for_person_and_key<thorp_world_forget>},
    };
}

} // namespace thorp::godot
