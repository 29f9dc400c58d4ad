#pragma once

#include "sim/content/content.hpp"
#include "sim/life/rules/matcher.hpp"
#include "sim/life/store/people.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// Says whom a name fits. A lock, an invitation or a reaction names people by their key, a tag, or
/// the key of their job, home, workplace, faction, stage of life, office, a trait, a status or a
/// pattern.
class Keys final : public Doorkeeper {
public:
    Keys(const Content& content, const Places& places, const People& people, const Matcher& matcher)
        : content_(content), places_(places), people_(people), matcher_(matcher) {}

    [[nodiscard]] bool admits(uint32_t slot, std::span<const String> names) const override {
        return admits(slot, names, no_index);
    }
    [[nodiscard]] Traveller traveller(uint32_t slot) const {
        return {this, slot, clearance_of(content_, people_[slot])};
    }
    /// `other` is the other party of any pattern.
    [[nodiscard]] bool admits(uint32_t slot, std::span<const String> names, uint32_t other) const;
    /// Without patterns, so that the answer changes only when `People::restationed` says so.
    [[nodiscard]] bool is_named(uint32_t slot, std::span<const String> names) const;

private:
    const Content& content_;
    const Places& places_;
    const People& people_;
    const Matcher& matcher_;
};

} // namespace thorp
