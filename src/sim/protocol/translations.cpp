#include "sim/protocol/translations.hpp"

namespace thorp {

constexpr float shortest_half_span_m = 0.012F; ///< Below this, the ground would weld its ends.

Observe record_of(const given::Observe& command) {
    return {command.key, command.position, command.radius_m};
}

Block record_of(const given::Block& command) {
    Block block{command.key, command.zone, {}};
    for (const Position& point : command.points) {
        block.outline.push_back(to_point(point.at));
    }
    block.outline = checked_outline(std::move(block.outline));
    block.z = to_metres(to_units(command.points.front().z));
    block.height_m = command.height_m < 0 ? block.height_m : command.height_m;
    block.blocks_sight = command.blocks_sight;
    return block;
}

AddThing record_of(const given::AddThing& command) {
    AddThing thing{command.key, command.of_kind, command.position, command.facing,
                   {},          command.labels};
    if (command.spans) {
        thing.half_span = (command.span_end.at - command.position.at) / 2;
        thing.position.at += thing.half_span;
        require(length(thing.half_span) > shortest_half_span_m, "the ends of a span must differ");
    }
    return thing;
}

SetLock record_of(const given::Lock& command) { return {command.key, true, command.names}; }

SetLock record_of(const given::Unlock& command) { return {command.key, false}; }

TakeHold record_of(const given::Hold& command) {
    return {command.who,
            {command.owner, command.priority, command.allow_needs, command.allow_friends}};
}

GiveOrder record_of(const given::Order& command) {
    const auto kind = static_cast<OrderKind>(command.of_kind);
    require(kind != OrderKind::use || !command.run || command.approach,
            "an order to use takes 'run' only with 'approach'");
    const OrderTerms terms{.goal = command.goal,
                           .then_leave = command.then_leave,
                           .runs = command.run,
                           .approaches = command.approach,
                           .distance_m = command.distance_m,
                           .span = command.milliseconds,
                           .points = command.points,
                           .laps = command.laps};
    return {kind, command.who, terms, command.target, command.owner, command.thing, command.verb};
}

SetCondition record_of(const given::RemovePerson& command) {
    return {command.who, Condition::removed};
}

SetCondition record_of(const given::KnockOut& command) {
    return {command.who, Condition::knocked_out, command.milliseconds};
}

SetCondition record_of(const given::Revive& command) { return {command.who, Condition::well}; }

SetCondition record_of(const given::Kill& command) { return {command.who, Condition::dead}; }

SetFact record_of(const given::SetFact& command) {
    const auto topic = static_cast<Topic>(index_of(command.topic, topic_names, "topic"));
    return {command.who, {topic, command.key, command.about, command.value}, command.other};
}

SetKnowledge record_of(const given::Tell& command) {
    return {command.who, command.incident,
            command.without_culprit ? Knowing::without_culprit : Knowing::all, command.from};
}

SetKnowledge record_of(const given::Blame& command) {
    return {command.who, command.incident, Knowing::all, command.from, command.culprit};
}

SetKnowledge record_of(const given::Forget& command) {
    return {command.who, command.incident, Knowing::nothing};
}

SetSystem record_of(const given::SetSystem& command) {
    return {command.who.is_given() ? Vector<PersonRef>{command.who} : Vector<PersonRef>(),
            static_cast<System>(index_of(command.system, system_names, "system")), command.is_on};
}

Gather record_of(const given::Gather& command) {
    const Invitation invitation{command.names, command.share, command.most,
                                static_cast<Layout>(command.layout), command.facing};
    return {command.key,   command.delay_milliseconds, command.milliseconds,
            command.place, command.activity,           invitation};
}

Build record_of(const given::Build& command) {
    return {command.plot, static_cast<Work>(command.work)};
}

void check_early(const Content& content, const SetFact& command) {
    check_fact(content.rules, command.fact);
}

void check_early(const Content& content, const AddStanding& command) {
    index_of(command.faction, keys_of(content.rules.character.factions), "faction");
    check_fact(content.rules, {Topic::opinion, command.reason, {}, command.amount});
}

void check_early(const Content& content, const RaiseIncident& command) {
    index_of(command.of_kind, keys_of(content.rules.incident_kinds), "kind of incident");
}

void check_early(const Content& content, const SetVariable& command) {
    const Vector<VariableRule>& variables = content.variables.entries;
    if (const uint32_t row = row_of(variables, command.key); row != no_index) {
        variables[row].check(command.value);
    }
}

void check_early(const Content& content, const SendForShip& command) {
    index_of(command.ship, keys_of(content.growth.ships), "ship");
}

} // namespace thorp
