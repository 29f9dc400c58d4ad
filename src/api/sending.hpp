// What the functions that send commands share.
#pragma once

#include "api/handles.hpp"

namespace thorp {

template <class Record>
thorp_status send(Driver& driver, const Record& record, thorp_ticket* ticket,
                  ChannelKind channel = ChannelKind::crucial) {
    const Ticket given = driver.send(channel, record);
    if (ticket != nullptr) {
        *ticket = given;
    }
    return given != 0 ? THORP_OK : fail(THORP_ERROR_BUSY, "the lane of commands is full");
}

inline float checked_metres(const Driver& driver, double units, std::string_view name) {
    return checked_float(driver.space().to_metres(units), name);
}

inline bool checked_switch(uint32_t value) {
    check_flags(value, 1);
    return value != 0;
}

inline Vector<String> checked_keys(const thorp_text* texts, uint32_t count, uint32_t most,
                                   std::string_view name) {
    require(count <= most, "too many ", name, ": the limit is ", most);
    Vector<String> keys;
    for (uint32_t index = 0; index < count; ++index) {
        keys.push_back(checked_key((&not_null(texts, name))[index], name));
    }
    return keys;
}

inline Shared<Labels> checked_labels(const thorp_labels& labels) {
    return labels.tag_count == 0 && labels.number == 0
               ? nullptr
               : share(Labels{checked_keys(labels.tags, labels.tag_count, max_tags, "tags"),
                              labels.number});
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

inline PersonRef optional_person(const Driver& driver, const thorp_person_ref& who,
                                 std::string_view name) {
    return who.id.bits != 0 || who.key.size != 0 ? checked_person(driver, who, name) : PersonRef{};
}

/// The body of a function that sends the command that `make(driver)` gives.
template <class Make>
thorp_status send_made(thorp_world* world, thorp_ticket* ticket, const Make& make,
                       ChannelKind channel = ChannelKind::crucial) noexcept {
    return with_world(world, [&](Driver& driver) {
        try {
            return send(driver, make(driver), ticket, channel);
        } catch (const StaleId&) {
            return stale_id();
        }
    });
}

} // namespace thorp
