// Structs that cross the C boundary. The caller's header may be older or newer than ours, so its
// struct may be shorter or longer. A field that one side lacks is zero to the other.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>

namespace thorp::abi {

constexpr uint32_t largest_struct_bytes = 4096;

/// Whether some release's `Struct` could have this size.
template <class Struct> constexpr bool is_size_of(uint32_t size) {
    return size > 0 && size <= largest_struct_bytes && size % alignof(Struct) == 0;
}

template <class Struct> Struct copy_in(const void* source, uint32_t source_size) {
    Struct copy{};
    std::memcpy(&copy, source, std::min<size_t>(sizeof copy, source_size));
    return copy;
}

template <class Struct> void copy_out(const Struct& record, void* target, uint32_t target_size) {
    if (target_size > sizeof record) {
        std::memset(target, 0, target_size);
    }
    std::memcpy(target, &record, std::min<size_t>(sizeof record, target_size));
}

/// Fills a struct that leads with its size: the body of an `_init` function.
template <class Struct> void initialise(Struct* target, uint32_t size, Struct values = {}) {
    if (target != nullptr && size >= sizeof values.struct_size) {
        values.struct_size = size;
        copy_out(values, target, size);
    }
}

/// Why the caller's struct cannot be filled; or else null.
template <class Struct> const char* fault_of_answer(const Struct* answer) {
    if (answer == nullptr) {
        return "a struct is null";
    }
    return is_size_of<Struct>(answer->struct_size)
               ? nullptr
               : "the struct was not filled by its _init function";
}

/// Why the caller's def cannot be read; or else null. One from a newer header will do, as long as
/// it leaves what we do not know at zero.
template <class Def> const char* fault_of_def(const Def* def) {
    if (def == nullptr) {
        return "'def' is null";
    }
    if (const char* fault = fault_of_answer(def)) {
        return fault;
    }
    const std::span bytes(reinterpret_cast<const uint8_t*>(def), def->struct_size);
    const std::span newer = bytes.subspan(std::min(sizeof *def, bytes.size()));
    return std::all_of(newer.begin(), newer.end(), [](uint8_t byte) { return byte == 0; })
               ? nullptr
               : "the struct uses fields of a newer thorp";
}

} // namespace thorp::abi
