#pragma once

#include "base/hash_index.hpp"
#include "base/sorted.hpp"
#include "sim/content/translation.hpp"
#include "sim/life/lexicon.hpp"
#include "sim/life/namesakes.hpp"
#include "sim/life/roll.hpp"
#include "sim/life/timer_wheel.hpp"
#include "sim/life/whereabouts.hpp"
#include "sim/protocol/events.hpp"

namespace thorp {

/// A slot is retired once it has had so many occupants, since a tag can tell no more apart.
constexpr uint32_t generations_per_slot = UINT32_MAX / max_people;
/// Past this, whoever has been away longest is forgotten.
constexpr uint32_t max_away = 16384;

/// For someone who is new to the town.
constexpr PersonTag first_tag_for(PersonId id) {
    return PersonTag{(id.generation % generations_per_slot + 1) * max_people + id.slot};
}

/// Someone with a body has heard a noise there.
struct Startle {
    uint32_t slot = 0;
    Vec2 at;
};

/// The table of people, and the indices that find them by key, by place and by when they wake.
class People {
public:
    explicit People(const ChunkGrid& grid) : whereabouts_(grid, records_) {}

    [[nodiscard]] uint32_t slot_count() const { return count_of(records_); }
    [[nodiscard]] uint32_t alive_count() const { return alive_count_; }
    [[nodiscard]] Person& operator[](uint32_t slot) { return records_[slot]; }
    [[nodiscard]] const Person& operator[](uint32_t slot) const { return records_[slot]; }
    [[nodiscard]] PersonId id_of(uint32_t slot) const { return {slot, records_[slot].generation}; }

    /// The slot of a living person, or `no_index`.
    [[nodiscard]] uint32_t find(PersonId id) const;
    [[nodiscard]] uint32_t find(std::string_view key) const;
    [[nodiscard]] uint32_t find(const PersonRef& who) const {
        return who.id.generation != 0 ? find(who.id) : find(who.key);
    }

    /// Of someone who is alive.
    [[nodiscard]] PersonTag tag_of(uint32_t slot) const { return tags_[slot]; }

    [[nodiscard]] uint32_t find(PersonTag tag) const {
        const uint32_t slot = static_cast<uint32_t>(tag) % max_people;
        return slot < tags_.size() && tags_[slot] == tag && tag != PersonTag::nobody ? slot
                                                                                     : no_index;
    }

    /// Whether they are here, or are away and may come back.
    [[nodiscard]] bool is_expected(PersonTag tag) const {
        return find(tag) != no_index || (!away_.empty() && find_away(tag) != no_index);
    }
    /// Of anyone, here or gone. It is empty if nothing is known.
    [[nodiscard]] Descent descent_of(PersonTag tag) const;
    [[nodiscard]] Roll& roll() { return roll_; }
    [[nodiscard]] const Roll& roll() const { return roll_; }

    void rename(uint32_t slot, Name name);
    [[nodiscard]] bool is_taken(Name name) const { return namesakes_.is_taken(name); }
    [[nodiscard]] Lexicon& lexicon() { return lexicon_; }
    [[nodiscard]] const Lexicon& lexicon() const { return lexicon_; }
    [[nodiscard]] String spell(Name name) const;
    [[nodiscard]] String name_of(uint32_t slot) const;
    /// One that still means something once they have gone.
    [[nodiscard]] Name lasting_name_of(uint32_t slot);
    /// Fills in whom an event is about, and the key of its `other`.
    [[nodiscard]] Event event_about(uint32_t slot, Event event) const;

    /// With a little to spare, so that the first births move nobody.
    void reserve(uint32_t count);

    /// Fetches what a wake-up reads of someone: all but what they feel, know and remember.
    void expect(uint32_t slot) const {
        constexpr size_t lists_size = sizeof(Feelings) + sizeof(Knowledge) + sizeof(History);
        prefetch_bytes(&records_[slot], sizeof(Person) - lists_size);
        prefetch(&tags_[slot]);
        alarms_.expect(slot);
    }

