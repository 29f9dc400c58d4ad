#pragma once

#include "sim/life/population/presence.hpp"
#include "sim/life/routine/gatherings.hpp"
#include "sim/life/rules/matcher.hpp"
#include "sim/life/store/attempts.hpp"

namespace thorp {

/// Says whether a deed can be done, and finds someone to do it to. All of it only reads.
class Opportunities {
public:
    enum class Bar : uint8_t {
        none,
        unable,
        wrong_time,
        actor,
        motive,
        place,
        no_target,
        spared,
        asleep,
        target,
        too_far,
        seen
    };

    /// What stands in the way.
    struct Obstacle {
        Bar bar = Bar::none;
        const Clause* clause = nullptr; ///< If it is a pattern.

        explicit operator bool() const { return bar != Bar::none; }
    };

    Opportunities(const Content& content, const People& people, const Circumstances& circumstances,
                  const Opinions& opinions, const Premises& premises, const Matcher& matcher,
                  const Presence& presence, const Gatherings& gatherings)
        : content_(content), people_(people), circumstances_(circumstances), opinions_(opinions),
          premises_(premises), matcher_(matcher), presence_(presence), gatherings_(gatherings) {}

    /// Where someone's deeds are done: the place that they are called to stand round, or are at.
    [[nodiscard]] uint32_t place_of(uint32_t slot) const;
    /// Its target, or else the owner of the place that it is done to; or `no_index`.
    [[nodiscard]] uint32_t other_party_in(const Deed& deed) const;
    /// Its actor must be in the town.
    [[nodiscard]] Obstacle obstacle_to(const Deed& deed) const;
    /// Whether its target is beyond the reach of what the game has not commanded.
    [[nodiscard]] bool is_spared(const Deed& deed) const;
    /// Gives it a target, by chance among those who fit, if it needs one. False if it cannot be
    /// done.
    [[nodiscard]] bool complete(Deed& deed, Random& random);

private:
    [[nodiscard]] Obstacle obstacle_in_parties(const Deed& deed) const;
    [[nodiscard]] Obstacle obstacle_in_target(const Deed& deed) const;
    [[nodiscard]] bool is_seen(const Deed& deed) const;
    void list_sought(uint32_t slot);

    const Content& content_;
    const People& people_;
    const Circumstances& circumstances_;
    const Opinions& opinions_;
    const Premises& premises_;
    const Matcher& matcher_;
    const Presence& presence_;
    const Gatherings& gatherings_;
    Vector<uint32_t> candidates_;
    mutable Vector<uint32_t> onlookers_;
};

} // namespace thorp
