#include "sim/life/economy/estates.hpp"

namespace thorp {
namespace {

GoodAmounts in_new_rows(GoodAmounts amounts, const Translation& translation) {
    std::erase_if(amounts, [&](const auto& entry) { return translation.goods.drops(entry.first); });
    for (auto& [good, units] : amounts) {
        translation.goods.apply(good);
    }
    return amounts;
}

} // namespace

void Estates::add_written(Stores::Store store, const GoodAmounts& written,
                          const GoodAmounts& before) {
    for (const auto& [good, units] : written) {
        stores_.move({}, store, good, to_amount(units));
    }
    for (const auto& [good, units] : before) {
        stores_.move(store, {}, good, to_amount(units));
    }
}

void Estates::populate() {
    for (uint32_t place = 0; place < places_.count(); ++place) {
        if (const Shop* shop = places_.shop_of(place);
            shop != nullptr && !places_[place].is_removed) {
            add_written(Stores::of_place(place), shop->stock, {});
        }
    }
    give_to_the_eldest();
    for (uint32_t place = 0; place < content_.places.size(); ++place) {
        if (const String& owner = content_.places[place].owner; !owner.empty()) {
            premises_.set_owner(place, people_.tag_of(people_.find(std::string_view(owner))));
        }
    }
}

void Estates::give_to_the_eldest() {
    for (uint32_t slot = 0; slot < people_.slot_count(); ++slot) {
        const Person& person = people_[slot];
        for (const uint32_t place : {person.home, person.workplace}) {
            if (place == no_index || places_[place].kind == no_index ||
                !kinds_[places_[place].kind].is_owned || !people_.is_grown(slot)) {
                continue;
            }
            if (const uint32_t owner = owner_of(place);
                owner == no_index ||
                people_[owner].character.age_days < person.character.age_days) {
                premises_.set_owner(place, person.tag);
            }
        }
    }
}

void Estates::rewrite(const Translation& translation) {
    const Content& before = translation.before;
    for (uint32_t place = 0; place < places_.count(); ++place) {
        if (places_[place].is_removed) {
            clear(place);
            continue;
        }
        const uint32_t old_row = place < translation.places.earlier.size()
                                     ? translation.places.earlier[place]
                                     : no_index;
        const PlaceSource* was = old_row < before.places.size() ? &before.places[old_row] : nullptr;
        const Shop* old_shop = was != nullptr ? shop_of(before.rules, *was) : nullptr;
        const bool is_written = place < content_.places.size();
        if (const Shop* shop = places_.shop_of(place);
            shop != nullptr && (is_written || old_row == no_index)) {
            add_written(Stores::of_place(place), shop->stock,
                        old_shop != nullptr ? in_new_rows(old_shop->stock, translation)
                                            : GoodAmounts());
        }
        const std::string_view owner =
            is_written ? content_.places[place].owner : std::string_view();
        if (people_.find(owner) != no_index &&
            (was == nullptr || translation.cast.key_after(was->owner) != owner)) {
            convey(place, people_.find(owner));
        }
    }
    for (uint32_t row = 0; row < content_.cast.size(); ++row) {
        const uint32_t old_row = translation.cast.earlier[row];
        if (const uint32_t slot = people_.find(std::string_view(content_.cast[row].key));
            slot != no_index && people_[slot].cast == row) {
            endow(slot, old_row != no_index ? in_new_rows(before.cast[old_row].goods, translation)
                                            : GoodAmounts());
        }
    }
}

void Estates::endow(uint32_t slot, const GoodAmounts& before) {
    add_written(Stores::of_person(slot), content_.cast[people_[slot].cast].goods, before);
}

Money& Estates::till_of(uint32_t place) {
    const uint32_t owner = owner_of(place);
    return owner != no_index ? people_[owner].character.money : economy_.till();
}

void Estates::take_rent(const Person& worker, Money& wage) {
    if (!has_rent_) {
        return;
    }
    const float coins = to_coins(wage);
    for (const uint32_t place :
         {worker.workplace, worker.home != worker.workplace ? worker.home : no_index}) {
        const uint32_t owner = place != no_index ? owner_of(place) : no_index;
        // Nobody takes rent from their own household.
        if (owner != no_index && places_[place].kind != no_index &&
            (people_[owner].home != worker.home || worker.home == no_index)) {
            economy_.pay(wage, people_[owner].character.money,
                         to_money(coins * kinds_[places_[place].kind].rent));
        }
    }
}

float Estates::worth_of(uint32_t slot) const {
    float coins = 0;
    const auto add = [&](std::span<const Holding> holdings) {
        for (const Holding& holding : holdings) {
            coins += units_in(holding.amount) * content_.rules.goods[holding.good].price;
        }
    };
    add(std::as_const(people_).goods(slot));
    for (const uint32_t place : premises_.owned_by(people_.tag_of(slot))) {
        const uint32_t kind = places_[place].kind;
        coins += kind != no_index ? kinds_[kind].worth_coins.value_or(kinds_[kind].cost_coins) : 0;
        add(premises_.stock(place));
    }
    return coins;
}

bool Estates::can_be_claimed(uint32_t place) const {
    return place != no_index && !people_.is_expected(premises_.owner_of(place)) &&
           places_[place].kind != no_index && kinds_[places_[place].kind].is_owned;
}

void Estates::review(uint32_t slot) {
    const Person& person = people_[slot];
    for (const uint32_t place : {person.home, person.workplace}) {
        if (can_be_claimed(place) && people_.is_grown(slot) && !person.is_leaving() &&
            circumstances_.runs(System::housing, person)) {
            convey(place, slot);
        }
    }
}

/// Whom the files name, or else their spouse, or else their eldest child.
uint32_t Estates::heir_of(uint32_t slot) const {
    const auto stays = [&](uint32_t heir) {
        return heir != no_index && heir != slot && !people_[heir].is_leaving();
    };
    const uint32_t cast = people_[slot].cast;
    const uint32_t named =
        cast != no_index ? people_.find(std::string_view(content_.cast[cast].heir)) : no_index;
    if (const uint32_t first = stays(named) ? named : opinions_.tied_by(slot, Bond::spouse);
        stays(first)) {
        return first;
    }
    const CharacterRules& rules = content_.rules.character;
    uint32_t eldest = no_index;
    for (const Feeling& feeling : people_.feelings(slot)) {
        const bool is_child = feeling.reason == rules.row(Bond::child) ||
                              feeling.reason == rules.row(Bond::foster_child);
        if (const uint32_t child = is_child ? people_.find(feeling.about) : no_index;
            stays(child) && (eldest == no_index || people_[child].character.age_days >
                                                       people_[eldest].character.age_days)) {
            eldest = child;
        }
    }
    return eldest;
}

void Estates::hand_down(uint32_t slot, bool is_dead) {
    const Person& person = people_[slot];
    const uint32_t heir = person.is_avatar ? no_index : heir_of(slot);
    stores_.move_all(Stores::of_person(slot),
                     is_dead && heir != no_index ? Stores::of_person(heir) : Stores::Store());
    // A player's places wait for them to come back.
    for (const uint32_t place :
         person.is_avatar ? Vector<uint32_t>() : premises_.owned_by(person.tag)) {
        convey(place, heir);
    }
}

void Estates::clear(uint32_t place) {
    stores_.move_all(Stores::of_place(place), {});
    if (!premises_.statuses(place).empty()) {
        premises_.edit_statuses(place).clear();
        premises_.note_statuses(place);
    }
    if (premises_.owner_of(place) != PersonTag::nobody) {
        convey(place, no_index);
    }
}

void Estates::convey(uint32_t place, uint32_t owner, Ticket ticket) {
    premises_.set_owner(place, owner != no_index ? people_.tag_of(owner) : PersonTag::nobody);
    if (owner != no_index && places_.beds(place) == 0) {
        announcer_.record("took_over", owner, no_index, {}, place);
    }
    announcer_.emit_about(owner,
                          {.kind = EventKind::owner_changed, .ticket = ticket, .place = place});
}

void Estates::handle(const SetOwner& command, Ticket ticket) {
    const uint32_t place = places_.need(command.place);
    convey(place, command.who.is_given() ? people_.need(command.who) : no_index, ticket);
}

} // namespace thorp
