// `thorp serve`, `thorp pool` and `thorp realm`, for a command that is built with thorp-realm.
#pragma once

#include "command/commands.hpp"

#include <CLI/CLI.hpp>

namespace app {

/// Gives a subcommand the options of `host`.
using AddHosting = void (*)(CLI::App& command, RunOptions& options);

void add_realm_commands(CLI::App& program, AddHosting add_hosting);

} // namespace app
