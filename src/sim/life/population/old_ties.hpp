#pragma once

#include "sim/life/store/opinions.hpp"
#include "sim/life/store/row_lists.hpp"

namespace thorp {

/// What the people of a new town already think of each other. Friends come in circles, so that
/// most of someone's friends are each other's. Each person is tied only to those who came before.
class OldTies {
public:
    OldTies(const Content& content, const Clock& clock, const People& people, Opinions& opinions)
        : content_(content), clock_(clock), people_(people), opinions_(opinions) {}

    void draw_for(uint32_t slot, const RowLists& residents, uint32_t neighbourhood);

private:
    /// The one that is being filled.
    struct Circle {
        std::array<uint32_t, 4> members{}; ///< Whoever completes it need not be kept.
        uint8_t size = 0;
        uint8_t wanted = 0;
    };

    void draw_household(uint32_t slot, const RowLists& residents);
    void join(uint32_t slot, Circle& circle, Random& random);
    void tie(uint32_t first, uint32_t second, Bond bond, Random& random);

    const Content& content_;
    const Clock& clock_;
    const People& people_;
    Opinions& opinions_;
    Vector<Circle> of_neighbours_; // By neighbourhood, and then by stage of life; as is the next.
    Vector<Circle> of_regulars_;
    Vector<Circle> of_workmates_; // By place.
};

} // namespace thorp
