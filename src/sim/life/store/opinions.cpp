#include "sim/life/store/opinions.hpp"

#include "base/random.hpp"
#include "sim/life/store/kinship.hpp"

namespace thorp {

namespace {

/// A reason that has faded to this is forgotten.
constexpr float faintest_reason = 0.5F;
/// However many ties and grievances someone has, there is room for this many acquaintances.
constexpr uint32_t fewest_everyday = 6;
/// By how much someone must outdo a best friend or a worst rival, to take their place.
constexpr float favourite_margin = 12;
/// Of one reason about one person, so many incidents are told apart.
constexpr uint32_t incidents_per_reason = 8;

struct Weighed {
    const Feeling* feeling;
    float amount;
};

/// A single cause that is stronger than its reason's `most` counts in full.
void keep_within_most(const CharacterRules& rules, std::span<Weighed> all) {
    for (const Weighed& one : all) {
        const uint32_t reason = one.feeling->reason;
        float total = 0;
        float most = rules.reasons[reason].most;
        for (const Weighed& other : all) {
            total += other.feeling->reason == reason ? other.amount : 0;
            most = std::max(most, other.feeling->reason == reason ? std::abs(other.amount) : 0);
        }
        for (Weighed& other : std::abs(total) > most ? all : std::span<Weighed>()) {
            other.amount *= other.feeling->reason == reason ? most / std::abs(total) : 1;
        }
    }
}

void limit_atonement(const CharacterRules& rules, const SocietyTuning& tuning,
                     std::span<Weighed> all) {
    const auto is_good_turn = [](const Weighed& one) {
        return one.amount > 0 && one.feeling->incident != IncidentId::none;
    };
    float grave = 0;
    float good_turns = 0;
    for (const Weighed& one : all) {
        grave += rules.reasons[one.feeling->reason].is_grave ? one.amount : 0;
        good_turns += is_good_turn(one) ? one.amount : 0;
    }
    const float most = -grave * tuning.atonement;
    for (Weighed& one :
         grave <= tuning.rival_below && good_turns > most ? all : std::span<Weighed>()) {
        one.amount *= is_good_turn(one) ? most / good_turns : 1;
    }
}

} // namespace

void Opinions::weigh(std::span<const Feeling> feelings, PersonTag about,
                     FunctionRef<void(const Feeling&, float)> visit) const {
    std::array<Weighed, max_feelings> storage;
    size_t count = 0;
    for (const Feeling& feeling : feelings) {
        if (feeling.about == about) {
            storage[count++] = {&feeling, strength_at(feeling, hour())};
        }
    }
    const std::span<Weighed> all(storage.data(), count);
    if (count > 1) {
        keep_within_most(rules_, all);
        limit_atonement(rules_, tuning_, all);
    }
    for (const Weighed& one : all) {
        visit(*one.feeling, one.amount);
    }
}

float Opinions::sum_of(std::span<const Feeling> feelings, PersonTag about) const {
    float sum = 0;
    weigh(feelings, about, [&](const Feeling& /*feeling*/, float amount) { sum += amount; });
    return sum;
}

float Opinions::of(uint32_t holder, uint32_t subject) const {
    const Character& character = people_[holder].character;
    const PersonTag about = people_.tag_of(subject);
    return sum_of(people_.feelings(holder), about) + sum_of(shared_with(character), about);
}

float Opinions::personal_opinion(uint32_t holder, uint32_t subject) const {
    float sum = 0;
    weigh(people_.feelings(holder), people_.tag_of(subject),
          [&](const Feeling& feeling, float amount) {
              sum += rules_.reasons[feeling.reason].is_impersonal ? 0 : amount;
          });
    return sum;
}

bool Opinions::counts_as_friend(uint32_t holder, uint32_t subject) const {
    const PersonTag about = people_.tag_of(subject);
    const uint32_t now = hour();
    float sum = 0;
    for (const Feeling& feeling : people_.feelings(holder)) {
        sum += feeling.about == about ? strength_at(feeling, now) : 0;
    }
    return is_friend(sum);
}

float Opinions::strength_of(uint32_t holder, uint32_t subject, Bond bond) const {
    for (const Feeling& feeling : people_.feelings(holder)) {
        if (feeling.about == people_.tag_of(subject) && feeling.reason == rules_.row(bond) &&
            feeling.incident == IncidentId::none) {
            return strength_at(feeling, hour());
        }
    }
    return 0;
}

bool Opinions::is_tied_to(uint32_t holder, uint32_t subject) const {
    const Feelings feelings = people_.feelings(holder);
    return std::any_of(feelings.begin(), feelings.end(), [&](const Feeling& feeling) {
        return feeling.about == people_.tag_of(subject) && rules_.reasons[feeling.reason].is_tie;
    });
}

bool Opinions::is_kin_to(uint32_t holder, uint32_t subject) const {
    return are_siblings(people_[holder].character.descent, people_[subject].character.descent) ||
           std::ranges::any_of(std::as_const(people_).feelings(holder),
                               [&](const Feeling& feeling) {
                                   return feeling.about == people_.tag_of(subject) &&
                                          rules_.reasons[feeling.reason].is_kin;
                               });
}

void Opinions::for_all_feelings(FunctionRef<void(Feelings)> visit) {
    for (uint32_t slot = 0; slot < people_.slot_count(); ++slot) {
        if (people_[slot].alive || people_[slot].is_away) {
            visit(people_.feelings(slot));
        }
    }
    for (uint32_t faction = 0; faction < rules_.factions.size(); ++faction) {
        visit(shared_[faction]);
    }
}

float Opinions::reputation(uint32_t faction, uint32_t subject) const {
    double sum = 0;
    uint32_t members = 0;
    for (uint32_t holder = 0; holder < people_.slot_count(); ++holder) {
        if (people_[holder].alive && people_[holder].character.faction == faction &&
            holder != subject && rules_.ages[people_[holder].character.age_stage].understands) {
            sum += of(holder, subject);
            ++members;
        }
    }
    return members > 0 ? static_cast<float>(sum / members)
                       : sum_of(shared_by(faction), people_.tag_of(subject));
}

/// Null if all that it could push out is stronger.
Feeling* Opinions::room_in(Feelings feelings, const Cause& cause, uint32_t now) const {
    if (feelings.size() < usual_feelings) {
        return &feelings.push_back({});
    }
    const bool is_full = feelings.size() == max_feelings;
    // The weakest goes by the logarithm of its strength, which a float's bits give to within 6%.
    constexpr float bits_per_halving = 0x1p23F;
    const ReasonRule* reasons = rules_.reasons.data();
    Feeling* weakest = nullptr;
    float faintest = far_away;
    uint32_t everyday = 0;
    for (Feeling& feeling : feelings) {
        everyday += feeling.is_everyday;
        if (feeling.is_everyday != 0 || (is_full && !reasons[feeling.reason].is_tie)) {
            const auto hours =
                static_cast<float>(static_cast<int32_t>((now - feeling.hour) & Feeling::hour_mask));
            const int32_t bits =
                std::bit_cast<int32_t>(static_cast<float>(feeling.steps)) & INT32_MAX;
            const float logarithm =
                static_cast<float>(bits) -
                hours * reasons[feeling.reason].halvings_per_hour * bits_per_halving;
            weakest = logarithm < faintest ? &feeling : weakest;
            faintest = std::min(faintest, logarithm);
        }
    }
    const bool is_stronger =
        weakest != nullptr && std::abs(strength_at(*weakest, now)) < std::abs(cause.amount);
    if (!is_full && (everyday + (cause.is_everyday ? 1 : 0) <= fewest_everyday ||
                     !(is_stronger || cause.is_everyday))) {
        return &feelings.push_back({});
    }
    return is_stronger || rules_.reasons[cause.reason].is_tie ? weakest : nullptr;
}

/// Makes room for one more incident of a reason, so that repeating a trifle cannot fill the list.
/// It gives the amount that the newcomer takes over.
float Opinions::fold_weakest(Feelings feelings, PersonTag about, uint32_t reason) const {
    const auto is_alike = [&](const Feeling& feeling) {
        return feeling.about == about && feeling.reason == reason &&
               feeling.incident != IncidentId::none;
    };
    uint32_t count = 0;
    float total = 0;
    float least = far_away;
    IncidentId weakest = IncidentId::none;
    for (const Feeling& feeling : feelings) {
        if (is_alike(feeling)) {
            const float strength = strength_at(feeling, hour());
            ++count;
            total += strength;
            if (std::abs(strength) < std::abs(least)) {
                least = strength;
                weakest = feeling.incident;
            }
        }
    }
    if (count < incidents_per_reason) {
        return 0;
    }
    feelings.erase_if(
        [&](const Feeling& feeling) { return is_alike(feeling) && feeling.incident == weakest; });
    return std::abs(total) < rules_.reasons[reason].most ? least : 0;
}

void Opinions::add_to(Feelings feelings, uint32_t subject, Cause cause) {
    const PersonTag about = people_[subject].tag;
    if (!cause.is_everyday) {
        people_[subject].is_noted = true;
    }
    const ReasonRule& rule = rules_.reasons[cause.reason];
    const uint32_t now = hour();
    const std::span<Feeling> all = feelings;
    const auto same = std::find_if(all.begin(), all.end(), [&](const Feeling& feeling) {
        return feeling.about == about && feeling.reason == cause.reason &&
               feeling.incident == cause.incident;
    });
    const bool is_new = same == all.end();
    if (!is_new && (cause.incident != IncidentId::none || rule.is_tie)) {
        return;
    }
    if (cause.incident != IncidentId::none) {
        cause.amount += fold_weakest(feelings, about, cause.reason);
    }
    const float before = is_new ? 0 : strength_at(*same, now);
    const bool is_everyday = cause.is_everyday && (is_new || same->is_everyday != 0);
    Feeling* feeling = is_new ? room_in(feelings, cause, now) : &*same;
    if (feeling != nullptr) {
        const float most = std::min(
            strongest_reason, std::max({rule.most, std::abs(cause.amount), std::abs(before)}));
        const float after = std::clamp(before + cause.amount, -most, most);
        *feeling = {about,
                    now & Feeling::hour_mask,
                    is_everyday ? 1U : 0U,
                    static_cast<uint8_t>(cause.reason),
                    static_cast<int16_t>(after * Feeling::steps_per_point),
                    cause.incident};
    }
}

void Opinions::add(uint32_t holder, uint32_t subject, const Cause& cause) {
    add_to(people_.feelings(holder), subject, cause);
}

void Opinions::draw_towards(uint32_t holder, uint32_t subject, Bond bond, float degree,
                            float share) {
    const uint32_t reason = rules_.row(bond);
    const float aim = degree * rules_.reasons[reason].amount;
    add(holder, subject, {reason, share * (aim - strength_of(holder, subject, bond)), true});
}

void Opinions::set(uint32_t holder, uint32_t subject, uint32_t reason, float amount) {
    drop(holder, subject, reason);
    if (std::abs(amount) >= faintest_reason) {
        add(holder, subject, {reason, std::clamp(amount, -strongest_reason, strongest_reason)});
    }
}

void Opinions::add_shared(uint32_t faction, uint32_t subject, const Cause& cause) {
    shared_[faction].erase_if([&](const Feeling& feeling) {
        return !people_.is_expected(feeling.about) ||
               std::abs(strength_at(feeling, hour())) < faintest_reason;
    });
    add_to(shared_[faction], subject, cause);
}

void Opinions::drop(uint32_t holder, uint32_t subject, uint32_t reason) {
    people_.feelings(holder).erase_if([&](const Feeling& feeling) {
        return feeling.about == people_.tag_of(subject) && feeling.reason == reason;
    });
}

void Opinions::drop_shared(uint32_t faction, uint32_t subject, uint32_t reason) {
    shared_[faction].erase_if([&](const Feeling& feeling) {
        return feeling.about == people_.tag_of(subject) && feeling.reason == reason;
    });
}

void Opinions::set_tie(uint32_t holder, uint32_t subject, uint32_t reason, bool holds) {
    const auto set = [&](uint32_t from, uint32_t to, uint32_t tie) {
        holds ? add(from, to, {tie, rules_.reasons[tie].amount}) : drop(from, to, tie);
        note_tie(people_, rules_, from, to, tie, holds);
    };
    set(holder, subject, reason);
    if (const uint32_t returned = rules_.reasons[reason].returned_as; returned != no_index) {
        set(subject, holder, returned);
    }
}

uint32_t Opinions::tied_by(uint32_t holder, Bond bond) const {
    const uint32_t reason = rules_.row(bond);
    for (const Feeling& feeling : people_.feelings(holder)) {
        if (feeling.reason == reason && people_.find(feeling.about) != no_index) {
            return people_.find(feeling.about);
        }
    }
    return no_index;
}

bool Opinions::has_tie(uint32_t holder, Bond bond) const {
    const uint32_t reason = rules_.row(bond);
    const Feelings feelings = people_.feelings(holder);
    return std::any_of(feelings.begin(), feelings.end(), [&](const Feeling& feeling) {
        return feeling.reason == reason && people_.is_expected(feeling.about);
    });
}

Vector<PersonTag> Opinions::kin_of(uint32_t holder) const {
    Vector<PersonTag> kin;
    for (const Feeling& feeling : people_.feelings(holder)) {
        if (rules_.reasons[feeling.reason].is_kin && people_.find(feeling.about) != no_index) {
            kin.push_back(feeling.about);
        }
    }
    return kin;
}

bool Opinions::name_favourite(uint32_t holder, PersonTag& favourite, PersonTag candidate,
                              Milestone milestone) const {
    const float sign = milestone == Milestone::befriended ? 1 : -1;
    const float threshold =
        milestone == Milestone::befriended ? tuning_.friend_above : -tuning_.rival_below;
    const auto degree = [&](PersonTag tag) {
        return people_.find(tag) != no_index ? sign * of(holder, people_.find(tag)) : 0;
    };
    const float held = degree(favourite);
    favourite = held >= threshold / 2 ? favourite : PersonTag::nobody;
    if (candidate == favourite ||
        degree(candidate) < (favourite != PersonTag::nobody
                                 ? std::max(threshold, held + favourite_margin)
                                 : threshold)) {
        return false;
    }
    favourite = candidate;
    return people_[holder].character.reviewed_day != no_index; // Whom they came with is no news.
}

void Opinions::announce_favourite(uint32_t holder, PersonTag favourite, Milestone milestone) {
    const uint32_t subject = people_.find(favourite);
    people_.note_milestone(holder, milestone, people_.lasting_name_of(subject).given);
    announcer_.record(rules_.memories[rules_.row(milestone)].key, holder, subject);
    announcer_.emit(holder,
                    {.kind = EventKind::changed,
                     .text = milestone == Milestone::befriended ? "best_friend" : "worst_rival",
                     .other = people_.id_of(subject),
                     .value = of(holder, subject)});
}

void Opinions::announce(uint32_t holder, NewFavourites changes) {
    if (changes.best_friend) {
        announce_favourite(holder, people_[holder].character.best_friend, Milestone::befriended);
    }
    if (changes.worst_rival) {
        announce_favourite(holder, people_[holder].character.worst_rival, Milestone::fell_out);
    }
}

Opinions::NewFavourites Opinions::reflect(uint32_t holder) {
    Character& character = people_[holder].character;
    const uint32_t now = hour();
    const Feelings feelings = people_.feelings(holder);
    std::array<float, max_feelings> storage;
    size_t kept = 0;
    feelings.erase_if([&](const Feeling& feeling) {
        const ReasonRule& rule = rules_.reasons[feeling.reason];
        const float strength = strength_at(feeling, now);
        const bool is_here = people_.find(feeling.about) != no_index;
        const bool goes = !(is_here || people_.is_expected(feeling.about)) ||
                          (!rule.is_tie && std::abs(strength) < faintest_reason);
        storage[kept] = is_here && !rule.is_kin && !rule.is_impersonal ? strength : 0;
        kept += goes ? 0 : 1;
        return goes;
    });
    // Each person's total goes by the first of the reasons for them. Kin count only as rivals.
    const std::span<float> totals(storage.data(), kept);
    uint64_t seen = 0; // A bit for each remainder of a tag, so that most need no search.
    for (size_t index = 0; index < kept; ++index) {
        const PersonTag subject = feelings[index].about;
        const uint64_t bit = uint64_t{1} << (static_cast<uint32_t>(subject) % 64);
        if ((std::exchange(seen, seen | bit) & bit) == 0) {
            continue;
        }
        const Feeling* first =
            std::find_if(feelings.begin(), feelings.end(),
                         [&](const Feeling& other) { return other.about == subject; });
        if (first != &feelings[index] && people_.find(subject) != no_index) {
            float& total = totals[first - feelings.begin()];
            total = totals[index] = 0;
            weigh(feelings, subject, [&](const Feeling& reason, float amount) {
                const ReasonRule& rule = rules_.reasons[reason.reason];
                total += rule.is_kin || rule.is_impersonal ? 0 : amount;
            });
        }
    }
    const auto about = [&](size_t index) {
        return index < feelings.size() ? feelings[index].about : PersonTag::nobody;
    };
    const auto [least, most] = std::minmax_element(totals.begin(), totals.end());
    const PersonTag dearest =
        !totals.empty() && *most > 0 ? about(most - totals.begin()) : PersonTag::nobody;
    const NewFavourites changes{
        name_favourite(holder, character.best_friend, dearest, Milestone::befriended),
        name_favourite(holder, character.worst_rival, about(least - totals.begin()),
                       Milestone::fell_out)};
    Random random(people_[holder].random_seed, Purpose::friendship, now);
    character.companion =
        about(random.by_weight(totals, [](float total) { return square(std::max(0.0F, total)); }));
    return changes;
}

void Opinions::describe_state(Archive& archive, const Rules& rules) {
    archive.begin_record("standings");
    for (uint32_t faction = 0; faction < rules_.factions.size(); ++faction) {
        shared_.describe_row(archive, rules_.factions[faction].key, faction, max_feelings, rules);
    }
    archive.end_record();
}

void Opinions::take_over(const Opinions& old, const Translation& translation) {
    for (uint32_t faction = 0; faction < old.rules_.factions.size(); ++faction) {
        for (const Feeling& feeling :
             old.shared_by(translation.factions.drops(faction) ? no_row : faction)) {
            shared_[translation.factions(faction)].push_back(feeling);
        }
    }
}

} // namespace thorp