    /// Fetches whether someone is still here, and where.
    void expect(PersonTag tag) const {
        if (const uint32_t slot = static_cast<uint32_t>(tag) % max_people; slot < tags_.size()) {
            prefetch(&tags_[slot]);
            prefetch(&records_[slot].home);
            prefetch(&records_[slot].place);
        }
    }

    /// Alarms that have rung since the world was made or loaded.
    [[nodiscard]] uint64_t alarms_rung() const { return alarms_rung_; }
    /// Puts them in the lowest free slot. Refuses a key that is taken. Under the key of someone who
    /// is away, it is they who come back: with a new id, but the same tag, kin and memories.
    uint32_t add(Person person);
    /// The record keeps its key and its detail until the slot is used again.
    void remove(uint32_t slot, bool may_come_back = false);
    /// `no_index` unless they are away, like the next.
    [[nodiscard]] uint32_t find_away(std::string_view key) const;
    [[nodiscard]] uint32_t find_away(PersonTag tag) const;

    void wake_at(uint32_t slot, Time time) {
        records_[slot].wake_at = time;
        alarms_.set(slot, time);
    }
    /// Those who wake now, in order of slot.
    void take_due(Time now, Vector<uint32_t>& due);
    void remind_at(uint32_t slot, Time time) {
        if (std::exchange(records_[slot].remind_at, time) != time) {
            reminders_.set(slot, time);
        }
    }
    /// Those to be reminded now, in order of slot.
    void take_reminded(Time now, Vector<uint32_t>& due);
    [[nodiscard]] Time quiet_until(Time from) const {
        return std::min(alarms_.quiet_until(from), reminders_.quiet_until(from));
    }

    /// Enters someone who is about to be removed in the roll.
    void note_departure(uint32_t slot, bool is_dead, int64_t today, Vector<PersonTag> kin);
    /// "dead" or "no_such_person".
    [[nodiscard]] std::string_view why_missing(const PersonRef& who) const;
    /// The slot of a living person. Throws InputError if there is none.
    [[nodiscard]] uint32_t need(const PersonRef& who) const;

    /// Says that someone now stands or walks differently, so that their body can follow suit.
    void note_moved(uint32_t slot);
    /// Those noted since the last call, in no order. The world empties it within the tick.
    [[nodiscard]] Vector<uint32_t>& moved() { return moved_; }
    /// Says that someone's role has changed, though they stand or walk as before.
    void note_recast(uint32_t slot) {
        if (records_[slot].detail == Detail::embodied) {
            recast_.push_back(slot);
        }
    }
    [[nodiscard]] Vector<uint32_t>& recast() { return recast_; }
    /// The world empties it within the tick.
    [[nodiscard]] Vector<Startle>& startled() { return startled_; }

    [[nodiscard]] Whereabouts& whereabouts() const { return whereabouts_; }

    [[nodiscard]] std::span<const Person> records() const { return records_; }
    void take_over(People& old, const Translation& translation);
    void describe_state(Archive& archive, PersonLimits limits);
    void reset_caches(Time life_now);

private:
    [[nodiscard]] uint32_t take_slot();
    void free_slot(uint32_t slot);
    void stop_expecting(uint32_t slot);
    void list_the_away();

    Vector<Person> records_;
    uint32_t alive_count_ = 0;

    FreeRows free_slots_;
    HashIndex by_key_;
    TimerWheel alarms_;
    TimerWheel reminders_;
    Roll roll_;
    Vector<uint32_t> away_; // The first to go first.
    HashIndex away_by_key_;
    Namesakes namesakes_;
    Lexicon lexicon_;
    Vector<PersonTag> tags_; // By slot, so that asking who is still here reads no whole person.
    mutable Whereabouts whereabouts_;
    Vector<uint32_t> moved_;
    Vector<uint32_t> recast_;
    Vector<Startle> startled_;
    uint64_t alarms_rung_ = 0;
};

} // namespace thorp
