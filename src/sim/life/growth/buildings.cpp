#include "sim/life/growth/buildings.hpp"

#include "sim/life/rules/nature.hpp"

namespace thorp {

namespace {

using State = Fabric::State;

constexpr uint32_t people_per_new_home = 3;
/// A household improves its home once it has this many times the price of that.
constexpr Money savings_to_improve = 2;

bool has_walls(State state) { return state == State::standing || state == State::abandoned; }

} // namespace

void Buildings::run_hour(int64_t hour, FunctionRef<void()> follow_ground) {
    constexpr auto slices = static_cast<uint32_t>(hours_per_day);
    if (!circumstances_.systems.has(System::building) || !circumstances_.has_settled()) {
        return;
    }
    for (auto plot = static_cast<uint32_t>(hour % slices); plot < plot_count(); plot += slices) {
        const bool had_walls = has_walls(places_[plot].fabric.state);
        review(plot);
        if (had_walls != has_walls(places_[plot].fabric.state)) {
            follow_ground();
        }
    }
}

void Buildings::review(uint32_t plot) {
    Place& place = places_[plot];
    const auto days = static_cast<float>(clock_.today() - place.fabric.since_day);
    const State state = place.fabric.state;
    if (state == State::rising && days >= tuning_.days_to_build) {
        enter(plot, State::standing, "built");
    } else if (!has_walls(state)) {
        return;
    } else if (place.residents + place.workers + place.guests > 0) {
        place.fabric.since_day = static_cast<uint32_t>(clock_.today());
        state == State::abandoned ? enter(plot, State::standing, "reoccupied") : keep_up(plot);
    } else if (state == State::standing && days >= tuning_.days_to_abandon) {
        place.fabric.improvements = 0;
        enter(plot, State::abandoned, "abandoned");
    } else if (state == State::abandoned && days >= tuning_.days_to_ruin) {
        enter(plot, State::empty, "pulled_down");
    }
}

/// The first improvement costs half as much as the house did, and each after it as much more.
void Buildings::keep_up(uint32_t plot) {
    Place& home = places_[plot];
    Random random(hash_text(home.key), Purpose::fate, static_cast<uint64_t>(clock_.today()));
    const Money price = cost_of(plot) * (home.fabric.improvements + 1) / 2;
    if (home.purse >= savings_to_improve * price &&
        home.fabric.improvements < tuning_.improvements &&
        happens(content_.calendar, random, tuning_.improving)) {
        economy_.pay(home.purse, economy_.till(), price);
        ++home.fabric.improvements;
        tell(plot, "improved");
    } else if (home.fabric.improvements > 0 &&
               home.purse < price / (savings_to_improve * savings_to_improve) &&
               happens(content_.calendar, random, tuning_.decay)) {
        --home.fabric.improvements;
        tell(plot, "decayed");
    }
}

void Buildings::enter(uint32_t plot, State state, std::string_view change, Ticket ticket) {
    if (has_walls(state) != has_walls(places_[plot].fabric.state)) {
        estates_.clear(plot);
        places_.set_standing(plot, has_walls(state));
        ground_.set_building(plot, has_walls(state));
        places_[plot].fabric.improvements = 0;
    }
    places_[plot].fabric.state = state;
    places_[plot].fabric.since_day = static_cast<uint32_t>(clock_.today());
    tell(plot, change, ticket);
}

void Buildings::tell(uint32_t plot, std::string_view change, Ticket ticket) const {
    const Place& place = places_[plot];
    announcer_.emit({.kind = change == "built" ? EventKind::built : EventKind::building_changed,
                     .text = change,
                     .ticket = ticket,
                     .place = plot,
                     .subject = place.key,
                     .value = static_cast<float>(place.fabric.improvements),
                     .position = &place.position});
}

bool Buildings::begin(uint32_t plot, Money& payer) {
    if (places_[plot].fabric.state != State::empty || payer < cost_of(plot) ||
        !circumstances_.systems.has(System::building)) {
        return false;
    }
    economy_.pay(payer, economy_.till(), cost_of(plot));
    enter(plot, State::rising, "begun");
    return true;
}

void Buildings::handle(const Build& command, Ticket ticket) {
    const uint32_t plot = row_of(content_.places, command.place);
    require(plot != no_index && places_[plot].fabric.state != State::fixed, "there is no plot '",
            command.place, "'");
    Fabric& fabric = places_[plot].fabric;
    if (command.work == Work::begin_at_public_cost) {
        begin(plot, economy_.treasury);
        return;
    }
    require(has_walls(fabric.state) == (command.work != Work::build),
            has_walls(fabric.state) ? "something already" : "nothing", " stands on '",
            command.place, "'");
    if (command.work == Work::build) {
        enter(plot, State::standing, "built", ticket);
    } else if (command.work == Work::improve) {
        require(fabric.improvements < tuning_.improvements, "'", command.place,
                "' cannot be improved any further");
        ++fabric.improvements;
        tell(plot, "improved", ticket);
    } else {
        place_control_.turn_away_from(plot, Occasion::place_removed);
        enter(plot, State::empty, "pulled_down", ticket);
    }
}

uint32_t Buildings::homes_wanted(const Welfare& town) const {
    uint32_t homes = 0;
    uint32_t spare = 0;
    for (uint32_t plot = 0; plot < plot_count(); ++plot) {
        const Place& place = places_[plot];
        if (place.kind != no_index && content_.rules.place_kinds[place.kind].residents > 0 &&
            !place.is_private) {
            homes += place.residents > 0 ? 1 : 0;
            spare +=
                place.fabric.state == State::rising || (!place.is_removed && place.residents == 0)
                    ? 1
                    : 0;
        }
    }
    const uint32_t wanted = (town.homeless + people_per_new_home - 1) / people_per_new_home +
                            (town.cramped + 1) / 2 +
                            static_cast<uint32_t>(tuning_.spare_homes * static_cast<float>(homes));
    return wanted - std::min(wanted, spare);
}

void Buildings::list_empty_plots(Vector<Candidate>& plots) const {
    for (uint32_t plot = 0; plot < plot_count(); ++plot) {
        if (const Place& place = places_[plot];
            place.fabric.state == State::empty && !place.is_private) {
            plots.push_back({plot, place.kind, place.position});
        }
    }
}

Bytes Buildings::take_digest(const Welfare& town) const {
    if (!circumstances_.systems.has(System::building) || !circumstances_.has_settled()) {
        return {};
    }
    PlotDigest digest{to_coins(economy_.treasury) * economy_.dial(content_.growth.policy.building),
                      homes_wanted(town),
                      town.idle,
                      {},
                      {}};
    list_empty_plots(digest.plots);
    for (uint32_t row = 0; row < plot_count(); ++row) {
        const Place& place = places_[row];
        if (!place.is_removed && place.offers != 0) {
            digest.busy_places.push_back(place.position);
        }
        if (place.fabric.state == State::rising &&
            content_.rules.place_kinds[place.kind].residents == 0) {
            digest.workers_idle -= std::min(digest.workers_idle, place.capacity);
        }
    }
    return digest.plots.empty() ? Bytes() : digest_bytes(std::move(digest));
}

} // namespace thorp
