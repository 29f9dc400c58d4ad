#include "base/archive.hpp"

#include "base/error.hpp"

namespace thorp {
namespace {

constexpr Range<float> local_metres{-max_local_metres, max_local_metres};
/// Small enough that the difference of two points fits 32 bits.
constexpr Range<int32_t> point_units{-(1 << 29), 1 << 29};

} // namespace

void Archive::key(std::string_view name, String& value) {
    text(name, value, max_key_bytes);
    require(use_ == Use::hashing || is_key(value), "'", name,
            "' must be UTF-8 text that is not empty and has no control characters");
}

void describe(Archive& archive, Vec2& vector) {
    archive.field("x", vector.x, local_metres);
    archive.field("y", vector.y, local_metres);
}

void describe(Archive& archive, Point& point) {
    archive.field("x", point.x, point_units);
    archive.field("y", point.y, point_units);
}

void describe(Archive& archive, Position& position, size_t zone_count) {
    describe(archive, position.at);
    archive.field("z", position.z, local_metres);
    archive.index("zone", position.zone, zone_count);
}

void describe(Archive& archive, PersonId& id) {
    archive.field("slot", id.slot);
    archive.field("generation", id.generation);
}

} // namespace thorp
