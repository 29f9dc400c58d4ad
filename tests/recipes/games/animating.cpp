// The clips that the page's own town never calls for.
#include "game.h"
#include "thorp/thorp.hpp"

#include <clips.hpp>

namespace {

bool ada_plays(const std::string& clip) { return clip_for(town, body_of("ada")) == clip; }

void frighten_ada() {
    thorp::FactDef timid;
    timid.who = thorp::by_key("ada");
    timid.topic = thorp::text("trait");
    timid.key = thorp::text("timid");
    timid.value = 1;
    SEND(thorp_world_set_fact(world, &timid, nullptr));

    thorp::IncidentDef theft;
    theft.flags = THORP_INCIDENT_NAMES_WITNESSES;
    theft.key = theft.kind = thorp::text("theft");
    theft.who = thorp::by_key("bram");
    theft.position.at = body_of("ada").at;
    theft.witnesses = &timid.who;
    theft.witness_count = 1;
    SEND(thorp_world_raise_incident(world, &theft, nullptr));
}

} // namespace

int main() {
    start("yard.toml");
    const thorp_person_ref ada = thorp::by_key("ada");
    play(2, nullptr);
    frighten_ada();
    play(2, nullptr);
    REQUIRE(ada_plays("cower"));

    thorp::OrderDef run;
    run.flags = THORP_ORDER_FLAG_RUN;
    run.who = &ada;
    run.goal.at = {28, 2, 0};
    SEND(thorp_world_order(world, &run, nullptr));
    play(3, nullptr);
    REQUIRE(ada_plays("run"));

    SEND(thorp_world_knock_out(world, ada, 0, nullptr));
    play(1, nullptr);
    REQUIRE(ada_plays("fallen"));
}
