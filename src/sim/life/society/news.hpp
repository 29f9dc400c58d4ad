#pragma once

#include "sim/life/society/reactions.hpp"
#include "sim/life/society/witnesses.hpp"
#include "sim/protocol/life_commands.hpp"

namespace thorp {

/// Who knows what. Incidents enter here, and so does every way of coming to know of one.
class News {
public:
    struct Telling {
        Source source = Source::told;
        bool knows_culprit = false;
        uint32_t from = no_index;
        Ticket ticket = 0;
    };

    News(const LifeParts& life, Reactions& reactions)
        : life_(life), reactions_(reactions), incidents_(life.content) {}

    [[nodiscard]] const Incidents& incidents() const { return incidents_; }
    [[nodiscard]] Incidents& incidents() { return incidents_; }

    /// Adds the incidents of the town's files. The cast must be there.
    void populate();
    /// The town's own news, about two people. It is known to nobody until someone learns it.
    const Incident& make(Tidings tidings, uint32_t who, uint32_t victim);
    /// False if it was not news to them, or not worth their keeping.
    bool learn(uint32_t slot, const Incident& incident, const Telling& telling);
    /// Finds who noticed what was raised in a zone while its ground was being loaded.
    void catch_up_in(uint32_t zone);
    /// Forgets the town's stale news.
    void review(uint32_t slot);

    /// Runs the grid line that the clock stands on.
    void step();
    [[nodiscard]] Time quiet_until(Time from) const;

    void handle(const RaiseIncident& command, Ticket ticket);
    void handle(const EndIncident& command, Ticket ticket);
    void handle(const SetKnowledge& command, Ticket ticket);

private:
    [[nodiscard]] Incident incident_by(uint32_t kind, uint32_t who, uint32_t victim) const;
    const Incident& add(Incident incident);
    void tell_witnesses(const Incident& incident, std::span<const Witness> witnesses,
                        Ticket ticket);
    void startle(uint32_t slot, Vec2 at);
    [[nodiscard]] uint32_t roles_of(uint32_t slot, const Incident& incident, Source source) const;
    void take_to_heart(uint32_t slot, const Incident& incident, const Telling& telling,
                       uint32_t roles);
    void blame(uint32_t slot, const Incident& incident, const Telling& telling, uint32_t roles);

    LifeParts life_;
    Reactions& reactions_;
    Incidents incidents_;
};

} // namespace thorp
