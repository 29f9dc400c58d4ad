#pragma once

#include "sim/life/control/orders.hpp"
#include "sim/life/routine/temptations.hpp"
#include "sim/life/travel/cut_off.hpp"

namespace thorp {

/// Gives people statuses and takes them away, and keeps in step all that those change.
class Statuses {
public:
    Statuses(const Content& content, const Clock& clock, People& people, const Announcer& announcer,
             const Matcher& matcher, Journeys& journeys, CutOff& cut_off, Temptations& temptations,
             Routine& routine, Orders& orders)
        : content_(content), clock_(clock), people_(people), announcer_(announcer),
          matcher_(matcher), journeys_(journeys), cut_off_(cut_off), temptations_(temptations),
          routine_(routine), orders_(orders) {}

    /// Whether it could come to them by chance or by catching.
    [[nodiscard]] bool can_catch(uint32_t slot, uint32_t kind) const;
    /// `days` is 0 for as long as usual. One that they have is never shortened by this.
    void give(uint32_t slot, uint32_t kind, float days = 0, Ticket ticket = 0);
    /// False if they did not have it.
    bool take(uint32_t slot, uint32_t kind, Ticket ticket = 0);
    /// Gives one of the cast what is written for them, and was not in `before`, which may be null.
    void apply_written(uint32_t slot, const CastMember* before = nullptr,
                       const Translation* translation = nullptr);
    /// For after a patch, which may have changed what their statuses do.
    void refit(uint32_t slot);

    void handle(const SetStatus& command, Ticket ticket);
    void handle(const Protect& command, Ticket ticket);

private:
    void follow(uint32_t slot, uint32_t kind);
    void fit_pace(uint32_t slot);

    const Content& content_;
    const Clock& clock_;
    People& people_;
    const Announcer& announcer_;
    const Matcher& matcher_;
    Journeys& journeys_;
    CutOff& cut_off_;
    Temptations& temptations_;
    Routine& routine_;
    Orders& orders_;
    const Vector<StatusRule>& rules_ = content_.rules.statuses;
};

} // namespace thorp
