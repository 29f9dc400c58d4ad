// Who someone is, and what they feel, know and remember. A town holds a million of these, so the
// records are packed and every list has a bound.
#pragma once

#include "base/list_table.hpp"
#include "base/small_list.hpp"
#include "sim/content/content.hpp"
#include "sim/content/facts.hpp"

namespace thorp {

/// A piece of text that the town's lexicon keeps once.
enum class Word : uint32_t { none = 0, largest = UINT32_MAX };

/// A person in four bytes: their slot, and which of its occupants they are. It is never reused.
enum class PersonTag : uint32_t { nobody = 0, largest = UINT32_MAX };

constexpr uint32_t slot_of(PersonTag tag) { return static_cast<uint32_t>(tag) % max_people; }

enum class IncidentId : uint16_t { none = 0, largest = UINT16_MAX };

/// Thousandths of a coin.
using Money = int64_t;
constexpr float money_per_coin = 1000;
constexpr Range<Money> money_range{0, Money{1} << 60U};
/// Prices, wages and head counts may each be large, so their product stops at what an account
/// holds.
constexpr Money to_money(float coins) {
    const double rounded = static_cast<double>(coins) * money_per_coin + 0.5;
    return static_cast<Money>(std::clamp(rounded, 0.0, static_cast<double>(money_range.high)));
}
constexpr float to_coins(Money money) {
    return static_cast<float>(static_cast<double>(money) / money_per_coin);
}

struct Name {
    Word given = Word::none; ///< Without one, they go by their key.
    Word family = Word::none;

    friend bool operator==(Name, Name) = default;
};

/// Whom someone comes from. Unlike a tie, it outlasts them.
struct Descent {
    std::array<PersonTag, 2> parents{};
    /// Siblings whose parents are not known share this: the tag of one of them.
    PersonTag brood = PersonTag::nobody;

    friend bool operator==(const Descent&, const Descent&) = default;
};

/// By a parent in common, alive or not, or by a tie that said so.
[[nodiscard]] bool are_siblings(const Descent& first, const Descent& second);

/// One reason for an opinion of one person.
struct Feeling {
    static constexpr uint32_t hour_mask = (1U << 23U) - 1;
    static constexpr float steps_per_point = 256;

    PersonTag about;
    uint32_t hour : 23;       ///< The low bits of when it was last renewed.
    uint32_t is_everyday : 1; ///< A stronger one may push it out.
    uint32_t reason : 8;
    int16_t steps; ///< How strong it was at that hour.
    IncidentId incident;
};

/// One person's version of an incident. It may be wrong.
struct Belief {
    static constexpr float sureness_steps = 200;

    PersonTag from = PersonTag::nobody;
    PersonTag culprit = PersonTag::nobody; ///< Whom they hold to have done it.
    PersonTag origin = PersonTag::nobody;  ///< With whom this version began.
    IncidentId incident = IncidentId::none;
    uint16_t hours_after = 0; ///< The incident, when they learned it.
    Source source = Source::saw;
    uint8_t sureness = static_cast<uint8_t>(sureness_steps);
    uint8_t retellings = 0;
    bool has_place : 1 = true;
    bool has_time : 1 = true;
    bool has_looks : 1 = false; ///< Of the culprit.
    bool is_lie : 1 = false;    ///< It began as one, which its holder does not know.

    [[nodiscard]] bool names_culprit() const { return culprit != PersonTag::nobody; }
    [[nodiscard]] bool is_first_hand() const { return source < Source::told; }
    /// From 0 to 1.
    [[nodiscard]] float certainty() const { return static_cast<float>(sureness) / sureness_steps; }
    void set_certainty(float share) {
        sureness = static_cast<uint8_t>(nearest_whole(saturate(share) * sureness_steps));
    }
};

/// What can be told of someone who is seen, and not recognised.
struct Looks {
    enum class Age : uint8_t { child, young, middling, old };

    Sex sex = Sex::none;
    Age age = Age::middling;

    friend bool operator==(Looks, Looks) = default;
};

struct Memory {
    static constexpr int32_t earliest_day = -(1 << 23);

    static constexpr int32_t kept_bit = 128;

    int32_t stamp; ///< The day in 24 bits, `kept_bit`, and the kind in 7.
    Word subject;

