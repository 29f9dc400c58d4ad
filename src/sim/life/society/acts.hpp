#pragma once

#include "sim/life/society/deeds.hpp"
#include "sim/life/society/staging.hpp"

namespace thorp {

/// Takes a deed from the thought of it to its end: going after the target, asking the game, and
/// acting it out. Unwatched, and with the target at hand, all of that takes no time.
class Acts {
public:
    Acts(const Content& content, const Clock& clock, const Places& places, const People& people,
         Attempts& attempts, const Matcher& matcher, const Presence& presence,
         Opportunities& opportunities, Staging& staging, Deeds& deeds, Voices& voices)
        : content_(content), clock_(clock), places_(places), people_(people), attempts_(attempts),
          matcher_(matcher), presence_(presence), opportunities_(opportunities), staging_(staging),
          deeds_(deeds), voices_(voices) {}

    /// Someone has thought of a deed, and does it if they find the opportunity.
    void try_deed(uint32_t slot, uint32_t kind);
    /// Runs the grid line that the clock stands on.
    void step();

    void handle(const DoDeed& command, Ticket ticket);
    void handle(const AllowDeed& command, Ticket ticket);

private:
    using Stage = Attempt::Stage;

    [[nodiscard]] const DeedRule& rule_of(const Attempt& attempt) const {
        return content_.rules.deeds[attempt.deed.kind];
    }
    [[nodiscard]] bool is_taken_up(const Deed& deed) const;
    [[nodiscard]] bool is_watched(const Deed& deed) const;
    [[nodiscard]] bool has_lapsed(const Attempt& attempt) const;
    void enter(Attempt& attempt, Stage stage, Time span) const;

    // Each of these moves an attempt on to its next stage.
    void advance(Attempt& attempt);
    void begin(Attempt& attempt);
    void close_in(Attempt& attempt);
    void confront(Attempt& attempt);
    void take_answer(Attempt& attempt, bool yes);
    void act(Attempt& attempt);
    void finish(Attempt& attempt);
    void end(Attempt& attempt);

    void pose(const Attempt& attempt, bool with_animations);

    const Content& content_;
    const Clock& clock_;
    const Places& places_;
    const People& people_;
    Attempts& attempts_;
    const Matcher& matcher_;
    const Presence& presence_;
    Opportunities& opportunities_;
    Staging& staging_;
    Deeds& deeds_;
    Voices& voices_;
    const SocietyTuning& tuning_ = content_.rules.tuning.society;
};

} // namespace thorp
