#pragma once

#include "serve/served_town.hpp"

namespace app {

/// Runs this process's share of the towns, each on a thread, until all have reached their end.
/// Processes that are given the same names are one pool.
void run_pool(const ServerOptions& server, const std::vector<ServedOptions>& towns);

} // namespace app
