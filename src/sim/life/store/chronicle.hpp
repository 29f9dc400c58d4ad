// What has happened in the town, and why. It outlives the people in it.
#pragma once

#include "sim/life/store/people.hpp"

namespace thorp {

/// Entries are numbered from 1, in order of time, and no number is given twice.
enum class EntryId : uint32_t { none = 0, largest = UINT32_MAX };

struct ChronicleEntry {
    EntryId id = EntryId::none;
    Word kind = Word::none; ///< These two are keys, so that they outlast a patch.
    Word subject = Word::none;
    uint32_t place = no_index;
    Time time = 0; ///< On the calendar. It is negative before the town began.
    std::array<PersonTag, 2> people{};
    std::array<EntryId, 2> because{};
    bool is_mistaken = false; ///< It punishes someone for what another did.
    bool is_across = false;   ///< Its two people were of different factions.

    [[nodiscard]] bool concerns(PersonTag tag) const {
        return people[0] == tag || people[1] == tag;
    }
};

class Chronicle {
public:
    struct Happening {
        std::string_view kind;
        PersonTag who = PersonTag::nobody;
        PersonTag other = PersonTag::nobody;
        std::string_view subject{};
        uint32_t place = no_index;
        EntryId because = EntryId::none;
        bool is_mistaken = false;
        bool is_notable = false; ///< It is kept even if no rule names its kind.
    };

    /// While one of these lasts, whatever is recorded comes of that entry.
    class Because {
    public:
        Because(Chronicle& chronicle, EntryId cause)
            : chronicle_(chronicle), before_(chronicle.cause_) {
            chronicle.cause_ = cause != EntryId::none ? cause : before_;
        }
        ~Because() { chronicle_.cause_ = before_; }
        Because(const Because&) = delete;
        Because& operator=(const Because&) = delete;

    private:
        Chronicle& chronicle_;
        EntryId before_;
    };

    Chronicle(const Content& content, const Clock& clock, People& people);

    /// `EntryId::none` if it is not kept.
    EntryId record(const Happening& happening) {
        return record_at(clock_.calendar_now(), happening);
    }
    /// For what came before the town began. These must come first, and in order.
    EntryId record_at(Time time, const Happening& happening);

    /// The oldest first. Recording outdates rows.
    [[nodiscard]] std::span<const ChronicleEntry> entries() const { return entries_; }
    /// `no_index` once it is forgotten.
    [[nodiscard]] uint32_t row_of(EntryId id) const;
    /// The row of the latest entry that concerns someone, or `no_index`.
    [[nodiscard]] uint32_t latest_of(PersonTag tag) const;
    /// Likewise, of the one before `row`, which concerns them.
    [[nodiscard]] uint32_t earlier_of(PersonTag tag, uint32_t row) const {
        return earlier_[row][entries_[row].people[0] == tag ? 0 : 1];
    }

    [[nodiscard]] std::string_view kind_of(const ChronicleEntry& entry) const {
        return people_.lexicon()[entry.kind];
    }
    [[nodiscard]] bool is_of(const ChronicleEntry& entry, std::span<const String> kinds) const {
        return std::ranges::find(kinds, kind_of(entry)) != kinds.end();
    }
    /// Null if there is none.
    [[nodiscard]] const EntryRule* rule_for(std::string_view kind) const;
    [[nodiscard]] float weight_of(const ChronicleEntry& entry) const;
    [[nodiscard]] float years_in(Time span) const;

    /// Those that have been added since the last call. They are no part of the state.
    [[nodiscard]] std::span<const ChronicleEntry> take_fresh();

    void describe_state(Archive& archive, uint32_t places);
    void reset_caches();
    void take_over(const Chronicle& old, const Translation& translation);

private:
    [[nodiscard]] EntryId find_cause(const ChronicleEntry& entry, const EntryRule& rule) const;
    [[nodiscard]] uint32_t find_latest(PersonTag tag) const;
    void note_people(ChronicleEntry& entry);
    void forget_all_but(size_t count);
    void index(uint32_t row);

    const Content& content_;
    const Clock& clock_;
    People& people_;
    Vector<ChronicleEntry> entries_;
    uint32_t recorded_ = 0;

    EntryId cause_ = EntryId::none;
    uint32_t taken_ = 0;
    Vector<std::array<uint32_t, 2>> earlier_; // By row, for each of its people.
    HashIndex latest_;                        // By tag: twice the row, and 1 for its second person.
    HashIndex rules_by_key_;
};

} // namespace thorp
