#include "sim/life/cut_off.hpp"

#include "sim/nav/route.hpp"

namespace thorp {
namespace {

/// An obstacle that moves in every frame must not cost a search in every frame.
constexpr Time pause_before_looking = 1000;
constexpr uint32_t looks_per_step = 64;
constexpr uint32_t most_wishes = 4 * max_people;

} // namespace

bool CutOff::has_lapsed(const Wish& wish) const {
    const uint32_t slot = life_.people.find(wish.who);
    return slot == no_index || life_.people[slot].situation.number != wish.choice;
}

void CutOff::note(uint32_t slot, const Position& goal) {
    if (!life_.ground.may_be_barred(life_.position_of(slot), goal)) {
        return;
    }
    if (wishes_.size() >= tidies_at_) {
        std::erase_if(wishes_, [&](const Wish& wish) { return has_lapsed(wish); });
        tidies_at_ = 2 * count_of(wishes_) + looks_per_step;
        unchecked_ = unchecked_ > 0 ? count_of(wishes_) : 0;
    }
    if (wishes_.size() < most_wishes) {
        wishes_.push_back({life_.people.id_of(slot), life_.people[slot].situation.number, goal});
    }
}

void CutOff::look_again() {
    unchecked_ = count_of(wishes_);
    looks_at_ = unchecked_ > 0 ? std::min(looks_at_, life_.after(pause_before_looking)) : never;
}

void CutOff::step(FunctionRef<void(uint32_t)> go_on) {
    if (life_.clock.now() < looks_at_) {
        return;
    }
    for (uint32_t looks = 0; unchecked_ > 0 && looks < looks_per_step;) {
        const Wish wish = wishes_[--unchecked_];
        if (!has_lapsed(wish)) {
            ++looks;
            const uint32_t slot = wish.who.slot;
            const RouteRequest request{
                life_.journeys.stopping_place(slot), wish.goal, false, {&life_.journeys, slot}};
            if (find_route(life_.ground.terrain(), request).path == nullptr) {
                continue;
            }
            go_on(slot);
        }
        wishes_[unchecked_] = wishes_.back();
        wishes_.pop_back();
    }
    looks_at_ = unchecked_ > 0 ? life_.next_step() : never;
}

void CutOff::describe_state(Archive& archive) {
    archive.begin_record("cut_off");
    archive.list("wishes", wishes_, most_wishes, [&](Wish& wish) {
        archive.begin_record({});
        archive.record("who", wish.who);
        archive.field("choice", wish.choice);
        archive.record("goal", wish.goal, life_.ground.zone_count());
        archive.end_record();
    });
    archive.field("unchecked", unchecked_, {0, count_of(wishes_)});
    archive.field("tidies_at", tidies_at_);
    archive.optional_time("looks_at", looks_at_);
    archive.end_record();
}

} // namespace thorp
