// Refuses what the glTF library would misread without a word, or refuse less clearly.
#pragma once

#include <string_view>

namespace thorp::import {

void check_gltf_json(std::string_view json);

} // namespace thorp::import
