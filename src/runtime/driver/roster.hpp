#pragma once

#include "sim/content/content.hpp"

#include <atomic>

namespace thorp {

/// Who is alive, in a form that the game's threads can read without waiting. It lets a call with a
/// stale id fail at once.
class Roster {
public:
    /// For the simulation. Generation 0 empties the slot.
    void set(uint32_t slot, uint32_t generation) {
        std::atomic<Page*>& entry = pages_[slot / page_size];
        if (entry.load(std::memory_order_relaxed) == nullptr) {
            entry.store(owned_.emplace_back(make_owned<Page>()).get(), std::memory_order_release);
        }
        (*entry.load(std::memory_order_relaxed))[slot % page_size].store(generation,
                                                                         std::memory_order_relaxed);
    }

    /// For any thread. Whoever has learned an id from the world finds it here until it is stale.
    [[nodiscard]] bool has(PersonId id) const {
        const Page* page = id.slot < max_people
                               ? pages_[id.slot / page_size].load(std::memory_order_acquire)
                               : nullptr;
        return id.generation != 0 && page != nullptr &&
               (*page)[id.slot % page_size].load(std::memory_order_relaxed) == id.generation;
    }

private:
    static constexpr uint32_t page_size = 8192;
    using Page = std::array<std::atomic<uint32_t>, page_size>;

    std::array<std::atomic<Page*>, max_people / page_size> pages_{};
    Vector<Owned<Page>> owned_;
};

} // namespace thorp
