// One fact about a person, as a town file or the game states it.
#pragma once

#include "base/archive.hpp"
#include "sim/content/rules.hpp"

namespace thorp {

/// The numbers are stored in logs.
enum class Topic : uint8_t {
    name,
    age,
    sex,
    need,
    money,
    trait,
    like,
    interest,
    ability,
    skill,
    job,
    home,
    faction,
    tie,
    opinion,
    memory,
    contentment
};

constexpr std::array<std::string_view, 17> topic_names{
    "name",  "age", "sex",  "need",    "money", "trait",   "like",   "interest",   "ability",
    "skill", "job", "home", "faction", "tie",   "opinion", "memory", "contentment"};

/// The age of someone whom a file or the game adds, unless it says otherwise.
constexpr float written_years = 30;

enum class Sex : uint8_t { none, female, male };

constexpr std::array<std::string_view, 3> sex_names{"none", "female", "male"};

/// docs/reference/commands.md says what each topic makes of the fields.
struct Fact {
    Topic topic = Topic::name;
    String key{};
    String about{}; ///< A place, a memory's subject, or in a town file the other person.
    float value = 0;

    friend bool operator==(const Fact&, const Fact&) = default;
    [[nodiscard]] bool needs_other() const {
        return topic == Topic::tie || topic == Topic::opinion;
    }
};

void describe(Archive& archive, Fact& fact);

/// Refuses an unknown key or a value out of range. Gives the key's row in its table, or `no_index`.
uint32_t check_fact(const Rules& rules, const Fact& fact);

/// The fact that takes this one back. Nothing if it is of a kind that can only be replaced, or if
/// the rules no longer have what it names.
[[nodiscard]] std::optional<Fact> retraction_of(const Rules& rules, Fact fact);

/// The facts that a `[[person]]` states, apart from name, job and home. It adds their keys, all but
/// `ties`. `person` is a key in `cast`.
[[nodiscard]] Vector<Fact> read_facts(TableReader& keys, KeyReader ties, std::string_view person,
                                      const Rules& rules, const KeyIndex& cast);

} // namespace thorp
