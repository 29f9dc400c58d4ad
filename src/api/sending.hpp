// What the functions that send commands share.
#pragma once

#include "api/handles.hpp"

namespace thorp {

template <class Record>
thorp_status send(Driver& driver, const Record& record, thorp_ticket* ticket,
                  Lane lane = Lane::crucial) {
    const Ticket given = driver.send(lane, record);
    if (ticket != nullptr) {
        *ticket = given;
    }
    return given != 0 ? THORP_OK : fail(THORP_ERROR_BUSY, "the lane of commands is full");
}

inline float checked_metres(const Driver& driver, double units, std::string_view name) {
    return checked_float(driver.space().to_metres(units), name);
}

/// Thrown for an id whose person is gone.
struct StaleId : std::exception {};

inline PersonRef checked_person(const Driver& driver, const thorp_person_ref& who,
                                std::string_view name = "who") {
    if (who.id.bits == 0) {
        return {{}, checked_key(who.key, name)};
    }
    if (!driver.roster().has(PersonId::from_bits(who.id.bits))) {
        throw StaleId();
    }
    return {PersonId::from_bits(who.id.bits), {}};
}

/// The body of a function that sends the command that `make(driver)` gives.
template <class Make>
thorp_status send_made(thorp_world* world, thorp_ticket* ticket, const Make& make,
                       Lane lane = Lane::crucial) noexcept {
    return with_world(world, [&](Driver& driver) {
        try {
            return send(driver, make(driver), ticket, lane);
        } catch (const StaleId&) {
            return stale_id();
        }
    });
}

} // namespace thorp
