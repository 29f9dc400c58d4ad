#include "sim/content/phrases.hpp"

#include "sim/content/common_keys.hpp"
#include "sim/wording/blanks.hpp"

namespace thorp {
namespace {

constexpr TableInfo phrases_table{"phrases",
                                  "The small words that fill the blanks of lines. One that is "
                                  "counted is a list of two: for one, and for several."};

Vector<std::string_view> blanks_of_phrase(const PhraseInfo& info) {
    Vector<std::string_view> blanks{"speaker", "listener"};
    for (std::string_view rest = info.blanks; !rest.empty();) {
        blanks.push_back(rest.substr(0, rest.find(' ')));
        rest.remove_prefix(std::min(blanks.back().size() + 1, rest.size()));
    }
    return blanks;
}

void read_phrase(TableReader& keys, const PhraseInfo& info, Phrase& phrase) {
    static constexpr ValueType two_texts = types::list_of(types::text, 2, 2);
    const bool is_counted = info.blanks.starts_with("count");
    const Given given = keys.add(info.key, info.help).of(is_counted ? two_texts : types::text);
    if (!given) {
        return;
    }
    if (is_counted && (given->type != Node::Type::list || given->children.size() != 2)) {
        given->fail("'", info.key, "' must be a list of two texts: for one, and for several");
    }
    const std::span<const Node> texts = is_counted ? given.items() : std::span(&*given, 1);
    for (const Node& text : texts) {
        check_text(text, blanks_of_phrase(info));
    }
    phrase = {texts[0].string, is_counted ? texts[1].string : String()};
}

} // namespace

uint32_t check_text(const Node& node, std::span<const std::string_view> blanks) {
    const String& text = node.as_text();
    uint32_t used = 0;
    node.blame([&] {
        require(!text.empty() && text.size() <= max_line_bytes, "a text must have 1 to ",
                max_line_bytes, " bytes");
        require(std::ranges::none_of(
                    text, [](char letter) { return static_cast<uint8_t>(letter) < '\t'; }),
                "a text may hold no control character");
        for_blanks(
            text, [&](const Piece& blank) { used |= 1U << index_of(blank.name, blanks, "blank"); });
    });
    return used;
}

void read_phrases(const TownReader& town, Phrases& phrases) {
    town.table(phrases_table, [&](TableReader& keys) {
        for (size_t row = 0; row < phrases.size(); ++row) {
            read_phrase(keys, phrase_list[row], phrases[row]);
        }
    });
}

} // namespace thorp
