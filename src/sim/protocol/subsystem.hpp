#pragma once

#include "sim/protocol/command_table.hpp"

namespace thorp {

/// An owner of state. The world keeps a table of these, and saves, loads and hashes through it.
class Subsystem {
public:
    Subsystem() = default;
    virtual ~Subsystem() = default;
    Subsystem(const Subsystem&) = delete;
    Subsystem& operator=(const Subsystem&) = delete;

    [[nodiscard]] virtual std::string_view name() const = 0;

    /// Names all of the state. Whatever is left out is a cache.
    virtual void describe_state(Archive& archive) = 0;

    /// Throws away every cache, and rebuilds those that are always kept. It runs after a load, and
    /// refuses a state that does not hang together. At any other time it must change no result.
    virtual void reset_caches() {}

    virtual void add_handlers(CommandTable& /*table*/) {}
};

} // namespace thorp
