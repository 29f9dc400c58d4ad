// What is to be said, in no language yet: a text as it was written, and what fills its blanks.
#pragma once

#include "base/text.hpp"

namespace thorp {

/// Room for the longest line with the longest names in it.
constexpr size_t max_wording_bytes = size_t{32} << 10U;

/// It is kept as one string that needs nothing of the world, so that an event can carry it to
/// another player, who has a `Language` of their own.
class Wording {
public:
    enum class Gender : char { male = 'm', female = 'f', neither = 'n' };
    enum class Part : char { speaker = '1', listener = '2', other = '3' };

    /// These part the fields of the code. No text may hold them.
    enum Mark : char { begins = 1, field = 2, blank = 3, ends = 4 };
    enum class Kind : char {
        verbatim = 'v',
        name = 'n', ///< Translated, but whatever is in it stays text.
        text = 't', ///< Translated, and its blanks are filled.
        person = 'p'
    };

    [[nodiscard]] static Wording verbatim(std::string_view text);
    [[nodiscard]] static Wording name(std::string_view context, std::string_view text);
    [[nodiscard]] static Wording text(std::string_view context, std::string_view text);
    [[nodiscard]] static Wording counted(std::string_view context, std::string_view one,
                                         std::string_view many, uint32_t count);
    /// Give it the forms `subject`, `object`, `own` and `name` as blanks.
    [[nodiscard]] static Wording person(Gender gender, Part part);

    Wording& fill(std::string_view name, const Wording& filling);

    [[nodiscard]] const String& code() const { return code_; }
    [[nodiscard]] static bool is_code(std::string_view text) {
        return text.starts_with(static_cast<char>(begins));
    }

private:
    Wording(Kind kind, std::initializer_list<std::string_view> fields);

    String code_;
};

} // namespace thorp
