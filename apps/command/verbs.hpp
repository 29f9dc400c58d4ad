// A verb turns one line of a script into one call of the API.
#pragma once

#include "command/script_line.hpp"

#include <span>

namespace app {

struct Verb {
    std::string_view name;
    thorp_status (*send)(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket);
};

[[nodiscard]] std::span<const Verb> verbs_for_the_town();
[[nodiscard]] std::span<const Verb> verbs_for_people();
[[nodiscard]] std::span<const Verb> verbs_for_orders();

[[nodiscard]] std::span<const Verb> verbs_for_lives();
[[nodiscard]] std::span<const Verb> verbs_for_growth();

/// A verb that has only a "key".
template <thorp_status (*Call)(thorp_world*, thorp_text, thorp_ticket*)>
thorp_status for_key(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket) {
    line.allow_only({"key"});
    return Call(world.get(), thorp::text(line.text("key")), &ticket);
}

/// Calls `send(who)` for each in "who", until one fails.
template <class Send> thorp_status for_each_person(const ScriptLine& line, const Send& send) {
    for (const std::string_view key : line.texts("who")) {
        if (const thorp_status status = send(thorp::by_key(key)); status != THORP_OK) {
            return status;
        }
    }
    return THORP_OK;
}

/// A list of text that may be absent or empty. It borrows from the line.
[[nodiscard]] inline std::vector<thorp_text> texts_of(const ScriptLine& line, const char* name) {
    std::vector<thorp_text> texts;
    for (const std::string_view text : line.optional_texts(name)) {
        texts.push_back(thorp::text(text));
    }
    return texts;
}

/// A line's `tags` and `number`. It borrows from the line.
class LineLabels {
public:
    explicit LineLabels(const ScriptLine& line)
        : tags_(texts_of(line, "tags")),
          number_(line.whole("number", 0, -largest_exact, largest_exact)) {}

    [[nodiscard]] thorp_labels get() const {
        return {tags_.data(), static_cast<uint32_t>(tags_.size()), 0, number_};
    }

private:
    std::vector<thorp_text> tags_;
    int64_t number_;
};

} // namespace app
