#pragma once

#include "sim/content/content.hpp"
#include "sim/life/store/people.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// Says whom a name fits. A lock, an invitation or a reaction names people by their key, a tag, or
/// the key of their job, home, workplace, faction, stage of life or one of their traits.
class Keys final : public Doorkeeper {
public:
    Keys(const Content& content, const Places& places, const People& people)
        : content_(content), places_(places), people_(people) {}

    [[nodiscard]] bool admits(uint32_t slot, std::span<const String> names) const override;

private:
    const Content& content_;
    const Places& places_;
    const People& people_;
};

} // namespace thorp
