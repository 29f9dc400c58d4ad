#include "sim/life/rules/relatives.hpp"

#include "sim/life/store/kinship.hpp"

namespace thorp {
namespace {

/// A search for relatives follows so many ties in a row, which reaches a cousin,
constexpr uint32_t furthest_relative = 4;
/// and stops once it knows of so many.
constexpr size_t most_relatives = 128;
/// All whom a parent is tied to by blood are this near to their child.
constexpr uint32_t degree_of_an_aunt = 3;

} // namespace

/// Those who are one tie or one birth from someone, who may have gone.
Vector<PersonTag> Relatives::next_of_kin(PersonTag tag) const {
    Vector<PersonTag> kin;
    if (const uint32_t slot = people_.find(tag); slot != no_index) {
        kin = opinions_.kin_of(slot);
    } else if (const Departed* departed = people_.roll().find(tag)) {
        kin = departed->kin;
    }
    const Descent descent = people_.descent_of(tag);
    kin.insert(kin.end(), {descent.parents[0], descent.parents[1], descent.brood});
    std::erase(kin, PersonTag::nobody);
    return kin;
}

/// Whom their guardians are married to, and whom a parent who has gone had married or fostered.
Vector<PersonTag> Relatives::step_kin_of(uint32_t slot) const {
    Vector<PersonTag> kin;
    for (const uint32_t guardian : guardians_of(slot)) {
        if (const uint32_t spouse = opinions_.tied_by(guardian, Bond::spouse); spouse != no_index) {
            kin.push_back(people_.tag_of(spouse));
        }
    }
    const Pedigree blood(people_, slot, degree_of_an_aunt);
    const auto is_not_blood = [&](PersonTag tag) {
        const uint32_t other = people_.find(tag);
        return other != no_index && blood.degree_to(other) == no_index;
    };
    for (const PersonTag parent : people_[slot].character.descent.parents) {
        if (const Departed* departed = people_.roll().find(parent)) {
            std::copy_if(departed->kin.begin(), departed->kin.end(), std::back_inserter(kin),
                         is_not_blood);
        }
    }
    return kin;
}

/// Whether the second, or any of their kin, is among the first's kin or step-kin.
bool Relatives::shares_kin(uint32_t first, uint32_t second) const {
    Vector<PersonTag> own = opinions_.kin_of(first);
    const Vector<PersonTag> by_marriage = step_kin_of(first);
    own.insert(own.end(), by_marriage.begin(), by_marriage.end());
    Vector<PersonTag> theirs = opinions_.kin_of(second);
    theirs.push_back(people_.tag_of(second));
    return std::find_first_of(own.begin(), own.end(), theirs.begin(), theirs.end()) != own.end();
}

/// Only kin are bereaved. This is all that still joins two whose foster parent has died.
bool Relatives::mourn_together(uint32_t first, uint32_t second) const {
    const auto own = people_.memories(first);
    const auto theirs = people_.memories(second);
    const auto is_one_loss = [&](const Memory& one, const Memory& other) {
        return one.kind() == content_.rules.character.row(Milestone::bereaved) && !one.is_kept() &&
               one.stamp == other.stamp && one.subject == other.subject;
    };
    return std::find_first_of(own.begin(), own.end(), theirs.begin(), theirs.end(), is_one_loss) !=
           own.end();
}

Vector<uint32_t> Relatives::guardians_of(uint32_t slot) const {
    const CharacterRules& rules = content_.rules.character;
    Vector<uint32_t> guardians;
    for (const Feeling& feeling : people_.feelings(slot)) {
        if ((feeling.reason == rules.row(Bond::parent) ||
             feeling.reason == rules.row(Bond::foster_parent)) &&
            people_.find(feeling.about) != no_index) {
            guardians.push_back(people_.find(feeling.about));
        }
    }
    return guardians;
}

Vector<uint32_t> Relatives::relatives_of(uint32_t slot) const {
    Vector<PersonTag> known{people_.tag_of(slot)};
    size_t traced = 0;
    for (uint32_t ties = 0; ties < furthest_relative; ++ties) {
        for (const size_t end = known.size(); traced < end && known.size() < most_relatives;
             ++traced) {
            for (const PersonTag tag : next_of_kin(known[traced])) {
                if (std::find(known.begin(), known.end(), tag) == known.end()) {
                    known.push_back(tag);
                }
            }
        }
    }
    Vector<uint32_t> relatives;
    for (const PersonTag tag : std::span(known).subspan(1)) {
        if (const uint32_t other = people_.find(tag); other != no_index) {
            relatives.push_back(other);
        }
    }
    return relatives;
}

bool Relatives::are_near_kin(uint32_t slot, uint32_t suitor) const {
    const auto degree = static_cast<uint32_t>(content_.rules.tuning.fate.kin_degree);
    return Pedigree(people_, slot, degree).degree_to(suitor) != no_index ||
           shares_kin(slot, suitor) || shares_kin(suitor, slot) || mourn_together(slot, suitor);
}

} // namespace thorp
