#pragma once

#include "base/hash_index.hpp"
#include "base/sorted.hpp"
#include "sim/nav/ground.hpp"
#include "sim/nav/sight.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/protocol/events.hpp"
#include "sim/things/claims.hpp"

namespace thorp {

constexpr uint32_t max_things_per_chunk = 256;
constexpr uint32_t max_claims_per_thing = 256;

struct Thing {
    String key;
    uint32_t kind = no_index; ///< `no_index` for a row that is free.
    Position position;
    Vec2 facing{1, 0};
    Vec2 half_span{}; ///< Zero unless it is a door.
    Shared<Labels> labels{};
    uint32_t state = 0;
    Time settles_at = 0;     ///< The last verb's movement ends.
    Time falls_at = never;   ///< Into the state's `then`.
    Time guard_ends = never; ///< The claims are settled.
    Vector<Claim> claims{};
    Vector<uint32_t> occupants{}; ///< By slot: a person, or `no_index`.

    [[nodiscard]] bool is_door() const { return half_span != Vec2{}; }
};

/// Doors, seats, beds, counters and whatever else a town defines. Of people it knows only numbers.
class Things final : public Subsystem, public Sight {
public:
    struct Verdict {
        uint32_t thing = 0;
        Claim claim;
        Outcome outcome = Outcome::refused;
        uint32_t slot = no_index; ///< That they now occupy.
    };

    Things(const Content& content, const Clock& clock, Ground& ground, EventSink& events)
        : content_(content), clock_(clock), ground_(ground), events_(events) {}

    /// Adds the things of the town's files.
    void populate();
    /// Instead, for a world that follows a patch. Nobody is using any of them afterwards.
    void take_over(const Things& old, const Translation& translation);
    /// Its users must have let go of it first.
    void remove(uint32_t thing);

    [[nodiscard]] uint32_t row_count() const { return count_of(things_); }
    [[nodiscard]] const Thing& operator[](uint32_t thing) const { return things_[thing]; }
    [[nodiscard]] const ThingKindRule& kind_of(uint32_t thing) const {
        return content_.rules.thing_kinds[things_[thing].kind];
    }
    /// `no_index` if there is none.
    [[nodiscard]] uint32_t find(std::string_view key) const;
    /// Those that can be reached from somewhere in a chunk, in order of row.
    [[nodiscard]] std::span<const uint32_t> near_chunk(uint32_t chunk) const {
        return chunk < by_chunk_.size() ? by_chunk_[chunk] : std::span<const uint32_t>();
    }

    [[nodiscard]] Position position_of_slot(uint32_t thing, uint32_t slot) const;
    /// `no_index` if all are taken.
    [[nodiscard]] uint32_t nearest_free_slot(uint32_t thing, Vec2 from) const;
    [[nodiscard]] bool is_within_reach(uint32_t thing, const Position& from) const;
    /// Whether it is a door that is shut, or still moving.
    [[nodiscard]] bool blocks(uint32_t thing) const;
    /// The share of the way from `from` to `to` at which it crosses a door's span, if it does.
    [[nodiscard]] std::optional<float> crossing(uint32_t thing, const Position& from,
                                                Vec2 to) const;

    [[nodiscard]] bool can_see(const Position& from, const Position& to) const override {
        return ground_.mesh().can_see(from, to) && !is_door_shut_between(from, to.at);
    }
    [[nodiscard]] bool is_door_shut_between(const Position& from, Vec2 to) const override;

    /// The first claim opens the guard time. False if the thing has too many.
    bool claim(uint32_t thing, Claim claim);
    /// Puts someone in a slot that is free, as if they had claimed it long ago.
    void occupy(uint32_t thing, uint32_t verb, uint32_t slot, uint32_t person) {
        things_[thing].occupants[slot] = person;
        enter_state(thing, kind_of(thing).verbs[verb].to_state, 0);
    }
    /// Drops someone's claim, and frees their slot.
    void let_go(uint32_t thing, uint32_t person);
    /// Drops all of someone's claims that have yet to be settled.
    void drop_claims_of(uint32_t person);
    /// Starts the time again after which it falls into another state.
    void keep_as_it_is(uint32_t thing);

    /// Runs the grid line that the clock stands on. The verdicts are valid until the next.
    std::span<const Verdict> step();
    [[nodiscard]] Time quiet_until(Time from) const;

    void handle(const AddThing& command, Ticket ticket);
    void handle(const SetLock& command, Ticket ticket);

    [[nodiscard]] std::string_view name() const override { return "things"; }
    void describe_state(Archive& archive) override;
    void reset_caches() override;
    void add_handlers(CommandTable& table) override;

private:
    uint32_t add(Thing thing);
    void index(uint32_t thing);
    void for_chunks_near(const Thing& thing, FunctionRef<void(Vector<uint32_t>&)> visit);
    void note_timers(uint32_t thing);
    void settle(uint32_t thing);
    void enter_state(uint32_t thing, uint32_t state, float seconds);
    [[nodiscard]] Door door_of(uint32_t thing) const {
        return {thing, things_[thing].position, things_[thing].half_span};
    }
    void lock(uint32_t thing, const Vector<String>* locked_to);

    const Content& content_;
    const Clock& clock_;
    Ground& ground_;
    EventSink& events_;
    Vector<Thing> things_;

    HashIndex by_key_;
    Vector<Vector<uint32_t>> by_chunk_; // Empty while there are no things.
    FreeRows free_rows_;
    Vector<uint32_t> timed_; // Sorted. It includes all that have a timer running.
    Vector<Outcome> outcomes_;
    Vector<Verdict> verdicts_;
};

} // namespace thorp
