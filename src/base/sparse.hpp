#pragma once

#include "base/memory.hpp"

namespace thorp {

/// A value that most owners leave at its default, for the price of a pointer.
template <class Value> class Sparse {
public:
    Sparse() = default;
    ~Sparse() = default;
    Sparse(const Sparse& other)
        : value_(other.value_ != nullptr ? make_owned<Value>(*other.value_) : nullptr) {}
    Sparse(Sparse&&) noexcept = default;
    Sparse& operator=(const Sparse& other) {
        if (this != &other) {
            *this = Sparse(other);
        }
        return *this;
    }
    Sparse& operator=(Sparse&&) noexcept = default;

    /// A reference that was taken before the first `edit` goes on showing the default.
    const Value& operator*() const { return value_ != nullptr ? *value_ : usual; }
    const Value* operator->() const { return &**this; }

    Value& edit() {
        if (value_ == nullptr) {
            value_ = make_owned<Value>();
        }
        return *value_;
    }

    [[nodiscard]] bool is_edited() const { return value_ != nullptr; }

private:
    static inline const Value usual{};

    Owned<Value> value_;
};

} // namespace thorp
