#pragma once

#include "command/survey.hpp"

namespace app {

/// One HTML page that needs nothing else, and has no script.
[[nodiscard]] std::string report_page(const Survey& survey, const Json& facts,
                                      thorp::Reader& reader);

} // namespace app
