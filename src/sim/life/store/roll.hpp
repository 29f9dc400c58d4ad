#pragma once

#include "base/hash_index.hpp"
#include "sim/life/store/character.hpp"
#include "sim/protocol/commands.hpp"

namespace thorp {

/// Past this, the earliest quarter go.
constexpr uint32_t max_departed = 1U << 18U;

/// What is kept of someone who has died, or has lived in the town and left it.
struct Departed {
    PersonId id;
    PersonTag tag = PersonTag::nobody;
    String key;
    Name name;
    Sex sex = Sex::none;
    bool is_dead = true;
    bool has_lost_key = false; ///< Someone has been added under it since.
    uint32_t age_days = 0;     ///< These two are of when they went.
    uint32_t left_day = 0;
    uint32_t arrival_age_days = 0; ///< These two are as in their character.
    uint32_t wedding_age_days = no_index;
    PersonTag spouse = PersonTag::nobody;
    Word home = Word::none; ///< These two are keys.
    Word job = Word::none;
    bool is_traveller = false;
    bool is_player = false;
    Descent descent{};
    Vector<PersonTag> kin{}; ///< Whom they left behind.
};

/// Those who are gone, the earliest first. Kinship runs through them, an order for one can say
/// that they are dead, and a corpse can be named.
class Roll {
public:
    void add(Departed departed);
    /// For when someone is added under a key: it no longer means whoever had it before.
    void release_key(std::string_view key);

    // Each is null if there is no such record.
    [[nodiscard]] const Departed* find(PersonTag tag) const;
    [[nodiscard]] const Departed* find(std::string_view key) const {
        const uint32_t row = row_of_key(key);
        return row != no_index ? &records_[row] : nullptr;
    }
    [[nodiscard]] const Departed* find_dead(const PersonRef& who) const;

    [[nodiscard]] std::span<Departed> records() { return records_; }
    [[nodiscard]] std::span<const Departed> records() const { return records_; }

    void describe_state(Archive& archive, uint32_t words);
    void reset_caches();

private:
    [[nodiscard]] uint32_t row_of_key(std::string_view key) const;
    void index(uint32_t row);

    Vector<Departed> records_;
    HashIndex by_tag_;
    HashIndex by_id_;
    HashIndex by_key_;
};

} // namespace thorp
