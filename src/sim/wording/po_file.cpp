#include "sim/wording/po_file.hpp"

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/hash_index.hpp"

#include <algorithm>

namespace thorp {
namespace {

constexpr std::string_view escape_letters = "abfnrtv\\\"";
constexpr std::string_view escaped_letters = "\a\b\f\n\r\t\v\\\"";

std::string_view without_spaces(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

/// Takes what follows a backslash.
char take_escaped(std::string_view& text) {
    require(!text.empty(), "a text ends in a backslash");
    if (const size_t known = escape_letters.find(text.front()); known != std::string_view::npos) {
        text.remove_prefix(1);
        return escaped_letters[known];
    }
    const bool is_hexadecimal = text.front() == 'x';
    const std::string_view digits = is_hexadecimal ? "0123456789abcdefABCDEF" : "01234567";
    const String written(shortened(text, 1));
    text.remove_prefix(is_hexadecimal ? 1 : 0);
    const size_t count =
        std::min({text.find_first_not_of(digits), text.size(), size_t{is_hexadecimal ? 2U : 3U}});
    require(count > 0, "there is no escape '\\", written, "'. Write '\\\\' for a backslash");
    size_t value = 0;
    for (const char digit : std::exchange(text, text.substr(count)).substr(0, count)) {
        const size_t worth = digits.find(digit);
        value = value * (is_hexadecimal ? 16 : 8) + (worth < 16 ? worth : worth - 6);
    }
    return static_cast<char>(value);
}

void append_quoted(String& target, std::string_view text) {
    require(text.starts_with('"'), "a text must be in straight double quotes");
    while (text.starts_with('"')) {
        for (text.remove_prefix(1); !text.starts_with('"');) {
            require(!text.empty(), "a text has no closing quote");
            const char letter = text.front();
            text.remove_prefix(1);
            target += letter == '\\' ? take_escaped(text) : letter;
        }
        text = without_spaces(text.substr(1));
    }
    require(text.empty() || text.front() == '#',
            "something follows the closing quote. Write '\\\"' for a quote in a text");
}

class PoReader {
public:
    void read(std::string_view line, uint32_t number) {
        if (line.starts_with("#~")) {
            is_next_fuzzy_ = false; // That mark was for this entry, which is no longer used.
        } else if (line.starts_with("#,")) {
            is_next_fuzzy_ = is_next_fuzzy_ || line.find("fuzzy") != std::string_view::npos;
        } else if (line.starts_with('"')) {
            require(open_ != nullptr, "a text must follow 'msgid' or 'msgstr'");
            append_quoted(*open_, line);
        } else if (!line.empty() && !line.starts_with('#')) {
            const size_t end = std::min(line.find_first_of(" \t\""), line.size());
            open_ = &field_for(line.substr(0, end), number);
            append_quoted(*open_, without_spaces(line.substr(end)));
        }
    }

    Vector<PoEntry> finish() {
        require(last_ == Field::translation, "the last entry has no 'msgstr'");
        return std::move(entries_);
    }

private:
    enum class Field : uint8_t { context, text, plural, translation };

    String& field_for(std::string_view word, uint32_t number) {
        if (word == "msgctxt" || word == "msgid") {
            require(last_ == Field::translation || (last_ == Field::context && word == "msgid"),
                    "the entry before this has no 'msgstr'");
            if (last_ == Field::translation) {
                entries_.push_back(
                    {.is_fuzzy = std::exchange(is_next_fuzzy_, false), .line = number});
                has_plural_ = false;
            }
            last_ = word == "msgid" ? Field::text : Field::context;
            return word == "msgid" ? entries_.back().text : entries_.back().context;
        }
        require(word.starts_with("msg"),
                "a line must begin with '#', a quote, 'msgctxt', 'msgid' or 'msgstr'");
        require(!entries_.empty() && last_ != Field::context, "'", word, "' must follow a 'msgid'");
        if (word == "msgid_plural" && last_ == Field::text) {
            last_ = Field::plural;
            has_plural_ = true;
            return entries_.back().plural;
        }
        Vector<String>& translations = entries_.back().translations;
        const String wanted = has_plural_ ? concat("msgstr[", translations.size(), "]")
                                          : String(translations.empty() ? "msgstr" : "msgid");
        require(word == wanted, "'", wanted, "' must come here, and not '", word, "'");
        last_ = Field::translation;
        return translations.emplace_back();
    }

    Vector<PoEntry> entries_;
    String* open_ = nullptr;
    Field last_ = Field::translation;
    bool has_plural_ = false;
    bool is_next_fuzzy_ = false;
};

void write_field(String& file, std::string_view word, std::string_view text) {
    file.append(word).append(" \"");
    for (const char letter : text) {
        if (const size_t known = escaped_letters.find(letter); known != std::string_view::npos) {
            file.append({'\\', escape_letters[known]});
        } else if (letter != '\0' && letter != '\4') { // gettext has its own uses for those.
            file += letter;
        }
    }
    file += "\"\n";
}

void write_entry(String& file, const PoEntry& entry) {
    file += '\n';
    for (String note : entry.notes) {
        std::ranges::replace_if(
            note, [](char letter) { return static_cast<uint8_t>(letter) < ' '; }, ' ');
        file += concat("#. ", note, "\n");
    }
    if (!entry.context.empty()) {
        write_field(file, "msgctxt", entry.context);
    }
    write_field(file, "msgid", entry.text);
    if (!entry.plural.empty()) {
        write_field(file, "msgid_plural", entry.plural);
    }
    file += entry.plural.empty() ? "msgstr \"\"\n" : "msgstr[0] \"\"\nmsgstr[1] \"\"\n";
}

} // namespace

uint64_t hash_of_entry(std::string_view context, std::string_view text) {
    return hash_combine(hash_text(context), hash_text(text));
}

Vector<PoEntry> read_po(std::string_view name, std::string_view contents) {
    require(contents.size() <= max_po_bytes, name, ": a translation may have up to 64 MiB");
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    contents.remove_prefix(contents.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    PoReader reader;
    uint32_t number = 0;
    try {
        while (!contents.empty()) {
            const size_t end = std::min(contents.find_first_of("\r\n"), contents.size());
            const std::string_view line = contents.substr(0, end);
            contents.remove_prefix(std::min(
                end + (contents.substr(end).starts_with("\r\n") ? 2 : 1), contents.size()));
            ++number;
            require(is_utf8(line) && line.find('\0') == std::string_view::npos,
                    "this is not UTF-8 text. Save the .po file as UTF-8; a compiled .mo file will "
                    "not do");
            reader.read(without_spaces(line), number);
        }
        return reader.finish();
    } catch (const InputError& error) {
        refuse(name, ":", number, ": ", std::string_view(error.what()));
    }
}

String write_pot(std::string_view project, std::span<const PoEntry> entries) {
    Vector<PoEntry> distinct;
    HashIndex index;
    for (const PoEntry& entry : entries) {
        const uint64_t hash = hash_of_entry(entry.context, entry.text);
        const uint32_t twin = index.find(hash, [&](uint32_t row) {
            return distinct[row].context == entry.context && distinct[row].text == entry.text;
        });
        if (twin != no_index) {
            distinct[twin].notes.insert(distinct[twin].notes.end(), entry.notes.begin(),
                                        entry.notes.end());
        } else if (!entry.text.empty()) {
            index.insert(hash, static_cast<uint32_t>(distinct.size()));
            distinct.push_back(entry);
        }
    }
    String file =
        "# Keep each {blank} as it is, or leave it out. {about:he|she|they} chooses by sex, and\n"
        "# {about/am|are|is} by whether they are the speaker, the listener or someone else.\n"
        "# Any text may choose so by {speaker} and {listener}, and a memory by {who}. A person "
        "has\n"
        "# the forms {about.subject}, {about.object}, {about.own} and {about.name}. For any "
        "other,\n"
        "# such as {about.dative}, add entries with that word as their msgctxt.\n"
        "# {what} is a whole clause, {when} a time, {where} a place with its preposition, and\n"
        "# {setting} both. {job} has its article.\n"
        "msgid \"\"\n";
    write_field(file, "msgstr", concat("Project-Id-Version: ", project, "\n"));
    file += "\"MIME-Version: 1.0\\n\"\n\"Content-Type: text/plain; charset=UTF-8\\n\"\n"
            "\"Content-Transfer-Encoding: 8bit\\n\"\n\"Plural-Forms: nplurals=2; plural=(n != "
            "1);\\n\"\n";
    for (const PoEntry& entry : distinct) {
        write_entry(file, entry);
    }
    return file;
}

} // namespace thorp
