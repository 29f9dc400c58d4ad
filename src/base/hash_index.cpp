#include "base/hash_index.hpp"

#include <algorithm>
#include <bit>

namespace thorp {

void HashIndex::reserve(size_t rows) {
    constexpr size_t fewest_entries = 16;
    if (4 * rows <= 3 * entries_.size()) {
        return;
    }
    Vector<Entry> old(std::max(fewest_entries, std::bit_ceil(rows + rows / 3 + 1)));
    entries_.swap(old);
    for (const Entry entry : old) {
        if (entry.row != no_index) {
            place(entry);
        }
    }
}

void HashIndex::insert(uint64_t hash, uint32_t row) {
    reserve(used_ + 1);
    place({static_cast<uint32_t>(hash), row});
    ++used_;
}

void HashIndex::erase(uint64_t hash, uint32_t row) {
    size_t at = home(hash);
    while (entries_[at].row != row) {
        at = home(at + 1);
    }
    entries_[at] = {};
    --used_;
    // A search stops at the first gap, so whatever followed the gap is placed again.
    for (at = home(at + 1); entries_[at].row != no_index; at = home(at + 1)) {
        place(std::exchange(entries_[at], {}));
    }
}

void HashIndex::clear() {
    entries_.clear();
    used_ = 0;
}

void HashIndex::place(Entry entry) {
    size_t at = home(entry.hash);
    while (entries_[at].row != no_index) {
        at = home(at + 1);
    }
    entries_[at] = entry;
}

} // namespace thorp
