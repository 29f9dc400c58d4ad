#include "command/script.hpp"

#include "common/files.hpp"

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

thorp_status add_person(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"key", "at", "zone", "speed", "facing", "held", "culture"});
    thorp::PersonDef def;
    def.culture = line.has("culture") ? thorp::text(line.text("culture")) : def.culture;
    def.key = thorp::text(line.text("key"));
    def.position = line.position("at");
    def.speed = line.number("speed", 0);
    def.facing = line.number("facing", 0);
    def.flags = line.flag("held") ? THORP_PERSON_HELD : 0;
    return world.add_person(def, &ticket);
}

thorp_status add_avatar(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"key", "at", "zone", "facing"});
    thorp::PersonDef def;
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

thorp_status skip_to_hour(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"hour"});
    return world.skip_to_hour(line.number("hour"), &ticket);
}

/// Sends an order to everyone in "who".
thorp_status give(thorp_order_def def, const ScriptLine& line, thorp::World& world,
                  thorp_ticket& ticket) {
    std::vector<thorp_person_ref> who;
    for (const std::string_view key : line.texts("who")) {
        who.push_back(thorp::by_key(key));
    }
    def.who = who.data();
    def.who_count = static_cast<uint32_t>(who.size());
    return world.order(def, &ticket);
}

thorp_status go_to(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who", "to", "zone", "then"});
    thorp::OrderDef def;
    def.goal = line.position("to");
    if (line.has("then")) {
        constexpr std::array<std::string_view, 2> endings{"stay", "leave"};
        def.flags = line.one_of("then", "ending", endings) == 1 ? THORP_ORDER_THEN_LEAVE : 0;
    }
    return give(def, line, world, ticket);
}

thorp_status talk(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who"});
    thorp::OrderDef def;
    def.kind = THORP_ORDER_TALK;
    return give(def, line, world, ticket);
}

thorp_status join(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who", "with"});
    thorp::OrderDef def;
    def.kind = THORP_ORDER_JOIN;
    def.target = thorp::by_key(line.text("with"));
    return give(def, line, world, ticket);
}

thorp_status set_manners(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who", "manners", "avoidance"});
    const uint32_t manners = (line.flag("manners", true) ? THORP_MANNERS_SOCIAL : 0) |
                             (line.flag("avoidance", true) ? THORP_MANNERS_AVOIDANCE : 0);
    return world.set_manners(thorp::by_key(line.text("who")), manners, &ticket);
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

thorp_status unblock(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"key"});
    return world.unblock(line.text("key"), &ticket);
}

thorp_status skip(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"seconds"});
    return world.skip(line.milliseconds("seconds"), &ticket);
}

thorp_status set_rate(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"hz"});
    const double rate = line.number("hz");
    if (rate < 0 || rate > UINT16_MAX || rate != static_cast<uint32_t>(rate)) {
        line.refuse("'hz' must be 5, 10, 20 or 40");
    }
    return world.set_rate(static_cast<uint32_t>(rate), &ticket);
}

struct Verb {
    std::string_view name;
    thorp_status (*send)(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket);
};

constexpr std::array verbs{
    Verb{"observe", observe},
    Verb{"add_person", add_person},
    Verb{"go_to", go_to},
    Verb{"block", block},
    Verb{"unblock", unblock},
    Verb{"skip", skip},
    Verb{"set_rate", set_rate},
    Verb{"add_avatar", add_avatar},
    Verb{"pose", pose},
    Verb{"skip_to_hour", skip_to_hour},
    Verb{"talk", talk},
    Verb{"join", join},
    Verb{"set_manners", set_manners},
};

/// Returns the line's last ticket.
thorp_ticket send(const ScriptLine& line, thorp::World& world) {
    std::array<std::string_view, verbs.size()> names;
    std::transform(verbs.begin(), verbs.end(), names.begin(),
                   [](const Verb& verb) { return verb.name; });
    thorp_ticket ticket = 0;
    check(verbs[line.one_of("do", "verb", names)].send(line, world, ticket), line.where());
    return ticket;
}

} // namespace

Script::Script(const std::string& path, const thorp::Town& town) {
    const std::string contents = read_file(path);
    thorp::World rehearsal = create_empty_world(town); // It checks arguments, and is never stepped.
    int64_t latest = 0;
    for (const Line& text : lines_of(contents, path)) {
        const ScriptLine& line =
            lines_.emplace_back(fmt::format("{}:{}", path, text.number), text.text, town);
        send(line, rehearsal);
        if (line.milliseconds("t") < std::exchange(latest, line.milliseconds("t"))) {
            line.refuse("lines must be in time order, but this one is earlier than the one before");
        }
    }
}

void Script::pass_over(int64_t milliseconds) {
    while (next_due() <= milliseconds) {
        ++next_;
    }
}

int64_t Script::next_due() const {
    return next_ < lines_.size() ? lines_[next_].milliseconds("t") : INT64_MAX;
}

void Script::send_due(int64_t now, thorp::World& world) {
    for (; next_due() <= now; ++next_) {
        line_by_last_ticket_[send(lines_[next_], world)] = next_;
    }
}

std::string Script::where(thorp_ticket ticket) const {
    const auto found = line_by_last_ticket_.lower_bound(ticket);
    return found != line_by_last_ticket_.end() ? lines_[found->second].where() : "a command";
}

} // namespace app
