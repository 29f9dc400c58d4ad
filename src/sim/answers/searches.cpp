#include "sim/answers/searches.hpp"

#include "sim/life/life.hpp"

namespace thorp {

namespace {

/// Lowers the case of A to Z, and of À to Þ, whose second bytes in UTF-8 lie just as far apart.
void fold_case(std::string_view text, String& folded) {
    constexpr char case_bit = 0x20;
    folded = text;
    for (size_t index = 0; index < folded.size(); ++index) {
        const auto byte = static_cast<uint8_t>(folded[index]);
        const bool accented =
            index > 0 && static_cast<uint8_t>(folded[index - 1]) == 0xC3 && byte <= 0x9E;
        if (accented || (byte >= 'A' && byte <= 'Z')) {
            folded[index] |= case_bit;
        }
    }
}

} // namespace

void find_everyone(const World& world, FoundPerson found) {
    const People& everyone = world.life().people();
    for (uint32_t slot = 0; slot < everyone.slot_count(); ++slot) {
        if (everyone[slot].alive) {
            found(slot);
        }
    }
}

void find_people_near(const World& world, const Position& middle, float radius_m,
                      FoundPerson found) {
    const Positions& positions = world.life().positions();
    // Bodies stray from the routes that they are indexed by, and a rough position may be a
    // chunk out.
    constexpr float slack_m = 2 * chunk_size_m;
    for (const uint32_t slot : world.life().people().whereabouts().find(
             middle.zone, Box::around(middle.at, radius_m + slack_m))) {
        const Position rough = positions.rough_position_of(slot, world.clock().now());
        const float outside_m = distance(rough.at, middle.at) - radius_m;
        if (rough.zone == middle.zone && outside_m <= slack_m &&
            (outside_m < -slack_m || distance(positions.position_of(slot, world.clock().now()).at,
                                              middle.at) <= radius_m)) {
            found(slot);
        }
    }
}

void find_people_at(const World& world, uint32_t place, FoundPerson found) {
    const Position& middle = world.places()[place].position;
    const People& everyone = world.life().people();
    for (const uint32_t slot : everyone.whereabouts().find(
             middle.zone, Box::around(middle.at, world.places()[place].radius_m + chunk_size_m))) {
        if (everyone[slot].present_at == place) {
            found(slot);
        }
    }
}

void find_people_named(const World& world, std::string_view part, uint32_t most,
                       FoundPerson found) {
    String wanted;
    String folded;
    fold_case(part, wanted);
    const auto matches = [&](std::string_view text) {
        fold_case(text, folded);
        return folded.find(wanted) != String::npos;
    };
    const People& everyone = world.life().people();
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < everyone.slot_count() && count < most; ++slot) {
        if (everyone[slot].alive &&
            (matches(everyone.name_of(slot)) || matches(everyone[slot].key))) {
            found(slot);
            ++count;
        }
    }
}

void find_people_tagged(const World& world, std::string_view tag, FoundPerson found) {
    const People& everyone = world.life().people();
    for (uint32_t slot = 0; slot < everyone.slot_count(); ++slot) {
        if (everyone[slot].alive && has_tag(everyone[slot].labels(), tag)) {
            found(slot);
        }
    }
}

} // namespace thorp
