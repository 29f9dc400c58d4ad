#include "sim/life/economy/stores.hpp"

namespace thorp {

Amount Stores::held(Store store, uint32_t good) const {
    if (store.of == Store::Of::outside) {
        return most_owned - owned_[good];
    }
    return amount_of(store.of == Store::Of::person ? std::as_const(people_).goods(store.row)
                                                   : premises_.stock(store.row),
                     good);
}

void Stores::add(Store store, uint32_t good, Amount amount) {
    if (store.of == Store::Of::outside) {
        owned_[good] -= amount;
        return;
    }
    const HoldingTable::List holdings =
        store.of == Store::Of::person ? people_.goods(store.row) : premises_.edit_stock(store.row);
    Holding* known = std::ranges::find(holdings.begin(), holdings.end(), good, &Holding::good);
    (known != holdings.end() ? *known : holdings.push_back({0, good})).amount += amount;
    holdings.erase_if([](const Holding& holding) { return holding.amount == 0; });
}

Amount Stores::move(Store from, Store to, uint32_t good, Amount amount) {
    const Amount moved = std::clamp<Amount>(amount, 0, held(from, good));
    if (moved > 0) {
        add(from, good, -moved);
        add(to, good, moved);
    }
    return moved;
}

void Stores::move_all(Store from, Store to) {
    const std::span<const Holding> held = from.of == Store::Of::person
                                              ? std::as_const(people_).goods(from.row)
                                              : premises_.stock(from.row);
    for (const Holding holding : Vector<Holding>(held.begin(), held.end())) {
        move(from, to, holding.good, holding.amount);
    }
}

void Stores::add_by_command(Store store, std::string_view good, float units) {
    const uint32_t row = index_of(good, keys_of(rules_.goods), "good");
    move(units >= 0 ? Store() : store, units >= 0 ? store : Store(), row,
         to_amount(std::abs(units)));
}

void Stores::handle(const AddGoods& command, Ticket /*ticket*/) {
    add_by_command(of_person(people_.need(command.who)), command.good, command.amount);
}

void Stores::handle(const AddStock& command, Ticket /*ticket*/) {
    add_by_command(of_place(places_.need(command.place)), command.good, command.amount);
}

void Stores::describe_state(Archive& archive) {
    archive.begin_record("goods_owned");
    for (size_t good = 0; good < owned_.size(); ++good) {
        archive.field(rules_.goods[good].key, owned_[good], {0, most_owned});
    }
    archive.end_record();
}

void Stores::check() const {
    Vector<Amount> left = owned_;
    const auto count = [&](std::span<const Holding> holdings) {
        for (const Holding& holding : holdings) {
            left[holding.good] -= holding.amount;
            require(left[holding.good] >= 0 &&
                        std::ranges::count(holdings, holding.good, &Holding::good) == 1,
                    "the goods that are owned do not add up");
        }
    };
    for (uint32_t slot = 0; slot < people_.slot_count(); ++slot) {
        count(std::as_const(people_).goods(slot));
    }
    for (uint32_t place = 0; place < places_.count(); ++place) {
        count(premises_.stock(place));
    }
    require(std::ranges::count(left, 0) == std::ssize(left),
            "the goods that are owned do not add up");
}

} // namespace thorp
