#include "sim/life/population/old_ties.hpp"

#include "sim/life/rules/affinity.hpp"

namespace thorp {
namespace {

constexpr uint32_t smallest_circle = 3;
constexpr Range<float> strength_of_old_ties{0.85F, 1.4F};

template <class Item> Item& grown_to_hold(Vector<Item>& items, size_t index) {
    items.resize(std::max(items.size(), index + 1));
    return items[index];
}

} // namespace

void OldTies::draw_for(uint32_t slot, const RowLists& residents, uint32_t neighbourhood) {
    draw_household(slot, residents);
    const Person& person = people_[slot];
    if (!people_.understands(slot) || person.needs_minding) {
        return;
    }
    const UpbringingTuning& tuning = content_.rules.tuning.upbringing;
    const size_t peers =
        neighbourhood * content_.rules.character.ages.size() + person.character.age_stage;
    const float sociability = person.leanings[Leaning::talk];
    Random random(person.random_seed, Purpose::past, 1);
    if (random.share() < tuning.old_friends * sociability) {
        join(slot, grown_to_hold(of_neighbours_, peers), random);
    }
    if (random.share() < tuning.old_friends * 2 * (sociability - 1)) {
        join(slot, grown_to_hold(of_regulars_, peers), random);
    }
    if (person.workplace == no_index || person.workplace == person.home) {
        return;
    }
    Circle& workmates = grown_to_hold(of_workmates_, person.workplace);
    if (random.share() < tuning.old_grudges && workmates.size > 0) {
        tie(slot, workmates.members[0], Bond::old_grudge, random);
    } else if (random.share() < tuning.old_friends * sociability) {
        join(slot, workmates, random);
    }
}

void OldTies::draw_household(uint32_t slot, const RowLists& residents) {
    const Rules& rules = content_.rules;
    const Housemates housemates = residents.close_household(people_[slot].home);
    const uint32_t spouse = opinions_.tied_by(slot, Bond::spouse);
    const int64_t year = content_.calendar.date_of(clock_.today()).year;
    for (const uint32_t other : housemates) {
        for (const auto& [holder, subject] : {std::pair{slot, other}, std::pair{other, slot}}) {
            if (other == spouse) {
                opinions_.draw_towards(
                    holder, subject, Bond::married_life,
                    married_warmth(rules, people_[holder], people_[subject], year), 1);
            } else if (other != slot && people_.understands(holder) &&
                       !opinions_.is_tied_to(holder, subject)) {
                opinions_.draw_towards(
                    holder, subject, Bond::shared_roof,
                    household_warmth(rules.character, people_[holder], people_[subject]), 1);
            }
        }
    }
}

void OldTies::join(uint32_t slot, Circle& circle, Random& random) {
    const auto largest = static_cast<uint32_t>(circle.members.size()) + 1;
    if (circle.size == 0) {
        circle.wanted =
            static_cast<uint8_t>(smallest_circle + random.below(largest - smallest_circle + 1));
    }
    for (const uint32_t member : std::span(circle.members).first(circle.size)) {
        tie(slot, member, Bond::old_friend, random);
    }
    if (circle.size + 1 == circle.wanted) {
        circle.size = 0;
    } else {
        circle.members[circle.size++] = slot;
    }
}

void OldTies::tie(uint32_t first, uint32_t second, Bond bond, Random& random) {
    const float degree = random.between(strength_of_old_ties.low, strength_of_old_ties.high);
    if (people_[first].home != people_[second].home || people_[first].home == no_index) {
        opinions_.draw_towards(first, second, bond, degree, 1);
        opinions_.draw_towards(second, first, bond, degree, 1);
    }
}

} // namespace thorp
