#pragma once

#include "sim/content/content.hpp"
#include "sim/life/store/opinions.hpp"
#include "sim/life/store/people.hpp"

namespace thorp {

/// Who counts as someone's family: by blood, by marriage and by fostering.
class Relatives {
public:
    Relatives(const Content& content, const People& people, const Opinions& opinions)
        : content_(content), people_(people), opinions_(opinions) {}

    /// Their parents and foster parents, of those who are in the town.
    [[nodiscard]] Vector<uint32_t> guardians_of(uint32_t slot) const;
    /// Their relatives who are in the town, the nearest first. It traces them through those who
    /// have gone.
    [[nodiscard]] Vector<uint32_t> relatives_of(uint32_t slot) const;
    /// Whether the two are too near of kin to marry.
    [[nodiscard]] bool are_near_kin(uint32_t slot, uint32_t suitor) const;

private:
    [[nodiscard]] Vector<PersonTag> next_of_kin(PersonTag tag) const;
    [[nodiscard]] Vector<PersonTag> step_kin_of(uint32_t slot) const;
    [[nodiscard]] bool shares_kin(uint32_t first, uint32_t second) const;
    [[nodiscard]] bool mourn_together(uint32_t first, uint32_t second) const;

    const Content& content_;
    const People& people_;
    const Opinions& opinions_;
};

} // namespace thorp
