#include "api/command_arguments.hpp"

namespace thorp {

float checked_metres(const Driver& driver, double units, std::string_view name) {
    return checked_float(driver.space().to_metres(units), name);
}

bool checked_switch(uint32_t value, std::string_view name) {
    require(value <= 1, "'", name, "' must be 0 or 1");
    return value != 0;
}

uint32_t checked_zone(const Driver& driver, uint32_t zone) {
    static_cast<void>(driver.space().origin_of(zone));
    return zone;
}

Vector<String> checked_keys(std::span<const thorp_text> texts, std::string_view name) {
    Vector<String> keys;
    for (const thorp_text text : texts) {
        keys.push_back(checked_key(text, name));
    }
    return keys;
}

Shared<Labels> checked_labels(const thorp_labels& labels) {
    if (labels.tag_count == 0 && labels.number == 0) {
        return nullptr;
    }
    const std::span tags = checked_list(labels.tags, labels.tag_count, {0, max_tags}, "tags");
    return share(Labels{checked_keys(tags, "tags"), labels.number});
}

Vector<Position> checked_positions(const Driver& driver,
                                   std::span<const thorp_position> positions) {
    Vector<Position> local;
    for (const thorp_position& position : positions) {
        local.push_back(driver.space().to_local(position));
    }
    return local;
}

Vector<Position> checked_points(const Driver& driver, std::span<const thorp_vec3> points,
                                uint32_t zone) {
    Vector<Position> local;
    for (const thorp_vec3& point : points) {
        local.push_back(driver.space().to_local({point, zone, 0}));
    }
    return local;
}

PersonRef checked_person(const Driver& driver, const thorp_person_ref& who, std::string_view name) {
    if (who.id.bits == 0) {
        return {{}, checked_key(who.key, name)};
    }
    if (!driver.roster().has(PersonId::from_bits(who.id.bits))) {
        throw StaleId();
    }
    return {PersonId::from_bits(who.id.bits), {}};
}

PersonRef optional_person(const Driver& driver, const thorp_person_ref& who,
                          std::string_view name) {
    return who.id.bits != 0 || who.key.size != 0 ? checked_person(driver, who, name) : PersonRef{};
}

PersonRef optional_person(const Driver& driver, const thorp_person_ref* who,
                          std::string_view name) {
    return who != nullptr ? checked_person(driver, *who, name) : PersonRef{};
}

Vector<PersonRef> checked_people(const Driver& driver, std::span<const thorp_person_ref> people,
                                 std::string_view name) {
    Vector<PersonRef> checked;
    for (const thorp_person_ref& who : people) {
        checked.push_back(checked_person(driver, who, name));
    }
    return checked;
}

} // namespace thorp
