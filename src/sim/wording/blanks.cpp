#include "sim/wording/blanks.hpp"

#include "base/error.hpp"

namespace thorp {
namespace {

/// The first of `marks` that is within no inner blank, or `npos`.
size_t find_outside_blanks(std::string_view text, std::string_view marks) {
    size_t depth = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        if (depth == 0 && marks.find(text[at]) != std::string_view::npos) {
            return at;
        }
        depth += text[at] == '{' ? 1 : 0;
        depth -= text[at] == '}' && depth > 0 ? 1 : 0;
    }
    return std::string_view::npos;
}

Piece blank_of(std::string_view whole) {
    std::string_view inside = whole.substr(1, whole.size() - 2);
    const size_t mark = std::min(inside.find_first_of(".:/"), inside.size());
    Piece piece{Piece::Kind::blank, whole, inside.substr(0, mark)};
    if (mark == inside.size() || inside[mark] == '.') {
        piece.form = inside.substr(std::min(mark + 1, inside.size()));
        return piece;
    }
    piece.kind = inside[mark] == ':' ? Piece::Kind::by_sex : Piece::Kind::by_person;
    for (size_t bar = mark; bar != std::string_view::npos;) {
        inside.remove_prefix(bar + 1);
        bar = find_outside_blanks(inside, "|");
        piece.choices.push_back(inside.substr(0, bar));
    }
    return piece;
}

void visit_blanks(std::string_view text, FunctionRef<void(const Piece&)> visit, uint32_t depth) {
    require(depth <= deepest_blank, "blanks may lie up to ", deepest_blank, " deep in each other");
    while (!text.empty()) {
        const Piece piece = take_piece(text);
        require(piece.kind != Piece::Kind::unclosed,
                "a '{' is never closed. Write '{{' for a brace");
        if (!piece.is_blank()) {
            continue;
        }
        require(piece.kind == Piece::Kind::blank || piece.choices.size() == 2 ||
                    piece.choices.size() == 3,
                "'", piece.text, "' must have two or three choices, as in ",
                piece.kind == Piece::Kind::by_sex ? "{about:he|she|they}" : "{about/am|are|is}");
        visit(piece);
        for (const std::string_view choice : piece.choices) {
            visit_blanks(choice, visit, depth + 1);
        }
    }
}

} // namespace

Piece take_piece(std::string_view& text) {
    const auto take = [&](size_t count) {
        return std::exchange(text, text.substr(std::min(count, text.size()))).substr(0, count);
    };
    if (text.starts_with("{{")) {
        return {Piece::Kind::plain, take(2).substr(1)};
    }
    if (text.front() != '{') {
        return {Piece::Kind::plain, take(text.find('{'))};
    }
    const size_t end = find_outside_blanks(text.substr(1), "}");
    return end != std::string_view::npos ? blank_of(take(end + 2))
                                         : Piece{Piece::Kind::unclosed, take(text.size())};
}

void for_blanks(std::string_view text, FunctionRef<void(const Piece&)> visit) {
    visit_blanks(text, visit, 0);
}

} // namespace thorp
