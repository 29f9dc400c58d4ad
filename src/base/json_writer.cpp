#include "base/json_writer.hpp"

namespace thorp {
namespace {

void append_hexadecimal(String& text, uint64_t value, uint32_t digits) {
    constexpr std::string_view alphabet = "0123456789abcdef";
    while (digits-- > 0) {
        text += alphabet[value >> (4 * digits) & 0xFU];
    }
}

} // namespace

void JsonWriter::text(std::string_view name, std::string_view value) {
    lead(name);
    quote(value);
}

void JsonWriter::boolean(std::string_view name, bool value) {
    lead(name);
    text_ += value ? "true" : "false";
}

void JsonWriter::hexadecimal(std::string_view name, uint64_t value) {
    String digits;
    append_hexadecimal(digits, value, 16);
    text(name, digits);
}

void JsonWriter::open(std::string_view name, char bracket) {
    lead(name);
    text_ += bracket;
}

void JsonWriter::lead(std::string_view name) {
    if (!text_.empty() && text_.back() != '{' && text_.back() != '[') {
        text_ += ',';
    }
    if (!name.empty()) {
        quote(name);
        text_ += ':';
    }
}

void JsonWriter::quote(std::string_view value) {
    text_ += '"';
    for (const char letter : value) {
        if (letter == '"' || letter == '\\') {
            text_ += '\\';
            text_ += letter;
        } else if (static_cast<uint8_t>(letter) < ' ') {
            text_ += "\\u";
            append_hexadecimal(text_, static_cast<uint8_t>(letter), 4);
        } else {
            text_ += letter;
        }
    }
    text_ += '"';
}

void JsonArchive::text(std::string_view name, String& value, size_t /*most_bytes*/) {
    json_.text(name, value);
}

void JsonArchive::blob(std::string_view name, Bytes& value, size_t /*most_bytes*/) {
    String digits;
    for (const uint8_t byte : value) {
        append_hexadecimal(digits, byte, 2);
    }
    json_.text(name, digits);
}

void JsonArchive::whole(std::string_view name, int64_t& value, Range<int64_t> /*range*/) {
    json_.number(name, value);
}

void JsonArchive::bits(std::string_view name, uint64_t& value) { json_.hexadecimal(name, value); }

void JsonArchive::real(std::string_view name, float& value, Range<float> /*range*/) {
    json_.number(name, value);
}

void JsonArchive::begin_list(std::string_view name, size_t& /*count*/, size_t /*most*/) {
    json_.begin_array(name);
}

} // namespace thorp
