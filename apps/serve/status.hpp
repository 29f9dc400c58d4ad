#pragma once

#include "serve/connection.hpp"

namespace app {

void print_realm_status(const NatsOptions& options, bool as_json);

} // namespace app
