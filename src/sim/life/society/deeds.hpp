#pragma once

#include "sim/life/society/consequences.hpp"
#include "sim/life/society/opportunities.hpp"

namespace thorp {

/// The moment at which a deed takes effect: consent, chance, effects and witnesses.
class Deeds {
public:
    Deeds(const Content& content, const Clock& clock, const People& people,
          const Announcer& announcer, Attempts& attempts, const Matcher& matcher,
          const Presence& presence, News& news, Consequences& consequences, Voices& voices)
        : content_(content), clock_(clock), people_(people), announcer_(announcer),
          attempts_(attempts), matcher_(matcher), presence_(presence), news_(news),
          consequences_(consequences), voices_(voices) {}

    /// Its actor and any target must be in the town. Either may be dead afterwards.
    DeedOutcome perform(const Deed& deed, Ticket ticket = 0);
    /// The game has said no to it.
    void forbid(const Deed& deed) const;
    /// `subject` says why, or for a deed that was done, names its incident.
    void announce(const Deed& deed, EventKind kind, std::string_view subject, Ticket ticket,
                  uint64_t question = 0) const;

private:
    [[nodiscard]] DeedOutcome outcome_of(const Deed& deed) const;
    [[nodiscard]] Grounds grounds_for(const Deed& deed) const;
    /// Enters one that was done in the chronicle, with the wrong that it is for.
    [[nodiscard]] EntryId record(const Deed& deed) const;
    /// Empty for one that is only the town's passing news.
    [[nodiscard]] String key_for_incident(const Deed& deed);
    /// Whether the game ordered it, or it is done to a player.
    [[nodiscard]] bool concerns_the_game(const Deed& deed) const;
    [[nodiscard]] Consequences::Cause cause_for(const Deed& deed) const;

    const Content& content_;
    const Clock& clock_;
    const People& people_;
    const Announcer& announcer_;
    Attempts& attempts_;
    const Matcher& matcher_;
    const Presence& presence_;
    News& news_;
    Consequences& consequences_;
    Voices& voices_;
    Vector<uint32_t> near_;
};

} // namespace thorp
