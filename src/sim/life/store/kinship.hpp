// Who is related to whom by blood. It goes by descent, and so holds after those between have died.
#pragma once

#include "sim/life/store/people.hpp"

namespace thorp {

/// Keeps the holder's descent in step with a tie that has just been made or broken.
void note_tie(People& people, const CharacterRules& rules, uint32_t holder, uint32_t subject,
              uint32_t reason, bool holds);

/// Someone, and their forebears as far back as it takes to find kin of a given degree.
class Pedigree {
public:
    Pedigree(const People& people, uint32_t slot, uint32_t degree);

    /// The number of births between the two: 1 for a parent, 2 for a sibling or a grandparent, 3
    /// for an aunt and 4 for a cousin. `no_index` if it is more than the pedigree's degree.
    [[nodiscard]] uint32_t degree_to(uint32_t other) const;

private:
    /// A person, or the unknown parents of a brood.
    using Forebear = std::pair<PersonTag, bool>;

    void for_forebears(PersonTag tag, uint32_t births,
                       FunctionRef<void(Forebear, uint32_t births)> visit) const;

    const People& people_;
    uint32_t degree_;
    Vector<std::pair<Forebear, uint32_t>> forebears_;
};

} // namespace thorp
