#pragma once

#include "base/hash_index.hpp"
#include "base/random.hpp"
#include "base/sorted.hpp"
#include "sim/content/translation.hpp"
#include "sim/life/store/alarms.hpp"
#include "sim/life/store/lexicon.hpp"
#include "sim/life/store/namesakes.hpp"
#include "sim/life/store/person_tables.hpp"
#include "sim/life/store/roll.hpp"
#include "sim/life/store/row_lists.hpp"
#include "sim/life/store/whereabouts.hpp"
#include "sim/protocol/events.hpp"

namespace thorp {

/// A slot is retired once it has had so many occupants, since a tag can tell no more apart.
constexpr uint32_t generations_per_slot = UINT32_MAX / max_people;
/// Past this, whoever has been away longest is forgotten.
constexpr uint32_t max_away = 65536;

/// For someone who is new to the town.
constexpr PersonTag first_tag_for(PersonId id) {
    return PersonTag{(id.generation % generations_per_slot + 1) * max_people + id.slot};
}

/// What has changed that bodies must follow. The world empties it within the tick.
struct BodyNotes {
    /// Someone with a body has heard a noise there.
    struct Startle {
        uint32_t slot = 0;
        Vec2 at;
    };

    Vector<uint32_t> moved;  ///< They stand or walk differently.
    Vector<uint32_t> recast; ///< Only their role has changed.
    Vector<Startle> startled;
    bool is_observed =
        false; ///< Some part of the town is, so that anyone who moves may come into view.
};

/// Something that has happened to a person or a place, and whose effects are still to come.
struct Befalling {
    enum class Kind : uint8_t { status_began, memory };

    Kind kind = Kind::status_began;
    uint32_t row = 0;
    PersonTag who = PersonTag::nobody;
    uint32_t place = no_index;
};

/// What is known of anyone, here or gone. The key is empty if they are forgotten.
struct Particulars {
    std::string_view key;
    Name name;
    Sex sex = Sex::none;
    PersonId id;
    const Departed* departed = nullptr; ///< Null while they are here, or away.
};

/// The table of people, and the indexes that find them by key, by position and by when they wake.
class People {
public:
    /// What others read of someone. It lies apart, so that asking reads no whole record.
    struct Sighting {
        PersonTag tag = PersonTag::nobody;
        uint32_t place_plus_one : 30 = 0; ///< Of their activity.
        uint32_t is_home : 1 = 0;
        uint32_t is_at_work : 1 = 0;

        [[nodiscard]] uint32_t place() const { return place_plus_one - 1U; }
    };

    People(const Content& content, const Clock& clock, const ChunkGrid& grid);

    [[nodiscard]] uint32_t slot_count() const { return tables_.size(); }
    [[nodiscard]] uint32_t alive_count() const { return alive_count_; }
    [[nodiscard]] Person& operator[](uint32_t slot) { return tables_.records[slot]; }
    [[nodiscard]] const Person& operator[](uint32_t slot) const { return tables_.records[slot]; }
    [[nodiscard]] const PersonTables& tables() const { return tables_; }

    // Adding to someone's list outdates pointers into anyone's list of that kind.
    [[nodiscard]] Feelings feelings(uint32_t slot) { return tables_.feelings[slot]; }
    [[nodiscard]] std::span<const Feeling> feelings(uint32_t slot) const {
        return tables_.feelings[slot];
    }
    [[nodiscard]] Knowledge knowledge(uint32_t slot) { return tables_.knowledge[slot]; }
    [[nodiscard]] std::span<const Belief> knowledge(uint32_t slot) const {
        return tables_.knowledge[slot];
    }
    [[nodiscard]] Memories memories(uint32_t slot) { return tables_.memories[slot]; }
    [[nodiscard]] std::span<const Memory> memories(uint32_t slot) const {
        return tables_.memories[slot];
    }
    [[nodiscard]] HoldingTable::List goods(uint32_t slot) { return tables_.goods[slot]; }
    [[nodiscard]] std::span<const Holding> goods(uint32_t slot) const {
        return tables_.goods[slot];
    }
    /// Call `note_statuses` after adding or erasing one, and `note_stirrings` after changing a
    /// time.
    [[nodiscard]] StatusTable::List statuses(uint32_t slot) { return tables_.statuses[slot]; }
    [[nodiscard]] std::span<const Status> statuses(uint32_t slot) const {
        return tables_.statuses[slot];
    }
    void note_statuses(uint32_t slot);
    /// Call this after changing when a status, a step of work or a deed is due.
    void note_stirrings(uint32_t slot) {
        const Person& person = (*this)[slot];
        const Time status = person.character.statuses != 0 ? next_change_in(statuses(slot)) : never;
        alarms_.stir_at(slot, std::min({status, person.tries_at, person.duties->craft.due_at}));
    }
    [[nodiscard]] Vector<Befalling>& befallings() { return befallings_; }
    [[nodiscard]] const Vector<Befalling>& befallings() const { return befallings_; }
    /// Null unless they know of it.
    [[nodiscard]] const Belief* find_belief(uint32_t slot, IncidentId incident) const {
        for (const Belief& known : knowledge(slot)) {
            if (known.incident == incident) {
                return &known;
            }
        }
        return nullptr;
    }

