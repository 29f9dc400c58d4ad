// What the tests of deeds, statuses, property and offices have in common.
#pragma once

#include "common/answers.hpp"
#include "support/play.hpp"

namespace thorp::testing {

inline const std::string square_field =
    field(60, 30) + "[[place]]\nkey = 'square'\nat = [10, 10]\nradius = 5\ncapacity = 100\n";

/// A written person who stays at a place all day.
inline std::string loiterer(std::string_view key, std::string_view more = {},
                            std::string_view place = "square") {
    return fmt::format(
        "[[person]]\nkey = '{}'\nschedule = [{{ from = '00:00', place = '{}' }}]\n{}\n", key, place,
        more);
}

/// The events of one kind that have this text.
inline std::vector<Heard> heard_of(const Play& play, int32_t kind, std::string_view text) {
    std::vector<Heard> some = play.heard(kind);
    std::erase_if(some, [&](const Heard& event) { return event.text != text; });
    return some;
}

inline bool has_status(Play& play, std::string_view who, std::string_view status) {
    const Json statuses = play.life(who)["statuses"];
    return std::any_of(statuses.begin(), statuses.end(),
                       [&](const Json& one) { return one["status"] == status; });
}

inline Json property_of(Play& play, std::string_view place) {
    Reader reader = play.read();
    thorp_text json{};
    check(reader.property(place, json));
    return Json::parse(view_of(json));
}

/// Runs until `is_so` holds, and says whether it came to that in time.
template <class IsSo> bool runs_until(Play& play, double most_s, double step_s, const IsSo& is_so) {
    for (const double end = play.seconds() + most_s; !is_so() && play.seconds() < end;) {
        play.run(step_s);
    }
    return is_so();
}

/// The tag that a body plays just now; empty if it plays none, or there is no body.
inline std::string animation_of(Play& play, std::string_view who) {
    const std::optional<thorp_body> body = play.body_of(who);
    thorp_text tag{};
    return body && play.town().key(THORP_KEYS_ANIMATIONS,
                                   body->action != THORP_NO_INDEX ? body->action : body->animation,
                                   tag) == THORP_OK
               ? std::string(view_of(tag))
               : "";
}

inline void patch_to(Play& play, std::string_view toml) {
    const Play other(toml);
    check(play.world().reload(other.town()));
    play.run(0.2);
}

/// Why a town file is refused; empty if it is not.
inline std::string refusal_of(const std::string& toml) {
    try {
        const Play play(toml);
    } catch (const std::exception& error) {
        return error.what();
    }
    return {};
}

} // namespace thorp::testing
