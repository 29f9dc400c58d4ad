// The structs and texts that thorp-net's C functions are given.
#pragma once

#include "abi/sizes.hpp"
#include "net/error.hpp"

#include <cstring>

namespace thorp::net {

using abi::initialise;

template <class Def> Def checked_def(const Def* def) {
    if (const std::optional<abi::Fault> fault = abi::fault_of(def, "def")) {
        throw Failure(THORP_ERROR_BAD_ARGUMENT, std::string(fault->text()));
    }
    return *def;
}

/// The body of a `_copy_counts` function.
template <class Object, class Counts, class Count>
thorp_status copy_counts(const Object* object, Counts* counts, const Count& count) {
    if (object == nullptr) {
        return fail(THORP_ERROR_BAD_ARGUMENT, "the object is null");
    }
    if (const std::optional<abi::Fault> fault = abi::fault_of(counts, "counts")) {
        return fail(THORP_ERROR_BAD_ARGUMENT, fault->text());
    }
    Counts now{};
    count(now);
    initialise(counts, sizeof now, now);
    return THORP_OK;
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
