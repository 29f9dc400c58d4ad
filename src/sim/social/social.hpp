#pragma once

#include "sim/social/circle.hpp"

namespace thorp {

/// How bodies treat each other: territories, glances, circles, parties and queues. Life says who
/// belongs with whom; this acts that out, by guiding the crowd, and reports what happened.
///
/// It has a row for each of the crowd's, in the same order.
class Social final : public Subsystem {
public:
    Social(const MannersTuning& tuning, const Mesh& mesh, const Sight& sight, Crowd& crowd,
           Jobs& jobs)
        : tuning_(tuning), mesh_(mesh), sight_(sight), crowd_(crowd), jobs_(jobs) {}

    // Call each with the crowd's own.
    void add(uint64_t luck) { manners_.emplace_back().luck = luck; }
    void remove(uint32_t body);
    void swap_rows(uint32_t first, uint32_t second) {
        std::swap(manners_[first], manners_[second]);
    }

    void cast(uint32_t body, const Role& role, Time now);
    /// They have heard a noise, and turn to look.
    void startle(uint32_t body, Vec2 at, Time now);

    /// Call this straight after the crowd's step from `start` to `end`. The reports are valid
    /// until the next.
    std::span<const Report> step(Time start, Time end);

    /// Whether a tick that ends then has a step of manners.
    [[nodiscard]] static bool steps_at(Time end);

    // These two take people by slot.
    [[nodiscard]] bool may_greet(uint32_t first, uint32_t second, Time now) const;
    void greet(uint32_t first, uint32_t second, Time now);

    [[nodiscard]] const Manner& manner(uint32_t body) const { return manners_[body]; }
    /// Null unless two or more of the group have bodies and are with it.
    [[nodiscard]] const Huddle* huddle_of(uint32_t body) const;

    [[nodiscard]] std::string_view name() const override { return "social"; }
    void describe_state(Archive& archive) override;
    void reset_caches() override;

private:
    [[nodiscard]] Staging staging_at(Time now, float seconds);
    void mind_self(const Staging& staging, uint32_t body);
    void direct_groups(const Staging& staging);
    void direct_group(const Staging& staging, Huddle& huddle);

    const MannersTuning& tuning_;
    const Mesh& mesh_;
    const Sight& sight_;
    Crowd& crowd_;
    Jobs& jobs_;
    Vector<Manner> manners_;
    Vector<Huddle> huddles_; // Sorted by group.

    CircleDirector circles_;
    Vector<std::optional<Report>> outcomes_;
    Vector<uint8_t> is_grouped_; // So that the one thread that goes on need not read every manner.
    Vector<std::pair<uint32_t, uint32_t>> grouped_; // (group, body)
    Vector<uint32_t> members_;
    Vector<Huddle> earlier_;
    Vector<Report> reports_;
};

} // namespace thorp
