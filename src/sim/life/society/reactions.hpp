#pragma once

#include "sim/content/content.hpp"
#include "sim/life/control/control.hpp"
#include "sim/life/control/holds.hpp"
#include "sim/life/control/orders.hpp"
#include "sim/life/routine/routine.hpp"
#include "sim/life/rules/choice.hpp"
#include "sim/life/rules/keys.hpp"
#include "sim/life/society/guards.hpp"
#include "sim/life/store/announcer.hpp"
#include "sim/life/store/circumstances.hpp"
#include "sim/life/store/incidents.hpp"
#include "sim/life/store/opinions.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/store/voices.hpp"
#include "sim/life/travel/positions.hpp"
#include "sim/nav/ground.hpp"
#include "sim/protocol/clock.hpp"

namespace thorp {

/// What people do on learning of an incident. Most reactions are orders that they give themselves,
/// so the game's orders and holds come first, and end them.
class Reactions {
public:
    Reactions(const Content& content, const Clock& clock, const Ground& ground, People& people,
              const Announcer& announcer, const Circumstances& circumstances,
              const Opinions& opinions, const Keys& keys, const Chooser& chooser,
              const Positions& positions, Routine& routine, Orders& orders, Holds& holds,
              Guards& guards, Voices& voices)
        : content_(content), clock_(clock), ground_(ground), people_(people), announcer_(announcer),
          circumstances_(circumstances), opinions_(opinions), keys_(keys), chooser_(chooser),
          positions_(positions), routine_(routine), orders_(orders), holds_(holds), guards_(guards),
          voices_(voices) {}

    void react(uint32_t slot, const Incident& incident, uint32_t roles);

private:
    /// `no_index` unless they know who it was, and that one is in the town.
    [[nodiscard]] uint32_t culprit_known_to(uint32_t slot, const Incident& incident) const;
    [[nodiscard]] bool applies(uint32_t slot, const Incident& incident,
                               const ReactionRule& rule) const;
    /// `no_index` if there is nobody to go to, or they would not inform on the culprit.
    [[nodiscard]] uint32_t find_guard(uint32_t slot, const Incident& incident) const;
    [[nodiscard]] Order order_for(uint32_t slot, const Incident& incident, const ReactionRule& rule,
                                  Random& random) const;
    void begin(uint32_t slot, const Incident& incident, const ReactionRule& rule, uint32_t guard,
               Random& random);

    const Content& content_;
    const Clock& clock_;
    const Ground& ground_;
    People& people_;
    const Announcer& announcer_;
    const Circumstances& circumstances_;
    const Opinions& opinions_;
    const Keys& keys_;
    const Chooser& chooser_;
    const Positions& positions_;
    Routine& routine_;
    Orders& orders_;
    Holds& holds_;
    Guards& guards_;
    Voices& voices_;
};

} // namespace thorp
