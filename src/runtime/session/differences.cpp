#include "runtime/session/differences.hpp"

#include "base/hash.hpp"
#include "base/hash_index.hpp"
#include "sim/answers/people.hpp"
#include "sim/answers/state_events.hpp"

namespace thorp {
namespace {

/// The kind of event that takes back what this one tells, if there is any.
std::optional<EventKind> undoing_of(EventKind kind) {
    switch (kind) {
    case EventKind::person_added:
        return EventKind::person_removed;
    case EventKind::knocked_out:
        return EventKind::revived;
    case EventKind::held:
        return EventKind::released;
    case EventKind::gathering_began:
        return EventKind::gathering_ended;
    default:
        return std::nullopt;
    }
}

bool is_standing(const Event& building) {
    return building.text != "begun" && building.text != "abandoned" &&
           building.text != "pulled_down";
}

/// What an event says that stays true until another says otherwise.
struct Statement {
    uint64_t topic = 0;
    uint64_t value = 0; ///< 0 if it takes something back.
};

std::optional<Statement> statement_of(const Event& event) {
    const auto about = [&](EventKind kind, uint64_t who, std::string_view subject, uint64_t value) {
        return Statement{
            hash_combine(hash_combine(hash_text(subject), who), static_cast<uint64_t>(kind)),
            value};
    };
    const uint64_t who = event.who.bits();
    const uint64_t holds = undoing_of(event.kind) ? 1 : 0;
    const uint64_t text = hash_text(event.text) | 1U;
    const auto number = static_cast<uint64_t>(std::clamp(event.value, 0.0F, 255.0F)) + 1;
    switch (event.kind) {
    case EventKind::person_added:
    case EventKind::person_removed:
        return about(EventKind::person_added, who, {}, holds);
    case EventKind::died:
        return about(event.kind, who, {}, 1);
    case EventKind::knocked_out:
    case EventKind::revived:
        return about(EventKind::knocked_out, who, {}, holds);
    case EventKind::held:
    case EventKind::released:
        return about(EventKind::held, who, {}, holds * text);
    case EventKind::gathering_began:
    case EventKind::gathering_ended:
        return about(EventKind::gathering_began, 0, event.text, holds);
    case EventKind::order_done:
    case EventKind::order_failed:
        return about(EventKind::order_done, hash_combine(who, event.ticket), {}, 1);
    case EventKind::thing_changed:
        return about(event.kind, 0, event.subject, text);
    case EventKind::learned:
        return about(event.kind, who, event.subject, number);
    case EventKind::built:
    case EventKind::building_changed:
        return about(EventKind::built, 0, event.subject, is_standing(event) ? 2 * number : text);
    case EventKind::reloaded:
        return about(event.kind, 0, {}, 1);
    default:
        return std::nullopt;
    }
}

void describe_town(const World& world, TellEvent tell) {
    const Things& things = world.things();
    for (uint32_t row = 0; row < things.row_count(); ++row) {
        if (const Thing& thing = things[row]; thing.kind != no_index) {
            tell({.kind = EventKind::thing_changed,
                  .text = things.kind_of(row).states[thing.state].key,
                  .subject = thing.key,
                  .value = static_cast<float>(thing.state),
                  .position = &thing.position});
        }
    }
    constexpr std::array<std::string_view, 5> changes{"", "pulled_down", "begun", "built",
                                                      "abandoned"};
    for (uint32_t row = 0; row < world.places().count(); ++row) {
        if (const Place& place = world.places()[row]; place.fabric.state != Fabric::State::fixed) {
            tell({.kind = place.fabric.state == Fabric::State::standing
                              ? EventKind::built
                              : EventKind::building_changed,
                  .text = changes[static_cast<size_t>(place.fabric.state)],
                  .place = row,
                  .subject = place.key,
                  .value = static_cast<float>(place.fabric.improvements),
                  .position = &place.position});
        }
    }
}

/// Gives the events that would tell a newcomer how things stand. Of arrivals, it gives only those
/// of people who are not in `other`.
void describe_world(const World& world, const World& other, TellEvent tell) {
    describe_people(world, other, tell);
    describe_town(world, tell);
    describe_gatherings(world, tell);
}

/// What the game has been told, and so believes.
class Beliefs {
public:
    /// 0 if it has heard nothing of it.
    [[nodiscard]] uint64_t value_of(const Statement& statement) const {
        const uint32_t row = row_of(statement.topic);
        return row != no_index ? statements_[row].value : 0;
    }

