#pragma once

#include "sim/wording/language.hpp"
#include "sim/wording/wording.hpp"

namespace thorp {

/// Makes text of a wording's code. The code may have come from another machine: whatever it is,
/// the text is bounded.
[[nodiscard]] String render(const Language& language, std::string_view code);

[[nodiscard]] inline String render(const Language& language, const Wording& wording) {
    return render(language, wording.code());
}

/// As a part of a sentence that has begun.
[[nodiscard]] String render_clause(const Wording& wording, const Language& language = {});

} // namespace thorp
