#pragma once

#include "base/memory.hpp"

#include <array>
#include <cstring>
#include <string_view>
#include <utility>

namespace thorp {

/// Text of up to 255 bytes, in half the room of a String. Up to 15 bytes need no allocation.
class ShortText {
public:
    ShortText() = default;
    explicit ShortText(std::string_view text) : size_(static_cast<uint8_t>(text.size())) {
        char* letters = bytes_.data();
        if (is_spilled()) {
            letters = SeamAllocator<char>().allocate(size_);
            std::memcpy(bytes_.data(), static_cast<const void*>(&letters), sizeof letters);
        }
        text.copy(letters, size_);
    }
    ~ShortText() { release(is_spilled() ? spilled() : nullptr); }
    ShortText(const ShortText& other) : ShortText(other.view()) {}
    ShortText(ShortText&& other) noexcept
        : bytes_(other.bytes_), size_(std::exchange(other.size_, 0)) {}
    ShortText& operator=(const ShortText& other) {
        if (this != &other) {
            *this = ShortText(other);
        }
        return *this;
    }
    ShortText& operator=(ShortText&& other) noexcept {
        std::swap(bytes_, other.bytes_);
        std::swap(size_, other.size_);
        return *this;
    }
    ShortText& operator=(std::string_view text) {
        *this = ShortText(text);
        return *this;
    }

    [[nodiscard]] std::string_view view() const {
        return {is_spilled() ? spilled() : bytes_.data(), size_};
    }
    operator std::string_view() const { return view(); }
    friend bool operator==(const ShortText& text, std::string_view other) {
        return text.view() == other;
    }

private:
    [[nodiscard]] bool is_spilled() const { return size_ > bytes_.size(); }
    [[nodiscard]] char* spilled() const {
        char* letters = nullptr;
        std::memcpy(static_cast<void*>(&letters), bytes_.data(), sizeof letters);
        return letters;
    }

    std::array<char, 15> bytes_{}; // With more, it holds their address.
    uint8_t size_ = 0;
};

} // namespace thorp
