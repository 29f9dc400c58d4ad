// Leading the town. Policies are variables.

#include "command/verbs.hpp"

namespace app {

namespace {

thorp_status build(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    constexpr std::array<std::string_view, 3> works{"build", "improve", "pull_down"};
    line.allow_only({"key"});
    return world.build(line.text("key"), static_cast<int32_t>(line.one_of("do", "verb", works)),
                       &ticket);
}

thorp_status pay_treasury(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"coins"});
    return world.pay_treasury(line.number("coins"), &ticket);
}

} // namespace

std::span<const Verb> verbs_for_growth() {
    static constexpr std::array verbs{
        Verb{"build", build},
        Verb{"improve", build},
        Verb{"pull_down", build},
        Verb{"send_for_ship", for_key<thorp_world_send_for_ship>},
        Verb{"pay_treasury", pay_treasury},
    };
    return verbs;
}

} // namespace app
