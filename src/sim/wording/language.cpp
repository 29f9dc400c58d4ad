#include "sim/wording/language.hpp"

#include "base/error.hpp"
#include "sim/wording/blanks.hpp"

#include <algorithm>

namespace thorp {
namespace {

/// A translation may ask for the sex of these two, or for the number, though its text does not.
constexpr std::array<std::string_view, 3> ever_present{"speaker", "listener", "count"};

/// False if it is not well formed. A name need not be, since nothing in it is a blank.
bool list_blanks_in(std::string_view text, Vector<std::string_view>& names) {
    try {
        for_blanks(text, [&](const Piece& blank) { names.push_back(blank.name); });
    } catch (const InputError&) {
        return false;
    }
    return true;
}

} // namespace

Language::Language(std::string_view name, std::string_view contents)
    : entries_(read_po(name, contents)) {
    require(!entries_.empty(), name, ": there is no 'msgid' in it");
    for (uint32_t row = 0; row < entries_.size(); ++row) {
        const PoEntry& entry = entries_[row];
        try {
            if (const uint32_t twin = find(entry.context, entry.text); twin != no_index) {
                refuse("this text is already translated, at line ", entries_[twin].line);
            }
            entry.text.empty() ? read_header(entry.translations[0]) : check(entry);
        } catch (const InputError& error) {
            refuse(name, ":", entry.line, ": ", std::string_view(error.what()));
        }
        index_.insert(hash_of_entry(entry.context, entry.text), row);
    }
}

void Language::read_header(std::string_view header) {
    require(is_utf8(header), "its escapes do not spell UTF-8");
    header.remove_prefix(std::min(header.find("Plural-Forms:"), header.size()));
    header = header.substr(0, header.find('\n'));
    // gettext's own templates have a word where the number is to go.
    if (!header.empty() && header.find("INTEGER") == std::string_view::npos) {
        plurals_ = PluralRule(header);
    }
}

void Language::check(const PoEntry& entry) const {
    if (entry.is_fuzzy || entry.translations[0].empty()) {
        return;
    }
    require(entry.plural.empty() || entry.translations.size() == plurals_.form_count(), "this has ",
            entry.translations.size(), " forms, but 'Plural-Forms' says ", plurals_.form_count());
    Vector<std::string_view> known(ever_present.begin(), ever_present.end());
    const bool has_blanks =
        list_blanks_in(entry.text, known) && list_blanks_in(entry.plural, known);
    if (std::ranges::count(known, "") > 0 || known.size() == ever_present.size()) {
        known.emplace_back("who"); // A memory may choose its words by whose it is.
    }
    for (const String& translation : entry.translations) {
        require(is_utf8(translation), "its escapes do not spell UTF-8");
        require(translation.size() <= 4 * max_line_bytes, "a translated text may have up to ",
                4 * max_line_bytes, " bytes");
        for_blanks(has_blanks ? std::string_view(translation) : "", [&](const Piece& blank) {
            if (std::ranges::count(known, blank.name) == 0) {
                refuse("the text has no blank '", blank.name, "'", suggestion(blank.name, known));
            }
        });
    }
}

uint32_t Language::find(std::string_view context, std::string_view text) const {
    return index_.find(hash_of_entry(context, text), [&](uint32_t row) {
        return entries_[row].context == context && entries_[row].text == text;
    });
}

const String* Language::translate(std::string_view context, std::string_view text,
                                  uint64_t count) const {
    const uint32_t row = !text.empty() ? find(context, text) : no_index;
    if (row == no_index || entries_[row].is_fuzzy || entries_[row].translations[0].empty()) {
        return nullptr;
    }
    const PoEntry& entry = entries_[row];
    const String& form = entry.translations[entry.plural.empty() ? 0 : plurals_.form_for(count)];
    return form.empty() ? nullptr : &form;
}

} // namespace thorp
