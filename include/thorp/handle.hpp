// What the classes of thorp.hpp are made of. Include that.
#pragma once

#include "thorp/thorp.h"

#include <string_view>
#include <utility>

namespace thorp { // NOLINT(modernize-concat-nested-namespaces): C++17 cannot, with `inline`.

// An inline namespace keeps these apart from the library's own classes in a static build.
inline namespace v1 {

using Status = thorp_status;

inline thorp_text text(std::string_view string) noexcept { return {string.data(), string.size()}; }
inline std::string_view view_of(thorp_text string) noexcept {
    return {string.data, static_cast<size_t>(string.size)};
}
inline thorp_person_ref by_key(std::string_view key) noexcept { return {{0}, text(key)}; }
inline thorp_person_ref by_id(thorp_person_id id) noexcept { return {id, {nullptr, 0}}; }

/// A C struct that its `_init` function has filled.
template <class Struct, void (*Initialise)(Struct*, uint32_t)> struct Initialised : Struct {
    Initialised() noexcept : Struct() { Initialise(this, sizeof(Struct)); }
};

/// Owns a C handle, or nothing.
template <class Object, void (*Destroy)(Object*)> class Handle {
public:
    Handle() = default;
    explicit Handle(Object* adopted) noexcept : handle_(adopted) {}
    Handle(Handle&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() { Destroy(handle_); }

    [[nodiscard]] Object* get() const noexcept { return handle_; }
    explicit operator bool() const noexcept { return handle_ != nullptr; }

    /// Destroys what it holds, and gives the place for a C call to put another.
    [[nodiscard]] Object** put() noexcept {
        Destroy(std::exchange(handle_, nullptr));
        return &handle_;
    }

private:
    Object* handle_ = nullptr;
};

} // namespace v1
} // namespace thorp
