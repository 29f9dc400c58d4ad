#pragma once

#include "sim/content/content.hpp"
#include "sim/life/rules/testimony.hpp"
#include "sim/life/society/reactions.hpp"
#include "sim/life/society/witnesses.hpp"
#include "sim/life/store/announcer.hpp"
#include "sim/life/store/attempts.hpp"
#include "sim/life/store/encounters.hpp"
#include "sim/life/store/groups.hpp"
#include "sim/life/store/incidents.hpp"
#include "sim/life/store/opinions.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/travel/positions.hpp"
#include "sim/nav/ground.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/protocol/life_commands.hpp"

namespace thorp {

/// Who knows what. Incidents enter here, and so does every way of coming to know of one.
class News {
public:
    /// The incident of a deed, and who has noticed it but is yet to learn of it.
    struct Scene {
        IncidentId incident = IncidentId::none;
        Vector<Witness> witnesses;
        EntryId entry = EntryId::none;
    };

    News(const Content& content, const Clock& clock, const Ground& ground, People& people,
         const Announcer& announcer, const Groups& groups, Opinions& opinions, Incidents& incidents,
         Encounters& encounters, const Positions& positions, const Witnesses& witnesses,
         Reactions& reactions, Attempts& attempts, const Matcher& matcher,
         const Testimony& testimony)
        : content_(content), clock_(clock), ground_(ground), people_(people), announcer_(announcer),
          groups_(groups), opinions_(opinions), incidents_(incidents), encounters_(encounters),
          positions_(positions), witnesses_(witnesses), reactions_(reactions), attempts_(attempts),
          matcher_(matcher), testimony_(testimony) {}

    /// Adds the incidents of the town's files. The cast must be there.
    void populate();
    /// The town's own news, about two people. It is known to nobody until someone learns it.
    const Incident& make(Tidings tidings, uint32_t who, uint32_t victim);
    /// Makes such news, and tells the kin of `who`, from whom it travels on.
    void tell_kin(Tidings tidings, uint32_t who, uint32_t about);
    /// With a key, it is kept for longer. Without one, and unwatched, only those in `near` can
    /// notice it. `entry` is that of its deed, if the chronicle has one.
    [[nodiscard]] Scene set_scene(uint32_t kind, uint32_t who, uint32_t victim, const String& key,
                                  bool is_unprompted, std::span<const uint32_t> near,
                                  EntryId entry);
    void play(Scene& scene, Ticket ticket);
    [[nodiscard]] bool has_incident(std::string_view key) const {
        return incidents_.find(key) != nullptr;
    }
    /// False if it was not news to them, or not worth their keeping.
    bool learn(uint32_t slot, const Incident& incident, Belief belief, Ticket ticket = 0);
    /// For one who was there, and knows all of it.
    void witness(uint32_t slot, const Incident& incident) {
        learn(slot, incident, {.culprit = incident.culprit.tag, .origin = people_.tag_of(slot)});
    }
    /// Finds who noticed what was raised in a zone while its ground was being loaded.
    void catch_up_in(uint32_t zone);
    /// Forgets the town's stale news.
    void review(uint32_t slot);

    /// Runs the grid line that the clock stands on.
    void step() {
        if (!incidents_.lingering().empty()) {
            look_for_what_lingers();
        }
    }
    [[nodiscard]] Time quiet_until(Time from) const;

    void handle(const RaiseIncident& command, Ticket ticket);
    void handle(const EndIncident& command, Ticket ticket);
    void handle(const SetKnowledge& command, Ticket ticket);

private:
    [[nodiscard]] Incident incident_by(uint32_t kind, uint32_t who, uint32_t victim) const;
    const Incident& add(Incident incident);
    void look_for_what_lingers();
    void tell_witnesses(const Incident& incident, std::span<const Witness> witnesses,
                        Ticket ticket);
    void startle(uint32_t slot, Vec2 at);
    void go_after(uint32_t slot, PersonTag blamed);
    /// Whether the second takes the place of the first.
    [[nodiscard]] bool is_swayed(uint32_t slot, const Belief& held, const Belief& offered) const;
    void see_through(uint32_t slot, const Belief& lie, const Incident& incident);
    void resent(uint32_t slot, PersonTag other, uint32_t reason);
    void announce_belief(uint32_t slot, const Incident& incident, const Belief& belief,
                         Ticket ticket);
    [[nodiscard]] uint32_t roles_of(uint32_t slot, const Incident& incident, Source source) const;
    void take_to_heart(uint32_t slot, const Incident& incident, const Belief& belief,
                       uint32_t roles);
    void blame(uint32_t slot, const Incident& incident, const Belief& belief, uint32_t roles);

    const Content& content_;
    const Clock& clock_;
    const Ground& ground_;
    People& people_;
    const Announcer& announcer_;
    const Groups& groups_;
    Opinions& opinions_;
    Incidents& incidents_;
    Encounters& encounters_;
    const Positions& positions_;
    const Witnesses& witnesses_;
    Reactions& reactions_;
    Attempts& attempts_;
    const Matcher& matcher_;
    const Testimony& testimony_;
};

} // namespace thorp
