#include "sim/life/store/kinship.hpp"

namespace thorp {
namespace {

/// Gives one brood to someone, and to all whom ties of this kind join to them.
void spread_brood(People& people, uint32_t slot, uint32_t sibling_tie, PersonTag brood) {
    for (Vector<uint32_t> left{slot}; !left.empty();) {
        const uint32_t next = left.back();
        left.pop_back();
        if (std::exchange(people[next].character.descent.brood, brood) == brood) {
            continue;
        }
        for (const Feeling& feeling : people.feelings(next)) {
            if (feeling.reason == sibling_tie && people.find(feeling.about) != no_index) {
                left.push_back(people.find(feeling.about));
            }
        }
    }
}

} // namespace

void note_tie(People& people, const CharacterRules& rules, uint32_t holder, uint32_t subject,
              uint32_t reason, bool holds) {
    Descent& descent = people[holder].character.descent;
    const PersonTag tag = people.tag_of(subject);
    if (reason == rules.row(Bond::parent)) {
        std::replace(descent.parents.begin(), descent.parents.end(), tag, PersonTag::nobody);
        if (const auto unknown =
                std::find(descent.parents.begin(), descent.parents.end(), PersonTag::nobody);
            holds && unknown != descent.parents.end()) {
            *unknown = tag;
        }
    } else if (rules.reasons[reason].key == "sibling" && holds) {
        const PersonTag theirs = people[subject].character.descent.brood;
        const PersonTag known = theirs != PersonTag::nobody ? theirs : descent.brood;
        for (const uint32_t slot : {holder, subject}) {
            spread_brood(people, slot, reason, known != PersonTag::nobody ? known : tag);
        }
    } else if (rules.reasons[reason].key == "sibling" && people.find(descent.brood) != holder) {
        descent.brood = PersonTag::nobody;
    }
}

Pedigree::Pedigree(const People& people, uint32_t slot, uint32_t degree)
    : people_(people), degree_(degree) {
    for_forebears(people.tag_of(slot), 0, [&](Forebear forebear, uint32_t births) {
        forebears_.emplace_back(forebear, births);
    });
}

void Pedigree::for_forebears(PersonTag tag, uint32_t births,
                             FunctionRef<void(Forebear, uint32_t)> visit) const {
    visit({tag, false}, births);
    if (births == degree_) {
        return;
    }
    const Descent descent = people_.descent_of(tag);
    if (descent.brood != PersonTag::nobody) {
        visit({descent.brood, true}, births + 1);
    }
    for (const PersonTag parent : descent.parents) {
        if (parent != PersonTag::nobody) {
            for_forebears(parent, births + 1, visit);
        }
    }
}

uint32_t Pedigree::degree_to(uint32_t other) const {
    uint32_t least = no_index;
    for_forebears(people_.tag_of(other), 0, [&](Forebear theirs, uint32_t births) {
        for (const auto& [forebear, own_births] : forebears_) {
            least = forebear == theirs ? std::min(least, births + own_births) : least;
        }
    });
    return least <= degree_ ? least : no_index;
}

} // namespace thorp
