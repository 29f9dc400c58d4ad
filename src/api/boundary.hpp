// What every API function does first and last: check its arguments, and let no exception out.
#pragma once

#include "abi/sizes.hpp"
#include "base/error.hpp"
#include "base/function_ref.hpp"
#include "thorp/types.h"

namespace thorp {

using abi::initialise;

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

/// Refuses a def or an answer that is null, was never initialised, or is from other headers.
template <class Struct> void check_struct(const Struct* given, std::string_view name) {
    if (const std::optional<abi::Fault> fault = abi::fault_of(given, name)) {
        refuse(fault->text());
    }
}

template <class Def> Def checked_def(const Def* def) {
    check_struct(def, "def");
    return *def;
}

/// For an array of the caller's. An empty one is never touched, so it may be null and of any size.
template <class Record>
void check_array(const Record* records, uint32_t count, uint32_t record_size,
                 std::string_view name) {
    if (count == 0) {
        return;
    }
    not_null(records, name);
    if (const std::optional<abi::Fault> fault = abi::fault_of_size<Record>(record_size)) {
        refuse(fault->text());
    }
}

} // namespace thorp
