#include "base/recycler.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>
#include <new>
#include <thread>
#include <utility>

namespace thorp {

class Recycler::Store {
public:
    explicit Store(size_t spare_bytes) : spare_bytes_(spare_bytes) {}

    /// Null if there is no memory.
    void* take(size_t size, size_t alignment) {
        if (!is_small(size, alignment)) {
            return take_new(size, alignment);
        }
        {
            const std::scoped_lock lock(lock_);
            if (Spare*& first = spares_[bin_of(size)]; first != nullptr) {
                kept_bytes_ -= rounded(size);
                lent_bytes_ += rounded(size);
                ++owners_;
                return std::exchange(first, first->next);
            }
        }
        return take_new(rounded(size), alignment);
    }

    void give_back(void* block, size_t size, size_t alignment) noexcept {
        if (!is_small(size, alignment)) {
            release_to_source(block, size, alignment);
            drop_owner();
            return;
        }
        // What is to spare shrinks with what is in use, so a rush leaves little behind.
        std::unique_lock lock(lock_);
        Spare*& first = spares_[bin_of(size)];
        size = rounded(size);
        lent_bytes_ -= size;
        const size_t most_bytes =
            spare_bytes_ > 0 ? std::max(spare_bytes_, lent_bytes_ / lent_for_each_kept) : 0;
        if (kept_bytes_ + size <= most_bytes) {
            first = new (block) Spare{first};
            kept_bytes_ += size;
            --owners_; // Never the last, since it is still open.
            return;
        }
        Spare* surplus = kept_bytes_ > most_bytes ? first : nullptr;
        if (surplus != nullptr) {
            first = surplus->next;
            kept_bytes_ -= size;
        }
        lock.unlock();
        if (surplus != nullptr) {
            release_to_source(surplus, size, alignment);
        }
        release_to_source(block, size, alignment);
        drop_owner();
    }

    void close() noexcept {
        std::unique_lock lock(lock_);
        spare_bytes_ = 0;
        auto spares = std::exchange(spares_, {});
        lock.unlock();
        for (size_t bin = 0; bin < spares.size(); ++bin) {
            while (Spare* spare = spares[bin]) {
                spares[bin] = spare->next;
                release_to_source(spare, bin * grain_bytes, alignof(std::max_align_t));
            }
        }
        drop_owner();
    }

private:
    static constexpr size_t grain_bytes = 32;
    static constexpr size_t largest_bytes = 2048;
    static constexpr size_t lent_for_each_kept = 4;

    struct Spare {
        Spare* next;
    };

    /// It is held for a few instructions, so sleeping on it would cost far more than waiting.
    class BriefLock {
    public:
        void lock() {
            while (is_held_.exchange(true, std::memory_order_acquire)) {
                std::this_thread::yield();
            }
        }
        void unlock() { is_held_.store(false, std::memory_order_release); }

    private:
        std::atomic<bool> is_held_ = false;
    };

    static bool is_small(size_t size, size_t alignment) {
        return size <= largest_bytes && alignment == alignof(std::max_align_t);
    }
    static size_t bin_of(size_t size) { return (size + grain_bytes - 1) / grain_bytes; }
    static size_t rounded(size_t size) { return bin_of(size) * grain_bytes; }

    void* take_new(size_t size, size_t alignment) {
        void* block = source_.allocate != nullptr
                          ? source_.allocate(source_.user, size, alignment)
                          : ::operator new(size, std::align_val_t(alignment), std::nothrow);
        if (block != nullptr) {
            const std::scoped_lock lock(lock_);
            lent_bytes_ += is_small(size, alignment) ? size : 0;
            ++owners_;
        }
        return block;
    }

    void release_to_source(void* block, size_t size, size_t alignment) const noexcept {
        if (source_.release != nullptr) {
            source_.release(source_.user, block, size, alignment);
        } else {
            ::operator delete(block, std::align_val_t(alignment));
        }
    }

    void drop_owner() noexcept {
        std::unique_lock lock(lock_);
        if (--owners_ == 0) {
            lock.unlock();
            SeamDeleter()(this);
        }
    }

    const Allocator source_ = current_allocator();
    BriefLock lock_; // Guards what follows.
    size_t spare_bytes_;
    size_t kept_bytes_ = 0;
    size_t lent_bytes_ = 0; // In small blocks.
    size_t owners_ = 1;     // The recycler, and each block in use.
    std::array<Spare*, largest_bytes / grain_bytes + 1> spares_{};
};

Recycler::Recycler(size_t spare_bytes) : store_(make_owned<Store>(spare_bytes).release()) {}

Recycler::~Recycler() { store_->close(); }

Allocator Recycler::allocator() const {
    return {[](void* store, uint64_t size, uint64_t alignment) {
                return static_cast<Store*>(store)->take(size, alignment);
            },
            [](void* store, void* block, uint64_t size, uint64_t alignment) {
                static_cast<Store*>(store)->give_back(block, size, alignment);
            },
            store_};
}

} // namespace thorp
