#include "api/boundary.hpp"

#include "abi/last_error.hpp"
#include "base/maths.hpp"
#include "base/system.hpp"

#include <cstring>

namespace thorp {
namespace {

constinit thread_local abi::LastError last_error;

} // namespace

thorp_status fail(thorp_status status, std::string_view message) noexcept {
    last_error.set(message);
    return status;
}

thorp_status guarded(FunctionRef<thorp_status()> call, thorp_status when_refused) noexcept {
    const system::FloatModeScope float_mode;
    try {
        return call();
    } catch (const InputError& error) {
        return fail(when_refused, error.what());
    } catch (const std::bad_alloc&) {
        return fail(THORP_ERROR_OUT_OF_MEMORY, "memory ran out");
    } catch (const std::exception& error) {
        return fail(THORP_ERROR_FAILED, error.what());
    } catch (...) {
        return fail(THORP_ERROR_FAILED, "a hook threw an exception");
    }
}

std::string_view checked_text(thorp_text text, std::string_view name) {
    require((text.data != nullptr || text.size == 0) && text.size <= PTRDIFF_MAX, "'", name,
            "' is not valid text");
    return text.size == 0 ? std::string_view()
                          : std::string_view(text.data, static_cast<size_t>(text.size));
}

std::span<const uint8_t> checked_bytes(thorp_bytes bytes, std::string_view name) {
    require(bytes.data != nullptr ? bytes.size <= PTRDIFF_MAX : bytes.size == 0, "'", name,
            "' is not valid bytes");
    return {static_cast<const uint8_t*>(bytes.data), static_cast<size_t>(bytes.size)};
}

String checked_key(thorp_text text, std::string_view name) {
    const std::string_view key = checked_text(text, name);
    require(is_key(key), "'", name, "' must be 1 to ", max_key_bytes,
            " bytes of UTF-8, without control characters");
    return String(key);
}

Allocator checked_allocator(const thorp_allocator& allocator) {
    require((allocator.allocate == nullptr) == (allocator.release == nullptr),
            "an allocator needs both of its functions");
    return {allocator.allocate, allocator.release, allocator.user};
}

float checked_float(double value, std::string_view name) {
    require(std::abs(value) <= far_away, "'", name, "' is ", value, " but must be a finite number");
    return static_cast<float>(value) + 0.0F;
}

void check_flags(uint32_t flags, uint32_t known) {
    require((flags & ~known) == 0, "unknown flags ", flags & ~known);
}

} // namespace thorp

const char* thorp_version_string(void) { return THORP_VERSION_STRING; }

const char* thorp_last_error(void) { return thorp::last_error.text(); }

thorp_text thorp_c_text(const char* string) {
    return {string, string != nullptr ? std::strlen(string) : 0};
}
