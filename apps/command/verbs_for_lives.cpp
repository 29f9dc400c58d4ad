// Facts about people, and what they know.
#include "command/verbs.hpp"

namespace app {

namespace {

thorp_status set_fact(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who", "topic", "key", "about", "other", "value"});
    thorp::FactDef def;
    def.who = thorp::by_key(line.text("who"));
    def.topic = thorp::text(line.text("topic"));
    def.key = thorp::text(line.optional_text("key"));
    def.about = thorp::text(line.optional_text("about"));
    def.other = thorp::by_key(line.optional_text("other"));
    def.value = line.has("value") ? line.number_or_flag("value") : 1;
    return world.set_fact(def, &ticket);
}

thorp_status add_standing(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"faction", "who", "reason", "amount"});
    return world.add_standing(line.text("faction"), thorp::by_key(line.text("who")),
                              line.text("reason"), line.number("amount"), &ticket);
}

thorp_status incident(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"key", "kind", "who", "at", "zone", "victim", "disguised", "witnesses"});
    std::vector<thorp_person_ref> witnesses;
    for (const std::string_view key : line.optional_texts("witnesses")) {
        witnesses.push_back(thorp::by_key(key));
    }
    thorp::IncidentDef def;
    def.key = thorp::text(line.text("key"));
    def.kind = thorp::text(line.text("kind"));
    def.who = thorp::by_key(line.text("who"));
    def.victim = thorp::by_key(line.optional_text("victim"));
    def.position = line.position("at");
    def.flags = (line.flag("disguised") ? THORP_INCIDENT_DISGUISED : 0) |
                (line.has("witnesses") ? THORP_INCIDENT_NAMES_WITNESSES : 0);
    def.witnesses = witnesses.data();
    def.witness_count = static_cast<uint32_t>(witnesses.size());
    return world.raise_incident(def, &ticket);
}

thorp_status tell(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who", "incident", "from", "culprit"});
    const thorp_person_ref from = thorp::by_key(line.optional_text("from"));
    return for_each_person(line, [&](thorp_person_ref who) {
        return world.tell(who, line.text("incident"), line.has("from") ? &from : nullptr,
                          line.flag("culprit", true) ? 0 : THORP_TELL_WITHOUT_CULPRIT, &ticket);
    });
}

thorp_status forget(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"who", "incident"});
    return for_each_person(line, [&](thorp_person_ref who) {
        return world.forget(who, line.text("incident"), &ticket);
    });
}

} // namespace

std::span<const Verb> verbs_for_lives() {
    static constexpr std::array verbs{
        Verb{"set_fact", set_fact}, Verb{"add_standing", add_standing},
        Verb{"incident", incident}, Verb{"end_incident", for_key<thorp_world_end_incident>},
        Verb{"tell", tell},         Verb{"forget", forget},
    };
    return verbs;
}

} // namespace app
