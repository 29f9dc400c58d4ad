#pragma once

#include "base/archive.hpp"
#include "base/text.hpp"

namespace thorp {

/// Builds compact JSON. Inside an array, and at the top, pass an empty name.
class JsonWriter {
public:
    void begin_object(std::string_view name = {}) { open(name, '{'); }
    void end_object() { text_ += '}'; }
    void begin_array(std::string_view name = {}) { open(name, '['); }
    void end_array() { text_ += ']'; }

    void text(std::string_view name, std::string_view value);
    void boolean(std::string_view name, bool value);
    /// Sixteen hexadecimal digits in quotes, since many readers keep only 53 bits of a number.
    void hexadecimal(std::string_view name, uint64_t value);

    template <class Number> void number(std::string_view name, Number value) {
        lead(name);
        append(text_, value);
    }

    [[nodiscard]] String take() { return std::move(text_); }

private:
    void open(std::string_view name, char bracket);
    void lead(std::string_view name);
    void quote(std::string_view value);

    String text_;
};

/// Writes a description as JSON, for people and for comparing two states.
class JsonArchive final : public Archive {
public:
    explicit JsonArchive(JsonWriter& json) : Archive(Use::writing), json_(json) {}

    void text(std::string_view name, String& value, size_t most_bytes) override;
    void blob(std::string_view name, Bytes& value, size_t most_bytes) override;
    void begin_record(std::string_view name) override { json_.begin_object(name); }
    void end_record() override { json_.end_object(); }

private:
    void whole(std::string_view name, int64_t& value, Range<int64_t> range) override;
    void bits(std::string_view name, uint64_t& value) override;
    void real(std::string_view name, float& value, Range<float> range) override;
    void begin_list(std::string_view name, size_t& count, size_t most) override;
    void end_list() override { json_.end_array(); }

    JsonWriter& json_;
};

} // namespace thorp
