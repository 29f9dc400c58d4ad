#include "sim/content/effects.hpp"

#include "sim/content/common_keys.hpp"

namespace thorp {
namespace {

constexpr uint32_t max_effects = 64;
constexpr Range<float> transfer_range{0, 1e9F};

constexpr TableInfo effect_table{
    "effect", "One thing that changes. It has exactly one of the keys from `coins` to `kill`, and "
              "the keys after those say how."};

constexpr std::array<std::string_view, 9> party_names{
    "actor", "target", "place", "household", "kin", "bystanders", "treasury", "market", "outside"};
constexpr std::array<std::string_view, 14> change_names{
    "coins",  "good",   "need",     "contentment", "reason", "tie",    "memory",
    "status", "office", "variable", "deed",        "gather", "settle", "kill"};

/// The keys that each change takes, beside its own and `chance`.
constexpr std::array<std::array<std::string_view, 6>, change_names.size()> keys_by_change{{
    {"from", "to"},
    {"from", "to", "amount"},
    {"on", "if", "amount"},
    {"on", "if"},
    {"on", "if", "amount", "of", "end"},
    {"on", "if", "of", "end"},
    {"on", "if", "of"},
    {"on", "if", "days", "end"},
    {"on", "if", "end"},
    {"amount", "set"},
    {"on", "if"},
    {"on", "if", "at", "begins", "minutes", "activity"},
    {},
    {"on", "if"},
}};

class EffectReader {
public:
    EffectReader(Content& content, bool is_built_in, Effect& effect)
        : content_(content), rules_(content.rules), is_built_in_(is_built_in), effect_(effect) {}

    void read(TableReader& keys) {
        if (const Node* node = keys.node()) {
            find_change(*node);
        }
        read_change(keys);
        read_parties(keys);
        read_amounts_and_chance(keys);
        read_gathering(keys);
        if (const Node* node = keys.node()) {
            check(*node);
        }
    }

private:
    void find_change(const Node& node) {
        const Node* found = nullptr;
        for (const Node& field : node.children) {
            const auto name = std::ranges::find(change_names, std::string_view(field.key));
            if (name != change_names.end() && std::exchange(found, &field) != nullptr) {
                field.fail("an effect changes one thing, so '", field.key, "' needs its own");
            }
            effect_.change = name != change_names.end()
                                 ? static_cast<Change>(name - change_names.begin())
                                 : effect_.change;
        }
        if (found == nullptr) {
            node.fail("this effect changes nothing: it needs a key such as 'coins', 'status' or "
                      "'reason'");
        }
        const auto& allowed = keys_by_change[static_cast<size_t>(effect_.change)];
        for (const Node& field : node.children) {
            if (&field != found && field.key != "chance" &&
                std::ranges::find(allowed, std::string_view(field.key)) == allowed.end()) {
                field.fail("'", field.key, "' means nothing in an effect with '", found->key, "'");
            }
        }
    }

    void read_change(TableReader& keys) {
        const CharacterRules& character = rules_.character;
        uint32_t& row = effect_.row;
        keys.add("coins", "So many coins move, or as many as there are.")
            .by_default("none")
            .number(effect_.amount, transfer_range, "coins");
        keys.add("good", "An `amount` of this good moves, or as much as there is.")
            .row(row, rules_.goods, "good");
        keys.add("need", "The `amount` is added to this need.").row(row, rules_.needs, "need");
        keys.add("contentment", "Added to their contentment.")
            .by_default("none")
            .number(effect_.amount, {-1, 1});
        keys.add("reason", "They have this reason for an opinion of the other party.")
            .row(row, character.reasons, "reason");
        keys.add("tie", "They have this tie to the other party.")
            .row(row, character.reasons, "reason");
        keys.add("memory", "They remember this, of the other party.")
            .row(row, character.memories, "memory");
        keys.add("status", "They, or the place, have this status.")
            .row(row, rules_.statuses, "status");
        keys.add("office", "They hold this office.").row(row, rules_.offices, "office");
        keys.add("variable", "It grows by the `amount`, or is `set`, within its range.")
            .row(row, content_.variables.entries, "variables", "variable");
        keys.add("deed", "It provokes them to this deed, against the other party, if they can do "
                         "it. They need no `motive`.")
            .row(row, rules_.deeds, "deed");
        keys.add("gather", "They are called to a gathering, whose key is this and its place's. All "
                           "who are called to one before it ends are there together.")
            .text(effect_.gathering);
        const Given kinds =
            keys.add("settle", "The incidents of these kinds for which the actor blames the target "
                               "have been answered for: nobody `blames` anyone for them again.")
                .of(types::list_of(types::key_of("incident_kind"), 1));
        for (const Node& kind : kinds.items()) {
            if (!is_built_in_ || row_of(rules_.incident_kinds, kind.string) != no_index) {
                effect_.kinds.set(look_up(kind, rules_.incident_kinds, "kind of incident"));
            }
        }
        if (const Given kills =
                keys.add("kill",
                         "They die, unless they are a player; nor, unless the game has commanded "
                         "the deed, if they are protected or held. It must be true.")
                    .of(types::boolean);
            kills && !kills->as_boolean()) {
            kills->fail("'kill' can only be true: leave the effect out");
        }
    }

