#pragma once

#include "sim/life/life_parts.hpp"

namespace thorp {

/// Who talks, walks and queues with whom. It is the same watched or not, except that those who are
/// watched have to walk over. How they stand once there is the business of manners/.
class Company {
public:
    explicit Company(const LifeParts& life)
        : life_(life), tuning_(life.content.rules.tuning.company) {}

    /// For someone who has begun an activity: they may queue, or look for someone to talk to.
    void settle_in(uint32_t slot);
    /// For someone who has been served.
    void leave_counter(uint32_t slot);
    /// Takes them out of any group.
    void leave(uint32_t slot);
    /// Whether their turn or their chat is over, or everyone else has gone.
    [[nodiscard]] bool is_over(uint32_t slot) const;
    /// For someone who stays: wakes them for whatever ends first.
    void set_alarm(uint32_t slot);

    /// Brings people who are in no group together, for as long as no other order comes.
    void gather(std::span<const uint32_t> slots);
    /// Likewise, for a short while, and out of the way.
    void stop_for_chat(uint32_t first, uint32_t second);
    /// Sends someone to `host`'s conversation, which is opened if need be. False if it is full.
    [[nodiscard]] bool send_to_join(uint32_t slot, uint32_t host);
    /// Takes in someone who already stands at `host`'s circle.
    void admit(uint32_t slot, uint32_t host);
    /// Sends a member to their circle or queue.
    void approach(uint32_t slot);
    /// Ends a journey to a circle or queue. False if that has moved, and they have gone after it.
    [[nodiscard]] bool reach(uint32_t slot);
    /// Bodies notice sooner that someone has walked off, but the others may have none.
    [[nodiscard]] bool is_far_from_circle(uint32_t slot, const Position& position) const;
    void split_if_too_large(uint32_t group);
    /// Notes where the bodies have carried a member's circle.
    void move_circle(uint32_t slot, Vec2 middle);

    /// Both must have just set off for the same goal.
    void walk_together(uint32_t leader, uint32_t companion, float haste = 1);
    /// Turns those who came to a place together into a conversation there.
    void stay_together(std::span<const uint32_t> slots);

    /// Gives a member who comes into view a place to stand.
    void find_spot(uint32_t slot);
    [[nodiscard]] Role role_of(uint32_t slot) const;

private:
    [[nodiscard]] bool join_queue(uint32_t slot);
    [[nodiscard]] uint32_t draw_size(Random& random) const;
    void mingle(uint32_t slot);
    [[nodiscard]] float draw_of(uint32_t slot, const Group& group) const;
    void note_arrival(uint32_t slot);
    [[nodiscard]] bool is_abandoned(uint32_t slot) const;
    uint32_t open_conversation(uint32_t founder, uint32_t place, uint32_t wanted_size);
    void find_pitch_for(uint32_t group);
    [[nodiscard]] Position pitch_near(const Position& near, uint32_t group) const;
    [[nodiscard]] Position meeting_point(std::span<const uint32_t> slots) const;
    [[nodiscard]] Position place_in_line(uint32_t slot) const;
    [[nodiscard]] float radius_of(const Group& group) const;
    [[nodiscard]] uint32_t rank_of(uint32_t slot) const;
    [[nodiscard]] const Group& group_of(uint32_t slot) const {
        return life_.groups[life_.people[slot].membership.group];
    }

    LifeParts life_;
    const CompanyTuning& tuning_;
};

} // namespace thorp
