// Decides who is abstract, tracked or embodied, and carries life's intents to the bodies.
//
// A person's level is looked at on three occasions only: when they stop or set off, when an
// observer changes, and on each grid line while they move. The list of who to look at is a cache.
// It may hold more people than it must, because looking at someone far away changes nothing.
#pragma once

#include "sim/content/translation.hpp"
#include "sim/manners/manners.hpp"
#include "sim/nav/ground.hpp"
#include "sim/protocol/command_table.hpp"
#include "sim/world/questions.hpp"

namespace thorp {

class Journeys;
class Positions;
class Life;
enum class Detail : uint8_t;

class DetailLevels final : public Subsystem {
public:
    struct Surroundings {
        const Rules& rules;
        const Clock& clock;
        const Ground& ground;
        Life& life;
        Crowd& crowd;
        Manners& manners;
        Questions& questions;
        EventSink& events;
        Jobs& jobs;
    };

    explicit DetailLevels(const Surroundings& surroundings);

    /// Catches up with all that has happened. `on_grid_line` also looks at those who are moving.
    void update(bool on_grid_line);

    /// Takes a body away, leaving its person tracked.
    void hide(uint32_t slot);
    /// For when zones have woken or gone to sleep.
    void look_again() { observers_changed_ = true; }

    /// Whether grid lines need running even if life has nothing to do.
    [[nodiscard]] bool is_watching() const { return !watched_.empty(); }
    [[nodiscard]] std::span<const Observe> observers() const { return observers_; }
    /// How far outside an observer's radius someone may be and still be at `level`.
    [[nodiscard]] float reach_of(Detail level, bool already_there) const;
    /// Likewise, and keep the body that they have.
    [[nodiscard]] float reach_of_bodies() const;
    /// Includes everyone who is tracked or embodied.
    [[nodiscard]] std::span<const uint32_t> watched() const { return watched_; }

    [[nodiscard]] const LimitDetail& limit() const { return limit_; }

    void handle(const Observe& command, Ticket ticket);
    void handle(const LimitDetail& command, Ticket ticket);
    /// For a new world, from the one before a patch.
    void take_over(const DetailLevels& old, const Translation& translation);

    [[nodiscard]] std::string_view name() const override { return "detail"; }
    void describe_state(Archive& archive) override;
    void reset_caches() override;
    void add_handlers(CommandTable& table) override {
        table.add<Observe>(*this);
        table.add<LimitDetail>(*this);
    }

private:
    [[nodiscard]] bool is_in_effect(const Observe& observer) const;
    [[nodiscard]] float radius_of(const Observe& observer) const {
        return std::min(observer.radius_m, limit_.reach_m);
    }
    [[nodiscard]] Detail wanted_for(uint32_t slot) const;
    /// False only for someone on a trip that is too far from every observer to be tracked just now.
    [[nodiscard]] bool may_be_in_view(uint32_t slot) const;
    /// Whether they stand in or may cross what is near an observer.
    [[nodiscard]] bool may_come_into_view(uint32_t slot) const;
    void watch(uint32_t slot);
    void find_watched();
    [[nodiscard]] bool is_in_sight(const Position& position) const;
    void find_unsettled();
    void take_moved();
    void settle_levels();
    void show(uint32_t slot);
    void tell(uint32_t slot, const Event& event) const;
    void cast(uint32_t slot);
    void direct_body(uint32_t slot, bool just_appeared);

    Surroundings world_;
    People& people_;
    Journeys& journeys_;
    const Positions& positions_;
    Vector<Observe> observers_; // Sorted by key.
    LimitDetail limit_;
    bool suspended_ = false; // During a skip.

    bool observers_changed_ = false;
    Vector<uint8_t> chunk_is_watched_; // Empty while nobody observes.
    Vector<uint32_t> watched_;
    Vector<uint8_t> is_watched_; // By slot.
    Vector<uint32_t> to_look_at_;
};

} // namespace thorp
