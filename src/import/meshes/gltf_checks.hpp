// Refuses what the glTF library would misread without a word, or refuse less clearly.
#pragma once

#include "import/source.hpp"

namespace thorp::import {

void check_gltf_json(const Json& document);

} // namespace thorp::import
