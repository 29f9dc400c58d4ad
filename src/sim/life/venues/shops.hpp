#pragma once

#include "sim/life/economy/estates.hpp"
#include "sim/life/population/population.hpp"

namespace thorp {

/// Places that buy and sell their own stock.
class Shops {
public:
    enum class Sale : uint8_t { done, closed, refused, sold_out, cannot_pay };

    Shops(const Content& content, Places& places, People& people, const Announcer& announcer,
          const Circumstances& circumstances, const Opinions& opinions, Economy& economy,
          Stores& stores, Estates& estates, const Population& population);

    /// `done` if someone is at work there who would serve them. `customer` may be `no_index`.
    [[nodiscard]] Sale welcome_at(uint32_t place, uint32_t customer) const;
    /// They are at work, at a place that sells something.
    [[nodiscard]] bool is_serving(uint32_t slot) const;
    /// For someone who has come to shop: they buy what their household uses, if it is sold there.
    void serve(uint32_t slot);
    /// For someone at work: they buy in what the place keeps, but for what they make themselves.
    void restock(uint32_t slot);
    /// What a place has beyond what it keeps goes to the market.
    void sell_surplus(uint32_t place, uint32_t good);
    /// Whether the place or the market has a use for more.
    [[nodiscard]] bool is_wanted(uint32_t place, uint32_t good) const;

    void handle(const Trade& command, Ticket ticket);

private:
    [[nodiscard]] bool is_at_work(const Person& keeper) const;
    [[nodiscard]] Money price_of(uint32_t good, Amount amount) const;
    /// Valid until the next call.
    [[nodiscard]] std::span<const uint32_t> suppliers_of(uint32_t place, uint32_t good);
    void buy_in(uint32_t place, uint32_t good, Amount wanted);
    void tell(uint32_t slot, uint32_t place, uint32_t good, Amount amount, Sale sale,
              Ticket ticket) const;

    const Content& content_;
    Places& places_;
    People& people_;
    const Announcer& announcer_;
    const Circumstances& circumstances_;
    const Opinions& opinions_;
    Economy& economy_;
    Stores& stores_;
    Estates& estates_;
    const Population& population_;
    Vector<uint32_t> written_; // The places that the files make shops by themselves.
    Vector<uint32_t> suppliers_;
};

} // namespace thorp
