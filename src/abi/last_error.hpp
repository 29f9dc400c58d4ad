// The message behind each library's `_last_error` function.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace thorp::abi {

/// Plain bytes, so that as a thread-local it leaves nothing of ours to run when a game's thread
/// ends, which may be after the library has been unloaded.
class LastError {
public:
    /// A message that is too long is cut between two characters.
    void set(std::string_view message) noexcept {
        size_t size = message.copy(text_.data(), text_.size() - 1);
        while (size > 0 && size < message.size() && continues_character(message[size])) {
            --size;
        }
        text_[size] = '\0';
    }

    [[nodiscard]] const char* text() const noexcept { return text_.data(); }

private:
    static bool continues_character(char byte) {
        return (static_cast<uint8_t>(byte) & 0xC0U) == 0x80U;
    }

    std::array<char, 1024> text_{};
};

} // namespace thorp::abi
