#include "base/thread_local.hpp"

#include "base/prefetch.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

namespace thorp {
namespace {

/// In place of std::mutex, which on Windows cannot be initialised as a constant.
class ConstantMutex {
public:
    void lock() noexcept {
        while (is_taken_.test_and_set(std::memory_order_acquire)) {
            is_taken_.wait(true, std::memory_order_relaxed);
        }
    }
    void unlock() noexcept {
        is_taken_.clear(std::memory_order_release);
        is_taken_.notify_all();
    }

private:
    std::atomic_flag is_taken_;
};

/// Constant-initialised, so variables in other files can link themselves in any order.
struct Registry {
    ConstantMutex mutex;
    ThreadLocalVariable* first = nullptr;
    ThreadLocalVariable* last = nullptr;
    size_t size = 0;
    size_t alignment = cache_line_bytes;
};

constinit Registry registry;

} // namespace

constinit thread_local ThreadLocalBlock::Scope::Extent ThreadLocalBlock::Scope::entered{};

void ThreadLocalVariable::link() noexcept {
    const std::scoped_lock lock(registry.mutex);
    offset_ = (registry.size + type_.alignment - 1) / type_.alignment * type_.alignment;
    registry.size = offset_ + type_.size;
    registry.alignment = std::max(registry.alignment, type_.alignment);
    previous_ = std::exchange(registry.last, this);
    (previous_ != nullptr ? previous_->next_ : registry.first) = this;
}

void ThreadLocalVariable::unlink() noexcept {
    const std::scoped_lock lock(registry.mutex);
    (previous_ != nullptr ? previous_->next_ : registry.first) = next_;
    (next_ != nullptr ? next_->previous_ : registry.last) = previous_;
}

ThreadLocalBlock::ThreadLocalBlock() {
    const std::scoped_lock lock(registry.mutex);
    size_ = registry.size;
    data_ = static_cast<std::byte*>(allocate(size_, registry.alignment));
    for (const auto* variable = registry.first; variable != nullptr; variable = variable->next_) {
        try {
            variable->type_.construct(*variable, data_ + variable->offset_);
        } catch (...) {
            destroy_before(variable->offset_);
            throw;
        }
    }
}

ThreadLocalBlock::~ThreadLocalBlock() {
    const std::scoped_lock lock(registry.mutex);
    destroy_before(size_);
}

void ThreadLocalBlock::destroy_before(size_t end_offset) noexcept {
    for (const auto* variable = registry.last; variable != nullptr;
         variable = variable->previous_) {
        if (variable->offset_ < end_offset) {
            variable->type_.destroy(data_ + variable->offset_);
        }
    }
    release(data_);
}

} // namespace thorp
