#include "sim/content/office_rules.hpp"

#include "sim/content/common_keys.hpp"
#include "sim/content/names.hpp"

namespace thorp {
namespace {

constexpr uint32_t max_judgements = 16;

constexpr TableInfo office_table{
    "office",
    "A post that one person holds, such as mayor. Its key fits its holder in any pattern.",
    layered};
constexpr TableInfo judgement_table{
    "judged", "What people think of an office's holder, by one of the game's variables. They take "
              "it in when they next choose what to do, and again each day."};

void read_judgement(TableReader& keys, Content& content, Judgement& judgement) {
    Vector<ReasonRule>& reasons = content.rules.character.reasons;
    keys.add("variable", "What the holder decides.")
        .needed()
        .row(judgement.variable, content.variables.entries, "variables", "variable");
    if (const Given reason = keys.add("reason", "Why they think so. It must not be a tie.")
                                 .needed()
                                 .row(judgement.reason, reasons, "reason")) {
        reason->blame([&] { check_fact(content.rules, {Topic::opinion, reason->string}); });
        reasons[judgement.reason].is_impersonal = true;
    }
    read_curve(keys.add("by", "Each point is a value of the variable, and what the reason then "
                              "comes to.")
                   .needed(),
               judgement.by, {}, {-strongest_reason, strongest_reason}, {});
    read_pattern(keys.add("who", "Who cares.").by_default("everyone"), content.rules,
                 judgement.who);
}

void read_succession(KeyReader key, Vector<Succession>& succession) {
    static constexpr std::array<std::string_view, 4> names{"heir", "eldest", "richest",
                                                           "best_liked"};
    const Given list = key.by_default("it stays empty until the game fills it")
                           .of(types::list_of(types::one_of(names)));
    succession.resize(list ? 0 : succession.size());
    for (const Node& item : list.items()) {
        const auto rule = static_cast<Succession>(item.as_one_of(names, "rule of succession"));
        if (std::ranges::find(succession, rule) == succession.end()) {
            succession.push_back(rule);
        }
    }
}

void read_office(TableReader& keys, Content& content, OfficeRule& office) {
    Rules& rules = content.rules;
    keys.add("name", "What players read.").by_default("its key, as words").text(office.name);
    office.name = office.name.empty() ? spaced(office.key) : office.name;
    if (uint32_t holder = 0; keys.add("holder", "The written person who holds it at first.")
                                 .by_default("by `succession`")
                                 .row(holder, content.cast, "person")) {
        office.holder = content.cast[holder].key;
    }
    read_pattern(keys.add("who", "Who can succeed to it.").by_default("anyone grown"), rules,
                 office.who);
    read_succession(keys.add("succession",
                             "Within an hour of its falling empty, it goes to the first that these "
                             "rules find. An `heir` is the last holder's eldest child, or else "
                             "their spouse. The other rules pass over written people."),
                    office.succession);
    keys.add("term", "After so long, the succession is run again, unless a player holds it.")
        .by_default("for life")
        .number(office.term_days, {1, 1e6F}, "days");
    keys.add("job", "Its duties: the holder has this job, and no other.")
        .row(office.job, rules.jobs, "job");
    if (const Given seat = keys.add("seat", "Where that job is done.")
                               .by_default("the nearest place that suits")
                               .row(office.seat, content.places, "place");
        seat && office.job == no_index) {
        seat->fail("an office with a 'seat' needs a 'job'");
    }
    read_list(keys.add("judged", "What its holder is blamed and thanked for."), judgement_table,
              "an office", max_judgements, office.judgements,
              [&](TableReader& entry, Judgement& judgement) {
                  read_judgement(entry, content, judgement);
              });
}

} // namespace

void list_offices(const TownReader& town, Rules& rules) {
    town.add_entries(office_table.name, rules.offices, max_offices);
}

void read_offices(const TownReader& town, Content& content) {
    town.entries(
        office_table, content.rules.offices, max_offices,
        [&](TableReader& keys, OfficeRule& office) { read_office(keys, content, office); });
}

} // namespace thorp
