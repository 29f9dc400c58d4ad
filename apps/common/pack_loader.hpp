#pragma once

#include "common/town_loader.hpp"

namespace app {

/// Whether this names a manifest: a path or an HTTP(S) address that ends in ".pack".
[[nodiscard]] bool is_pack(std::string_view name);

/// The pack's other files are looked for beside its manifest.
[[nodiscard]] LoadedTown load_pack(const TownOptions& options);

} // namespace app
