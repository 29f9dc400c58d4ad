// A pattern says who fits. Every table that picks people, or places, has one of these.
#pragma once

#include "sim/content/document.hpp"

#include <bitset>

namespace thorp {

// So that a set of each is one word.
constexpr uint32_t max_statuses = 64;
constexpr uint32_t max_offices = 64;
constexpr uint32_t max_named_patterns = 4096;

using StatusSet = uint64_t;
constexpr StatusSet status_bit(uint32_t status) { return StatusSet{1} << status; }

/// Of any table of rules.
using RowSet = std::bitset<256>;

/// A list of names, with all that each means in the town's rules.
struct Names {
    uint32_t traits = 0;
    uint32_t stages = 0;
    StatusSet statuses = 0;
    uint64_t offices = 0;
    RowSet jobs;
    RowSet factions;
    RowSet place_kinds;
    Vector<uint32_t> patterns;
    Vector<String> words; ///< As written. Any may also be a tag, or the key of a person.
    /// Some word may be the key of a generated person or of a place, which are slow to look at.
    bool may_be_any_key = false;
};

/// Someone whom a file names: by their key, or by the office that they hold.
struct Somebody {
    String key;
    uint32_t office = no_index;

    [[nodiscard]] bool is_given() const { return !key.empty(); }
};

/// In the order in which they are tried, the quickest first. The last three concern the other
/// party.
enum class Test : uint8_t {
    nothing,
    is,
    doing,
    sex,
    age,
    money,
    contentment,
    hunger,
    employed,
    at_home,
    at,
    skill,
    need,
    goods,
    married,
    knows,
    blames,
    tie,
    opinion
};

/// Whether it asks for a number within a range.
constexpr bool is_measured(Test test) {
    return (test >= Test::age && test <= Test::hunger) ||
           (test >= Test::skill && test <= Test::goods) || test == Test::opinion;
}

/// One of the things that a pattern asks.
struct Clause {
    Test test = Test::nothing; ///< Which nobody passes.
    bool is_negated = false;
    uint32_t row = 0; ///< Of a sex, a skill, a need or a good.
    Range<float> range = any_finite;
    RowSet rows{}; ///< Any of these activities, kinds of incident or reasons.
    Names names{};
    /// What follows someone's name in an explanation, with "{}" for what is asked or was found.
    std::string_view form = "is something that this town does not have";
    String subject{};              ///< For "{s}": a good, a skill, a need, or the other party.
    String asked{};                ///< "guard or jarl", "3 or more".
    Vector<Clause> alternatives{}; ///< Of a list, each name by itself.

    [[nodiscard]] String words() const { return words_with(asked); }
    [[nodiscard]] String words_with(std::string_view value) const;
};

struct Pattern {
    String key;             ///< Empty unless a name stands for it.
    Vector<Clause> clauses; ///< All must hold.
    Somebody of;            ///< The other party, in place of the usual one.
    bool is_of_places = false;
    bool is_built_in = false;
    String defined_at;
    const Node* source = nullptr; ///< Until it is compiled.
};

struct Content;
struct Rules;

/// Whether going by this name helps someone to fit a pattern, which may be `no_index`.
[[nodiscard]] bool asks_for(const Rules& rules, uint32_t pattern, std::string_view name);

// A pattern may name entries of any table, so it is only noted where it stands, and compiled last.

/// Notes each `[[pattern]]`. This comes before any other pattern.
void read_named_patterns(const TownReader& town, Rules& rules);
/// If the key is given, `pattern` is then a row of the rules' patterns.
void read_pattern(KeyReader key, Rules& rules, uint32_t& pattern, bool is_of_places = false);
/// For a key that takes a list of names, or a pattern, which then gets a name. Says if it is given.
bool read_names_or_pattern(KeyReader key, Rules& rules, Vector<String>& names, uint32_t most);
void read_somebody(KeyReader key, const Rules& rules, Somebody& somebody);
/// A built-in pattern that names what the town has removed then fits nobody.
void compile_patterns(const TownReader& town, Content& content);

} // namespace thorp