    void note(const Event& event) {
        const std::optional<Statement> statement = statement_of(event);
        if (!statement) {
            return;
        }
        if (const uint32_t row = row_of(statement->topic); row != no_index) {
            statements_[row] = *statement;
        } else {
            index_.insert(statement->topic, count_of(statements_));
            statements_.push_back(*statement);
        }
        if (undoing_of(event.kind)) {
            to_take_back_.emplace_back(0, event);
        }
    }

    [[nodiscard]] bool has(const Event& event) const {
        return value_of(statement_of(event).value_or(Statement{})) != 0;
    }
    /// Those that another may have to take back, in the order in which they were noted.
    [[nodiscard]] Vector<OwnedEvent> take_revocable() { return std::move(to_take_back_); }

private:
    [[nodiscard]] uint32_t row_of(uint64_t topic) const {
        return index_.find(topic, [&](uint32_t row) { return statements_[row].topic == topic; });
    }

    Vector<Statement> statements_;
    HashIndex index_;
    Vector<OwnedEvent> to_take_back_;
};

class Differences {
public:
    Differences(const World& before, const World& after, EventSink& events)
        : before_(before), after_(after), events_(events) {
        describe_world(before, after, [&](const Event& event) { told_.note(event); });
        describe_world(after, before, [&](const Event& event) { true_.note(event); });
    }

    void pass_on(const OwnedEvent& missed) {
        Event event = missed.get();
        // It may be from before a reload.
        event.position =
            event.position != nullptr && event.position->zone < after_.ground().zone_count()
                ? event.position
                : nullptr;
        event.place = event.place < after_.places().count() ? event.place : no_index;
        told_.note(event);
        events_.emit(missed.time, event);
    }

    void tell_the_rest() {
        if (const Event reloaded{.kind = EventKind::reloaded};
            before_.town().content.fingerprint != after_.town().content.fingerprint &&
            !told_.has(reloaded)) {
            tell(reloaded);
        }
        end_orders();
        for (const OwnedEvent& owned : told_.take_revocable()) {
            if (told_.has(owned.get()) && !true_.has(owned.get())) {
                take_back(owned.get());
            }
        }
        describe_world(after_, before_, [&](const Event& event) { tell_if_new(event); });
    }

private:
    void tell(const Event& event) {
        told_.note(event);
        events_.emit(after_.clock().now(), event);
    }

    void end_orders() {
        describe_lost_orders(before_, after_, [&](const Event& ending) {
            if (!told_.has(ending)) {
                tell(ending);
            }
        });
    }

    void take_back(const Event& event) {
        const bool is_gone =
            event.who.generation != 0 && find_person(after_, event.who) == no_index;
        Event undoing{.kind = undoing_of(event.kind).value_or(event.kind),
                      .who = event.who,
                      .key = event.key,
                      .place = event.place,
                      .person_number = event.person_number};
        undoing.text = event.kind == EventKind::gathering_began ? event.text : std::string_view();
        if (is_gone != (event.kind == EventKind::person_added)) {
            return;
        }
        if (is_gone && has_died(after_, event.who)) {
            Event death = undoing;
            death.kind = EventKind::died;
            if (!told_.has(death)) {
                tell(death);
            }
        }
        tell(undoing);
    }

    void tell_if_new(Event event) {
        const Statement statement = statement_of(event).value_or(Statement{});
        const uint64_t told = told_.value_of(statement);
        // A thing that is added says nothing of the state that it begins in.
        const bool is_as_added = event.kind == EventKind::thing_changed &&
                                 std::exchange(event.value, 0) == 0 && told == 0;
        if (told == statement.value || is_as_added) {
            return;
        }
        if (const bool stood = told != 0 && told % 2 == 0;
            event.kind == EventKind::built && stood) {
            event.kind = EventKind::building_changed;
            event.text = statement.value > told ? "improved" : "decayed";
        }
        tell(event);
    }

    const World& before_;
    const World& after_;
    EventSink& events_;
    Beliefs told_;
    Beliefs true_;
};

} // namespace

void tell_differences(const World& before, const World& after, std::span<const OwnedEvent> missed,
                      EventSink& events) {
    for (const PersonId person : before.crowd().bodies().person) {
        events.emit(before.clock().now(),
                    event_about(before, person.slot, {.kind = EventKind::hidden}));
    }
    Differences differences(before, after, events);
    for (const OwnedEvent& event : missed) {
        differences.pass_on(event);
    }
    differences.tell_the_rest();
    for (const PersonId person : after.crowd().bodies().person) {
        const Position position = after.crowd().position_of(person.slot);
        events.emit(
            after.clock().now(),
            event_about(after, person.slot, {.kind = EventKind::shown, .position = &position}));
    }
}

} // namespace thorp
