#include "sim/content/deed_rules.hpp"

#include "sim/content/common_keys.hpp"
#include "sim/content/names.hpp"

namespace thorp {
namespace {

constexpr TableInfo deed_table{"deed",
                               "Something that one person does to another, to a place or to "
                               "themselves, such as a gift, a theft or an arrest.",
                               layered};

class DeedReader {
public:
    DeedReader(const TownReader& town, Content& content, DeedRule& deed)
        : town_(town), content_(content), rules_(content.rules), deed_(deed) {}

    void read(TableReader& keys) {
        const Node* node = keys.node();
        is_built_in_ = node != nullptr && town_.is_built_in(*node);
        deed_.is_built_in = deed_.is_built_in || is_built_in_;
        keys.add("name", R"(What players read in a menu, such as "pick a pocket".)")
            .by_default("its key, as words")
            .text(deed_.name);
        deed_.name = deed_.name.empty() ? spaced(deed_.key) : deed_.name;
        read_parties(keys);
        read_urge(keys);
        read_outcome(keys);
        read_acting(keys);
        if (node != nullptr) {
            deed_.defined_at = node->where();
            check(*node);
        }
    }

private:
    void read_parties(TableReader& keys) {
        static constexpr std::array<std::string_view, 3> objects{"person", "place", "self"};
        keys.add("on", "What it is done to: someone at the same place, that place, or nobody else.")
            .choice(deed_.on, objects, "object");
        read_pattern(keys.add("actor", "Who can do it, players included.").by_default("anyone"),
                     rules_, deed_.actor);
        read_pattern(keys.add("motive", "Who wants to. Only those do it of their own accord.")
                         .by_default("anyone"),
                     rules_, deed_.motive);
        read_pattern(keys.add("target", "To whom it can be done. A sleeper fits only if this has "
                                        "`doing`, or the deed `seeks` them.")
                         .by_default("anyone"),
                     rules_, deed_.target);
        read_pattern(
            keys.add("place", "Where, or to what place, it can be done.").by_default("anywhere"),
            rules_, deed_.place, true);
        read_when(keys.add("when", "It can be done only while this holds."), content_.calendar,
                  content_.variables, deed_.when);
        keys.add("secret", "It can be done only while nobody else is there and awake.")
            .flag(deed_.is_secret);
    }

    void read_urge(TableReader& keys) {
        keys.add("per_day", "How often someone who fits does it, while a fitting target is at the "
                            "same place. With 0, it is done only on command or when provoked.")
            .number(deed_.per_day, {0, 1000});
        if (Leaning leaning = Leaning::talk;
            keys.add("leaning", "One of the actor's leanings, which multiplies `per_day`.")
                .by_default("none")
                .choice(leaning, leaning_names, "leaning")) {
            deed_.leaning = leaning;
        }
        keys.add("seeks", "The actor goes after a target who is elsewhere. It must be someone of "
                          "whom they have an opinion, or whom they blame.")
            .flag(deed_.seeks);
        keys.add("urgent", "For one that `seeks`: they set off as soon as they learn of a culprit "
                           "who fits, and they run.")
            .flag(deed_.is_urgent);
    }

    void read_chance(KeyReader key) {
        static constexpr ValueType one = types::number(0, 1);
        constexpr ValueType two = types::list_of(one, 2, 2);
        const Given chance = key.by_default("1").of(types::either(one, two));
        if (chance && chance->type != Node::Type::list) {
            deed_.chance.low = deed_.chance.high = chance->as_float({0, 1});
        } else if (chance && chance->children.size() == 2) {
            deed_.chance = {chance->children[0].as_float({0, 1}),
                            chance->children[1].as_float({0, 1})};
        } else if (chance) {
            chance->fail("'chance' must be a number, or [for the worst, for the best]");
        }
    }