    void read_parties(TableReader& keys) {
        constexpr auto last_on = static_cast<size_t>(Party::bystanders);
        if (Party on = Party::target;
            keys.add("on", "Whom it changes. `household` and `kin` are the target's, or else the "
                           "actor's. `bystanders` are the others who are there and awake. In a "
                           "status or a memory, the actor is whoever has it.")
                .by_default("the target, or else the actor")
                .choice(on, std::span(party_names).first(last_on + 1), "party")) {
            effect_.on = on;
        }
        keys.add("from", "Where coins or goods come from. A place pays with its owner's coins. "
                         "From `outside`, they are new to the town.")
            .choice(effect_.from, party_names, "party");
        keys.add("to", "Where they go. To `outside`, they are gone.")
            .choice(effect_.to, party_names, "party");
        read_somebody(keys.add("of", "The other party, for a reason, a tie or a memory: a person's "
                                     "key, or an office.")
                          .by_default("the target, for the actor; and the actor, for all others"),
                      rules_, effect_.of);
        read_pattern(keys.add("if", "It changes only those who fit."), rules_, effect_.only_if,
                     effect_.on == Party::place);
    }

    void read_amounts_and_chance(TableReader& keys) {
        const Given amount = keys.add("amount", "How much.")
                                 .by_default("1 of a good, or a reason's own")
                                 .number(effect_.amount, any_finite);
        effect_.is_set = static_cast<bool>(keys.add("set", "The variable's new value.")
                                               .by_default("none")
                                               .number(effect_.amount, any_finite));
        keys.add("days", "How long the status lasts.")
            .by_default("its own")
            .number(effect_.amount, {0.001F, 1e6F}, "days");
        keys.add("end", "The status, the tie, the reason or the office is taken away instead.")
            .flag(effect_.is_taken);
        keys.add("chance", "The chance that it happens, to each whom it is on.")
            .number(effect_.chance, {0, 1});
        if (keys.node() != nullptr) {
            settle_amount(*keys.node(), amount);
        }
    }

    void settle_amount(const Node& node, const Given& amount) {
        if (effect_.change == Change::good) {
            effect_.amount = amount ? amount->as_float(transfer_range) : 1;
        } else if (effect_.change == Change::need) {
            effect_.amount = amount.need().as_float({-1, 1});
        } else if (effect_.change == Change::reason) {
            effect_.amount = amount ? amount->as_float({-strongest_reason, strongest_reason})
                                    : rules_.character.reasons[effect_.row].amount;
        } else if (effect_.change == Change::variable &&
                   static_cast<bool>(amount) == effect_.is_set) {
            node.fail("an effect on a variable needs either 'amount' or 'set'");
        }
    }

    void read_gathering(TableReader& keys) {
        read_place_names(keys.add("at", "Where the gathering is held.").by_default("`\"here\"`"),
                         content_, is_built_in_, effect_.at);
        effect_.from_hour =
            read_time(keys.add("begins", "The gathering begins when it is next this time.")
                          .by_default("at once"));
        read_minutes(keys.add("minutes", "How long the gathering lasts."), effect_.hours,
                     {1, 100000});
        if (keys.node() != nullptr && effect_.change == Change::gather) {
            effect_.row = rules_.fallback_activity;
            effect_.at.resize(keys.node()->find("at") != nullptr ? effect_.at.size() : 1);
        }
        keys.add("activity", "What the gathering's guests do.")
            .by_default("the town's `fallback`")
            .row(effect_.row, rules_.activities, "activity");
    }

