#pragma once

#include "sim/things/places.hpp"
#include "sim/world/planning_desk.hpp"
#include "sim/world/poses.hpp"
#include "sim/world/town.hpp"

namespace thorp {

/// The pure function. Its next state follows from its last and a seal, and from nothing else.
class World {
public:
    /// None of these can change a result. All must outlive the world.
    struct Services {
        Jobs& jobs;
        EventSink& events;
        const CrowdKernels& kernels = best_kernels();
        ZoneShelf* shelf = nullptr;
    };

    /// An empty world. Give it people with `populate`, or load a save into it.
    World(Shared<Town> town, const Services& services);
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    void populate(uint32_t people, uint64_t seed);
    /// Or else goes on from a world of other files, matching the two by key. That one is of no use
    /// afterwards; nor is this one, if it throws InputError.
    void take_over(World& old, PatchReport& report);

    /// Runs the seal's commands, then whole ticks until its end is reached. The result is the same
    /// however a stretch without commands is divided into seals.
    void run(const Seal& seal);

    /// Throws InputError unless a command is well formed. It runs nothing.
    void check_form(std::span<const uint8_t> command) const;

    /// When the next tick with anything to do starts.
    [[nodiscard]] Time quiet_until() const;

    void reset_caches();

    /// What is left of someone's journey, from where they are. Empty unless they are walking.
    [[nodiscard]] Path way_ahead(uint32_t slot) const;
    /// Since the world was made or loaded. A stretch of empty ticks counts as one.
    [[nodiscard]] uint64_t ticks_run() const { return ticks_run_; }

    /// In the order in which they are saved and loaded. Each may rest on those before it.
    [[nodiscard]] std::span<Subsystem* const> subsystems() const { return subsystems_; }

    [[nodiscard]] const Town& town() const { return *town_; }
    [[nodiscard]] const Shared<Town>& shared_town() const { return town_; }
    [[nodiscard]] const Clock& clock() const { return clock_; }
    [[nodiscard]] const Ground& ground() const { return ground_; }
    [[nodiscard]] const Places& places() const { return places_; }
    [[nodiscard]] const Things& things() const { return things_; }
    [[nodiscard]] const Crowd& crowd() const { return crowd_; }
    [[nodiscard]] const Manners& manners() const { return manners_; }
    [[nodiscard]] const Life& life() const { return *life_; }
    [[nodiscard]] const DetailLevels& detail() const { return detail_; }
    [[nodiscard]] const PlanningDesk& planning() const { return planning_; }

private:
    void execute(std::span<const uint8_t> command);
    void review_needed_zones();
    void follow_ground();
    void tick(Time seal_end);
    void step_bodies();
    void take_report(const Report& report);
    [[nodiscard]] Time quiet_from(Time grid_line) const;

    Shared<Town> town_;
    EventSink& events_;
    Clock clock_;
    Ground ground_;
    Places places_;
    Things things_;
    Crowd crowd_;
    Manners manners_;
    Owned<Life> life_; // Held apart, so that whoever includes this sees nothing of it.
    Questions questions_;
    DetailLevels detail_;
    PlanningDesk planning_;
    std::array<Subsystem*, 10> subsystems_;
    Poses poses_;
    CommandTable commands_;
    uint64_t ticks_run_ = 0;
};

} // namespace thorp
