#include "sim/life/travel/cut_off.hpp"

#include "sim/nav/route.hpp"

namespace thorp {
namespace {

/// An obstacle that moves in every frame must not cost a search in every frame.
constexpr Time pause_before_looking = 1000;
constexpr uint32_t looks_per_step = 64;
constexpr uint32_t most_wishes = 4 * max_people;

} // namespace

bool CutOff::has_lapsed(const Wish& wish) const {
    const uint32_t slot = people_.find(wish.who);
    return slot == no_index || people_[slot].situation.number != wish.choice;
}

void CutOff::note(uint32_t slot, const Position& goal) {
    if (!ground_.may_be_barred(positions_.position_of(slot), goal)) {
        return;
    }
    if (wishes_.size() >= tidies_at_) {
        std::erase_if(wishes_, [&](const Wish& wish) { return has_lapsed(wish); });
        tidies_at_ = 2 * count_of(wishes_) + looks_per_step;
        unchecked_ = unchecked_ > 0 ? count_of(wishes_) : 0;
    }
    if (wishes_.size() < most_wishes) {
        wishes_.push_back({people_.id_of(slot), people_[slot].situation.number, goal});
    }
}

void CutOff::look_again() {
    unchecked_ = count_of(wishes_);
    looks_at_ = unchecked_ > 0 ? std::min(looks_at_, clock_.after(pause_before_looking)) : never;
}

void CutOff::step(FunctionRef<void(uint32_t)> go_on) {
    if (clock_.now() < looks_at_) {
        return;
    }
    for (uint32_t looks = 0;
         unchecked_ > 0 && looks < looks_per_step && budget_.steps_left() > 0;) {
        const Wish wish = wishes_[--unchecked_];
        if (!has_lapsed(wish)) {
            ++looks;
            const uint32_t slot = wish.who.slot;
            const RouteRequest request{positions_.stopping_place(slot), wish.goal, false,
                                       keys_.traveller(slot)};
            const Route route = find_route(ground_.terrain(), request);
            budget_.charge(route.cost.work);
            if (route.path == nullptr) {
                continue;
            }
            go_on(slot);
        }
        wishes_[unchecked_] = wishes_.back();
        wishes_.pop_back();
    }
    looks_at_ = unchecked_ > 0 ? clock_.next_step() : never;
}

void CutOff::describe_state(Archive& archive) {
    archive.begin_record("cut_off");
    archive.list("wishes", wishes_, most_wishes, [&](Wish& wish) {
        archive.begin_record({});
        archive.record("who", wish.who);
        archive.field("choice", wish.choice);
        archive.record("goal", wish.goal, ground_.zone_count());
        archive.end_record();
    });
    archive.field("unchecked", unchecked_, {0, count_of(wishes_)});
    archive.field("tidies_at", tidies_at_);
    archive.optional_time("looks_at", looks_at_);
    archive.end_record();
}

/// The patch itself may have opened a way.
void CutOff::take_over(const CutOff& old, const Translation& translation) {
    wishes_ = old.wishes_;
    tidies_at_ = old.tidies_at_;
    std::erase_if(wishes_,
                  [&](const Wish& wish) { return translation.zones.drops(wish.goal.zone); });
    for (Wish& wish : wishes_) {
        wish.goal = translation(wish.goal);
    }
    look_again();
}

} // namespace thorp
