#pragma once

#include "sim/manners/circle.hpp"

namespace thorp {

/// How bodies treat each other: territories, glances, circles, parties and queues. Life says who
/// belongs with whom; this acts that out, by guiding the crowd, and reports what happened.
///
/// It has a row for each of the crowd's, in the same order.
class Manners final : public Subsystem {
public:
    Manners(const MannersTuning& tuning, const Mesh& mesh, const Sight& sight, Crowd& crowd,
            Jobs& jobs)
        : tuning_(tuning), mesh_(mesh), sight_(sight), crowd_(crowd), jobs_(jobs) {}

    // Call each with the crowd's own.
    void add(uint64_t random_seed) {
        rows_.emplace_back().random_seed = random_seed;
        calm_until_.push_back(0);
    }
    void remove(uint32_t body);
    void swap_rows(uint32_t first, uint32_t second) {
        std::swap(rows_[first], rows_[second]);
        std::swap(calm_until_[first], calm_until_[second]);
    }

    void set_role(uint32_t body, const Role& role, Time now);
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

    [[nodiscard]] const Manner& manner(uint32_t body) const { return rows_[body]; }
    /// Null unless two or more of the group have bodies and are with it.
    [[nodiscard]] const Formation* formation_of(uint32_t body) const;

    [[nodiscard]] std::string_view name() const override { return "manners"; }
    void describe_state(Archive& archive) override;
    void reset_caches() override;

private:
    [[nodiscard]] MannersMoment moment_at(Time now, float seconds);
    void mind_rows(const MannersMoment& moment, uint32_t begin, uint32_t end);
    void mind_self(const MannersMoment& moment, uint32_t body);
    void direct_groups(const MannersMoment& moment);
    void direct_group(const MannersMoment& moment, Formation& formation);

    const MannersTuning& tuning_;
    const Mesh& mesh_;
    const Sight& sight_;
    Crowd& crowd_;
    Jobs& jobs_;
    Vector<Manner> rows_;
    // A cache. Until then, a body that walks on untouched has nothing to mind, and its manner need
    // not be read.
    Vector<Time> calm_until_;
    Vector<Formation> formations_; // Sorted by group.

    CircleDirector circles_;
    Vector<std::optional<Report>> outcomes_;
    Vector<uint8_t> needs_more_; // So that the one thread that goes on need not read every manner.
    Vector<std::pair<uint32_t, uint32_t>> grouped_; // (group, body)
    Vector<uint32_t> members_;
    Vector<Formation> earlier_;
    Vector<Report> reports_;
};

} // namespace thorp
