#pragma once

#include "base/jobs.hpp"
#include "sim/life/agenda.hpp"
#include "sim/life/choice.hpp"
#include "sim/life/company.hpp"
#include "sim/life/cut_off.hpp"
#include "sim/life/livelihood.hpp"
#include "sim/life/usage.hpp"

namespace thorp {

/// A person's own life: they choose what comes next, go there and do it.
class Routine {
public:
    Routine(const LifeParts& life, Company& company, Usage& usage, const Agenda& agenda,
            Livelihood& livelihood, CutOff& cut_off)
        : life_(life), company_(company), usage_(usage), agenda_(agenda), livelihood_(livelihood),
          cut_off_(cut_off),
          chooser_(life.content, life.ground.terrain(), life.places, life.circumstances) {}

    /// These people's activities have ended.
    void choose_next(std::span<const uint32_t> slots, Jobs& jobs);
    /// They have all come to one place for one activity.
    void arrive(std::span<const uint32_t> slots);
    /// There is no way to the activity that they chose.
    void choose_otherwise(uint32_t slot);
    /// For when a lock that kept someone out may now admit them.
    void mind_keys() { cut_off_.look_again(); }
    /// For when what is asked of someone may have changed. If it has, they soon choose again.
    void reconsider(uint32_t slot);
    /// Has someone who is about their own life choose again soon.
    void think_again(uint32_t slot, Occasion occasion);
    void set_need(uint32_t slot, uint32_t need, float level);
    /// For someone who is held: sets off to meet a need, if one is urgent and can be met.
    bool meet_urgent_need(uint32_t slot);
    /// Drops their activity, their place, their company and any thing that they use.
    void break_off(uint32_t slot);
    /// After anything that came between: goes on with what they had chosen, or soon chooses.
    void carry_on(uint32_t slot);

    [[nodiscard]] const Chooser& chooser() const { return chooser_; }

private:
    /// Someone who leaves a conversation asks the others along.
    struct Invitation {
        uint32_t leader = 0;
        uint32_t mate = 0;
        Situation situation{};          ///< The mate's, if they left now.
        std::optional<Option> option{}; ///< If they like the idea.
    };

    [[nodiscard]] Situation situation_of(uint32_t slot) const;
    void look_for_others(const Person& person, Situation& situation) const;
    void take_stock(uint32_t slot);
    void decide(std::span<const uint32_t> slots, Jobs& jobs);
    void take_leave(uint32_t slot);
    void commit_choices(std::span<const uint32_t> slots);
    void ask_all_along(Jobs& jobs);
    [[nodiscard]] bool may_ask_along(uint32_t leader, uint32_t mate) const;
    void weigh(Invitation& invitation) const;
    [[nodiscard]] bool would_leave_soon(const Person& person) const;
    void give_up_place(Person& person);
    void commit(uint32_t slot, Option option);
    void go_to_activity(uint32_t slot);
    [[nodiscard]] Time end_of_stay(uint32_t slot) const;
    void come_along(Invitation& invitation, const Option& option);

    LifeParts life_;
    Company& company_;
    Usage& usage_;
    const Agenda& agenda_;
    Livelihood& livelihood_;
    CutOff& cut_off_;
    Chooser chooser_;
    Vector<Option> choices_;
    Vector<std::pair<uint32_t, uint32_t>> partings_; // (leaver, mate)
    Vector<Invitation> invitations_;
    Vector<uint32_t> mates_;
};

} // namespace thorp
