#include "sim/life/growth/marriages.hpp"

#include "sim/life/rules/affinity.hpp"
#include "sim/life/rules/nature.hpp"

namespace thorp {
namespace {

/// So often in a year a marriage moves this share of the way to how it stands that year.
constexpr float turns_in_a_marriage = 24;
constexpr float share_of_each_turn = 0.12F;

} // namespace

void Marriages::review(uint32_t slot, Random& random) {
    if (!circumstances_.has_settled() || !people_.is_grown(slot)) {
        return;
    }
    if (const uint32_t spouse = opinions_.tied_by(slot, Bond::spouse); spouse != no_index) {
        live_together(slot, spouse, random);
        return;
    }
    if (!is_single(slot)) {
        return;
    }
    const uint32_t sweetheart = opinions_.tied_by(slot, Bond::sweetheart);
    if (sweetheart == no_index && happens(content_.calendar, random, courting_rate(slot)) &&
        !opinions_.has_tie(slot, Bond::sweetheart)) {
        court(slot);
    } else if (sweetheart != no_index && happens(content_.calendar, random, tuning_.marrying / 2)) {
        marry(slot, sweetheart);
    }
}

bool Marriages::is_free_to_change(uint32_t slot) const {
    const Person& person = people_[slot];
    return !person.is_held() && !person.is_leaving() &&
           circumstances_.runs(System::marriage, person);
}

bool Marriages::is_single(uint32_t slot) const {
    return people_.is_grown(slot) && is_free_to_change(slot) &&
           !opinions_.has_tie(slot, Bond::spouse);
}

bool Marriages::was_married(uint32_t slot) const {
    const std::span<const Memory> memories = people_.memories(slot);
    return std::any_of(memories.begin(), memories.end(), [&](const Memory& memory) {
        return memory.kind() == content_.rules.character.row(Milestone::married);
    });
}

float Marriages::courting_rate(uint32_t slot) const {
    const CharacterRules& rules = content_.rules.character;
    const float mourning_days =
        tuning_.mourning_years * static_cast<float>(content_.calendar.days_per_year);
    const std::span<const Memory> memories = people_.memories(slot);
    const bool mourns = std::any_of(memories.begin(), memories.end(), [&](const Memory& memory) {
        return memory.kind() == rules.row(Milestone::bereaved) &&
               static_cast<float>(clock_.today() - memory.day()) < mourning_days;
    });
    return mourns ? 0
                  : tuning_.courting * tuning_.courting_by_age.at(people_.years_of(slot)) *
                        (was_married(slot) ? tuning_.remarrying : 1);
}

/// A family name stands for kinship from before the town began, of which there is no record.
bool Marriages::are_kin(uint32_t first, uint32_t second) const {
    const Word family = people_[first].character.name.family;
    return (family != Word::none && family == people_[second].character.name.family) ||
           relatives_.are_near_kin(first, second);
}

/// Whatever chance has a part in is settled once for each person or pair, so asking again is no
/// use.
bool Marriages::may_court(uint32_t first, uint32_t second) const {
    const Person& one = people_[first];
    const Person& other = people_[second];
    const auto would_have = [&](const Person& suitor, const Person& sought) {
        const bool seeks_own_sex =
            Random(suitor.random_seed, Purpose::courtship).share() < tuning_.own_sex;
        return suitor.character.sex == Sex::none || sought.character.sex == Sex::none ||
               (suitor.character.sex == sought.character.sex) == seeks_own_sex;
    };
    Random pair(one.random_seed ^ other.random_seed, Purpose::courtship);
    const bool factions_allow =
        pair.share() < tuning_.other_faction || one.character.faction == other.character.faction;
    const bool cultures_allow =
        pair.share() < tuning_.other_culture || one.culture == other.culture;
    return would_have(one, other) && would_have(other, one) && factions_allow && cultures_allow &&
           std::abs(people_.years_of(first) - people_.years_of(second)) <= tuning_.age_gap_years &&
           !are_kin(first, second);
}

/// Someone who would seldom look round themselves seldom says yes.
bool Marriages::is_willing(uint32_t courted, uint32_t suitor) const {
    Random random(people_[courted].random_seed ^ people_[suitor].random_seed, Purpose::courtship,
                  static_cast<uint64_t>(clock_.today()) + 1);
    return random.share() * tuning_.courting < courting_rate(courted);
}

/// The one whom they like best, of those who are free and like them too.
void Marriages::court(uint32_t slot) {
    std::pair best{tuning_.courting_opinion, no_index};
    for (const Feeling& feeling : people_.feelings(slot)) {
        const uint32_t other = people_.find(feeling.about);
        if (other == no_index || opinions_.of(slot, other) <= best.first ||
            opinions_.of(other, slot) < 0) {
            continue;
        }
        if (is_single(other) && !opinions_.has_tie(other, Bond::sweetheart) &&
            may_court(slot, other) && is_willing(other, slot)) {
            best = {opinions_.of(slot, other), other};
        }
    }
    if (best.second != no_index) {
        opinions_.set_tie(slot, best.second, content_.rules.character.row(Bond::sweetheart), true);
        announcer_.announce(slot, "courting", best.second);
    }
}

/// Both families go to the home that has more room, or to the other if only that one may move.
void Marriages::move_in_together(uint32_t slot, uint32_t other) {
    const auto room = [&](uint32_t one) {
        return people_[one].home != no_index ? 1 + population_.room_for(people_[one].home, no_index)
                                             : 0;
    };
    const auto moves_in = [&](uint32_t guest, uint32_t host) {
        const Vector<uint32_t> family = housing_.family_of(guest);
        const bool moves = room(host) > 0 && housing_.may_move(family);
        if (moves) {
            housing_.move(family, people_[host].home);
        }
        return moves;
    };
    const auto [tighter, roomier] =
        room(slot) < room(other) ? std::pair(slot, other) : std::pair(other, slot);
    if (!moves_in(tighter, roomier)) {
        moves_in(roomier, tighter);
    }
}

void Marriages::marry(uint32_t slot, uint32_t other) {
    if (!is_single(other)) {
        return;
    }
    const CharacterRules& rules = content_.rules.character;
    opinions_.set_tie(slot, other, rules.row(Bond::sweetheart), false);
    if (relatives_.are_near_kin(slot, other)) {
        return; // They have become so since they began to court, or were written so.
    }
    move_in_together(slot, other);
    opinions_.set_tie(slot, other, rules.row(Bond::spouse), true);
    for (const auto& [one, spouse] : {std::pair{slot, other}, std::pair{other, slot}}) {
        if (Character& character = people_[one].character; !was_married(one)) {
            character.wedding_age_days = std::min(character.wedding_age_days, character.age_days);
        }
        people_.note_milestone(one, Milestone::married, people_.lasting_name_of(spouse).given);
    }
    announcer_.announce(slot, "married", other);
    news_.tell_kin(Tidings::wedding, slot, other);
    disappoint_suitors(slot, other);
    disappoint_suitors(other, slot);
}

/// The fondest of those who might have had `beloved` holds it against whoever did.
void Marriages::disappoint_suitors(uint32_t beloved, uint32_t spouse) {
    std::pair fondest{content_.rules.tuning.society.friend_above, no_index};
    for (const Feeling& feeling : people_.feelings(beloved)) {
        const uint32_t other = people_.find(feeling.about);
        if (other != no_index && opinions_.of(other, beloved) > fondest.first && is_single(other) &&
            !opinions_.has_tie(other, Bond::sweetheart) && may_court(other, beloved)) {
            fondest = {opinions_.of(other, beloved), other};
        }
    }
    if (const uint32_t suitor = fondest.second;
        suitor != no_index && circumstances_.runs(System::ties, people_[suitor])) {
        announcer_.record("disappointed", suitor, beloved);
        opinions_.draw_towards(suitor, spouse, Bond::lost_love,
                               people_.leaning(suitor, Leaning::grudge), 1);
    }
}

void Marriages::live_together(uint32_t slot, uint32_t spouse, Random& random) {
    if (!happens(content_.calendar, random, turns_in_a_marriage) || !is_free_to_change(slot) ||
        !is_free_to_change(spouse)) {
        return;
    }
    const int64_t year = content_.calendar.date_of(clock_.today()).year;
    opinions_.draw_towards(slot, spouse, Bond::married_life,
                           married_warmth(content_.rules, people_[slot], people_[spouse], year),
                           share_of_each_turn);
    if (std::max(opinions_.of(slot, spouse), opinions_.of(spouse, slot)) < tuning_.parting_below &&
        random.share() * 2 * turns_in_a_marriage < tuning_.parting) {
        part(slot, spouse);
    }
}

/// The children keep their home, and so does a wife.
void Marriages::part(uint32_t slot, uint32_t spouse) {
    const uint32_t leaver = people_[slot].character.sex == Sex::female ? spouse : slot;
    Person& person = people_[leaver];
    if (!circumstances_.runs(System::housing, person)) {
        return;
    }
    opinions_.set_tie(slot, spouse, content_.rules.character.row(Bond::spouse), false);
    announcer_.announce(slot, "parted", spouse);
    if (people_[slot].home == people_[spouse].home) {
        if (person.workplace == person.home) {
            population_.set_job(person, no_index, no_index);
        }
        population_.set_home(person, no_index);
    }
}

} // namespace thorp
