#include "base/recycler.hpp"

#include "base/prefetch.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <mutex>
#include <new>
#include <thread>
#include <utility>

namespace thorp {

class Recycler::Store {
public:
    explicit Store(bool keeps_blocks) : keeps_blocks_(keeps_blocks) {}

    /// Null if there is no memory.
    void* take(size_t size, size_t alignment) {
        if (!is_small(size, alignment)) {
            return take_new(size, alignment);
        }
        {
            const std::scoped_lock lock(lock_);
            if (Spare*& first = spares_[bin_of(size)]; first != nullptr) {
                ++owners_;
                prefetch(first->next);
                return std::exchange(first, first->next);
            }
        }
        return take_new(rounded(size), alignment);
    }

    void give_back(void* block, size_t size, size_t alignment) noexcept {
        if (is_small(size, alignment)) {
            size = rounded(size);
            const std::scoped_lock lock(lock_);
            if (keeps_blocks_) {
                Spare*& first = spares_[bin_of(size)];
                first = new (block) Spare{first};
                --owners_; // Never the last, since it is still open.
                return;
            }
        }
        release_to_source(block, size, alignment);
        drop_owner();
    }

    void close() noexcept {
        std::unique_lock lock(lock_);
        keeps_blocks_ = false;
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
    static constexpr size_t largest_bytes = 8192;
    static constexpr size_t sizes_per_doubling = 4;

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
    /// The fewer sizes there are, the sooner each has enough blocks.
    static size_t rounded(size_t size) {
        const size_t step = std::max(grain_bytes, std::bit_floor(size) / sizes_per_doubling);
        return (size + step - 1) & ~(step - 1);
    }
    static size_t bin_of(size_t size) { return rounded(size) / grain_bytes; }

    void* take_new(size_t size, size_t alignment) {
        void* block = source_.allocate != nullptr
                          ? source_.allocate(source_.user, size, alignment)
                          : ::operator new(size, std::align_val_t(alignment), std::nothrow);
        if (block != nullptr) {
            const std::scoped_lock lock(lock_);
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
    bool keeps_blocks_;
    size_t owners_ = 1; // The recycler, and each block in use.
    std::array<Spare*, largest_bytes / grain_bytes + 1> spares_{};
};

Recycler::Recycler(bool is_idle) : store_(make_owned<Store>(!is_idle).release()) {}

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
