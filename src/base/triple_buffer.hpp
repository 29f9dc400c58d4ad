#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace thorp {

/// Hands the newest value from one writer to one reader. Each owns a buffer, and they trade theirs
/// for the third, so neither ever waits or sees a value half written.
template <class Value> class TripleBuffer {
public:
    /// The writer's buffer. It holds some older value, whose memory can be reused.
    Value& draft() { return buffers_[draft_]; }

    void publish() { draft_ = spare_.exchange(draft_ | fresh, std::memory_order_acq_rel) & ~fresh; }

    /// For the reader. Valid until its next call.
    const Value& newest() {
        if ((spare_.load(std::memory_order_relaxed) & fresh) != 0) {
            shown_ = spare_.exchange(shown_, std::memory_order_acq_rel) & ~fresh;
        }
        return buffers_[shown_];
    }

private:
    static constexpr uint32_t fresh = 4; // Set beside the spare's index until the reader takes it.

    std::array<Value, 3> buffers_{};
    uint32_t draft_ = 0;
    std::atomic<uint32_t> spare_ = 1;
    uint32_t shown_ = 2;
};

} // namespace thorp
