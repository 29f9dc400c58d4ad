#pragma once

#include "thorp/types.h"

#include <list>
#include <string>
#include <vector>

namespace thorp::godot {

/// The text and the arrays that a call's arguments point to in C. They stay put when this is moved.
struct Arguments {
    std::list<std::string> strings;
    std::list<std::vector<thorp_text>> texts;
    std::list<std::vector<thorp_person_ref>> people;
    std::list<std::vector<thorp_position>> positions;
    std::list<std::vector<thorp_vec3>> points;
};

} // namespace thorp::godot
