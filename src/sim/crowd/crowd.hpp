#pragma once

#include "base/jobs.hpp"
#include "sim/crowd/contacts.hpp"
#include "sim/crowd/tile_claims.hpp"
#include "sim/nav/mesh.hpp"
#include "sim/protocol/reports.hpp"
#include "sim/protocol/subsystem.hpp"

namespace thorp {

/// A pose further than this from the last is a jump.
constexpr float longest_stride_m = 3;

/// Bodies. It knows nothing of why they walk: it is told where to, and reports what happened.
///
/// In each phase of a tick a job writes only its own bodies' rows, and reads the others only from
/// the grid, which stands still meanwhile. So the workers cannot change the result.
class Crowd final : public Subsystem, public BodyPositions {
public:
    struct Newcomer {
        PersonId person;
        uint64_t random_seed = 0;
        Position position;
        Vec2 facing;
        float speed_mps = 1;
        bool is_avatar = false;
        float radius_m = 0;
    };

    struct Intent {
        Shared<Path> path;
        Progress progress;
        float speed_mps = 1;
        float arrive_within_m = 0;
        float patience_s = 0;
        bool in_stride = false; ///< Already at full speed, for a body that has just appeared.
    };

    /// Bodies that are not within `reach_m` of one of these decide less often.
    struct Attention {
        std::span<const Observe> observers;
        float reach_m = far_away;

        [[nodiscard]] bool covers(const Position& position) const {
            return reach_m == far_away ||
                   std::any_of(observers.begin(), observers.end(), [&](const Observe& observer) {
                       return observer.position.zone == position.zone &&
                              length_squared(observer.position.at - position.at) <= square(reach_m);
                   });
        }
    };

    Crowd(const WalkingTuning& tuning, const Mesh& mesh, const Tiling& tiling, Jobs& jobs,
          const CrowdKernels& kernels)
        : tuning_(tuning), mesh_(mesh), tiling_(tiling), jobs_(jobs), kernels_(kernels),
          contacts_(grid_, jobs, kernels) {}

    /// False if there is no floor anywhere near to put them on.
    [[nodiscard]] bool add(const Newcomer& newcomer);
    void remove(uint32_t person);
    void walk(uint32_t person, const Intent& intent);
    void stand(uint32_t person);
    void set_avoidance(uint32_t person, bool avoids) {
        bodies_.avoids[body_of(person)] = avoids ? 1 : 0;
    }
    void set_driven(uint32_t person, bool is_driven);
    void set_radius(uint32_t person, float radius_m);
    /// Moves a body at once within its zone, and has it stand. False if there is no floor near.
    [[nodiscard]] bool warp(uint32_t person, const Position& position);
    /// Moves an avatar or a driven body within its zone. False if there is no floor anywhere near.
    [[nodiscard]] bool pose(uint32_t person, const Position& position, Vec2 facing,
                            bool keep_on_floor);

    /// Finds new polygons for the bodies in chunks that were cut again. Appends to `stranded` the
    /// people for whom there is no floor near, whose bodies must be removed before the next step.
    void find_footing_in(std::span<const uint32_t> sorted_chunks, Vector<uint32_t>& stranded);

    /// Now and then, puts bodies that stand near each other in rows near each other, so that a pass
    /// over the rows finds the mesh and the grid in the processor's cache. Call it before a step.
    /// `swapped` is told of each two rows that change places.
    void keep_rows_tidy(Time now, FunctionRef<void(uint32_t, uint32_t)> swapped);

    /// Runs the tick from `start` to `end`. The reports are valid until the next.
    std::span<const Report> step(Time start, Time end, const Attention& attention);