    void read_outcome(TableReader& keys) {
        read_pattern(keys.add("consent", "A target who does not fit this refuses. For a player, "
                                         "the game is asked.")
                         .by_default("none is needed"),
                     rules_, deed_.consent);
        read_chance(keys.add("chance", "The chance that it succeeds; or with a `skill` or an "
                                       "`ability`, `[for the worst, for the best]`."));
        read_row(keys.add("skill", "The actor's skill that `chance` goes by."), is_built_in_,
                 deed_.skill, rules_.character.skills, "skill");
        read_row(keys.add("ability", "Or else their ability."), is_built_in_, deed_.ability,
                 rules_.character.abilities, "ability");
        keys.add("grave", "The game can have thorp ask before it is done, and is always asked "
                          "before it is done to a player.")
            .flag(deed_.is_grave);
        read_effects(keys.add("effects", "What changes if it succeeds."), rules_, deed_.effects);
        read_effects(keys.add("if_failed", "What changes if it fails."), rules_,
                     deed_.failed_effects);
        read_effects(keys.add("if_refused", "What changes if the target refuses."), rules_,
                     deed_.refused_effects);
        read_row(keys.add("incident", "What bystanders notice if it succeeds."), is_built_in_,
                 deed_.incident, rules_.incident_kinds, "incident_kind");
        read_row(keys.add("incident_if_failed", "What they notice if it fails."), is_built_in_,
                 deed_.failed_incident, rules_.incident_kinds, "incident_kind");
    }

    void read_acting(TableReader& keys) {
        read_animation(keys.add("animation", "A tag for the actor's animator."), rules_.animations,
                       deed_.animation);
        read_animation(keys.add("target_animation", "A tag for the target's."), rules_.animations,
                       deed_.target_animation);
        keys.add("seconds", "How long it takes to act out, where it is watched.")
            .number(deed_.seconds, {0.2F, 600}, "seconds");
        keys.add("sly", "The target does not turn to the actor.").flag(deed_.is_sly);
        keys.add("escorts", "Afterwards, the actor walks with the target to where they are "
                            "confined.")
            .flag(deed_.escorts);
    }

    void check(const Node& node) const {
        for (const std::string_view key :
             {"target", "consent", "seeks", "sly", "escorts", "target_animation"}) {
            if (const Node* field = node.find(key);
                field != nullptr && deed_.on != DeedRule::Object::person) {
                field->fail("'", key, "' is only for a deed that is done to a person");
            }
        }
        if (deed_.is_urgent && !deed_.seeks) {
            node.fail("'", deed_.key, "' is 'urgent', so it needs seeks = true");
        }
        if (!deed_.is_built_in && deed_.chance.low != deed_.chance.high &&
            (deed_.skill == no_index) == (deed_.ability == no_index)) {
            node.fail("a 'chance' of two numbers needs either a 'skill' or an 'ability'");
        }
    }

    const TownReader& town_;
    Content& content_;
    Rules& rules_;
    DeedRule& deed_;
    bool is_built_in_ = false;
};

bool allows_activity(const Rules& rules, uint32_t pattern, uint32_t activity) {
    return pattern == no_index ||
           std::ranges::none_of(rules.patterns[pattern].clauses, [&](const Clause& clause) {
               return clause.test == Test::nothing ||
                      (clause.test == Test::doing && !clause.rows[activity]);
           });
}

} // namespace

void read_deeds(const TownReader& town, Content& content) {
    town.entries(
        deed_table, content.rules.deeds, max_rule_entries,
        [&](TableReader& keys, DeedRule& deed) { DeedReader(town, content, deed).read(keys); });
}

void index_deeds(Rules& rules) {
    rules.deeds_by_activity.resize(rules.activities.size());
    for (uint32_t activity = 0; activity < rules.activities.size(); ++activity) {
        for (uint32_t row = 0; row < rules.deeds.size(); ++row) {
            if (const DeedRule& deed = rules.deeds[row];
                deed.per_day > 0 && !rules.activities[activity].is_asleep &&
                allows_activity(rules, deed.actor, activity) &&
                allows_activity(rules, deed.motive, activity)) {
                rules.deeds_by_activity[activity].push_back(static_cast<uint8_t>(row));
            }
        }
    }
}

} // namespace thorp
