// A verb turns one line of a script into one call of the API. verbs.cpp is generated, and this is
// what it is made of.
#pragma once

#include "command/script_line.hpp"

#include <span>

namespace app {

struct Verb {
    std::string_view name;
    thorp_status (*send)(const ScriptLine& line, thorp::World& world, thorp_ticket& ticket);
};

[[nodiscard]] std::span<const Verb> all_verbs();

[[nodiscard]] inline uint32_t bit_if(bool is_set, uint32_t bit) { return is_set ? bit : 0; }

template <class Item> [[nodiscard]] uint32_t count_of(const std::vector<Item>& list) {
    return static_cast<uint32_t>(list.size());
}

/// Calls `send(who)` for each in "who", until one fails.
template <class Send> thorp_status for_each_person(const ScriptLine& line, const Send& send) {
    for (const thorp_person_ref& who : line.people("who", false)) {
        if (const thorp_status status = send(who); status != THORP_OK) {
            return status;
        }
    }
    return THORP_OK;
}

/// A line's `tags` and `number`. It borrows from the line.
class LineLabels {
public:
    explicit LineLabels(const ScriptLine& line)
        : tags_(line.keys("tags", true)),
          number_(line.has("number") ? line.whole<int64_t>("number", -largest_exact, largest_exact)
                                     : 0) {}

    [[nodiscard]] thorp_labels get() const { return {tags_.data(), count_of(tags_), 0, number_}; }

private:
    std::vector<thorp_text> tags_;
    int64_t number_;
};

} // namespace app