    [[nodiscard]] PersonId id_of(uint32_t slot) const { return {slot, (*this)[slot].generation}; }
    /// The slot of a living person, or `no_index`.
    [[nodiscard]] uint32_t find(PersonId id) const;
    [[nodiscard]] uint32_t find(std::string_view key) const;
    [[nodiscard]] uint32_t find(const PersonRef& who) const {
        return who.id.generation != 0 ? find(who.id) : find(who.key);
    }
    [[nodiscard]] uint32_t find(PersonTag tag) const {
        return sighting_of(tag).tag != PersonTag::nobody ? slot_of(tag) : no_index;
    }
    /// The slot of a living person. Throws InputError if there is none.
    [[nodiscard]] uint32_t need(const PersonRef& who) const;
    /// "dead" or "no_such_person".
    [[nodiscard]] std::string_view why_missing(const PersonRef& who) const;
    /// Of someone who is alive.
    [[nodiscard]] PersonTag tag_of(uint32_t slot) const { return sightings_[slot].tag; }
    /// Empty unless they are alive.
    [[nodiscard]] Sighting sighting_of(PersonTag tag) const {
        return slot_of(tag) < sightings_.size() && sightings_[slot_of(tag)].tag == tag
                   ? sightings_[slot_of(tag)]
                   : Sighting{};
    }
    /// `no_index` unless they are away, like the next.
    [[nodiscard]] uint32_t find_away(std::string_view key) const;
    [[nodiscard]] uint32_t find_away(PersonTag tag) const;
    /// Whether they are here, or are away and may come back.
    [[nodiscard]] bool is_expected(PersonTag tag) const {
        return find(tag) != no_index || (!away_.empty() && find_away(tag) != no_index);
    }

    /// So that a whole town's records lie together.
    void reserve(uint32_t count) {
        tables_.records.reserve(count);
        sightings_.reserve(count);
        appeals_.reserve(count);
        by_key_.reserve(count);
    }
    /// Puts them in the lowest free slot. Refuses a key that is taken. Under the key of someone who
    /// is away, it is they who come back: with a new id, but the same tag, kin and memories.
    uint32_t add(Person person);
    /// The record keeps its key and its detail until the slot is used again.
    void remove(uint32_t slot, bool may_come_back = false);
    /// Someone who has never been here is away from now on. Their key must be free, as must the
    /// next's.
    PersonTag expect(std::string_view key, Name name, Sex sex);
    void set_key_of_away(uint32_t slot, std::string_view key);
    [[nodiscard]] uint32_t away_count() const { return count_of(away_); }
    [[nodiscard]] Roll& roll() { return roll_; }
    [[nodiscard]] const Roll& roll() const { return roll_; }
    [[nodiscard]] Particulars particulars_of(PersonTag tag) const;
    /// Of anyone, here or gone. It is empty if nothing is known.
    [[nodiscard]] Descent descent_of(PersonTag tag) const;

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
    /// Fills in whom it speaks of, who may have gone, or be nobody.
    void name_third(Event& event, PersonTag tag) const {
        const Particulars known = particulars_of(tag);
        event.about = known.id;
        event.about_key = known.key;
    }

    [[nodiscard]] float years_of(uint32_t slot) const {
        return (*this)[slot].character.years(content_.calendar);
    }
    [[nodiscard]] bool is_grown(uint32_t slot) const {
        return years_of(slot) >= content_.rules.tuning.upbringing.grown_years;
    }
    [[nodiscard]] const AgeRule& stage_of(uint32_t slot) const {
        return content_.rules.character.ages[(*this)[slot].character.age_stage];
    }
    [[nodiscard]] bool understands(uint32_t slot) const { return stage_of(slot).understands; }
    [[nodiscard]] bool is_awake(uint32_t slot) const;
    [[nodiscard]] float leaning(uint32_t slot, Leaning which) const {
        return (*this)[slot].leanings[which];
    }
    /// One for each lane.
    [[nodiscard]] const Appeal* appeals_of(uint32_t slot) const { return appeals_.row_at(slot); }
    /// Numbers about one person and this moment.
    [[nodiscard]] Random random_for(uint32_t slot, Purpose purpose) const {
        return {(*this)[slot].random_seed, purpose, static_cast<uint64_t>(clock_.life_now())};
    }

