#include "sim/content/status_rules.hpp"

#include "sim/content/common_keys.hpp"
#include "sim/content/names.hpp"

namespace thorp {
namespace {

constexpr TableInfo status_table{
    "status",
    "Something that is so of a person or a place for a while, such as ill, jailed or on fire.",
    layered};
constexpr TableInfo worsening_table{"worsens", "How a status turns into a worse one."};
constexpr TableInfo call_table{"calls", "Who comes to a place while it has a status. They stand "
                                        "round it, and do the deeds that fit."};

/// As how often it would happen in a day, if it could happen again.
void read_daily_chance(KeyReader key, float& per_day) {
    constexpr float all_but_certain = 0.999F;
    if (float chance = 0; key.number(chance, {0, 1})) {
        per_day = -natural_log(1 - std::min(chance, all_but_certain));
    }
}

class StatusReader {
public:
    StatusReader(const TownReader& town, Content& content, StatusRule& status)
        : town_(town), content_(content), rules_(content.rules), status_(status) {}

    void read(TableReader& keys) {
        const Node* node = keys.node();
        is_built_in_ = node != nullptr && town_.is_built_in(*node);
        status_.is_built_in = status_.is_built_in || is_built_in_;
        keys.add("name", R"(What players read after "is", such as "on fire".)")
            .by_default("its key, as words")
            .text(status_.name);
        status_.name = status_.name.empty() ? spaced(status_.key) : status_.name;
        keys.add("of_places", "Places have it, and not people.").flag(status_.is_of_places);
        read_course(keys);
        read_onset(keys);
        read_weight(keys);
        if (node != nullptr) {
            check(*node);
        }
    }

private:
    void read_days(KeyReader key) {
        constexpr Range<float> range{0.001F, 1e6F};
        static constexpr ValueType one = types::number(range.low, range.high, "days");
        constexpr ValueType two = types::list_of(one, 2, 2);
        const Given days = key.by_default("until it is taken away").of(types::either(one, two));
        if (days && days->type != Node::Type::list) {
            status_.days.low = status_.days.high = days->as_float(range);
        } else if (days && days->children.size() == 2) {
            status_.days.low = days->children[0].as_float(range);
            status_.days.high = days->children[1].as_float({status_.days.low, range.high});
        } else if (days) {
            days->fail("'days' must be a number, or [shortest, longest]");
        }
    }

    void read_course(TableReader& keys) {
        read_days(keys.add("days", "How long it lasts; or `[shortest, longest]`."));
        read_row(keys.add("then", "The status that follows once it has run its course or healed. "
                                  "Whoever has that one cannot catch this one."),
                 is_built_in_, status_.then, rules_.statuses, "status");
        if (float chance = 0;
            const Given spreads =
                keys.add("spreads", "The chance, in each hour, that it passes to someone else who "
                                    "is at the same place; or to another place within `reach`.")
                    .number(chance, {0, 1})) {
            status_.spreading = chance * hours_per_day / hour_scale_of(*spreads);
        }
        keys.add("reach", "For places: how far it spreads.")
            .number(status_.reach_m, {0, 100}, "metres");
        keys.add("worsens", "It may turn into another status, which cannot turn back by catching.")
            .table(worsening_table, [&](TableReader& worsens) {
                read_row(worsens.add("to", "That status.").needed(), is_built_in_, status_.worse,
                         rules_.statuses, "status");
                read_daily_chance(worsens.add("chance", "In a day.").needed(), status_.worsening);
            });
        read_daily_chance(keys.add("heals", "The chance, in a day, that it ends early."),
                          status_.healing);
        read_daily_chance(keys.add("kills", "The chance, in a day, that it kills. It spares "
                                            "players, and those who are protected or held."),
                          status_.killing);
    }

