#pragma once

#include "realm/jetstream.hpp"

namespace thorp::realm {

/// The answer of thorp_realm_status. It changes nothing in NATS.
[[nodiscard]] std::string status_of(JetStream& nats);

} // namespace thorp::realm