    static Memory of(uint32_t kind, int64_t day, Word subject, bool is_kept = false) {
        const auto days =
            static_cast<int32_t>(std::clamp<int64_t>(day, earliest_day, -earliest_day - 1));
        return {days * 256 + (is_kept ? kept_bit : 0) + static_cast<int32_t>(kind), subject};
    }

    /// Negative before the town began.
    [[nodiscard]] int32_t day() const { return stamp >> 8; }
    [[nodiscard]] uint32_t kind() const { return static_cast<uint8_t>(stamp) % kept_bit; }
    /// It was written, or the game gave it, so nothing that life brings pushes it out.
    [[nodiscard]] bool is_kept() const { return (stamp & kept_bit) != 0; }
};

/// Everyday life keeps within the usual size of each list. What the game sets or raises, and ties,
/// may take it up to these.
constexpr uint32_t max_feelings = 256;
constexpr uint32_t max_known = 256;
constexpr uint32_t max_memories = 64;
constexpr uint32_t usual_feelings = 24;
constexpr uint32_t usual_known = 4;
constexpr uint32_t usual_memories = 8;

using FeelingTable = ListTable<Feeling, 2>;
using KnowledgeTable = ListTable<Belief, 1>;
using MemoryTable = ListTable<Memory, 1>;
using Feelings = FeelingTable::List;
using Knowledge = KnowledgeTable::List;
using Memories = MemoryTable::List;

constexpr uint32_t skills_per_person = 3;
constexpr uint8_t no_row = UINT8_MAX;
constexpr uint32_t index_of_row(uint8_t row) { return row != no_row ? row : no_index; }

struct Character {
    static constexpr float ability_steps = 254;

    // What meetings and choices read comes first.
    uint32_t traits = 0; ///< A set, like the next, `moods`, `likes` and `dislikes`.
    uint32_t interests = 0;
    Money money = 0;
    StatusSet statuses = 0; ///< A cache of their list, which `People::note_statuses` keeps.
    uint32_t reviewed_day = no_index; ///< The last on which they took stock of their life.
    PersonTag best_friend = PersonTag::nobody;
    PersonTag worst_rival = PersonTag::nobody;
    PersonTag companion = PersonTag::nobody; ///< The friend whom they seek out today.
    uint32_t age_days = 0;
    uint8_t age_stage = 0;
    uint8_t faction = no_row;
    Sex sex = Sex::none;
    std::array<uint8_t, skills_per_person> skills{no_row, no_row, no_row};
    std::array<uint8_t, max_abilities> abilities{127, 127, 127, 127, 127, 127};
    std::array<float, skills_per_person> practice_hours{};

    float contentment = 0.5F; ///< These two follow the last weeks, from 0 to 1.
    float hunger = 0;
    Name name; ///< Once they are in the town, only `People::rename` changes it.
    Descent descent;
    uint32_t arrival_age_days = 0;        ///< 0 if they were born here.
    uint32_t wedding_age_days = no_index; ///< At their first, if that took place in play.
    uint64_t moods = 0;                   ///< The kinds of memory whose influence still lasts.
    ActivitySet likes = 0;
    ActivitySet dislikes = 0;

    /// From 0 to 1.
    [[nodiscard]] float ability(uint32_t row) const {
        return static_cast<float>(abilities[row]) / ability_steps;
    }
    [[nodiscard]] float years(const Calendar& calendar) const {
        return static_cast<float>(age_days) / static_cast<float>(calendar.days_per_year);
    }
};

[[nodiscard]] Looks looks_of(const Content& content, const Character& character);

void describe_row(Archive& archive, std::string_view name, uint8_t& row, size_t count);
void describe(Archive& archive, std::string_view name, PersonTag& tag);
void describe(Archive& archive, std::string_view name, IncidentId& id);
void describe(Archive& archive, Name& name, uint32_t words);
void describe(Archive& archive, Descent& descent);
void describe(Archive& archive, Feeling& feeling, const Rules& rules);
void describe(Archive& archive, Belief& known);
void describe(Archive& archive, Memory& memory, const Rules& rules, uint32_t words);
/// All that a save of format 1 had of it, too.
void describe_nature(Archive& archive, Character& character, const Rules& rules, uint32_t words);
void describe(Archive& archive, Character& character, const Rules& rules, uint32_t words);

} // namespace thorp
