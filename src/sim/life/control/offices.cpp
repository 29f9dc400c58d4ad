#include "sim/life/control/offices.hpp"

namespace thorp {

void Offices::appoint(uint32_t office, uint32_t slot, Ticket ticket) {
    const OfficeRule& rule = rules_[office];
    const uint32_t before = holder_of(office);
    circumstances_.terms[office] = {slot != no_index ? people_.tag_of(slot) : PersonTag::nobody,
                                    static_cast<uint32_t>(clock_.today()),
                                    slot != no_index && people_[slot].is_avatar};
    ++circumstances_.decrees;
    if (before != no_index && before != slot) {
        announcer_.record("deposed", before, slot, rule.key);
    }
    if (slot != no_index && before != slot) {
        announcer_.record("appointed", slot, no_index, rule.key);
    }
    if (before != no_index && before != slot && rule.job != no_index &&
        people_[before].job == rule.job) {
        population_.set_job(people_[before], no_index, no_index);
        routine_.think_again(before, Occasion::plan_changed);
    }
    for (const uint32_t one : {before, slot}) {
        if (one != no_index) {
            people_.note_new_station(one);
        }
    }
    set_to_work(office);
    cut_off_.look_again(); // It may be their key to a door.
    announcer_.emit_about(slot, {.kind = EventKind::appointed, .text = rule.key, .ticket = ticket});
}

void Offices::set_to_work(uint32_t office) {
    const OfficeRule& rule = rules_[office];
    const uint32_t slot = holder_of(office);
    // Of two offices with duties, the one that they are at already has them.
    const auto is_their_job = [&](const OfficeRule& other) {
        return other.job != no_index && other.job == people_[slot].job &&
               holder_of(static_cast<uint32_t>(&other - rules_.data())) == slot;
    };
    if (slot == no_index || rule.job == no_index || people_[slot].is_avatar ||
        std::ranges::any_of(rules_, is_their_job)) {
        return;
    }
    Person& person = people_[slot];
    if (const uint32_t seat = rule.seat != no_index ? population_.if_standing(rule.seat)
                                                    : population_.usual_workplace(person, rule.job);
        seat != no_index) {
        routine_.think_again(
            slot, Occasion::plan_changed); // They are paid for the work that they were at.
        population_.set_job(person, rule.job, seat);
    }
}

void Offices::apply_written(const Translation* translation) {
    for (uint32_t office = 0; office < rules_.size(); ++office) {
        const String& holder = rules_[office].holder;
        const uint32_t old_row =
            translation != nullptr ? translation->offices.earlier[office] : no_index;
        const bool is_news =
            old_row == no_index || translation->cast.key_after(
                                       translation->before.rules.offices[old_row].holder) != holder;
        if (const uint32_t slot = people_.find(std::string_view(holder));
            slot != no_index && is_news) {
            appoint(office, slot);
        }
    }
}

void Offices::judge(uint32_t slot) {
    for (uint32_t office = 0; office < rules_.size(); ++office) {
        const uint32_t ruler = holder_of(office);
        if (ruler == no_index || ruler == slot || !people_.understands(slot)) {
            continue;
        }
        for (const Judgement& judgement : rules_[office].judgements) {
            const float amount = matcher_.fits(judgement.who, slot, ruler)
                                     ? judgement.by.at(circumstances_.variables[judgement.variable])
                                     : 0;
            opinions_.set(slot, ruler, judgement.reason,
                          amount * (amount < 0 ? people_.leaning(slot, Leaning::grudge) : 1));
        }
    }
}

void Offices::handle(const Appoint& command, Ticket ticket) {
    const uint32_t office = index_of(command.office, keys_of(rules_), "office");
    appoint(office, command.who.is_given() ? people_.need(command.who) : no_index, ticket);
}

} // namespace thorp
