#pragma once

#include "sim/life/control.hpp"
#include "sim/life/society/news.hpp"
#include "sim/life/society/particulars.hpp"

namespace thorp {

/// What a patch does to people. Whatever they cannot keep is taken from them by the usual means, as
/// if the game had done it: before the patch if it is about to have no row, and otherwise after.
class Patching {
public:
    struct Peers {
        Population& population;
        Particulars& particulars;
        Routine& routine;
        Orders& orders;
        Usage& usage;
        Control& control;
        News& news;
    };

    /// Someone who was using a thing, and will take it up again.
    struct Interrupted {
        PersonId who;
        String thing;
        String verb;
        Time span = 0;        ///< What is left of it.
        bool is_over = false; ///< It had taken effect, and they were about to let go.
    };

    Patching(const LifeParts& life, const Peers& peers, const Translation& translation)
        : life_(life), peers_(peers), translation_(translation) {}

    /// In the old world, before its bodies go.
    [[nodiscard]] Vector<Interrupted> put_things_down();
    /// In the old world, after that. Everyone is left abstract, and without a path.
    void let_go();
    /// In the new world, once it has taken over and its caches are made.
    void settle(std::span<const Places::Upset> upsets, std::span<const Interrupted> users,
                uint64_t seed);

private:
    void let_go(uint32_t slot);
    void leave_upset_places(uint32_t slot, std::span<const Places::Upset> upsets);
    void find_floor(uint32_t slot);
    void find_left_seat(Person& person) const;
    [[nodiscard]] Interrupted interrupt(uint32_t slot) const;
    [[nodiscard]] Vector<uint32_t> add_newcomers(uint64_t seed);
    void rewrite_cast(std::span<const uint32_t> newcomers);
    [[nodiscard]] Vector<Fact> facts_applied(uint32_t slot,
                                             std::span<const uint32_t> newcomers) const;
    void rewrite(uint32_t slot);
    void take_up(const Interrupted& user);

    LifeParts life_;
    Peers peers_;
    const Translation& translation_;
};

} // namespace thorp
