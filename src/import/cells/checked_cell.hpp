#pragma once

#include "import/source.hpp"

#include <cmath>

namespace thorp::import {

/// A file may give any number for a cell, and converting one that does not fit is undefined.
inline uint32_t checked_cell(double value) {
    if (value < 0 || value > UINT32_MAX || value != std::floor(value)) {
        refuse("a cell must be a whole number of 32 bits");
    }
    return static_cast<uint32_t>(value);
}

} // namespace thorp::import
