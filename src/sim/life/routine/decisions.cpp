#include "sim/life/routine/decisions.hpp"

namespace thorp {
namespace {

constexpr size_t choices_per_job = 64;

} // namespace

/// Each job writes only its own people. Those with an agenda come afterwards, since it may search.
void Decisions::decide(std::span<const uint32_t> slots) {
    for (const uint32_t slot : slots) {
        livelihood_.end_activity(slot);
    }
    intents_.assign(slots.size(), {});
    jobs_.for_slices(slots.size(), choices_per_job, [&](size_t first, size_t count) {
        prefetcher_.for_choosing(
            count, [&](size_t index) { return slots[first + index]; },
            [&](size_t index) {
                if (situations_.is_plain(people_[slots[first + index]])) {
                    decide_for(slots[first + index], intents_[first + index]);
                }
            });
    });
    for (size_t index = 0; index < slots.size(); ++index) {
        if (intents_[index].activity == no_index) {
            decide_for(slots[index], intents_[index]);
        }
    }
}

void Decisions::decide_for(uint32_t slot, Intent& intent) {
    Person& person = people_[slot];
    situations_.take(slot, person.situation);
    clear_activity(person);
    intent = chooser_.choose(person);
}

void Decisions::resolve(std::span<const uint32_t> slots) {
    invitations_.clear();
    prefetcher_.for_leaving(slots,
                            [&](size_t index) { take_leave(slots[index], intents_[index]); });
    prefetcher_.for_committing(slots, intents_, [&](size_t index) {
        mind_children(slots[index], intents_[index]);
        routine_.commit(slots[index], intents_[index]);
    });
    bring_children();
}

/// Two may mean to leave in one step, so only now is it known who is the last with a child.
void Decisions::mind_children(uint32_t slot, Intent& intent) {
    Person& person = people_[slot];
    const uint32_t here = person.present_at;
    if (intent.place == no_index || intent.place == here || intent.keeps_appointment ||
        person.situation.constraints->is_confined) {
        return;
    }
    person.situation.charge = minding_.charge_of(slot, here);
    if (person.situation.charge == Charge::none) {
        return;
    }
    intent = chooser_.choose(person);
    if (person.situation.charge != Charge::minded) {
        for (const uint32_t ward : minding_.wards_of(slot, here)) {
            wards_.push_back({slot, ward});
        }
    }
}

void Decisions::bring_children() {
    for (const Invitation& ward : wards_) {
        const Person& minder = people_[ward.leader];
        if (minder.doing == Doing::planning && minder.journey.errand == Errand::place) {
            routine_.tag_along(ward.mate, ward.leader);
            walk_with(ward.leader, ward.mate);
        }
    }
    wards_.clear();
}

void Decisions::take_leave(uint32_t slot, const Intent& intent) {
    const Person& person = people_[slot];
    if (intent.place != person.present_at && groups_.kind_for(person) == RoleKind::circle) {
        for (const uint32_t mate : groups_[person.membership.group].members) {
            if (people_[mate].chooses_at <= clock_.calendar_now() + early_) {
                invitations_.push_back({slot, mate});
            }
        }
    }
    transitions_.leave_company(slot);
    transitions_.let_go(slot);
}

void Decisions::ask_along() {
    std::erase_if(invitations_,
                  [&](const Invitation& invitation) { return !may_ask_along(invitation); });
    jobs_.for_slices(invitations_.size(), choices_per_job, [&](size_t first, size_t count) {
        prefetcher_.for_choosing(
            count, [&](size_t index) { return invitations_[first + index].mate; },
            [&](size_t index) {
                if (Invitation& invitation = invitations_[first + index];
                    situations_.is_plain(people_[invitation.mate])) {
                    weigh(invitation);
                }
            });
    });
    for (Invitation& invitation : invitations_) {
        if (!situations_.is_plain(people_[invitation.mate])) {
            weigh(invitation);
        }
        // They may have gone with someone else by now.
        if (invitation.is_accepted && may_ask_along(invitation) &&
            minding_.charge_of(invitation.mate, people_[invitation.mate].present_at) ==
                Charge::none) {
            come_along(invitation);
        }
    }
}

bool Decisions::may_ask_along(const Invitation& invitation) const {
    const Person& leader = people_[invitation.leader];
    const Person& mate = people_[invitation.mate];
    const Time now = clock_.calendar_now();
    return leader.doing == Doing::planning && leader.journey.errand == Errand::place &&
           !leader.keeps_appointment && mate.is_at_rest() && mate.began_at < now &&
           mate.chooses_at <= now + early_ && !mate.is_held() &&
           (mate.chooses_at <= now || !content_.rules.activities[mate.activity].is_shared);
}

void Decisions::take_situation(const Invitation& invitation, Situation& situation) const {
    situations_.take(invitation.mate, situation);
    situation.invited_to = static_cast<uint8_t>(people_[invitation.leader].activity);
    situation.invited_at = people_[invitation.leader].place;
}

/// They weigh it as they would if they left now. If it does not win, they stay as they are.
void Decisions::weigh(Invitation& invitation) const {
    Situation situation;
    take_situation(invitation, situation);
    invitation.is_accepted = chooser_.accepts(people_[invitation.mate], situation);
}

void Decisions::come_along(const Invitation& invitation) {
    const Person& leader = people_[invitation.leader];
    Person& mate = people_[invitation.mate];
    livelihood_.end_activity(invitation.mate);
    take_situation(invitation, mate.situation);
    clear_activity(mate);
    transitions_.leave_company(invitation.mate);
    routine_.commit(invitation.mate, {leader.activity, leader.place});
    if (mate.activity == leader.activity) {
        walk_with(invitation.leader, invitation.mate);
    }
}

/// One who was there already may have begun, and be on their way to a circle.
void Decisions::walk_with(uint32_t leader, uint32_t mate) {
    const Person& person = people_[mate];
    if (person.doing == Doing::planning && person.membership.group == no_index &&
        person.place == people_[leader].place && company_.keeps_company(leader) &&
        company_.keeps_company(mate)) {
        company_.walk_together(leader, mate);
    }
}

} // namespace thorp