    void check(const Node& node) const {
        const Change change = effect_.change;
        if (change == Change::coins || change == Change::good) {
            check_transfer(node);
        } else if (change == Change::reason || change == Change::tie) {
            node.blame([&] {
                check_fact(rules_, {change == Change::tie ? Topic::tie : Topic::opinion,
                                    rules_.character.reasons[effect_.row].key});
            });
        }
        const bool needs_place =
            change == Change::status && rules_.statuses[effect_.row].is_of_places;
        if (needs_place != (effect_.on == Party::place)) {
            node.fail(needs_place ? "that is a status of places, so it needs on = \"place\""
                                  : "only a status of places can be on = \"place\"");
        }
    }

    void check_transfer(const Node& node) const {
        if (effect_.from == effect_.to) {
            node.fail("coins and goods need a 'from' or a 'to', and those must differ");
        }
        for (const Party party : {effect_.from, effect_.to}) {
            if ((party >= Party::household && party <= Party::bystanders) ||
                (party == Party::treasury && effect_.change == Change::good)) {
                node.fail(effect_.change == Change::good ? "goods" : "coins",
                          " cannot move from or to '", party_names[static_cast<size_t>(party)],
                          "'");
            }
        }
    }

    Content& content_;
    Rules& rules_;
    bool is_built_in_;
    Effect& effect_;
};

void describe_effect(TableReader& keys) {
    Content content;
    Effect effect;
    EffectReader(content, false, effect).read(keys);
}

} // namespace

void read_effects(KeyReader key, Rules& rules, uint32_t& list) {
    constexpr ValueType effect_type = types::table_named(effect_table.name);
    const Given given = key.mentions(effect_table, &describe_effect)
                            .of(types::list_of(effect_type, 0, max_effects));
    if (!given) {
        return;
    }
    if (given.items().size() > max_effects) {
        given->fail("'", given->key, "' may have up to ", max_effects, " effects");
    }
    if (list == no_index) {
        list = count_of(rules.effects);
        rules.effects.emplace_back();
    }
    rules.effects[list].source = &*given;
}

void compile_effects(const TownReader& town, Content& content) {
    for (EffectList& list : content.rules.effects) {
        const Node& source = *std::exchange(list.source, nullptr);
        list.is_built_in = town.is_built_in(source);
        for (const Node& node : source.as_list()) {
            try {
                Effect effect;
                read_table(node, [&](TableReader& keys) {
                    EffectReader(content, list.is_built_in, effect).read(keys);
                });
                list.effects.push_back(std::move(effect));
            } catch (const InputError&) {
                if (!list.is_built_in) {
                    throw;
                }
            }
        }
    }
}

void read_place_names(KeyReader key, const Content& content, bool is_built_in,
                      Vector<PlaceName>& names) {
    constexpr uint32_t most = 8;
    constexpr std::array<std::string_view, 3> own_places{"here", "home", "work"};
    constexpr ValueType several = types::list_of(types::key, 0, most);
    const Given given =
        key.of(types::either(types::key, several)
                   .named("whereabouts",
                          "`\"here\"`, `\"home\"`, `\"work\"`, a place's key, or a kind of "
                          "place, for the nearest. Of a list, it is the first that there is."));
    if (!given) {
        return;
    }
    if (given->children.size() > most) {
        given->fail("'", given->key, "' may name up to ", most, " places");
    }
    names.clear();
    for (const Node& item :
         given->type == Node::Type::list ? given->as_list() : std::span(&*given, 1)) {
        const std::string_view word = item.as_key();
        if (const auto own = std::ranges::find(own_places, word); own != own_places.end()) {
            names.push_back({static_cast<PlaceName::Kind>(own - own_places.begin())});
        } else if (const uint32_t place = row_of(content.places, word); place != no_index) {
            names.push_back({PlaceName::Kind::place, place});
        } else if (!is_built_in || row_of(content.rules.place_kinds, word) != no_index) {
            names.push_back({PlaceName::Kind::nearest,
                             look_up(item, content.rules.place_kinds, "place or kind of place")});
        }
    }
}

} // namespace thorp
