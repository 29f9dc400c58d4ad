#include "call.hpp"

#include <algorithm>
#include <cmath>

namespace thorp::godot {

int32_t choice_of(const Variant& word, std::initializer_list<std::string_view> choices) {
    const std::string given = word.text();
    const auto found = std::find(choices.begin(), choices.end(), given);
    if (found == choices.end()) {
        std::string message = "'" + given + "' is none of:";
        for (const std::string_view choice : choices) {
            message.append(" ").append(choice);
        }
        throw Mistake(message);
    }
    return static_cast<int32_t>(found - choices.begin());
}

int64_t milliseconds_of(double seconds) {
    constexpr double longest_s = 1e12;
    if (std::isnan(seconds) || std::abs(seconds) > longest_s) {
        throw Mistake("that is no number of seconds");
    }
    return std::llround(seconds * 1000);
}

uint32_t count_of(int64_t whole) {
    if (whole < 0 || whole > UINT32_MAX) {
        throw Mistake(std::to_string(whole) + " is out of range");
    }
    return static_cast<uint32_t>(whole);
}

Options::Options(Variant dictionary, std::initializer_list<std::string_view> known)
    : dictionary_(std::move(dictionary)) {
    if (dictionary_.type() != Type::dictionary) {
        dictionary_.refuse_for("a Dictionary of options");
    }
    for (const Variant& key : dictionary_.call("keys").items()) {
        static_cast<void>(choice_of(key, known));
    }
}

Running& Call::begun() const {
    if (node_.running == nullptr) {
        throw Mistake("the town has not started");
    }
    return *node_.running;
}

Running& Call::running() const {
    if (!begun().world) {
        throw Mistake("the town is still joining its host");
    }
    return begun();
}

thorp_text Call::text(const Variant& value) {
    return value.is_null() ? thorp_text{} : thorp::text(strings_.emplace_back(value.text()));
}

thorp_person_ref Call::person(const Variant& value) {
    if (value.type() == Type::whole) {
        return by_id({static_cast<uint64_t>(value.whole())});
    }
    if (!value.is_null() && !value.is_text()) {
        value.refuse_for("a person's id or key");
    }
    return {{0}, text(value)};
}

std::span<const thorp_text> Call::texts(const Variant& list) {
    std::vector<thorp_text>& all = text_lists_.emplace_back();
    for (const Variant& item : list.is_null() ? std::vector<Variant>() : list.items()) {
        all.push_back(text(item));
    }
    return all;
}

std::span<const thorp_person_ref> Call::people(const Variant& value) {
    std::vector<thorp_person_ref>& all = people_lists_.emplace_back();
    if (!value.is_null()) {
        for (const Variant& item : value.is_list() ? value.items() : std::vector{value}) {
            all.push_back(person(item));
        }
    }
    return all;
}

thorp_labels Call::labels(const Options& options) {
    const std::span<const thorp_text> tags = texts(options.at("tags"));
    return {tags.data(), static_cast<uint32_t>(tags.size()), 0, options.whole("number")};
}

thorp_position Call::position(const Variant& value) const {
    if (value.type() != Type::dictionary) {
        return {space().point_of(value), 0, 0};
    }
    const Variant zone = value.at("zone");
    return {space().point_of(value.at("at")),
            zone.is_null() ? 0 : running().zone_number(zone.text()), 0};
}

double Call::facing(const Options& options) const {
    return space().facing_of(options.number("rotation"));
}

thorp_reader* Call::reader() {
    if (!reader_) {
        check(running().world.begin_read(running().read_wait_milliseconds, reader_));
    }
    return reader_.get();
}

thorp_person_id Call::id(const Variant& value) {
    thorp_person_ref who = person(value);
    if (value.is_text()) {
        check(thorp_reader_find_person(reader(), who.key, &who.id));
    }
    return who.id;
}

} // namespace thorp::godot
