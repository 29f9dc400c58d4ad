#pragma once

#include "sim/life/store/people.hpp"
#include "sim/life/store/premises.hpp"

namespace thorp {

/// The goods that people and places own. Like coins, they only ever move: what is made or used up,
/// and what comes from the market or goes to it, is counted against the outside.
class Stores {
public:
    struct Store {
        enum class Of : uint8_t { outside, person, place };

        Of of = Of::outside;
        uint32_t row = 0;
    };
    static constexpr Store of_person(uint32_t slot) { return {Store::Of::person, slot}; }
    static constexpr Store of_place(uint32_t place) { return {Store::Of::place, place}; }

    Stores(const Content& content, const Places& places, People& people, Premises& premises)
        : rules_(content.rules), places_(places), people_(people), premises_(premises),
          owned_(content.rules.goods.size()) {}

    [[nodiscard]] Amount held(Store store, uint32_t good) const;
    /// Moves up to `amount`, as far as `from` has it, and says how much that was.
    Amount move(Store from, Store to, uint32_t good, Amount amount);
    void move_all(Store from, Store to);
    /// By everyone together, as the moves have it.
    [[nodiscard]] Amount owned(uint32_t good) const { return owned_[good]; }

    void handle(const AddGoods& command, Ticket ticket);
    void handle(const AddStock& command, Ticket ticket);

    void describe_state(Archive& archive);
    /// For a loaded state. Throws InputError unless what everyone has comes to what is owned.
    void check() const;
    void take_over(const Stores& old, const Translation& translation) {
        owned_ = translation.goods.of_values(old.owned_, owned_);
    }

private:
    void add(Store store, uint32_t good, Amount amount);
    void add_by_command(Store store, std::string_view good, float units);

    const Rules& rules_;
    const Places& places_;
    People& people_;
    Premises& premises_;
    Vector<Amount> owned_;
};

} // namespace thorp
