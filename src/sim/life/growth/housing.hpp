#pragma once

#include "sim/content/content.hpp"
#include "sim/life/economy/economy.hpp"
#include "sim/life/population/population.hpp"
#include "sim/life/store/announcer.hpp"
#include "sim/life/store/circumstances.hpp"
#include "sim/life/store/opinions.hpp"
#include "sim/life/store/people.hpp"
#include "sim/protocol/digests.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// Homes and work, in a town that is under way. Those who want either apply once a day, and the
/// housing planner answers.
class Housing {
public:
    Housing(const Content& content, Places& places, People& people, Announcer& announcer,
            const Circumstances& circumstances, const Opinions& opinions, const Economy& economy,
            Population& population)
        : content_(content), places_(places), people_(people), announcer_(announcer),
          circumstances_(circumstances), opinions_(opinions), economy_(economy),
          population_(population) {}

    /// Says whether they would take a home of their own.
    bool review(uint32_t slot, Random& random);
    /// Themselves first, then those who live with them: their spouse, and the minors who are the
    /// children or foster children of either.
    [[nodiscard]] Vector<uint32_t> family_of(uint32_t slot) const;
    /// Whether the housing system runs for them all.
    [[nodiscard]] bool may_move(std::span<const uint32_t> family) const;
    /// Takes no heed of room.
    void move(std::span<const uint32_t> slots, uint32_t home);
    /// If the job is hiring, and the place suits it and has room.
    void employ(uint32_t slot, uint32_t job, uint32_t workplace);
    void announce_new_job(uint32_t slot);

    [[nodiscard]] Bytes take_digest();
    void handle(const Settle& command, Ticket ticket);

    void describe_state(Archive& archive);

private:
    using Wish = HousingDigest::Wish;

    struct Application {
        PersonTag who = PersonTag::nobody;
        Wish wish = Wish::none;
        bool wants_work = false;
    };

    [[nodiscard]] Wish wish_of(uint32_t slot) const;
    [[nodiscard]] bool is_hiring(uint32_t job) const;
    [[nodiscard]] HousingDigest::Seeker seeker_for(uint32_t slot,
                                                   const Application& application) const;
    void add_jobs_near(const Position& position, HousingDigest& digest) const;
    void add_homes(HousingDigest& digest, bool only_empty);

    const Content& content_;
    Places& places_;
    People& people_;
    Announcer& announcer_;
    const Circumstances& circumstances_;
    const Opinions& opinions_;
    const Economy& economy_;
    Population& population_;
    Vector<Application> applications_;
    uint32_t next_place_ = 0; // Digests go round the places in slices.
};

} // namespace thorp
