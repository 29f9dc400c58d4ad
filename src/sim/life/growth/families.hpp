#pragma once

#include "sim/life/control.hpp"
#include "sim/life/growth/housing.hpp"
#include "sim/life/society/news.hpp"

namespace thorp {

/// Courting, marrying, being born and dying.
class Families {
public:
    struct Peers {
        Population& population;
        Housing& housing;
        Control& control;
        News& news;
    };

    Families(const LifeParts& life, const Peers& peers, const uint64_t& seed)
        : life_(life), tuning_(life.content.rules.tuning.fate), peers_(peers), seed_(seed) {}

    /// They may be dead afterwards.
    void review(uint32_t slot, Random& random);
    /// Adds the children who are due. It outdates references to people.
    void deliver();

    void describe_state(Archive& archive);
    void take_over(const Families& old) { in_labour_ = old.in_labour_; }

private:
    [[nodiscard]] bool is_single(uint32_t slot) const;
    [[nodiscard]] bool are_kin(uint32_t first, uint32_t second) const;
    void court(uint32_t slot);
    void marry(uint32_t slot, uint32_t other);
    void move_in_together(uint32_t slot, uint32_t other);
    void conceive(uint32_t slot, uint32_t spouse, Random& random);
    void give_birth(uint32_t mother);
    void die(uint32_t slot, std::string_view cause);
    /// Tells the kin of `who`, from whom it travels on.
    void spread(Tidings tidings, uint32_t who, uint32_t about);

    LifeParts life_;
    const FateTuning& tuning_;
    Peers peers_;
    const uint64_t& seed_;
    Vector<PersonTag> in_labour_;
};

} // namespace thorp
