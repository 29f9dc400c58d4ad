#pragma once

#include "base/hash_index.hpp"
#include "sim/life/store/character.hpp"

#include <bit>

namespace thorp {

/// How many of the living have each whole name. It is a cache.
class Namesakes {
public:
    [[nodiscard]] bool is_taken(Name name) const {
        const uint32_t row = row_of(name);
        return row != no_index && tallies_[row].people > 0;
    }

    void add(Name name) {
        uint32_t row = row_of(name);
        if (row == no_index) {
            row = count_of(tallies_);
            tallies_.push_back({name});
            index_.insert(hash_of(name), row);
        }
        ++tallies_[row].people;
    }
    /// It must have been added.
    void remove(Name name) { --tallies_[row_of(name)].people; }

private:
    struct Tally {
        Name name;
        uint32_t people = 0;
    };

    static uint64_t hash_of(Name name) { return scramble(std::bit_cast<uint64_t>(name)); }
    [[nodiscard]] uint32_t row_of(Name name) const {
        return index_.find(hash_of(name), [&](uint32_t row) { return tallies_[row].name == name; });
    }

    Vector<Tally> tallies_;
    HashIndex index_;
};

} // namespace thorp
