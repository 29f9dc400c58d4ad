#include "sim/wording/rendering.hpp"

#include "sim/wording/blanks.hpp"

#include <algorithm>
#include <charconv>

namespace thorp {
namespace {

constexpr uint32_t deepest_wording = 16;
constexpr uint32_t most_pieces_rendered = 2048;
constexpr size_t most_rendered_bytes = 8192;

/// A wording, read from its code.
struct Decoded {
    std::string_view blank; ///< That it fills.
    Wording::Kind kind = Wording::Kind::verbatim;
    std::string_view context;
    std::string_view text;
    std::string_view plural;
    std::string_view count;
    Vector<Decoded> fillings;

    [[nodiscard]] const Decoded* find(std::string_view name) const {
        const auto found = std::ranges::find(fillings, name, &Decoded::blank);
        return found != fillings.end() ? &*found : nullptr;
    }
};

bool take_mark(std::string_view& code, Wording::Mark mark) {
    const bool is_next = code.starts_with(static_cast<char>(mark));
    code.remove_prefix(is_next ? 1 : 0);
    return is_next;
}

std::string_view take_field(std::string_view& code) {
    const size_t end = std::min(code.find_first_of("\1\2\3\4"), code.size());
    return std::exchange(code, code.substr(end)).substr(0, end);
}

void decode(std::string_view& code, Decoded& wording, uint32_t depth) {
    if (depth > deepest_wording || !take_mark(code, Wording::begins)) {
        return;
    }
    const std::string_view kind = take_field(code);
    wording.kind = kind.size() == 1 ? static_cast<Wording::Kind>(kind[0]) : wording.kind;
    for (std::string_view* field :
         {&wording.context, &wording.text, &wording.plural, &wording.count}) {
        *field = take_mark(code, Wording::field) ? take_field(code) : "";
    }
    while (take_mark(code, Wording::blank)) {
        Decoded& filling = wording.fillings.emplace_back();
        filling.blank = take_field(code);
        decode(code, filling, depth + 1);
    }
    take_mark(code, Wording::ends);
}

/// For the letters of western Europe, Greek and Cyrillic. A translation into any other script that
/// has capitals puts no blank first.
void capitalise(std::span<char> text) {
    struct Letters {
        uint32_t first;
        uint32_t last;
        uint32_t down_by;
    };
    constexpr std::array<Letters, 5> alphabets{{{0xE0, 0xF6, 0x20},
                                                {0xF8, 0xFE, 0x20},
                                                {0x3B1, 0x3C9, 0x20},
                                                {0x430, 0x44F, 0x20},
                                                {0x450, 0x45F, 0x50}}};
    const auto lead = static_cast<uint8_t>(text[0]);
    if (lead >= 'a' && lead <= 'z') {
        text[0] = static_cast<char>(lead - 'a' + 'A');
    } else if (text.size() >= 2 && (lead & 0xE0U) == 0xC0U) {
        uint32_t letter = (lead & 0x1FU) << 6U | (static_cast<uint8_t>(text[1]) & 0x3FU);
        const auto alphabet = std::ranges::find_if(
            alphabets, [&](Letters some) { return letter >= some.first && letter <= some.last; });
        letter -= alphabet != alphabets.end() ? alphabet->down_by : 0;
        text[0] = static_cast<char>(0xC0U | letter >> 6U);
        text[1] = static_cast<char>(0x80U | (letter & 0x3FU));
    }
}

class Renderer {
public:
    Renderer(const Language& language, const Decoded& whole, bool is_clause)
        : language_(language), whole_(whole), is_clause_(is_clause) {}

    String run() {
        write(whole_, {}, true);
        text_.resize(shortened(text_, most_rendered_bytes).size());
        return std::move(text_);
    }

private:
    [[nodiscard]] bool is_at_a_sentence() const {
        std::string_view before = text_;
        before.remove_suffix(before.ends_with('"') ? 1 : 0);
        return (before.empty() && !is_clause_) || before.ends_with(". ") ||
               before.ends_with("! ") || before.ends_with("? ");
    }