    [[nodiscard]] const Tiling& tiling() const { return tiling_; }
    [[nodiscard]] const Bodies& bodies() const { return bodies_; }
    /// For manners, which set where bodies are led, stand, face and look.
    [[nodiscard]] Bodies& bodies() { return bodies_; }
    /// `angle_of` the facing of each body from `first` on.
    void facing_angles(uint32_t first, std::span<float> angles) const {
        kernels_.find_angles(&bodies_.facing[first].x, angles.data(), count_of(angles));
    }
    // These two are valid from a step until the next change.
    [[nodiscard]] const NeighbourGrid& grid() const { return grid_; }
    [[nodiscard]] bool has_touched(uint32_t body) const { return touched_[body] != 0; }
    /// `no_index` for someone without a body.
    [[nodiscard]] uint32_t body_of(uint32_t person) const {
        return person < body_of_person_.size() ? body_of_person_[person] : no_index;
    }
    [[nodiscard]] Position position_of(uint32_t person) const override {
        return bodies_.position(body_of(person));
    }
    [[nodiscard]] Vec2 gaze_of(uint32_t person) const override {
        const uint32_t body = body_of(person);
        return rotated(bodies_.facing[body], direction_at(bodies_.head[body].turn));
    }
    [[nodiscard]] Vec2 velocity_of(uint32_t person) const override {
        return bodies_.velocity[body_of(person)];
    }
    [[nodiscard]] bool is_on_link(uint32_t person) const override {
        return bodies_.is_on_link(body_of(person));
    }

    [[nodiscard]] Position landing_of(uint32_t person) const override;

    [[nodiscard]] std::string_view name() const override { return "crowd"; }
    void describe_state(Archive& archive) override {
        describe(archive, bodies_, mesh_.grid.zone_count());
    }
    void reset_caches() override;

private:
    void index_body(uint32_t body);
    /// Moves a body that has just appeared somewhere to where it fits, or to the middle of its
    /// cell.
    void settle(uint32_t body);
    /// How much of the way to what is wanted each thing goes in one tick.
    struct Easing {
        float seconds;
        float velocity_share;
        float facing_share;
        float head_share;
    };

    /// A body that is to decide, and the seconds since it last did.
    struct Turn {
        uint32_t body;
        float seconds;
    };

    void advance_rows(uint32_t begin, uint32_t end, const Easing& easing);
    void advance(uint32_t body, const Easing& easing);
    void follow_outside_mover(uint32_t body, float seconds);
    /// Returns how far the walls made it miss `to`.
    Vec2 move_on_floor(uint32_t body, Vec2 to) {
        if (bodies_.radius[body] > tuning_.radius_m) {
            return move_wide(body, to);
        }
        const Room& room = bodies_.room[body];
        if (!room.holds(bodies_.polygon[body], to)) {
            return leave_room(body, to);
        }
        bodies_.at[body] = to;
        bodies_.z[body] = room.z_at(to);
        return {};
    }
    Vec2 leave_room(uint32_t body, Vec2 to);
    Vec2 move_wide(uint32_t body, Vec2 to);
    [[nodiscard]] bool is_on_tiles(uint32_t body) const {
        return tiling_.is_on() && bodies_.mover[body] == Mover::itself &&
               bodies_.is_driven[body] == 0;
    }
    void walk_on_tiles(float seconds);
    void note_if_held_up(uint32_t body, float was_stalled_s);
    void undo_overlaps(float seconds);
    void give_way(const Contacts::Push& push, float seconds);
    void decide_in_turn(Time start, Time end, const Attention& attention);
    void decide(std::span<const Turn> turns);
    void follow_route(uint32_t body, float seconds);

    const WalkingTuning& tuning_;
    const Mesh& mesh_;
    const Tiling& tiling_;
    Jobs& jobs_;
    const CrowdKernels& kernels_;
    Bodies bodies_;

    Vector<uint32_t> body_of_person_;
    NeighbourGrid grid_;
    Contacts contacts_;
    TileClaims claims_{tiling_, bodies_};
    Vector<uint8_t> touched_;
    Vector<uint64_t> tidy_order_;
    Vector<std::optional<ReportKind>> outcomes_;
    Vector<Report> reports_;
};

} // namespace thorp
