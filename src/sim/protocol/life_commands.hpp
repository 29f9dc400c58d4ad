// The commands about what people are and know. Their kinds are one series with those of
// commands.hpp.
#pragma once

#include "sim/content/facts.hpp"
#include "sim/protocol/commands.hpp"

#include <optional>

namespace thorp {

struct SetFact {
    static constexpr uint32_t kind = 32;
    PersonRef who;
    Fact fact;
    PersonRef other{}; ///< May be nobody.
};
void describe(Archive& archive, SetFact& command);

enum class Knowing : uint8_t { nothing, without_culprit, all };

struct SetKnowledge {
    static constexpr uint32_t kind = 36;
    PersonRef who;
    String incident;
    Knowing knowing = Knowing::all;
    PersonRef from{};   ///< May be nobody.
    PersonRef blamed{}; ///< Nobody, for the true culprit.
};
void describe(Archive& archive, SetKnowledge& command);

} // namespace thorp
