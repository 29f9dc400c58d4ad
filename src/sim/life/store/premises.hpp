#pragma once

#include "sim/life/store/belongings.hpp"
#include "sim/life/store/character.hpp"
#include "sim/life/store/row_lists.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// What life knows of each place: its owner, its stock and its statuses.
class Premises {
public:
    Premises(const Content& content, Places& places) : content_(content), places_(places) {}

    [[nodiscard]] PersonTag owner_of(uint32_t place) const {
        return place < owners_.size() ? owners_[place] : PersonTag::nobody;
    }
    void set_owner(uint32_t place, PersonTag owner);
    /// In order of row.
    [[nodiscard]] Vector<uint32_t> owned_by(PersonTag owner) const;

    [[nodiscard]] std::span<const Holding> stock(uint32_t place) const {
        return place < stock_.size() ? stock_[place] : std::span<const Holding>();
    }
    [[nodiscard]] HoldingTable::List edit_stock(uint32_t place);

    [[nodiscard]] std::span<const Status> statuses(uint32_t place) const {
        return place < statuses_.size() ? statuses_[place] : std::span<const Status>();
    }
    /// Call `note_statuses` afterwards.
    [[nodiscard]] StatusTable::List edit_statuses(uint32_t place);
    void note_statuses(uint32_t place);
    /// (calendar time, place) for each whose statuses will change, the soonest first.
    [[nodiscard]] std::span<const std::pair<Time, uint32_t>> changes() const { return changes_; }

    void describe_state(Archive& archive);
    void reset_caches();
    /// The places must have taken over already.
    void take_over(Premises& old, const Translation& translation);

private:
    [[nodiscard]] bool has_anything(uint32_t place) const;
    void index_statuses(uint32_t place);

    const Content& content_;
    Places& places_;
    Vector<PersonTag> owners_;
    HoldingTable stock_;
    StatusTable statuses_;
    RowLists by_owner_; // By the owner's slot, which may have had others before.
    Vector<std::pair<Time, uint32_t>> changes_;
};

} // namespace thorp
