#pragma once

#include "base/recycler.hpp"
#include "sim/life/control.hpp"
#include "sim/life/cut_off.hpp"
#include "sim/life/growth/growth.hpp"
#include "sim/life/patch/patching.hpp"
#include "sim/life/plans.hpp"
#include "sim/life/society/meetings.hpp"
#include "sim/protocol/subsystem.hpp"

namespace thorp {

/// What people do. It wakes them when something ends, hears what their bodies report, and passes
/// each such moment to the part that it concerns: their routine, their company or their orders.
///
/// Life does nothing of its own between grid lines, and dates everything by the next one. So it
/// can take a command or a report at once, with the same result as if that had waited.
class Life final : public Subsystem {
public:
    Life(const Journeys::Surroundings& surroundings, Places& places, Things& things,
         EventSink& events);

    void populate(uint32_t count, uint64_t seed);
    /// Runs the grid line that the clock stands on. It calls `follow_ground` when walls have
    /// changed.
    void step(FunctionRef<void()> follow_ground);
    /// Finds the routes that have been asked for, as far as this grid line's budget allows.
    void serve_routes();
    /// A grid line, at or after `from`, before which `step` would do nothing.
    [[nodiscard]] Time quiet_until(Time from) const {
        return journeys_.has_requests() || !encounters_.empty()
                   ? from
                   : std::min({people_.quiet_until(from), parts_.things.quiet_until(from),
                               gatherings_.quiet_until(from), news_.quiet_until(from),
                               growth_.quiet_until(from), cut_off_.quiet_until(from)});
    }

    /// For a zone that has woken. Whatever was taken on trust while it slept is put right.
    void catch_up_in(uint32_t zone);
    void take_report(const Report& report);
    /// One has noticed the other. True if they know each other, and so exchange a greeting.
    [[nodiscard]] bool meet(uint32_t first, uint32_t second);
    /// For someone who has just got a body there.
    void put_in(uint32_t slot, const Seat& seat) {
        company_.leave(slot);
        usage_.put_in(slot, seat);
    }

    /// Moves someone who has no body between levels.
    void set_detail(uint32_t slot, Detail detail);

    [[nodiscard]] People& people() { return people_; }
    [[nodiscard]] const People& people() const { return people_; }
    [[nodiscard]] Journeys& journeys() { return journeys_; }
    [[nodiscard]] const Journeys& journeys() const { return journeys_; }
    [[nodiscard]] const Groups& groups() const { return groups_; }
    [[nodiscard]] const Circumstances& circumstances() const { return circumstances_; }
    [[nodiscard]] const Gatherings& gatherings() const { return gatherings_; }
    [[nodiscard]] const Opinions& opinions() const { return opinions_; }
    [[nodiscard]] const Incidents& incidents() const { return news_.incidents(); }
    [[nodiscard]] const Livelihood& livelihood() const { return livelihood_; }
    [[nodiscard]] const Population& population() const { return population_; }
    [[nodiscard]] const Economy& economy() const { return economy_; }
    [[nodiscard]] Growth& growth() { return growth_; }
    [[nodiscard]] const Growth& growth() const { return growth_; }
    [[nodiscard]] CutOff& cut_off() { return cut_off_; }
    [[nodiscard]] Usage& usage() { return usage_; }
    [[nodiscard]] Control& control() { return control_; }
    [[nodiscard]] Role role_of(uint32_t slot) const;

    [[nodiscard]] const Chooser& chooser() const { return routine_.chooser(); }

    [[nodiscard]] PersonLimits limits() const;
    [[nodiscard]] Patching patching(const Translation& translation) {
        return {parts_,
                {population_, particulars_, routine_, orders_, usage_, control_, news_},
                translation};
    }
    /// For a new world, from the one before a patch, which is of no use afterwards.
    void take_over(Life& old, const Translation& translation);
    [[nodiscard]] uint64_t seed() const { return seed_; }

    [[nodiscard]] std::string_view name() const override { return "life"; }
    void describe_state(Archive& archive) override;
    void reset_caches() override;
    void add_handlers(CommandTable& table) override;

private:
    void wake(uint32_t slot);
    void remind(uint32_t slot);
    void take_verdict(const Things::Verdict& verdict);
    void choose();
    void review_the_due();
    void reflect(std::span<const uint32_t> slots, uint32_t today);
    [[nodiscard]] bool is_due_to_choose(uint32_t slot) const;
    void take_walking_report(const Report& report);
    void remark(uint32_t slot, std::string_view reason, uint32_t to) const;
    [[nodiscard]] bool is_free_to_chat(uint32_t slot) const;
    void arrive(uint32_t slot);
    void reach_company(uint32_t slot);
    void reach_goal(uint32_t slot);
    void end_party(uint32_t group);
    void give_up_journey(uint32_t slot, std::string_view reason);

    Recycler recycler_; // Paths and the like come and go all day.
    RecyclingJobs jobs_;
    uint64_t seed_ = 0;
    People people_;
    Journeys journeys_;
    Groups groups_{people_};
    Circumstances circumstances_;
    Opinions opinions_;
    Vector<Encounter> encounters_;
    Economy economy_;
    LifeParts parts_;
    Livelihood livelihood_{parts_};
    Population population_{parts_, livelihood_};
    Company company_{parts_};
    Usage usage_{parts_};
    Gatherings gatherings_{parts_};
    Agenda agenda_{parts_, gatherings_};
    CutOff cut_off_{parts_};
    Routine routine_{parts_, company_, usage_, agenda_, livelihood_, cut_off_};
    Particulars particulars_{parts_, population_, routine_, livelihood_};
    Plans plans_{parts_, gatherings_, routine_};
    Orders orders_{parts_, company_, usage_, routine_};
    Control control_{
        parts_,
        {population_, company_, usage_, routine_, orders_, gatherings_, particulars_, livelihood_},
        seed_};
    Reactions reactions_{parts_, orders_, routine_, control_};
    News news_{parts_, reactions_};
    Meetings meetings_{parts_, news_};
    Growth growth_;
    Vector<uint32_t> due_;
    Vector<uint32_t> reminded_;
    Vector<uint32_t> choosing_;
    Vector<Opinions::NewFavourites> new_favourites_;
};

} // namespace thorp