    /// Call this after changing someone's stage of life, traits, interests, abilities or tastes.
    void refresh(uint32_t slot);
    void remember(uint32_t slot, Memory memory);
    /// Likewise, for what happens now, and so has its effects.
    void live_through(uint32_t slot, Memory memory);
    void note_milestone(uint32_t slot, Milestone milestone, Word subject = Word::none);
    /// It changes nobody else, so it can be done side by side.
    void update_moods(uint32_t slot);
    void set_labels(uint32_t slot, const Shared<Labels>& labels);
    /// By place: those who are there or on their way, unless it is their home.
    [[nodiscard]] const RowLists& visitors() const { return visitors_; }
    void set_place(uint32_t slot, uint32_t place) {
        Person& person = (*this)[slot];
        stop_visiting(slot);
        if (place != no_index && place != person.home) {
            visitors_.add(slot, place);
        }
        person.place = place;
        sightings_[slot] = {person.tag, (place + 1) & (UINT32_MAX >> 2U),
                            place == person.home ? 1U : 0U,
                            person.attendance == Attendance::worker ? 1U : 0U};
    }
    /// Call this after changing someone's home, job or faction.
    void note_new_station(uint32_t slot);
    /// Those whose home, job, faction, character or labels have changed, until `Guards` takes them.
    [[nodiscard]] Vector<uint32_t>& restationed() { return restationed_; }

    void set_detail(uint32_t slot, Detail detail);
    [[nodiscard]] bool is_anyone_embodied() const { return embodied_count_ > 0; }
    /// Says that someone now stands or walks differently, so that their body can follow suit.
    void note_moved(uint32_t slot) {
        const Person& person = (*this)[slot];
        whereabouts_.update(slot, person);
        if (notes_.is_observed || person.detail != Detail::abstract || person.is_avatar ||
            person.is_handed_over || !person.alive) {
            notes_.moved.push_back(slot);
        }
    }
    /// Likewise, if their body has nothing to do about it.
    void note_position(uint32_t slot) { whereabouts_.update(slot, (*this)[slot]); }
    /// Says that someone's role has changed, though they stand or walk as before.
    void note_recast(uint32_t slot) {
        if (is_anyone_embodied() && (*this)[slot].detail == Detail::embodied) {
            notes_.recast.push_back(slot);
        }
    }
    [[nodiscard]] BodyNotes& body_notes() { return notes_; }
    [[nodiscard]] Whereabouts& whereabouts() const { return whereabouts_; }
    [[nodiscard]] Alarms& alarms() { return alarms_; }
    [[nodiscard]] const Alarms& alarms() const { return alarms_; }

    void prefetch_sighting(PersonTag tag) const {
        prefetch(slot_of(tag) < sightings_.size() ? &sightings_[slot_of(tag)] : nullptr);
    }

    /// For a new world, from the one before a patch. Each record is then to be translated.
    void take_over(People& old, const Translation& translation);
    void describe_state(Archive& archive, PersonLimits limits,
                        DescribePerson describe_one = describe_person);
    void reset_caches();

private:
    [[nodiscard]] uint32_t take_slot();
    void grow_to(uint32_t slots);
    void free_slot(uint32_t slot);
    void fold(uint32_t slot);
    void stop_visiting(uint32_t slot) {
        if (const Sighting seen = sightings_[slot]; seen.place_plus_one != 0 && seen.is_home == 0) {
            visitors_.remove(slot, seen.place());
        }
    }
    void index(uint32_t slot);
    void list_as_away(uint32_t slot);
    void stop_expecting(uint32_t slot);
    void list_the_away();

    const Content& content_;
    const Clock& clock_;
    PersonTables tables_;
    Roll roll_;
    Vector<uint32_t> away_; // The first to go first.
    Lexicon lexicon_;
    Vector<Befalling> befallings_;
    RowLists visitors_;

    PagedTable<Sighting> sightings_;
    PagedTable<Appeal> appeals_;
    uint32_t alive_count_ = 0;
    uint32_t embodied_count_ = 0;
    FreeRows free_slots_;
    HashIndex by_key_;
    HashIndex away_by_key_;
    Namesakes namesakes_;
    Alarms alarms_;
    mutable Whereabouts whereabouts_;
    BodyNotes notes_;
    Vector<uint32_t> restationed_;
};

} // namespace thorp
