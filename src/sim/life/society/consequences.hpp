#pragma once

#include "sim/life/control/control.hpp"
#include "sim/life/control/offices.hpp"
#include "sim/life/control/place_statuses.hpp"
#include "sim/life/control/statuses.hpp"
#include "sim/life/economy/livelihood.hpp"
#include "sim/life/population/presence.hpp"
#include "sim/life/rules/needs.hpp"
#include "sim/life/society/news.hpp"

namespace thorp {

/// Carries out effects.
class Consequences {
public:
    /// What some effects come of. Any of the three may be missing.
    struct Cause {
        std::string_view key{}; ///< Of the deed, the status or the memory.
        PersonTag actor = PersonTag::nobody;
        PersonTag target = PersonTag::nobody;
        uint32_t place = no_index;
        bool is_deed = false;
        uint8_t links = 0;         ///< How many deeds have led up to it.
        bool is_commanded = false; ///< Then even the protected may die of it.
    };

    Consequences(const Content& content, const Clock& clock, const Places& places, People& people,
                 const Circumstances& circumstances, Opinions& opinions, Incidents& incidents,
                 Attempts& attempts, const Matcher& matcher, Economy& economy,
                 const Livelihood& livelihood, Stores& stores, Estates& estates,
                 const Population& population, const Presence& presence, Plans& plans,
                 Control& control, Statuses& statuses, PlaceStatuses& place_statuses,
                 Offices& offices, News& news)
        : content_(content), clock_(clock), places_(places), people_(people),
          circumstances_(circumstances), opinions_(opinions), incidents_(incidents),
          attempts_(attempts), matcher_(matcher), economy_(economy), livelihood_(livelihood),
          stores_(stores), estates_(estates), population_(population), presence_(presence),
          plans_(plans), control_(control), statuses_(statuses), place_statuses_(place_statuses),
          offices_(offices), news_(news) {}

    /// `list` may be `no_index`. Anyone may be dead afterwards.
    void apply(uint32_t list, Cause cause);
    /// Applies the effects of the statuses and memories that have come since the last call.
    void catch_up();
    /// Unless they are a player, protected or in the game's hands; or unless the cause is built in,
    /// and the town allows no such death.
    void kill(uint32_t slot, const Cause& cause, bool is_built_in);

private:
    void apply_one(const Effect& effect, const Cause& cause, bool is_built_in, Random& random);
    [[nodiscard]] Members people_in(Party party, const Cause& cause) const;
    void change(uint32_t slot, const Effect& effect, const Cause& cause, bool is_built_in);
    void change_regard(uint32_t slot, const Effect& effect, uint32_t other);
    void change_need(uint32_t slot, const Effect& effect);
    void gather(uint32_t slot, const Effect& effect, const Cause& cause);
    void settle(const Effect& effect, const Cause& cause);
    /// Each is missing if the party is.
    [[nodiscard]] Money* account_of(Party party, const Cause& cause);
    [[nodiscard]] std::optional<Stores::Store> store_of(Party party, const Cause& cause) const;
    void move_coins(const Effect& effect, const Cause& cause);
    void move_goods(const Effect& effect, const Cause& cause);

    const Content& content_;
    const Clock& clock_;
    const Places& places_;
    People& people_;
    const Circumstances& circumstances_;
    Opinions& opinions_;
    Incidents& incidents_;
    Attempts& attempts_;
    const Matcher& matcher_;
    Economy& economy_;
    const Livelihood& livelihood_;
    Stores& stores_;
    Estates& estates_;
    const Population& population_;
    const Presence& presence_;
    Plans& plans_;
    Control& control_;
    Statuses& statuses_;
    PlaceStatuses& place_statuses_;
    Offices& offices_;
    News& news_;
    Vector<Befalling> befallen_;
};

} // namespace thorp