    void add(std::string_view words, bool may_capitalise) {
        const bool capitalises = may_capitalise && !words.empty() && is_at_a_sentence();
        text_ += words;
        if (capitalises) {
            capitalise(std::span(text_).last(words.size()));
        }
    }

    /// A form is looked for as a context, so that a translator can add as many as they need.
    [[nodiscard]] std::string_view translation_of(const Decoded& wording,
                                                  std::string_view form) const {
        uint64_t count = 1;
        const char* digits = std::to_address(wording.count.begin());
        std::from_chars(digits, digits + wording.count.size(), count);
        for (const std::string_view context :
             {form.empty() ? wording.context : form, wording.context, std::string_view()}) {
            if (const String* found = language_.translate(context, wording.text, count)) {
                return *found;
            }
        }
        return count == 1 || wording.plural.empty() ? wording.text : wording.plural;
    }

    /// Someone who opens a text or a sentence is "I", and anywhere else "me".
    void write(const Decoded& wording, std::string_view form, bool opens) {
        if (wording.kind == Wording::Kind::text) {
            write_pieces(wording, translation_of(wording, form), true, 0);
        } else if (wording.kind == Wording::Kind::name) {
            add(translation_of(wording, form), wording.context != "person");
        } else if (wording.kind != Wording::Kind::person) {
            add(wording.text, false);
        } else if (const Decoded* asked = wording.find(form)) {
            write(*asked, {}, opens);
        } else if (const Decoded* usual = wording.find(
                       form.empty() && (opens || is_at_a_sentence()) ? "subject" : "object")) {
            write(*usual, form, opens);
        }
    }

    /// With two choices, the first serves for those of neither sex, and the second for the listener
    /// and for others alike.
    static std::string_view choice_for(const Piece& piece, const Decoded& filling) {
        const bool by_sex = piece.kind == Piece::Kind::by_sex;
        const bool is_person = filling.kind == Wording::Kind::person && filling.text.size() == 2;
        const size_t index =
            is_person ? std::string_view(by_sex ? "mfn" : "123").find(filling.text[by_sex ? 0 : 1])
                      : 2;
        const size_t otherwise = by_sex ? 0 : piece.choices.size() - 1;
        return piece.choices[index < piece.choices.size() ? index : otherwise];
    }

    void write_pieces(const Decoded& wording, std::string_view text, bool opens, uint32_t depth) {
        while (!text.empty() && ++pieces_ < most_pieces_rendered &&
               text_.size() < most_rendered_bytes) {
            const Piece piece = take_piece(text);
            const Decoded* filling = piece.is_blank() ? filling_for(wording, piece) : nullptr;
            if (filling == nullptr) {
                const bool is_count =
                    piece.is_blank() && piece.name == "count" && !wording.count.empty();
                add(is_count ? wording.count : piece.text, &wording != &whole_ || depth > 0);
            } else if (piece.kind == Piece::Kind::blank) {
                write(*filling, piece.form, opens);
            } else if (depth < deepest_blank) {
                write_pieces(wording, choice_for(piece, *filling), opens, depth + 1);
            }
            opens = false;
        }
    }

    /// Any phrase may choose its words by who speaks and who listens.
    [[nodiscard]] const Decoded* filling_for(const Decoded& wording, const Piece& piece) const {
        const Decoded* own = wording.find(piece.name);
        return own != nullptr || piece.kind == Piece::Kind::blank ? own : whole_.find(piece.name);
    }

    const Language& language_;
    const Decoded& whole_;
    bool is_clause_;
    String text_;
    uint32_t pieces_ = 0;
};

} // namespace

String render(const Language& language, std::string_view code) {
    Decoded whole;
    decode(code, whole, 0);
    return Renderer(language, whole, false).run();
}

String render_clause(const Wording& wording, const Language& language) {
    std::string_view code = wording.code();
    Decoded whole;
    decode(code, whole, 0);

    return Renderer(language, whole, true).run();
}

} // namespace thorp
