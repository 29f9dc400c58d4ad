#pragma once

#include "sim/content/content.hpp"
#include "sim/life/store/opinions.hpp"
#include "sim/life/store/people.hpp"
#include "sim/protocol/clock.hpp"

namespace thorp {

/// Gives generated people a nature, a family and a past. Each draw is keyed by the person, and
/// looks only at those who came before, so adding someone changes nobody else.
class Upbringing {
public:
    /// Those who came first to a home.
    struct Household {
        uint32_t head = no_index;
        uint32_t spouse = no_index;
    };

    Upbringing(const Content& content, const Clock& clock, People& people, Opinions& opinions)
        : content_(content), clock_(clock), people_(people), opinions_(opinions) {}

    /// Traits, interests, likes and abilities, for a grown person of either sex.
    void draw_nature(Person& person) const;
    /// Makes someone the head of their household, a spouse, a child, a parent or a lodger.
    void join_household(uint32_t slot, Household& household) const;
    /// Names someone who has just been born, and ties them to their parents.
    void bring_forth(uint32_t slot, uint32_t mother, uint32_t father, float years) const;
    /// Skill at their job, and memories.
    void draw_past(uint32_t slot) const;

    void set_years(Person& person, float years) const;
    /// One that nobody in the town has, if the lists allow. `Word::none` draws the family's too.
    void draw_name(uint32_t slot, Word family, uint64_t attempt = 0) const;

private:
    void draw_tastes(Character& character, Random& random) const;
    /// Whether any of their children would do for `is_like(child)`.
    [[nodiscard]] bool has_child(uint32_t parent,
                                 FunctionRef<bool(const Character&)> is_like) const;
    void wed(uint32_t slot, uint32_t head, Random& random) const;
    void recall(uint32_t slot, uint32_t kind, float years_ago, Word subject) const;
    [[nodiscard]] float years_of(uint32_t slot) const { return people_.years_of(slot); }
    template <class Rule> static Vector<uint64_t> hashes_of(const Vector<Rule>& rules) {
        Vector<uint64_t> hashes;
        hashes.reserve(rules.size());
        for (const Rule& rule : rules) {
            hashes.push_back(hash_text(rule.key));
        }
        return hashes;
    }

    const Content& content_;
    const Clock& clock_;
    People& people_;
    Opinions& opinions_;
    const CharacterRules& rules_ = content_.rules.character;
    const UpbringingTuning& tuning_ = content_.rules.tuning.upbringing;
    // Draws go by key, so that a new entry in the rules shifts no other.
    Vector<uint64_t> trait_hashes_ = hashes_of(rules_.traits);
    Vector<uint64_t> interest_hashes_ = hashes_of(rules_.interests);
    Vector<uint64_t> memory_hashes_ = hashes_of(rules_.memories);
};

} // namespace thorp
