// What all three libraries do with a struct from a program that was built against other headers.
#pragma once

#include "thorp/types.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <functional>
#include <string>
#include <vector>

namespace thorp::testing {

inline std::string advice_to_rebuild(const std::string& name, size_t given, size_t expected) {
    return name + " is given as " + std::to_string(given) + " bytes, but has " +
           std::to_string(expected) +
           " in this library: rebuild the program against this library's headers";
}

/// A struct that leads with its size, without its type.
struct SizedStruct {
    static constexpr uint8_t untouched = 0xAB;
    static constexpr uint32_t step_bytes = 8;

    std::string name;
    uint32_t size;
    std::function<void(void*, uint32_t)> initialise;
    std::function<thorp_status(void*)> use;
    const char* (*last_error)();

    [[nodiscard]] std::vector<uint8_t> room() const {
        std::vector<uint8_t> bytes(size + 2 * step_bytes, untouched);
        return bytes;
    }

    /// Why it was refused. Its bytes must be left as they were.
    [[nodiscard]] std::string refusal_of(std::vector<uint8_t> bytes) const {
        const std::vector<uint8_t> before = bytes;
        EXPECT_EQ(use(bytes.data()), THORP_ERROR_BAD_ARGUMENT);
        EXPECT_EQ(bytes, before);
        return last_error();
    }

    /// Initialised as `given` bytes long. Nothing beyond those may be written.
    [[nodiscard]] std::vector<uint8_t> initialised(uint32_t given) const {
        std::vector<uint8_t> bytes = room();
        initialise(bytes.data(), given);
        EXPECT_TRUE(std::all_of(bytes.begin() + std::min(given, size), bytes.end(),
                                [](uint8_t byte) { return byte == untouched; }))
            << given;
        return bytes;
    }

    void expect_only_its_own_size_taken() const {
        SCOPED_TRACE(name);
        for (const uint32_t given : {4U, size - step_bytes, size - 1, size + step_bytes}) {
            EXPECT_EQ(refusal_of(initialised(given)), advice_to_rebuild(name, given, size));
        }
        const std::string not_filled = "was not filled by " + name + "_init";
        for (const auto& bytes :
             {room(), std::vector<uint8_t>(size), initialised(0), initialised(3)}) {
            EXPECT_TRUE(refusal_of(bytes).ends_with(not_filled)) << last_error();
        }
        // A def that holds only its defaults may still lack a key, but its size is right.
        if (use(initialised(size).data()) != THORP_OK) {
            EXPECT_EQ(std::strstr(last_error(), name.c_str()), nullptr) << last_error();
        }
    }
};

/// `use` passes the struct to a function of the API, and returns its status.
template <class Struct, class Use>
void expect_size_checked(const char* name, void (*initialise)(Struct*, uint32_t), const Use& use,
                         const char* (*last_error)() = thorp_last_error) {
    SizedStruct{name, sizeof(Struct),
                [=](void* bytes, uint32_t size) { initialise(static_cast<Struct*>(bytes), size); },
                [&](void* bytes) { return use(static_cast<Struct*>(bytes)); }, last_error}
        .expect_only_its_own_size_taken();
}

} // namespace thorp::testing
