#include "sim/life/whereabouts.hpp"

#include "base/sorted.hpp"

namespace thorp {

void Whereabouts::update(uint32_t person) {
    if (chunks_.empty()) {
        return;
    }
    versions_.resize(people_.size());
    const uint32_t version = ++versions_[person];
    if (!people_[person].alive) {
        return;
    }
    for_chunks_on_way(grid_, people_[person], [&](uint32_t chunk) {
        Vector<Entry>& entries = chunks_[chunk];
        if (!entries.empty() && entries.back().person == person &&
            entries.back().version == version) {
            return;
        }
        if (entries.size() == entries.capacity()) {
            drop_void_entries(entries);
            entries.reserve(2 * entries.size()); // So that the next sweep is as far off again.
        }
        entries.push_back({person, version});
    });
}

std::span<const uint32_t> Whereabouts::find(uint32_t zone, const Box& box) {
    if (chunks_.empty()) {
        chunks_.resize(grid_.chunk_count());
        for (uint32_t person = 0; person < people_.size(); ++person) {
            update(person);
        }
    }
    was_asked_ = true;
    found_.clear();
    grid_.for_chunks_in(zone, box, [&](uint32_t chunk) {
        drop_void_entries(chunks_[chunk]);
        for (const Entry& entry : chunks_[chunk]) {
            found_.push_back(entry.person);
        }
    });
    sort_and_thin(found_);
    return found_;
}

void Whereabouts::drop_void_entries(Vector<Entry>& entries) const {
    std::erase_if(entries,
                  [&](const Entry& entry) { return entry.version != versions_[entry.person]; });
}

} // namespace thorp
