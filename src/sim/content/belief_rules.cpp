#include "sim/content/belief_rules.hpp"

#include "sim/content/common_keys.hpp"

namespace thorp {
namespace {

constexpr TableInfo beliefs_table{
    "beliefs",
    "How well people see, remember and retell, and how readily they lie. Sureness is from 0 to 1."};
constexpr TableInfo speech_table{"speech", "The timing and the reach of what people say."};

void read_seeing(TableReader& keys, BeliefRules& rules) {
    read_hours(keys.add("night", "It is dark out of doors in these hours, and whenever the sun has "
                                 "been down for an hour."),
               rules.night);
    keys.add("dark_recognition",
             "In the dark, a culprit is recognised within this share of the usual distance.")
        .number(rules.dark_recognition, {0, 1});
    keys.add("dark_sureness", "Multiplies how sure a witness is, in the dark.")
        .number(rules.dark_sureness, {0, 1});
    keys.add("far_sureness", "How sure a witness is, at the furthest that anyone can be "
                             "recognised. Within half of that they are quite sure.")
        .number(rules.far_sureness, {0, 1});
    keys.add("unsure_below", "Someone who is less sure than this says so, and holds half as much "
                             "against the culprit.")
        .number(rules.unsure_below, {0, 1});
    keys.add("acts_above",
             "Someone must be so sure for a pattern's `blames` to hold, and so for a guard to act.")
        .number(rules.acts_above, {0, 1});
}

void read_telling(TableReader& keys, BeliefRules& rules) {
    keys.add("retelling", "Multiplies sureness at each retelling.").number(rules.retelling, {0, 1});
    keys.add("forgetting", "The chance that each of the place, the time and the culprit's looks is "
                           "lost in one retelling. A name is lost half as often.")
        .number(rules.forgetting, {0, 1});
    keys.add("bending", "The chance that someone who is not at all sure comes to blame whoever "
                        "they dislike most. With 0, nobody is ever mistaken.")
        .number(rules.bending, {0, 1});
    keys.add("lying", "The chance that someone who bears a usual grudge lays a crime on their "
                      "enemy. With 0, nobody lies for any reason.")
        .number(rules.lying, {0, 1});
    keys.add("eyewitness", "The chance that someone who was there tells of it to those whom it "
                           "does not concern, if the incident's `reach` is less.")
        .number(rules.eyewitness, {0, 1});
    keys.add("dislike_below", "Whoever thinks less of someone is ready to believe the worst of "
                              "them, and names no culprit to them.")
        .number(rules.dislike_below, {-1000, 0});
}

} // namespace

void read_belief_rules(const TownReader& town, const Rules& rules, BeliefRules& beliefs) {
    town.table(beliefs_table, [&](TableReader& keys) {
        read_seeing(keys, beliefs);
        read_telling(keys, beliefs);
        const bool is_built_in = keys.node() != nullptr && town.is_built_in(*keys.node());
        read_row(keys.add("liar", "What is held against someone who is caught in a lie."),
                 is_built_in, beliefs.liar, rules.character.reasons, "reason");
        read_row(keys.add("slander",
                          "What the innocent hold against whoever tells them that they did it."),
                 is_built_in, beliefs.slander, rules.character.reasons, "reason");
    });
    town.table(speech_table, [&](TableReader& keys) {
        keys.add("lately",
                 "For so long, a line that someone has said loses to any other that fits.")
            .number(beliefs.lately_s, {0, 1e6F}, "seconds");
        keys.add("pause", "From one line to the next, between those who talk together.")
            .number(beliefs.pause_s, {0.2F, 60}, "seconds");
        keys.add("earshot", "A player within this distance learns the gossip that is spoken.")
            .number(beliefs.earshot_m, {0, 50}, "metres");
        keys.add("talk_reach",
                 "A talk with a player ends by itself when the two are further apart.")
            .number(beliefs.talk_reach_m, {1, 1000}, "metres");
    });
}

} // namespace thorp
