// What every API function does first and last: check its arguments, and let no exception out.
#pragma once

#include "abi/sized.hpp"
#include "base/error.hpp"
#include "base/function_ref.hpp"
#include "thorp/types.h"

namespace thorp {

using abi::copy_out;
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

/// The caller's def, as this release lays it out.
template <class Def> Def checked_def(const Def* def) {
    if (const char* fault = abi::fault_of_def(def)) {
        refuse(fault);
    }
    return abi::copy_in<Def>(def, def->struct_size);
}

/// The size of a struct of the caller's that we are to fill.
template <class Struct> uint32_t checked_size(const Struct* answer, std::string_view name) {
    const uint32_t size = not_null(answer, name).struct_size;
    if (const char* fault = abi::fault_of_answer(answer)) {
        refuse(fault);
    }
    return size;
}

/// For an array of the caller's, whose records are `record_size` apart.
template <class Record>
void check_array(const Record* records, uint32_t count, uint32_t record_size,
                 std::string_view name) {
    require(count == 0 || (records != nullptr && abi::is_size_of<Record>(record_size)), "'", name,
            "' is null, or the size that is given is not that of one of them");
}

} // namespace thorp
