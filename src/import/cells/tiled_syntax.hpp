// Tiled's two syntaxes, and its ways of packing cells.
#pragma once

#include "import/source.hpp"

#include <vector>

namespace thorp::import {

/// A map, tileset or template. XML is put in the shape of Tiled's JSON, with its numbers as text.
[[nodiscard]] Json parse_tiled(std::string_view contents);

/// The `count` cells in the `data` of a layer, or of one of its chunks.
[[nodiscard]] std::vector<uint32_t> decode_cells(const Json& layer, const Json& data, size_t count);

} // namespace thorp::import
