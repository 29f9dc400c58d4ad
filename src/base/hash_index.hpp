#pragma once

#include "base/ids.hpp"
#include "base/memory.hpp"

namespace thorp {

/// Finds rows of some other table by a hash of their key. It cannot be iterated, so its order can
/// never reach a result.
class HashIndex {
public:
    /// The row for which `matches(row)` holds, or `no_index`.
    template <class Matches>
    [[nodiscard]] uint32_t find(uint64_t hash, const Matches& matches) const {
        if (entries_.empty()) {
            return no_index;
        }
        for (size_t at = home(hash); entries_[at].row != no_index; at = home(at + 1)) {
            if (entries_[at].hash == static_cast<uint32_t>(hash) && matches(entries_[at].row)) {
                return entries_[at].row;
            }
        }
        return no_index;
    }

    void reserve(size_t rows);
    void insert(uint64_t hash, uint32_t row);
    /// The row must have been inserted with this hash.
    void erase(uint64_t hash, uint32_t row);
    void clear();

private:
    struct Entry {
        uint32_t hash = 0;
        uint32_t row = no_index;
    };

    [[nodiscard]] size_t home(uint64_t hash) const { return hash & (entries_.size() - 1); }
    void place(Entry entry);

    Vector<Entry> entries_; // A power of two of them, at most three in four in use.
    size_t used_ = 0;
};

} // namespace thorp
