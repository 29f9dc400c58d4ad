#pragma once

#include "sim/life/economy/economy.hpp"
#include "sim/life/economy/stores.hpp"
#include "sim/life/store/announcer.hpp"
#include "sim/life/store/opinions.hpp"

namespace thorp {

/// Who owns what place, what that brings in, and who has it after them.
class Estates {
public:
    Estates(const Content& content, const Places& places, People& people,
            const Announcer& announcer, const Circumstances& circumstances,
            const Opinions& opinions, Premises& premises, Economy& economy, Stores& stores)
        : content_(content), places_(places), people_(people), announcer_(announcer),
          circumstances_(circumstances), opinions_(opinions), premises_(premises),
          economy_(economy), stores_(stores) {}

    /// Gives a new town's places their stock and their owners.
    void populate();
    /// Gives places whatever a patch says of them that the old files did not.
    void rewrite(const Translation& translation);
    /// Gives one of the cast the goods that are written for them, beyond `before`.
    void endow(uint32_t slot, const GoodAmounts& before = {});

    /// `no_index` unless they are in the town.
    [[nodiscard]] uint32_t owner_of(uint32_t place) const {
        return people_.find(premises_.owner_of(place));
    }
    /// What a place takes in and pays out of: its owner's coins, or else the market's.
    [[nodiscard]] Money& till_of(uint32_t place);
    /// The owners of someone's workplace and home take their shares of a wage.
    void take_rent(const Person& worker, Money& wage);
    /// Their places, with the stock of those, and their goods.
    [[nodiscard]] float worth_of(uint32_t slot) const;

    /// Once a day: someone grown takes over their home or their workplace, if it has no owner.
    void review(uint32_t slot);
    /// For someone who is about to die or to leave.
    void hand_down(uint32_t slot, bool is_dead);
    /// For a place that is gone.
    void clear(uint32_t place);

    void handle(const SetOwner& command, Ticket ticket);

private:
    [[nodiscard]] bool can_be_claimed(uint32_t place) const;
    [[nodiscard]] uint32_t heir_of(uint32_t slot) const;
    void give_to_the_eldest();
    void add_written(Stores::Store store, const GoodAmounts& written, const GoodAmounts& before);
    void convey(uint32_t place, uint32_t owner, Ticket ticket = 0);

    const Content& content_;
    const Places& places_;
    People& people_;
    const Announcer& announcer_;
    const Circumstances& circumstances_;
    const Opinions& opinions_;
    Premises& premises_;
    Economy& economy_;
    Stores& stores_;
    const Vector<PlaceKindRule>& kinds_ = content_.rules.place_kinds;
    bool has_rent_ = std::ranges::any_of(kinds_, [](const auto& kind) { return kind.rent > 0; });
};

} // namespace thorp
