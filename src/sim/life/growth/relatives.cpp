#include "sim/life/growth/relatives.hpp"

#include "sim/life/kinship.hpp"

namespace thorp {
namespace {

/// A search for relatives follows so many ties in a row, which reaches a cousin,
constexpr uint32_t furthest_relative = 4;
/// and stops once it knows of so many.
constexpr size_t most_relatives = 128;
/// All whom a parent is tied to by blood are this near to their child.
constexpr uint32_t degree_of_an_aunt = 3;

/// Those who are one tie or one birth from someone, who may have gone.
Vector<PersonTag> next_of_kin(const LifeParts& life, PersonTag tag) {
    Vector<PersonTag> kin;
    if (const uint32_t slot = life.people.find(tag); slot != no_index) {
        kin = life.opinions.kin_of(slot);
    } else if (const Departed* departed = life.people.roll().find(tag)) {
        kin = departed->kin;
    }
    const Descent descent = life.people.descent_of(tag);
    kin.insert(kin.end(), {descent.parents[0], descent.parents[1], descent.brood});
    std::erase(kin, PersonTag::nobody);
    return kin;
}

/// Whom their guardians are married to, and whom a parent who has gone had married or fostered.
Vector<PersonTag> step_kin_of(const LifeParts& life, uint32_t slot) {
    Vector<PersonTag> kin;
    for (const uint32_t guardian : guardians_of(life, slot)) {
        if (const uint32_t spouse = life.tied_by(guardian, Bond::spouse); spouse != no_index) {
            kin.push_back(life.people.tag_of(spouse));
        }
    }
    const Pedigree blood(life.people, slot, degree_of_an_aunt);
    const auto is_not_blood = [&](PersonTag tag) {
        const uint32_t other = life.people.find(tag);
        return other != no_index && blood.degree_to(other) == no_index;
    };
    for (const PersonTag parent : life.people[slot].character.descent.parents) {
        if (const Departed* departed = life.people.roll().find(parent)) {
            std::copy_if(departed->kin.begin(), departed->kin.end(), std::back_inserter(kin),
                         is_not_blood);
        }
    }
    return kin;
}

/// Whether the second, or any of their kin, is among the first's kin or step-kin.
bool shares_kin(const LifeParts& life, uint32_t first, uint32_t second) {
    Vector<PersonTag> own = life.opinions.kin_of(first);
    const Vector<PersonTag> by_marriage = step_kin_of(life, first);
    own.insert(own.end(), by_marriage.begin(), by_marriage.end());
    Vector<PersonTag> theirs = life.opinions.kin_of(second);
    theirs.push_back(life.people.tag_of(second));
    return std::find_first_of(own.begin(), own.end(), theirs.begin(), theirs.end()) != own.end();
}

/// Only kin are bereaved. This is all that still joins two whose foster parent has died.
bool mourn_together(const LifeParts& life, uint32_t first, uint32_t second) {
    const History& own = life.people[first].character.history;
    const History& theirs = life.people[second].character.history;
    const auto is_one_loss = [&](const Memory& one, const Memory& other) {
        return one.kind() == life.content.rules.character.row(Milestone::bereaved) &&
               !one.is_kept() && one.stamp == other.stamp && one.subject == other.subject;
    };
    return std::find_first_of(own.begin(), own.end(), theirs.begin(), theirs.end(), is_one_loss) !=
           own.end();
}

} // namespace

Vector<uint32_t> guardians_of(const LifeParts& life, uint32_t slot) {
    const CharacterRules& rules = life.content.rules.character;
    Vector<uint32_t> guardians;
    for (const Feeling& feeling : life.people[slot].character.feelings) {
        if ((feeling.reason == rules.row(Bond::parent) ||
             feeling.reason == rules.row(Bond::foster_parent)) &&
            life.people.find(feeling.about) != no_index) {
            guardians.push_back(life.people.find(feeling.about));
        }
    }
    return guardians;
}

Vector<uint32_t> relatives_of(const LifeParts& life, uint32_t slot) {
    Vector<PersonTag> known{life.people.tag_of(slot)};
    size_t traced = 0;
    for (uint32_t ties = 0; ties < furthest_relative; ++ties) {
        for (const size_t end = known.size(); traced < end && known.size() < most_relatives;
             ++traced) {
            for (const PersonTag tag : next_of_kin(life, known[traced])) {
                if (std::find(known.begin(), known.end(), tag) == known.end()) {
                    known.push_back(tag);
                }
            }
        }
    }
    Vector<uint32_t> relatives;
    for (const PersonTag tag : std::span(known).subspan(1)) {
        if (const uint32_t other = life.people.find(tag); other != no_index) {
            relatives.push_back(other);
        }
    }
    return relatives;
}

bool are_near_kin(const LifeParts& life, uint32_t slot, uint32_t suitor) {
    const auto degree = static_cast<uint32_t>(life.content.rules.tuning.fate.kin_degree);
    return Pedigree(life.people, slot, degree).degree_to(suitor) != no_index ||
           shares_kin(life, slot, suitor) || shares_kin(life, suitor, slot) ||
           mourn_together(life, slot, suitor);
}

} // namespace thorp
