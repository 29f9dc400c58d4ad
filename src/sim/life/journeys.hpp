// Getting people from here to there, at any level of detail. An arrival has one authority: the
// body if there is one, and otherwise the person's alarm.
#pragma once

#include "sim/life/people.hpp"
#include "sim/nav/ground.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/protocol/reports.hpp"
#include "sim/things/places.hpp"

namespace thorp {

class Journeys final : public Doorkeeper {
public:
    struct Surroundings {
        const Content& content;
        const Clock& clock;
        Ground& ground;
        const Places& places;
        const BodyPositions& bodies;
        Jobs& jobs;
    };

    Journeys(const Surroundings& surroundings, People& people)
        : world_(surroundings), people_(people) {}

    /// Asks for a route to `goal` from wherever they have got to.
    void set_off(uint32_t slot, Errand errand, const Position& goal);
    /// Asks for a new route to the same goal.
    void replan(uint32_t slot);
    /// For a body that is held up: takes a way to the same goal on a terrain that knows of what is
    /// in the way. False if there is none. One that is no longer than `metres_left` is what they
    /// are already trying, and is not taken.
    bool take_detour(uint32_t slot, const Terrain& terrain, float metres_left);
    /// For a body that is held up: it passes through others for a moment.
    void step_over(uint32_t slot);
    [[nodiscard]] static bool is_stepping_over(const Person& person) {
        return person.detail == Detail::embodied && person.stage == Stage::walking &&
               person.wake_at != never;
    }
    /// Whether they could get to their goal on some other terrain.
    [[nodiscard]] bool has_way(uint32_t slot, const Terrain& terrain) const;
    /// Puts someone on another's journey. Both must be walking, abstract and near each other.
    void fall_in(uint32_t slot, uint32_t leader);
    /// Ends any journey where they are, or at its goal if they have arrived.
    void stop(uint32_t slot, bool arrived = false);
    /// Takes someone who is about to be removed out of the queues.
    void forget(uint32_t slot);

    /// Handles the alarm of someone walking. True if they have arrived.
    [[nodiscard]] bool wake(uint32_t slot);

    /// Finds the routes that were asked for, oldest first, until this grid step's budget of search
    /// work is spent. The search that overspends it is paid for by the following steps.
    void serve(FunctionRef<void(uint32_t slot)> no_way);
    [[nodiscard]] bool has_requests() const { return !queues_[0].empty() || !queues_[1].empty(); }
    [[nodiscard]] int64_t search_allowance() const;
    /// Search steps taken since the world was made or loaded.
    [[nodiscard]] uint64_t steps_searched() const { return steps_searched_; }

    /// A lock names people by their key, a tag, or the key of their job, home, workplace, faction,
    /// stage of life or one of their traits.
    [[nodiscard]] bool admits(uint32_t person, std::span<const String> locked_to) const override;

    /// Sends everyone whose remaining way passes through the box to find another, and moves those
    /// who stand in it out.
    void avoid(uint32_t zone, const Box& blocked);

    /// For a zone that has woken: while it slept, where people stood was taken on trust.
    void find_floor_in(uint32_t zone);

    /// Moves someone between levels, keeping their journey. To take a body away, use `disembody`.
    void set_detail(uint32_t slot, Detail detail);
    /// Hands the journey back to the alarm. `next` is the waypoint that the body was making for.
    void disembody(uint32_t slot, const Position& position, float facing, uint32_t next);

    /// For someone walking without a body.
    [[nodiscard]] static Progress progress_of(const Person& person, Time time) {
        return person.journey.path->progress_after(to_seconds(time - person.journey.departed_at),
                                                   person.journey.speed_mps);
    }
    /// Quick, but only to within a chunk for someone on a coarse leg.
    [[nodiscard]] Position rough_position_of(uint32_t slot, Time time) const;
    [[nodiscard]] Position position_of(uint32_t slot, Time time) const;
    /// The same, but never in the middle of a ladder or a ferry.
    [[nodiscard]] Position stopping_place(uint32_t slot) const;
    /// The way that they look. Nothing for someone who has no spot of their own.
    [[nodiscard]] std::optional<Vec2> gaze_of(uint32_t slot) const;
    /// Where those at a place stand or are about to, apart from `person` and their group.
    [[nodiscard]] Vector<Vec2> spots_taken(uint32_t place, const Person& person) const;
    /// Where in a place someone stands, when they are watched.
    [[nodiscard]] Position spot_at(const Person& person, uint32_t place) const;

    [[nodiscard]] bool is_on_link(uint32_t slot) const;
    [[nodiscard]] bool is_indoors(const Person& person) const {
        return person.present_at != no_index && world_.places[person.present_at].indoors;
    }

    void describe_state(Archive& archive);
    void reset_caches();

private:
    [[nodiscard]] static bool wants_exact_route(const Person& person);
    [[nodiscard]] RouteRequest request_for(uint32_t slot) const;
    [[nodiscard]] bool will_cross(uint32_t slot, uint32_t zone, const Box& box) const;
    [[nodiscard]] bool leads_into_trap(uint32_t slot, const Path& path);
    void serve_queue(size_t queue, FunctionRef<void(uint32_t slot)> no_way);
    void expect_departure(uint32_t slot, const Shared<Path>& path) const;
    /// Into `routes_`.
    void find_routes(std::span<const uint32_t> slots);
    void depart(uint32_t slot, Shared<Path> path, bool exact);
    void set_alarm(uint32_t slot);
    void step_aside(uint32_t slot, const Box& blocked);

    Surroundings world_;
    People& people_;
    std::array<Vector<uint32_t>, 2> queues_; // For those who are watched or ordered, and the rest.
    int64_t search_spent_ = 0;               // Against the allowance of `search_time_`.
    Time search_time_ = 0;

    uint64_t steps_searched_ = 0;
    Vector<RouteRequest> requests_;
    Vector<Route> routes_;
};

} // namespace thorp
