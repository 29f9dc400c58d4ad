// The structs and texts that thorp-net's C functions are given.
#pragma once

#include "net/error.hpp"

#include <algorithm>
#include <cstring>
#include <span>

namespace thorp::net {

/// The body of an `_init` function. The caller's struct may be of an older or a newer size.
template <class Struct> void initialise(Struct* target, uint32_t size, Struct defaults = {}) {
    if (target != nullptr && size >= sizeof defaults.struct_size) {
        defaults.struct_size = size;
        std::memset(target, 0, size);
        std::memcpy(target, &defaults, std::min<size_t>(size, sizeof defaults));
    }
}

/// A def from a newer header will do, as long as it leaves what we do not know at zero.
template <class Def> const Def& checked_def(const Def* def) {
    constexpr uint32_t largest_def_bytes = 4096;
    require(def != nullptr, "'def' is null");
    require(def->struct_size >= sizeof *def && def->struct_size <= largest_def_bytes,
            "the struct was not filled by its _init function");
    const std::span bytes(reinterpret_cast<const uint8_t*>(def), def->struct_size);
    for (const uint8_t byte : bytes.subspan(sizeof *def)) {
        require(byte == 0, "the struct uses fields of a newer thorp");
    }
    return *def;
}

/// Text that can be handed on as a C string without being cut short.
inline std::string checked_text(thorp_text text, const std::string& name) {
    constexpr uint64_t longest_text_bytes = 4096;
    if (text.size == 0) {
        return {};
    }
    if (text.data == nullptr || text.size > longest_text_bytes ||
        std::memchr(text.data, 0, text.size) != nullptr) {
        throw Failure(THORP_ERROR_BAD_ARGUMENT,
                      "'" + name + "' is null, is over 4096 bytes, or holds a zero byte");
    }
    return {text.data, static_cast<size_t>(text.size)};
}

} // namespace thorp::net
