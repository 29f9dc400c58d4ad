#include "sim/life/store/premises.hpp"

namespace thorp {

void Premises::set_owner(uint32_t place, PersonTag owner) {
    owners_.resize(std::max<size_t>(owners_.size(), places_.count()));
    if (const PersonTag before = std::exchange(owners_[place], owner);
        before != PersonTag::nobody) {
        by_owner_.remove(place, slot_of(before));
    }
    if (owner != PersonTag::nobody) {
        by_owner_.add(place, slot_of(owner));
    }
}

Vector<uint32_t> Premises::owned_by(PersonTag owner) const {
    Vector<uint32_t> owned;
    by_owner_.for_each(slot_of(owner), [&](uint32_t place) {
        if (owners_[place] == owner) {
            owned.push_back(place);
        }
    });
    std::sort(owned.begin(), owned.end());
    return owned;
}

HoldingTable::List Premises::edit_stock(uint32_t place) {
    stock_.grow_to(std::max(stock_.size(), place + 1));
    return stock_[place];
}

StatusTable::List Premises::edit_statuses(uint32_t place) {
    statuses_.grow_to(std::max(statuses_.size(), place + 1));
    return statuses_[place];
}

void Premises::note_statuses(uint32_t place) {
    std::erase_if(changes_, [&](const auto& change) { return change.second == place; });
    index_statuses(place);
}

void Premises::index_statuses(uint32_t place) {
    places_[place].is_shut = (set_of(statuses(place)) & content_.rules.status_sets.closing) != 0;
    if (const Time time = next_change_in(statuses(place)); time != never) {
        insert_sorted(changes_, std::pair(time, place));
    }
}

bool Premises::has_anything(uint32_t place) const {
    return owner_of(place) != PersonTag::nobody || !stock(place).empty() ||
           !statuses(place).empty();
}

void Premises::describe_state(Archive& archive) {
    Vector<uint32_t> listed;
    for (uint32_t place = 0; !archive.is_reading() && place < places_.count(); ++place) {
        if (has_anything(place)) {
            listed.push_back(place);
        }
    }
    if (archive.is_reading()) {
        owners_.assign(places_.count(), PersonTag::nobody);
        stock_ = {};
        statuses_ = {};
    }
    stock_.grow_to(std::max(stock_.size(), places_.count()));
    statuses_.grow_to(std::max(statuses_.size(), places_.count()));
    owners_.resize(places_.count());
    archive.list("premises", listed, max_places, [&](uint32_t& place) {
        archive.begin_record({});
        archive.index("place", place, places_.count());
        describe(archive, "owner", owners_[place]);
        stock_.describe_row(archive, "stock", place, max_goods, content_.rules);
        statuses_.describe_row(archive, "statuses", place, max_statuses, content_.rules,
                               places_.count());
        archive.end_record();
    });
}

void Premises::reset_caches() {
    by_owner_ = {};
    changes_.clear();
    for (uint32_t place = 0; place < places_.count(); ++place) {
        if (owner_of(place) != PersonTag::nobody) {
            by_owner_.add(place, slot_of(owners_[place]));
        }
        for (const Status& status : statuses(place)) {
            require(content_.rules.statuses[status.kind].is_of_places &&
                        std::ranges::count(statuses(place), status.kind, &Status::kind) == 1,
                    "a status of '", places_[place].key, "' is out of place");
        }
        index_statuses(place);
    }
}

void Premises::take_over(Premises& old, const Translation& translation) {
    owners_.assign(places_.count(), PersonTag::nobody);
    for (uint32_t before = 0; before < old.places_.count(); ++before) {
        if (!old.has_anything(before)) {
            continue;
        }
        const uint32_t place = translation.places(before);
        owners_[place] = old.owner_of(before);
        for (const Holding& holding : old.stock(before)) {
            edit_stock(place).push_back(holding);
        }
        for (const Status& status : old.statuses(before)) {
            edit_statuses(place).push_back(status);
        }
        translate(edit_stock(place), translation);
        translate(edit_statuses(place), true, translation);
    }
}

} // namespace thorp
