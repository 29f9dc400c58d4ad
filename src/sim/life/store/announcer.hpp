#pragma once

#include "sim/life/store/chronicle.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// Tells the game what happens to people, and enters the turns in their lives in the chronicle.
/// Events are no part of the state.
class Announcer {
public:
    Announcer(const Clock& clock, const Places& places, const People& people, Chronicle& chronicle,
              EventSink& events)
        : clock_(clock), places_(places), people_(people), chronicle_(chronicle), events_(events) {}

    /// For the most frequent kinds: whether it is worth making the event.
    [[nodiscard]] bool wants(EventKind kind) const { return !events_.is_muted(kind); }
    void emit(Event event) const {
        event.place_key = event.place != no_index ? std::string_view(places_[event.place].key) : "";
        events_.emit(clock_.now(), event);
    }
    /// Sends an event about someone.
    void emit(uint32_t slot, const Event& event) const {
        if (wants(event.kind) || event.is_crucial()) {
            emit(people_.event_about(slot, event));
        }
    }
    /// Likewise, but `slot` may be `no_index`, for nobody.
    void emit_about(uint32_t slot, const Event& event) const {
        slot != no_index ? emit(slot, event) : emit(event);
    }
    [[nodiscard]] Chronicle& chronicle() const { return chronicle_; }
    /// Only enters it in the chronicle, if that keeps its kind. `other` may be `no_index`.
    void record(std::string_view kind, uint32_t who, uint32_t other = no_index,
                std::string_view subject = {}, uint32_t place = no_index) const {
        chronicle_.record({kind, people_.tag_of(who),
                           other != no_index ? people_.tag_of(other) : PersonTag::nobody, subject,
                           place});
    }

    /// Tells of a turn in someone's life.
    void announce(uint32_t slot, std::string_view milestone, uint32_t other = no_index,
                  std::string_view subject = {}) const {
        record(milestone, slot, other, subject);
        emit(slot, {.kind = EventKind::milestone,
                    .text = milestone,
                    .other = other != no_index ? people_.id_of(other) : PersonId{},
                    .subject = subject});
    }

private:
    const Clock& clock_;
    const Places& places_;
    const People& people_;
    Chronicle& chronicle_;
    EventSink& events_;
};

} // namespace thorp
