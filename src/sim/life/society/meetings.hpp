#pragma once

#include "sim/content/content.hpp"
#include "sim/life/routine/prefetcher.hpp"
#include "sim/life/society/friendships.hpp"
#include "sim/life/society/news.hpp"
#include "sim/life/store/circumstances.hpp"
#include "sim/life/store/encounters.hpp"
#include "sim/life/store/glimpses.hpp"
#include "sim/life/store/groups.hpp"
#include "sim/life/store/incidents.hpp"
#include "sim/life/store/opinions.hpp"
#include "sim/life/store/people.hpp"
#include "sim/protocol/clock.hpp"

namespace thorp {

/// What comes of a conversation: those in it think better or worse of each other, and pass on news.
/// It is the same whether or not they have bodies.
class Meetings {
public:
    Meetings(const Clock& clock, People& people, const Circumstances& circumstances,
             const Groups& groups, Opinions& opinions, const Incidents& incidents,
             Encounters& encounters, const Prefetcher& prefetcher, News& news,
             Friendships& friendships, const Testimony& testimony, const Positions& positions,
             Voices& voices, Glimpses& glimpses)
        : clock_(clock), people_(people), circumstances_(circumstances), groups_(groups),
          opinions_(opinions), incidents_(incidents), encounters_(encounters),
          prefetcher_(prefetcher), news_(news), friendships_(friendships), testimony_(testimony),
          positions_(positions), voices_(voices), glimpses_(glimpses) {}

    /// Acts on every encounter that is waiting, and on those that they lead to.
    void step();

private:
    void act_on(Encounter encounter);
    void report(uint32_t slot, const Encounter& encounter);
    void converse(uint32_t slot, bool has_just_joined);
    void tell(uint32_t teller, uint32_t listener, Random& random);
    void pass_on(uint32_t teller, uint32_t listener, const Incident& incident, bool is_exact);
    void list_what_is_new(uint32_t teller, uint32_t listener);

    const Clock& clock_;
    People& people_;
    const Circumstances& circumstances_;
    const Groups& groups_;
    Opinions& opinions_;
    const Incidents& incidents_;
    Encounters& encounters_;
    const Prefetcher& prefetcher_;
    News& news_;
    Friendships& friendships_;
    const Testimony& testimony_;
    const Positions& positions_;
    Voices& voices_;
    Glimpses& glimpses_;
    Vector<uint32_t> circle_;
    Vector<Belief> new_to_listener_;
    /// By incident: one more than its place in the listener's list. Otherwise, and between uses, 0.
    Vector<uint16_t> listeners_rows_ = Vector<uint16_t>(size_t{2} * Incidents::ids_per_table);
};

} // namespace thorp
