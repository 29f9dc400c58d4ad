#pragma once

#include "base/text.hpp"

#include <exception>

namespace thorp {

/// Something that came from outside is wrong. The message names the cause, for the user to read.
class InputError : public std::exception {
public:
    explicit InputError(String message) : message_(share(std::move(message))) {}
    [[nodiscard]] const char* what() const noexcept override { return message_->c_str(); }

private:
    Shared<String> message_; // Shared, because copying an exception must not throw.
};

template <class... Parts> [[noreturn]] void refuse(const Parts&... parts) {
    throw InputError(concat(parts...));
}

template <class... Parts> void require(bool holds, const Parts&... otherwise) {
    if (!holds) {
        refuse(otherwise...);
    }
}

} // namespace thorp
