#include "sim/life/venues/shops.hpp"

namespace thorp {
namespace {

/// Nobody makes more for a market that has this many times what it aims for.
constexpr float glut = 2;
constexpr std::array<std::string_view, 5> sale_names{"done", "closed", "refused", "sold_out",
                                                     "cannot_pay"};

std::optional<Amount> kept_by(const Shop* shop, uint32_t good) {
    for (const auto& [kept, units] :
         shop != nullptr ? shop->keeps : std::span<const GoodAmounts::value_type>()) {
        if (kept == good) {
            return to_amount(units);
        }
    }
    return std::nullopt;
}

bool makes(const Rules& rules, const JobRule& job, uint32_t good) {
    return std::ranges::any_of(job.recipes, [&](uint32_t recipe) {
        return std::ranges::count(rules.recipes[recipe].makes, good,
                                  &GoodAmounts::value_type::first) > 0;
    });
}

} // namespace

Shops::Shops(const Content& content, Places& places, People& people, const Announcer& announcer,
             const Circumstances& circumstances, const Opinions& opinions, Economy& economy,
             Stores& stores, Estates& estates, const Population& population)
    : content_(content), places_(places), people_(people), announcer_(announcer),
      circumstances_(circumstances), opinions_(opinions), economy_(economy), stores_(stores),
      estates_(estates), population_(population) {
    for (uint32_t place = 0; place < content.places.size(); ++place) {
        if (content.places[place].shop != nullptr) {
            written_.push_back(place);
        }
    }
}

Money Shops::price_of(uint32_t good, Amount amount) const {
    return std::max<Money>(1, to_money(units_in(amount) * economy_.stall(good).price));
}

bool Shops::is_at_work(const Person& keeper) const {
    if (keeper.began_at == never) {
        return false;
    }
    const ActivityRule& activity = content_.rules.activities[keeper.activity];
    const bool is_there = keeper.place == keeper.workplace;
    // One with a spot of their own, such as behind a counter, has no place.
    return (is_there || keeper.place == no_index) &&
           (activity.site == Site::work || (activity.may_be_at_work && is_there));
}

bool Shops::is_serving(uint32_t slot) const {
    const Person& keeper = people_[slot];
    const Shop* shop = keeper.workplace != no_index ? places_.shop_of(keeper.workplace) : nullptr;
    return shop != nullptr && shop->sells.any() && is_at_work(keeper);
}

Shops::Sale Shops::welcome_at(uint32_t place, uint32_t customer) const {
    Sale sale = Sale::closed;
    population_.workers().for_each(place, [&](uint32_t slot) {
        if (is_at_work(people_[slot]) && sale != Sale::done) {
            const bool is_rival =
                customer != no_index && opinions_.is_rival(opinions_.of(slot, customer));
            sale = is_rival ? Sale::refused : Sale::done;
        }
    });
    return places_[place].is_shut ? Sale::closed : sale;
}

void Shops::tell(uint32_t slot, uint32_t place, uint32_t good, Amount amount, Sale sale,
                 Ticket ticket) const {
    announcer_.emit(slot, {.kind = EventKind::traded,
                           .text = sale_names[static_cast<size_t>(sale)],
                           .ticket = ticket,
                           .place = place,
                           .subject = content_.rules.goods[good].key,
                           .value = units_in(amount)});
}

void Shops::handle(const Trade& command, Ticket ticket) {
    const uint32_t slot = people_.need(command.who);
    const uint32_t place = places_.need(command.place);
    const uint32_t good = index_of(command.good, keys_of(content_.rules.goods), "good");
    const Shop* shop = places_.shop_of(place);
    require(shop != nullptr && shop->sells[good], "'", command.place, "' does not sell '",
            command.good, "'");
    const Amount amount = to_amount(command.amount);
    Money& money = people_[slot].character.money;
    Sale sale = welcome_at(place, slot);
    if (sale == Sale::done && stores_.held(Stores::of_place(place), good) < amount) {
        sale = Sale::sold_out;
    } else if (sale == Sale::done && money < price_of(good, amount)) {
        sale = Sale::cannot_pay;
    } else if (sale == Sale::done) {
        economy_.pay(money, estates_.till_of(place), price_of(good, amount));
        stores_.move(Stores::of_place(place), Stores::of_person(slot), good, amount);
    }
    tell(slot, place, good, amount, sale, ticket);
}

void Shops::serve(uint32_t slot) {
    const Person& person = people_[slot];
    const Shop* shop = person.place != no_index ? places_.shop_of(person.place) : nullptr;
    if (shop == nullptr || person.home == no_index || !circumstances_.runs(System::money, person)) {
        return;
    }
    const Rules& rules = content_.rules;
    Place& home = places_[person.home];
    const Stores::Store store = Stores::of_place(person.place);
    for (uint32_t good = 0; good < rules.goods.size(); ++good) {
        const float usual = rules.tuning.market.larder_days * rules.goods[good].daily_use *
                            static_cast<float>(home.residents);
        const Amount wanted = shop->sells[good] ? to_amount(usual - home.larder.of(good)) : 0;
        if (wanted == 0) {
            continue;
        }
        const Amount stocked = std::min(wanted, stores_.held(store, good));
        const Amount amount =
            std::min(stocked, to_amount(to_coins(home.purse) / economy_.stall(good).price));
        Sale sale = welcome_at(person.place, slot);
        if (sale == Sale::done && amount == 0) {
            sale = stocked == 0 ? Sale::sold_out : Sale::cannot_pay;
        } else if (sale == Sale::done) {
            economy_.pay(home.purse, estates_.till_of(person.place), price_of(good, amount));
            home.larder[good] += units_in(stores_.move(store, {}, good, amount));
        }
        tell(slot, person.place, good, sale == Sale::done ? amount : wanted, sale, 0);
    }
}

/// The nearest first.
std::span<const uint32_t> Shops::suppliers_of(uint32_t place, uint32_t good) {
    Vector<uint32_t>& suppliers = suppliers_ = written_;
    const Position& here = places_[place].position;
    for (uint32_t kind = 0; kind < content_.rules.place_kinds.size(); ++kind) {
        if (content_.rules.place_kinds[kind].shop != nullptr) {
            const Places::Nearest& nearest =
                places_.nearest_of_kind(places_.neighbourhood_of(here), kind);
            suppliers.insert(suppliers.end(), nearest.begin(), nearest.end());
        }
    }
    std::erase_if(suppliers, [&](uint32_t other) {
        const Shop* shop = other != no_index ? places_.shop_of(other) : nullptr;
        return shop == nullptr || other == place || !shop->sells[good] || places_[other].is_shut;
    });
    std::ranges::sort(suppliers, {}, [&](uint32_t other) {
        const Position& there = places_[other].position;
        return std::tuple(there.zone != here.zone, distance(there.at, here.at), other);
    });
    return suppliers;
}

/// The market makes up what an owner cannot pay, as it pays the wages of any other work.
void Shops::buy_in(uint32_t place, uint32_t good, Amount wanted) {
    const Stores::Store store = Stores::of_place(place);
    const auto pay = [&](Money& seller, Amount amount) {
        const Money price = price_of(good, amount);
        economy_.pay(economy_.till(), seller,
                     price - economy_.pay(estates_.till_of(place), seller, price));
    };
    // Two shops that sell the same would only buy each other out.
    for (const uint32_t supplier : places_.shop_of(place)->sells[good]
                                       ? std::span<const uint32_t>()
                                       : suppliers_of(place, good)) {
        if (const Amount bought = stores_.move(Stores::of_place(supplier), store, good, wanted)) {
            pay(estates_.till_of(supplier), bought);
            wanted -= bought;
        }
    }
    if (const Amount bought = to_amount(economy_.take_out(good, units_in(wanted)))) {
        pay(economy_.till(), stores_.move({}, store, good, bought));
    }
}

void Shops::restock(uint32_t slot) {
    const Person& worker = people_[slot];
    const Shop* shop = places_.shop_of(worker.workplace);
    for (const auto& [good, units] :
         shop != nullptr ? shop->keeps : std::span<const GoodAmounts::value_type>()) {
        if (const Amount wanted =
                to_amount(units) - stores_.held(Stores::of_place(worker.workplace), good);
            wanted > 0 && !makes(content_.rules, content_.rules.jobs[worker.job], good)) {
            buy_in(worker.workplace, good, wanted);
        }
    }
}

void Shops::sell_surplus(uint32_t place, uint32_t good) {
    const Stores::Store store = Stores::of_place(place);
    const std::optional<Amount> kept = kept_by(places_.shop_of(place), good);
    if (const Amount sold =
            kept ? stores_.move(store, {}, good, stores_.held(store, good) - *kept) : 0) {
        economy_.take_in(good, units_in(sold));
        economy_.pay(
            economy_.till(), estates_.till_of(place),
            to_money(to_coins(price_of(good, sold)) * (1 - content_.rules.tuning.market.margin)));
    }
}

bool Shops::is_wanted(uint32_t place, uint32_t good) const {
    const std::optional<Amount> kept = kept_by(places_.shop_of(place), good);
    return !kept || stores_.held(Stores::of_place(place), good) < *kept ||
           economy_.plenty_of(good) < glut;
}

} // namespace thorp
