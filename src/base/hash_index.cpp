#include "base/hash_index.hpp"

#include <algorithm>

namespace thorp {

void HashIndex::insert(uint64_t hash, uint32_t row) {
    constexpr size_t fewest_entries = 16;
    if (2 * (used_ + 1) > entries_.size()) {
        Vector<Entry> old(std::max(fewest_entries, 2 * entries_.size()));
        entries_.swap(old);
        for (const Entry entry : old) {
            if (entry.row != no_index) {
                place(entry);
            }
        }
    }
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
