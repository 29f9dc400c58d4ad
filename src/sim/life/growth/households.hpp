#pragma once

#include "sim/life/growth/housing.hpp"

namespace thorp {

/// What the members of a household do for each other: someone stays home with small children, the
/// young are taken on where a parent works, and the old and the lonely are taken in.
class Households {
public:
    Households(const Content& content, People& people, const Circumstances& circumstances,
               Opinions& opinions, Population& population, Housing& housing)
        : content_(content), people_(people), circumstances_(circumstances), opinions_(opinions),
          population_(population), housing_(housing) {}

    /// Once a day.
    void review(uint32_t slot, Random& random);

private:
    void grow_fond(uint32_t slot);
    void follow_a_parent(uint32_t slot);
    [[nodiscard]] bool wants_company(uint32_t slot) const;
    void move_in_with_someone_dear(uint32_t slot);

    const Content& content_;
    People& people_;
    const Circumstances& circumstances_;
    Opinions& opinions_;
    Population& population_;
    Housing& housing_;
};

} // namespace thorp
