#include "call.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace thorp::godot {

int32_t choice_of(const Variant& word, std::span<const std::string_view> choices) {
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

int32_t integer_of(int64_t whole) {
    return static_cast<int32_t>(std::clamp<int64_t>(whole, INT32_MIN, INT32_MAX));
}

void check_goal(const thorp_order_def& def, const Options& options) {
    const bool takes_goal =
        def.kind == THORP_ORDER_GO ||
        ((def.kind == THORP_ORDER_FLEE || def.kind == THORP_ORDER_FACE) && !options.has("target"));
    if (options.has("goal") && !takes_goal) {
        throw Mistake("this order takes no 'goal'");
    }
    if (!options.has("goal") && def.kind == THORP_ORDER_GO) {
        throw Mistake("an order to go needs a goal");
    }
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

void Call::refuse_in_planner() const {
    if (!method_.is_command && node_.is_planning()) {
        throw Mistake("a planner may only send commands");
    }
}

bool Call::replace(std::unique_ptr<Running> running) const {
    refuse_in_planner();
    return std::exchange(node_.running, std::move(running)) != nullptr;
}

Running& Call::begun() const {
    refuse_in_planner();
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
    return value.is_null() ? thorp_text{}
                           : thorp::text(arguments_.strings.emplace_back(value.text()));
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
    std::vector<thorp_text>& all = arguments_.texts.emplace_back();
    for (const Variant& item : list.is_null() ? std::vector<Variant>() : list.items()) {
        all.push_back(text(item));
    }
    return all;
}

std::span<const thorp_person_ref> Call::people(const Variant& value) {
    std::vector<thorp_person_ref>& all = arguments_.people.emplace_back();
    if (!value.is_null()) {
        for (const Variant& item : value.is_list() ? value.items() : std::vector{value}) {
            all.push_back(person(item));
        }
    }
    return all;
}

thorp_labels Call::labels(const Options& options) {
    const std::span<const thorp_text> tags = texts(options.at("tags"));
    return {tags.data(), size_of(tags), 0,
            options.has("number") ? options.at("number").whole() : 0};
}

uint32_t Call::zone(const Variant& key) const {
    return key.is_null() ? 0 : running().zone_number(key.text());
}

double Call::facing(const Variant& rotation) const {
    return space().facing_of(rotation.is_null() ? 0 : rotation.number());
}

thorp_position Call::position(const Variant& value) const {
    if (value.type() != Type::dictionary) {
        return {space().point_of(value), 0, 0};
    }
    return {space().point_of(value.at("at")), zone(value.at("zone")), 0};
}

std::span<const thorp_position> Call::positions(const Variant& list) {
    std::vector<thorp_position>& all = arguments_.positions.emplace_back();
    for (const Variant& item : list.items()) {
        all.push_back(position(item));
    }
    return all;
}

std::span<const thorp_vec3> Call::points(const Variant& list) {
    std::vector<thorp_vec3>& all = arguments_.points.emplace_back();
    for (const Variant& item : list.items()) {
        all.push_back(space().point_of(item));
    }
    return all;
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

uint32_t Call::place(const Variant& key) {
    uint32_t index = 0;
    check(thorp_reader_find_place(reader(), text(key), &index));
    return index;
}

} // namespace thorp::godot
