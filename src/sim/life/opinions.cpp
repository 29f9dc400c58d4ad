#include "sim/life/opinions.hpp"

#include "base/random.hpp"
#include "sim/life/nature.hpp"

namespace thorp {

namespace {

/// A reason that has faded to this is forgotten.
constexpr float faintest_reason = 0.5F;
/// However many ties and grievances someone has, there is room for this many acquaintances.
constexpr uint32_t fewest_everyday = 6;
/// By how much someone must outdo a best friend or a worst rival, to take their place.
constexpr float favourite_margin = 12;

} // namespace

float Opinions::sum_of(std::span<const Feeling> feelings, PersonTag about) const {
    float sum = 0;
    for (const Feeling& feeling : feelings) {
        sum += feeling.about == about ? strength_of(feeling) : 0;
    }
    return sum;
}

float Opinions::of(uint32_t holder, uint32_t subject) const {
    const Character& character = people_[holder].character;
    const PersonTag about = people_.tag_of(subject);
    return sum_of(character.feelings.items(), about) + sum_of(shared_by(character.faction), about);
}

float Opinions::standing(uint32_t faction, uint32_t subject) const {
    double sum = 0;
    uint32_t members = 0;
    for (uint32_t holder = 0; holder < people_.slot_count(); ++holder) {
        if (people_[holder].alive && people_[holder].character.faction == faction &&
            holder != subject) {
            sum += of(holder, subject);
            ++members;
        }
    }
    return members > 0 ? static_cast<float>(sum / members)
                       : sum_of(shared_by(faction), people_.tag_of(subject));
}

/// Null if all that it could push out is stronger.
Feeling* Opinions::room_in(Feelings& feelings, const Cause& cause, uint32_t now) const {
    if (feelings.size() < Feelings::usual_size) {
        return &feelings.push_back({});
    }
    const bool is_full = feelings.size() == max_feelings;
    Feeling* weakest = nullptr;
    float least = far_away;
    uint32_t everyday = 0;
    for (Feeling& feeling : feelings.items()) {
        everyday += feeling.is_everyday;
        if (feeling.is_everyday != 0 || (is_full && !rules_.reasons[feeling.reason].is_tie)) {
            if (const float strength = std::abs(strength_at(feeling, now)); strength < least) {
                weakest = &feeling;
                least = strength;
            }
        }
    }
    const bool is_stronger = least < std::abs(cause.amount);
    if (!is_full && (everyday + (cause.is_everyday ? 1 : 0) <= fewest_everyday ||
                     !(is_stronger || cause.is_everyday))) {
        return &feelings.push_back({});
    }
    return is_stronger || rules_.reasons[cause.reason].is_tie ? weakest : nullptr;
}

bool Opinions::add_to(Feelings& feelings, PersonTag about, const Cause& cause) const {
    const ReasonRule& rule = rules_.reasons[cause.reason];
    const uint32_t now = hour();
    const std::span<Feeling> all = feelings.items();
    const auto same = std::find_if(all.begin(), all.end(), [&](const Feeling& feeling) {
        return feeling.about == about && feeling.reason == cause.reason &&
               feeling.incident == cause.incident;
    });
    const bool is_new = same == all.end();
    if (!is_new && (cause.incident != IncidentId::none || rule.is_tie)) {
        return false;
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
    return feeling != nullptr;
}

void Opinions::add(uint32_t holder, uint32_t subject, const Cause& cause) {
    add_to(people_[holder].character.feelings, people_.tag_of(subject), cause);
}

void Opinions::add_shared(uint32_t faction, uint32_t subject, const Cause& cause) {
    shared_[faction].erase_if([&](const Feeling& feeling) {
        return people_.find(feeling.about) == no_index ||
               std::abs(strength_of(feeling)) < faintest_reason;
    });
    add_to(shared_[faction], people_.tag_of(subject), cause);
}

void Opinions::drop(uint32_t holder, uint32_t subject, uint32_t reason) {
    people_[holder].character.feelings.erase_if([&](const Feeling& feeling) {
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
    };
    set(holder, subject, reason);
    if (const uint32_t returned = rules_.reasons[reason].returned_as; returned != no_index) {
        set(subject, holder, returned);
    }
}

uint32_t Opinions::tied_by(uint32_t holder, uint32_t reason) const {
    for (const Feeling& feeling : people_[holder].character.feelings.items()) {
        if (feeling.reason == reason && people_.find(feeling.about) != no_index) {
            return people_.find(feeling.about);
        }
    }
    return no_index;
}

Vector<PersonTag> Opinions::kin_of(uint32_t holder) const {
    Vector<PersonTag> kin;
    for (const Feeling& feeling : people_[holder].character.feelings.items()) {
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
    const int64_t today = calendar_.day_at(clock_.life_now());
    remember(rules_, people_[holder].character,
             Memory::of(rules_.row(milestone), today, people_.lasting_name_of(subject).given),
             today);
    events_.emit(
        clock_.now(),
        people_.event_about(
            holder, {.kind = EventKind::changed,
                     .text = milestone == Milestone::befriended ? "best_friend" : "worst_rival",
                     .other = people_.id_of(subject),
                     .value = of(holder, subject)}));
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
    character.feelings.erase_if([&](const Feeling& feeling) {
        return people_.find(feeling.about) == no_index ||
               (!rules_.reasons[feeling.reason].is_tie &&
                std::abs(strength_at(feeling, now)) < faintest_reason);
    });

    // Each person's total goes by the first of the reasons for them. Kin count only as rivals.
    const std::span<const Feeling> feelings = character.feelings.items();
    std::array<float, max_feelings> storage;
    const std::span<float> totals(storage.data(), feelings.size());
    std::fill(totals.begin(), totals.end(), 0.0F);
    for (const Feeling& feeling : feelings) {
        const auto first =
            std::find_if(feelings.begin(), feelings.end(),
                         [&](const Feeling& subject) { return subject.about == feeling.about; });
        totals[first - feelings.begin()] +=
            rules_.reasons[feeling.reason].is_kin ? 0 : strength_at(feeling, now);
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
    Random random(people_[holder].luck, Purpose::friendship, now);
    character.companion =
        about(random.by_weight(totals, [](float total) { return square(std::max(0.0F, total)); }));
    return changes;
}

void Opinions::describe_state(Archive& archive, const Rules& rules) {
    archive.begin_record("standings");
    for (size_t faction = 0; faction < shared_.size(); ++faction) {
        archive.record(rules_.factions[faction].key, shared_[faction], max_feelings, rules);
    }
    archive.end_record();
}

} // namespace thorp
