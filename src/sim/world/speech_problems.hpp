#pragma once

#include "sim/content/content.hpp"

namespace thorp {

/// The town's own lines, questions and stories that can never come up, each as "file:line: cause".
[[nodiscard]] Vector<String> find_speech_problems(const Content& content);

} // namespace thorp