    void read_onset(TableReader& keys) {
        read_pattern(
            keys.add("who", "Who, or what place, can come by it or catch it.").by_default("any"),
            rules_, status_.who, status_.is_of_places);
        keys.add("per_year", "How often it comes by itself, to each.")
            .number(status_.per_year, {0, 10000});
        read_when(keys.add("when", "It comes by itself only while this holds."), content_.calendar,
                  content_.variables, status_.when);
        read_pattern(keys.add("while", "People have it just as long as they fit this. It is looked "
                                       "at once a day, and after a change of policy."),
                     rules_, status_.kept_while);
    }

    void read_weight(TableReader& keys) {
        read_influence(keys, rules_, status_.influence);
        keys.add("contentment", "Added to what their contentment follows.")
            .number(status_.contentment, {-1, 1});
        keys.add("works", "With false, they stay away from their job.").flag(status_.works);
        read_place_names(keys.add("confines",
                                  "They go there and stay, whatever their schedule "
                                  "says. They eat and sleep there as they would at home."),
                         content_, is_built_in_, status_.confines);
        keys.add("closes", "For places: guests and workers leave, and stay away.")
            .flag(status_.closes);
        keys.add("calls", "For places: neighbours come, until it ends.")
            .table(call_table, [&](TableReader& calls) { read_call(calls); });
        read_effects(keys.add("effects", "What changes as it begins."), rules_, status_.effects);
        read_effects(keys.add("in_the_end", "What changes if it runs its course or heals, but not "
                                            "if it is taken away."),
                     rules_, status_.last_effects);
    }

    void read_call(TableReader& keys) {
        constexpr uint32_t most_called = 64;
        Call& call = status_.call;
        read_row(keys.add("activity", "What they do there.").needed(), is_built_in_, call.activity,
                 rules_.activities, "activity");
        read_pattern(keys.add("who", "Who comes.").by_default("anyone"), rules_, call.who);
        keys.add("within", "From how far.").number(call.within_m, {0, 500}, "metres");
        keys.add("most", "The nearest so many come.").count(call.most, {1, most_called}, "people");
    }

    void check(const Node& node) const {
        constexpr std::array<std::string_view, 7> of_people{
            "kills", "while", "appeal", "times", "contentment", "works", "confines"};
        constexpr std::array<std::string_view, 3> of_places{"reach", "closes", "calls"};
        for (const std::string_view key :
             status_.is_of_places ? std::span<const std::string_view>(of_people) : of_places) {
            if (const Node* field = node.find(key)) {
                field->fail("'", key, "' is only for a status of ",
                            status_.is_of_places ? "people" : "places, with of_places = true");
            }
        }
    }

    const TownReader& town_;
    Content& content_;
    Rules& rules_;
    StatusRule& status_;
    bool is_built_in_ = false;
};

} // namespace

void read_statuses(const TownReader& town, Content& content) {
    Vector<StatusRule>& statuses = content.rules.statuses;
    Vector<String> defined_at(max_statuses);
    town.entries(status_table, statuses, max_statuses, [&](TableReader& keys, StatusRule& status) {
        StatusReader(town, content, status).read(keys);
        if (const Node* node = keys.node()) {
            defined_at[row_of(statuses, status.key)] = node->where();
        }
    });
    StatusSets& sets = content.rules.status_sets;
    for (uint32_t row = 0; row < statuses.size(); ++row) {
        const StatusRule& status = statuses[row];
        for (const uint32_t next : {status.then, status.worse}) {
            require(next == no_index || statuses[next].is_of_places == status.is_of_places,
                    defined_at[row], ": '", status.key, "' cannot turn into a status of ",
                    status.is_of_places ? "people" : "places");
        }
        const StatusSet bit = status_bit(row);
        sets.idle |= status.works ? 0 : bit;
        sets.confining |= status.confines.empty() ? 0 : bit;
        sets.closing |= status.closes ? bit : 0;
        const bool is_reviewed = status.per_year > 0 || status.kept_while != no_index;
        sets.reviewed |= is_reviewed && !status.is_of_places ? bit : 0;
    }
}

} // namespace thorp
