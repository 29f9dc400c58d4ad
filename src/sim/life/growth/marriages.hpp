#pragma once

#include "sim/life/growth/housing.hpp"
#include "sim/life/rules/relatives.hpp"
#include "sim/life/society/news.hpp"

namespace thorp {

/// Courting and marrying, the good and bad years that follow, and parting.
class Marriages {
public:
    Marriages(const Content& content, const Clock& clock, People& people,
              const Announcer& announcer, const Circumstances& circumstances, Opinions& opinions,
              const Relatives& relatives, Population& population, News& news, Housing& housing)
        : content_(content), clock_(clock), people_(people), announcer_(announcer),
          circumstances_(circumstances), opinions_(opinions), relatives_(relatives),
          population_(population), news_(news), housing_(housing) {}

    /// Once a day.
    void review(uint32_t slot, Random& random);

private:
    [[nodiscard]] bool is_free_to_change(uint32_t slot) const;
    [[nodiscard]] bool is_single(uint32_t slot) const;
    [[nodiscard]] bool was_married(uint32_t slot) const;
    [[nodiscard]] float courting_rate(uint32_t slot) const;
    [[nodiscard]] bool are_kin(uint32_t first, uint32_t second) const;
    [[nodiscard]] bool may_court(uint32_t first, uint32_t second) const;
    [[nodiscard]] bool is_willing(uint32_t courted, uint32_t suitor) const;
    void court(uint32_t slot);
    void marry(uint32_t slot, uint32_t other);
    void move_in_together(uint32_t slot, uint32_t other);
    void disappoint_suitors(uint32_t beloved, uint32_t spouse);
    void live_together(uint32_t slot, uint32_t spouse, Random& random);
    void part(uint32_t slot, uint32_t spouse);

    const Content& content_;
    const Clock& clock_;
    People& people_;
    const Announcer& announcer_;
    const Circumstances& circumstances_;
    Opinions& opinions_;
    const Relatives& relatives_;
    Population& population_;
    News& news_;
    Housing& housing_;
    const FateTuning& tuning_ = content_.rules.tuning.fate;
};

} // namespace thorp
