#pragma once

#include "base/memory.hpp"
#include "base/prefetch.hpp"

#include <atomic>
#include <bit>
#include <cstring>
#include <span>

namespace thorp {

/// A fixed-size queue of variable-length records, for one writer and one reader. Neither ever
/// waits. A record is published by its own header, so the reader never looks at the writer's
/// position; the writer looks at the reader's only when the ring seems full.
class Ring { // NOLINT(clang-analyzer-optin.performance.Padding): the padding is the point.
public:
    /// The capacity is rounded up to a power of two.
    explicit Ring(size_t capacity_bytes)
        : words_(std::bit_ceil(capacity_bytes) / header_bytes),
          offset_mask_(words_.size() * header_bytes - 1) {}

    [[nodiscard]] size_t capacity() const { return offset_mask_ + 1; }

    /// Approximate, and safe from any thread.
    [[nodiscard]] size_t bytes_in_use() const {
        const uint64_t read = read_.load(std::memory_order_acquire);
        return static_cast<size_t>(written_.load(std::memory_order_acquire) - read);
    }

    /// For the writer. False if there is no room. A record must not be empty.
    [[nodiscard]] bool push(std::span<const uint8_t> record) {
        uint64_t position = written_.load(std::memory_order_relaxed);
        const size_t space = space_for(record.size());
        const size_t until_end = capacity() - offset_of(position);
        const size_t skipped = space > until_end ? until_end : 0;
        const uint64_t start = position + skipped;
        if (!has_room_until(start + space + header_bytes)) {
            return false;
        }
        prefetch_to_write(bytes_at(start + writer_lead_bytes));
        std::memcpy(bytes_at(start) + header_bytes, record.data(), record.size());
        // The reader will look here next, and must not find what an earlier lap left.
        header_at(start + space).store(no_record, std::memory_order_relaxed);
        // Before the header, so that the reader's position is never seen to be ahead of this.
        written_.store(start + space, std::memory_order_relaxed);
        header_at(start).store(record.size(), std::memory_order_release);
        if (skipped != 0) {
            header_at(position).store(wrap_marker, std::memory_order_release);
        }
        return true;
    }

    /// For the reader: the oldest record, which stays valid until `pop`. Empty if there is none.
    [[nodiscard]] std::span<const uint8_t> front() {
        uint64_t position = read_.load(std::memory_order_relaxed);
        uint64_t header = header_at(position).load(std::memory_order_acquire);
        if (header == no_record) {
            return {};
        }
        if (header == wrap_marker) {
            position += capacity() - offset_of(position);
            header = header_at(position).load(std::memory_order_acquire);
        }
        prefetch_to_read(bytes_at(position + reader_lead_bytes));
        const auto size = static_cast<size_t>(header);
        after_front_ = position + space_for(size);
        return {bytes_at(position) + header_bytes, size};
    }

    /// For the reader: drops the record that `front` last gave.
    void pop() { read_.store(after_front_, std::memory_order_release); }

private:
    // Any word may be a header on some lap. The libc++ of most engines has no std::atomic_ref.
    using Word = std::atomic<uint64_t>;
    static_assert(sizeof(Word) == sizeof(uint64_t) && Word::is_always_lock_free);

    static constexpr size_t header_bytes = sizeof(uint64_t);
    static constexpr uint64_t no_record = 0;
    static constexpr uint64_t wrap_marker = UINT64_MAX; // A record never straddles the end.
    // Every cache line passes from one core to the other and back, so each asks for them early.
    static constexpr size_t writer_lead_bytes = 1024;
    static constexpr size_t reader_lead_bytes = 512;

    static size_t space_for(size_t size) {
        return (size + 2 * header_bytes - 1) / header_bytes * header_bytes;
    }
    [[nodiscard]] size_t offset_of(uint64_t position) const { return position & offset_mask_; }

    bool has_room_until(uint64_t end) {
        if (end - read_as_seen_ > capacity()) {
            read_as_seen_ = read_.load(std::memory_order_acquire);
        }
        return end - read_as_seen_ <= capacity();
    }
    uint8_t* bytes_at(uint64_t position) {
        return reinterpret_cast<uint8_t*>(words_.data()) + offset_of(position);
    }
    Word& header_at(uint64_t position) { return *reinterpret_cast<Word*>(bytes_at(position)); }
    static void prefetch_to_read([[maybe_unused]] const uint8_t* byte) {
#ifdef __GNUC__
        __builtin_prefetch(byte);
#endif
    }
    static void prefetch_to_write([[maybe_unused]] const uint8_t* byte) {
#if defined(__GNUC__) && defined(__x86_64__)
        // For plain x86-64 the built-in only asks to share the line, which gains a writer nothing.
        asm("prefetchw (%0)" : : "r"(byte));
#elif defined(__GNUC__)
        __builtin_prefetch(byte, 1);
#endif
    }

    Vector<Word> words_;
    size_t offset_mask_;
    alignas(cache_line_bytes) std::atomic<uint64_t> written_ = 0;
    uint64_t read_as_seen_ = 0;
    alignas(cache_line_bytes) std::atomic<uint64_t> read_ = 0;
    uint64_t after_front_ = 0;
};

} // namespace thorp
