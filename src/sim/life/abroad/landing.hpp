#pragma once

#include "sim/life/abroad/strangers.hpp"
#include "sim/life/control/control.hpp"
#include "sim/life/control/statuses.hpp"
#include "sim/life/economy/stores.hpp"
#include "sim/life/store/incidents.hpp"

namespace thorp {

/// Makes the people of a passage people of this town.
class Landing {
public:
    /// Where travellers step into the town.
    struct Quay {
        Position position;
        uint32_t place = no_index;
    };

    Landing(const Content& content, const Clock& clock, const Places& places, People& people,
            const Announcer& announcer, const Circumstances& circumstances, Opinions& opinions,
            Incidents& incidents, Stores& stores, Population& population, Control& control,
            Statuses& statuses, Strangers& strangers)
        : content_(content), clock_(clock), places_(places), people_(people), announcer_(announcer),
          circumstances_(circumstances), opinions_(opinions), incidents_(incidents),
          stores_(stores), population_(population), control_(control), statuses_(statuses),
          strangers_(strangers) {}

    /// There must be room for them, and none of them may be here. It gives their slots.
    Vector<uint32_t> land(const Passage& passage, const Quay& quay, Ticket ticket);

private:
    /// What the rows of a passage's tables stand for in this town.
    struct Rows {
        Vector<PersonTag> people;
        Vector<IncidentId> incidents;
        Vector<String> kinds; ///< Of those, by their keys.

        [[nodiscard]] PersonTag person(uint32_t row) const {
            return row != no_index ? people[row] : PersonTag::nobody;
        }
    };

    /// `no_index` if this town lacks it, which is noted in `dropped_`.
    template <class Rule>
    uint32_t fit(const Vector<Rule>& rules, const String& key, std::string_view what);
    template <class Set, class Rule>
    Set fit_set(const Vector<Rule>& rules, const Vector<String>& keys, std::string_view what);

    [[nodiscard]] Rows hear(const Passage& passage, const Quay& quay);
    [[nodiscard]] IncidentId find_news(const Passage::News& news, const Rows& rows) const;
    void add_news(const Passage& passage, const Passage::News& news, const Rows& rows,
                  const Quay& quay);
    [[nodiscard]] Person make_person(const Passage& passage, const Passage::Traveller& traveller,
                                     const String& key);
    void give_nature(Character& character, const Passage::Traveller& traveller);
    void give_belongings(uint32_t slot, const Passage::Traveller& traveller);
    void give_feelings(uint32_t slot, const Passage::Traveller& traveller, const Rows& rows);
    void give_past(uint32_t slot, const Passage::Traveller& traveller, const Rows& rows);
    void take_up_old_life(uint32_t slot);

    const Content& content_;
    const Clock& clock_;
    const Places& places_;
    People& people_;
    const Announcer& announcer_;
    const Circumstances& circumstances_;
    Opinions& opinions_;
    Incidents& incidents_;
    Stores& stores_;
    Population& population_;
    Control& control_;
    Statuses& statuses_;
    Strangers& strangers_;
    const CharacterRules& rules_ = content_.rules.character;
    Vector<String> dropped_; // Of the one who is landing.
};

} // namespace thorp
