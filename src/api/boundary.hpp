// What every API function does first and last: check its arguments, and let no exception out.
#pragma once

#include "base/error.hpp"
#include "base/function_ref.hpp"
#include "thorp/types.h"

#include <cstring>

namespace thorp {

/// Sets this thread's last error, and returns `status`.
thorp_status fail(thorp_status status, std::string_view message) noexcept;

/// Runs `call` in our floating-point mode. An InputError becomes `when_refused`.
thorp_status guarded(FunctionRef<thorp_status()> call,
                     thorp_status when_refused = THORP_ERROR_BAD_ARGUMENT) noexcept;

template <class Object> Object& not_null(Object* pointer, std::string_view name) {
    if (pointer == nullptr) {
        refuse("'", name, "' is null");
    }
    return *pointer;
}

[[nodiscard]] std::string_view checked_text(thorp_text text, std::string_view name);
[[nodiscard]] std::span<const uint8_t> checked_bytes(thorp_bytes bytes, std::string_view name);
[[nodiscard]] String checked_key(thorp_text text, std::string_view name);
[[nodiscard]] inline String optional_key(thorp_text text, std::string_view name) {
    return text.size == 0 ? String() : checked_key(text, name);
}
[[nodiscard]] Allocator checked_allocator(const thorp_allocator& allocator);
/// Narrows a number that must be finite.
[[nodiscard]] float checked_float(double value, std::string_view name);
void check_flags(uint32_t flags, uint32_t known);

inline thorp_text text_of(std::string_view text) { return {text.data(), text.size()}; }

/// Copies a record into the caller's, which may be of an older or a newer size.
template <class Record> void copy_out(const Record& record, void* target, uint32_t target_size) {
    if (target_size > sizeof record) {
        std::memset(target, 0, target_size);
    }
    std::memcpy(target, &record, std::min<size_t>(sizeof record, target_size));
}

/// The body of a `_def_init` function.
template <class Def> void initialise(Def* def, uint32_t size, Def defaults = {}) {
    if (def != nullptr && size >= sizeof defaults.struct_size) {
        defaults.struct_size = size;
        copy_out(defaults, def, size);
    }
}

/// A def from a newer header will do, as long as it leaves what we do not know at zero.
template <class Def> const Def& checked_def(const Def* pointer) {
    constexpr uint32_t largest_def = 4096;
    const Def& def = not_null(pointer, "def");
    require(def.struct_size >= sizeof def && def.struct_size <= largest_def,
            "the struct was not filled by its _init function");
    const std::span newer(reinterpret_cast<const uint8_t*>(pointer) + sizeof def,
                          def.struct_size - sizeof def);
    for (const uint8_t byte : newer) {
        require(byte == 0, "the struct uses fields of a newer thorp");
    }
    return def;
}

} // namespace thorp
