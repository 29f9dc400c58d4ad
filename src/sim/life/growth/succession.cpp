#include "sim/life/growth/succession.hpp"

namespace thorp {

void Successions::run_hour() {
    for (uint32_t office = 0; office < content_.rules.offices.size(); ++office) {
        review(office);
    }
}

void Successions::review(uint32_t office) {
    const OfficeRule& rule = content_.rules.offices[office];
    Term& term = circumstances_.terms[office];
    const auto today = static_cast<uint32_t>(clock_.today());
    const uint32_t holder = offices_.holder_of(office);
    const bool has_run_out =
        rule.term_days > 0 &&
        static_cast<float>(today - std::min(today, term.since_day)) >= rule.term_days;
    // A player keeps it while they are away. One that found nobody is tried again the next day.
    if ((holder != no_index && !has_run_out) ||
        (term.is_players && people_.is_expected(term.holder)) || term.sought_on == today) {
        offices_.set_to_work(office);
        return;
    }
    uint32_t successor = no_index;
    for (size_t index = 0; index < rule.succession.size() && successor == no_index; ++index) {
        if (rule.succession[index] != Succession::heir) {
            successor = find_foremost(rule, rule.succession[index]);
        } else if (holder == no_index) {
            successor = find_heir(rule, term.holder);
        }
    }
    if (successor != no_index || term.holder != PersonTag::nobody) {
        offices_.appoint(office, successor);
    }
    term.sought_on = successor == no_index ? today : no_index;
}

bool Successions::may_hold(const OfficeRule& office, uint32_t slot) const {
    const Person& person = people_[slot];
    return person.alive && !person.is_avatar && !person.is_leaving() &&
           (office.who != no_index ? matcher_.fits(office.who, slot) : people_.is_grown(slot));
}

uint32_t Successions::find_heir(const OfficeRule& office, PersonTag last) const {
    const Departed* departed = people_.roll().find(last);
    if (departed == nullptr) {
        return no_index;
    }
    std::tuple best{false, 0U, no_index};
    for (const PersonTag tag : departed->kin) {
        const uint32_t slot = people_.find(tag);
        if (slot == no_index || !may_hold(office, slot)) {
            continue;
        }
        const Character& character = people_[slot].character;
        if (const bool is_child = std::ranges::count(character.descent.parents, last) > 0;
            is_child || tag == departed->spouse) {
            best = std::max(best, {is_child, character.age_days + 1, slot});
        }
    }
    return std::get<2>(best);
}

Vector<float> Successions::esteem() const {
    Vector<float> sums(people_.slot_count());
    for (uint32_t slot = 0; slot < people_.slot_count(); ++slot) {
        for (const Feeling& feeling :
             people_[slot].alive ? people_.feelings(slot) : std::span<const Feeling>()) {
            if (const uint32_t other = people_.find(feeling.about); other != no_index) {
                sums[other] += opinions_.strength_now(feeling);
            }
        }
    }
    return sums;
}

uint32_t Successions::find_foremost(const OfficeRule& office, Succession rule) const {
    const Vector<float> liking = rule == Succession::best_liked ? esteem() : Vector<float>();
    const auto merit_of = [&](uint32_t slot) -> double {
        const Character& character = people_[slot].character;
        if (rule == Succession::best_liked) {
            return liking[slot];
        }
        return static_cast<double>(rule == Succession::eldest ? character.age_days
                                                              : character.money);
    };
    uint32_t best = no_index;
    for (uint32_t slot = 0; slot < people_.slot_count(); ++slot) {
        if (people_[slot].alive && (best == no_index || merit_of(slot) > merit_of(best)) &&
            people_[slot].systems.has(System::job_changes) && !people_[slot].is_held() &&
            may_hold(office, slot)) {
            best = slot;
        }
    }
    return best;
}

} // namespace thorp
