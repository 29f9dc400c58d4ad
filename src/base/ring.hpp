#pragma once

#include "base/memory.hpp"

#include <atomic>
#include <bit>
#include <cstring>
#include <span>

namespace thorp {

/// A fixed-size queue of variable-length records, for one writer and one reader. Neither ever
/// waits. Each keeps a stale copy of the other's position, and so touches the other's cache line
/// only when the ring looks full or empty.
class Ring { // NOLINT(clang-analyzer-optin.performance.Padding): the padding is the point.
public:
    /// The capacity is rounded up to a power of two.
    explicit Ring(size_t capacity_bytes) : bytes_(std::bit_ceil(capacity_bytes)) {}

    [[nodiscard]] size_t capacity() const { return bytes_.size(); }

    /// The largest record that is sure to fit an empty ring.
    [[nodiscard]] size_t largest_record() const { return capacity() / 2 - header_bytes; }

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
        if (!has_room_until(position + skipped + space)) {
            return false;
        }
        if (skipped != 0) {
            write_header(position, wrap_marker);
            position += skipped;
        }
        write_header(position, record.size());
        std::memcpy(&bytes_[offset_of(position) + header_bytes], record.data(), record.size());
        written_.store(position + space, std::memory_order_release);
        return true;
    }

    /// For the reader: the oldest record, which stays valid until `pop`. Empty if there is none.
    [[nodiscard]] std::span<const uint8_t> front() {
        uint64_t position = read_.load(std::memory_order_relaxed);
        if (position == written_as_seen_) {
            written_as_seen_ = written_.load(std::memory_order_acquire);
            if (position == written_as_seen_) {
                return {};
            }
        }
        if (read_header(position) == wrap_marker) {
            position += capacity() - offset_of(position);
        }
        const auto size = static_cast<size_t>(read_header(position));
        after_front_ = position + space_for(size);
        return {&bytes_[offset_of(position) + header_bytes], size};
    }

    /// For the reader: drops the record that `front` last gave.
    void pop() { read_.store(after_front_, std::memory_order_release); }

private:
    static constexpr size_t header_bytes = sizeof(uint64_t);
    static constexpr uint64_t wrap_marker = UINT64_MAX; // A record never straddles the end.
    static constexpr size_t cache_line_bytes = 64;

    static size_t space_for(size_t size) {
        return (size + 2 * header_bytes - 1) / header_bytes * header_bytes;
    }
    [[nodiscard]] size_t offset_of(uint64_t position) const { return position & (capacity() - 1); }

    bool has_room_until(uint64_t end) {
        if (end - read_as_seen_ > capacity()) {
            read_as_seen_ = read_.load(std::memory_order_acquire);
        }
        return end - read_as_seen_ <= capacity();
    }
    void write_header(uint64_t position, uint64_t header) {
        std::memcpy(&bytes_[offset_of(position)], &header, header_bytes);
    }
    [[nodiscard]] uint64_t read_header(uint64_t position) const {
        uint64_t header = 0;
        std::memcpy(&header, &bytes_[offset_of(position)], header_bytes);
        return header;
    }

    Bytes bytes_;
    alignas(cache_line_bytes) std::atomic<uint64_t> written_ = 0;
    uint64_t read_as_seen_ = 0;
    alignas(cache_line_bytes) std::atomic<uint64_t> read_ = 0;
    uint64_t written_as_seen_ = 0;
    uint64_t after_front_ = 0;
};

} // namespace thorp
