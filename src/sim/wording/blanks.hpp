// The blanks in a text that people say or read.
//
//     {about}                a person, a place or a phrase
//     {about.own}            one form of it: "my", "your", "Kari's"
//     {about:he|she|they}    by their sex
//     {about/am|are|is}      by whether they speak, are spoken to, or neither
//     {{                     a brace
#pragma once

#include "base/function_ref.hpp"
#include "base/small_list.hpp"
#include "base/text.hpp"

namespace thorp {

constexpr size_t max_line_bytes = 1000;
/// Of blanks within the choices of other blanks.
constexpr uint32_t deepest_blank = 4;

/// Some plain text, or one blank.
struct Piece {
    enum class Kind : uint8_t { plain, unclosed, blank, by_sex, by_person };

    Kind kind = Kind::plain;
    std::string_view text; ///< As it is to be shown if it is no blank, or is an unknown one.
    std::string_view name{};
    std::string_view form{};
    SmallList<std::string_view, 3> choices{};

    [[nodiscard]] bool is_blank() const { return kind >= Kind::blank; }
};

/// Takes the first piece off a text that is not empty.
[[nodiscard]] Piece take_piece(std::string_view& text);

/// Visits every blank, those within choices too. Refuses a text that is not well formed.
void for_blanks(std::string_view text, FunctionRef<void(const Piece&)> visit);

} // namespace thorp
