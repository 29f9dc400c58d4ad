#include "sim/wording/wording.hpp"

#include <algorithm>

namespace thorp {

Wording::Wording(Kind kind, std::initializer_list<std::string_view> fields)
    : code_{begins, static_cast<char>(kind)} {
    for (const std::string_view text : fields) {
        code_.push_back(field);
        std::ranges::copy_if(text, std::back_inserter(code_),
                             [](char letter) { return static_cast<uint8_t>(letter) > ends; });
    }
    code_.push_back(ends);
}

Wording Wording::verbatim(std::string_view text) { return {Kind::verbatim, {{}, text}}; }

Wording Wording::name(std::string_view context, std::string_view text) {
    return {Kind::name, {context, text}};
}

Wording Wording::text(std::string_view context, std::string_view text) {
    return {Kind::text, {context, text}};
}

Wording Wording::counted(std::string_view context, std::string_view one, std::string_view many,
                         uint32_t count) {
    return {Kind::text, {context, one, many, concat(count)}};
}

Wording Wording::person(Gender gender, Part part) {
    const std::array traits{static_cast<char>(gender), static_cast<char>(part)};
    return {Kind::person, {{}, {traits.data(), traits.size()}}};
}

Wording& Wording::fill(std::string_view name, const Wording& filling) {
    code_.back() = blank;
    code_.append(name).append(filling.code_).push_back(ends);
    return *this;
}

} // namespace thorp
