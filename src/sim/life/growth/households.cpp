#include "sim/life/growth/households.hpp"

#include "sim/life/rules/affinity.hpp"
#include "sim/life/rules/nature.hpp"

namespace thorp {
namespace {

/// So often in a year, someone's feelings for those at home move this share of the way.
constexpr float turns_at_home = 24;
constexpr float share_of_a_turn_at_home = 0.3F;

} // namespace

void Households::review(uint32_t slot, Random& random) {
    Person& person = people_[slot];
    if (person.needs_minding || !people_.is_grown(slot)) {
        population_.update_minding(person);
    }
    const auto may_change_jobs = [&](const Person& other) {
        return circumstances_.runs(System::job_changes, other) && !other.is_held();
    };
    if (const uint32_t carer =
            person.needs_minding ? population_.keep_someone_home(slot, may_change_jobs) : no_index;
        carer != no_index) {
        housing_.announce_new_job(carer);
    }
    if (happens(content_.calendar, random, turns_at_home)) {
        grow_fond(slot);
    }
    if (person.job == no_index && population_.can_work(person) && may_change_jobs(person)) {
        follow_a_parent(slot);
    }
    if (happens(content_.calendar, random, content_.rules.tuning.fate.moving_in) &&
        circumstances_.has_settled() && wants_company(slot)) {
        move_in_with_someone_dear(slot);
    }
}

void Households::grow_fond(uint32_t slot) {
    const Person& person = people_[slot];
    // What the cast think of those at home is for their writer to say.
    if (person.cast != no_index || !people_.understands(slot) ||
        !circumstances_.runs(System::ties, person)) {
        return;
    }
    for (const uint32_t other : population_.residents().close_household(person.home)) {
        if (other != slot && !opinions_.is_tied_to(slot, other)) {
            opinions_.draw_towards(
                slot, other, Bond::shared_roof,
                household_warmth(content_.rules.character, person, people_[other]),
                share_of_a_turn_at_home);
        }
    }
}

/// Into the trade that they have learned, if there is room in it.
void Households::follow_a_parent(uint32_t slot) {
    const Rules& rules = content_.rules;
    const Person& person = people_[slot];
    for (const PersonTag tag : person.character.descent.parents) {
        const uint32_t parent = people_.find(tag);
        if (parent == no_index || people_[parent].job == no_index || person.job != no_index) {
            continue;
        }
        const uint32_t skill = rules.activities[rules.jobs[people_[parent].job].activity].skill;
        if (skill != no_index && practice_of(person.character, skill) > 0) {
            housing_.employ(slot, people_[parent].job, people_[parent].workplace);
        }
    }
}

/// They live alone, or are old and have nobody of working age at home.
bool Households::wants_company(uint32_t slot) const {
    const Housemates housemates = population_.residents_of(people_[slot].home);
    const auto works = [&](uint32_t other) { return population_.can_work(people_[other]); };
    return people_.is_grown(slot) && !housemates.empty() &&
           (housemates.size() == 1 || std::none_of(housemates.begin(), housemates.end(), works));
}

/// Kin before friends, and of those whoever is fondest of them. They leave a bed to spare.
void Households::move_in_with_someone_dear(uint32_t slot) {
    const Vector<uint32_t> family = housing_.family_of(slot);
    std::tuple best{false, 0.0F, no_index};
    for (const Feeling& feeling : people_.feelings(slot)) {
        const uint32_t host = people_.find(feeling.about);
        const uint32_t home = host != no_index ? people_[host].home : no_index;
        if (home == no_index || home == people_[slot].home || !people_.is_grown(host) ||
            people_[host].is_leaving() || !population_.can_work(people_[host]) ||
            population_.room_for(home, no_index) <= family.size()) {
            continue;
        }
        if (const float opinion = opinions_.of(host, slot); opinions_.is_friend(opinion)) {
            const bool is_kin =
                content_.rules.character.reasons[feeling.reason].is_kin ||
                are_siblings(people_[slot].character.descent, people_[host].character.descent);
            best = std::max(best, {is_kin, opinion, home});
        }
    }
    if (const uint32_t home = std::get<2>(best); home != no_index && housing_.may_move(family)) {
        housing_.move(family, home);
    }
}

} // namespace thorp
