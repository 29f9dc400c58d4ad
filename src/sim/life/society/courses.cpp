#include "sim/life/society/courses.hpp"

#include "sim/life/rules/nature.hpp"

namespace thorp {

StatusTable::List Courses::statuses_of(Bearer bearer) {
    return bearer.slot != no_index ? people_.statuses(bearer.slot)
                                   : premises_.edit_statuses(bearer.place);
}

void Courses::go_on(uint32_t slot) { go_on(Bearer{.slot = slot}); }

void Courses::step() {
    while (!premises_.changes().empty() && premises_.changes()[0].first <= clock_.calendar_now()) {
        const uint32_t place = premises_.changes()[0].second;
        go_on(Bearer{.place = place});
        premises_.note_statuses(place);
    }
}

void Courses::go_on(Bearer bearer) {
    const Time now = clock_.calendar_now();
    for_members(set_of(statuses_of(bearer)), [&](uint32_t kind) {
        const bool is_there = bearer.slot == no_index || people_[bearer.slot].alive;
        Status* status = is_there ? find_status(statuses_of(bearer), kind) : nullptr;
        if (status != nullptr && status->until <= now) {
            run_out(bearer, kind);
        } else if (status != nullptr && status->turns_at <= now) {
            turn(bearer, *status);
        }
    });
}

void Courses::turn(Bearer bearer, Status& status) {
    enum Turn : uint8_t { spreads, worsens, heals, kills };
    const uint32_t kind = status.kind;
    const StatusRule& rule = rules_[kind];
    const bool is_person = bearer.slot != no_index;
    Random random = is_person ? Random(people_[bearer.slot].random_seed + kind, Purpose::course,
                                       static_cast<uint64_t>(clock_.life_now()))
                              : place_statuses_.random_for(bearer.place, kind);
    status.turns_at = draw_turn(content_.calendar, rule, clock_.calendar_now(), random);
    const std::array rates{rule.spreading, rule.worsening, rule.healing, rule.killing};
    const uint32_t turn = random.by_weight(rates, [](float rate) { return rate; });
    if (turn == spreads) {
        is_person ? spread_among_people(bearer.slot, kind, random)
                  : spread_among_places(bearer.place, kind, random);
    } else if (turn == worsens && rule.worse != no_index) {
        replace(bearer, kind, rule.worse);
    } else if (turn == heals) {
        run_out(bearer, kind);
    } else if (turn == kills && is_person) {
        consequences_.kill(bearer.slot, {.key = rule.key}, rule.is_built_in);
    }
}

void Courses::replace(Bearer bearer, uint32_t kind, uint32_t next) {
    bearer.slot != no_index ? statuses_.take(bearer.slot, kind)
                            : place_statuses_.take(bearer.place, kind);
    if (next != no_index) {
        bearer.slot != no_index ? statuses_.give(bearer.slot, next)
                                : place_statuses_.give(bearer.place, next);
    }
}

void Courses::run_out(Bearer bearer, uint32_t kind) {
    const StatusRule& rule = rules_[kind];
    replace(bearer, kind, rule.then);
    const bool is_person = bearer.slot != no_index;
    consequences_.apply(rule.last_effects,
                        {.key = rule.key,
                         .actor = is_person ? people_.tag_of(bearer.slot) : PersonTag::nobody,
                         .place = is_person ? people_[bearer.slot].present_at : bearer.place});
}

/// It comes to whoever happens to be next to them, so those who cannot catch it shield the rest.
void Courses::spread_among_people(uint32_t slot, uint32_t kind, Random& random) {
    if (people_[slot].is_on_the_way() && people_[slot].present_at == no_index) {
        return;
    }
    presence_.list_round(slot, near_);
    if (!near_.empty()) {
        if (const uint32_t other = near_[random.below(count_of(near_))];
            statuses_.can_catch(other, kind) && people_[other].decider() != Decider::game) {
            statuses_.give(other, kind);
        }
    }
}

void Courses::spread_among_places(uint32_t place, uint32_t kind, Random& random) {
    const Position& middle = places_[place].position;
    near_.clear();
    const auto add = [&](uint32_t other) {
        if (other != no_index && other != place && places_[other].position.zone == middle.zone &&
            distance(places_[other].position.at, middle.at) <= rules_[kind].reach_m) {
            near_.push_back(other);
        }
    };
    places_.for_buildings_near(middle, rules_[kind].reach_m, add);
    for (uint32_t sort = 0; sort < content_.rules.place_kinds.size(); ++sort) {
        std::ranges::for_each(places_.nearest_of_kind(places_.neighbourhood_of(middle), sort), add);
    }
    sort_and_thin(near_);
    if (!near_.empty()) {
        if (const uint32_t other = near_[random.below(count_of(near_))];
            place_statuses_.can_catch(other, kind)) {
            place_statuses_.give(other, kind);
        }
    }
}

void Courses::review(uint32_t slot, bool is_new_day) {
    const Person& person = people_[slot];
    if (!circumstances_.systems.has(System::deeds)) {
        return;
    }
    Random random(person.random_seed, Purpose::onset, static_cast<uint64_t>(clock_.today()));
    for_members(content_.rules.status_sets.reviewed, [&](uint32_t kind) {
        const StatusRule& rule = rules_[kind];
        const bool has_pattern = rule.kept_while != no_index;
        if ((person.character.statuses & status_bit(kind)) != 0) {
            if (has_pattern && !matcher_.fits(rule.kept_while, slot)) {
                statuses_.take(slot, kind);
            }
            return;
        }
        const bool is_due = rule.per_year > 0
                                ? is_new_day && may_break_out(rule) &&
                                      happens(content_.calendar, random, rule.per_year)
                                : has_pattern;
        if (is_due && matcher_.fits(rule.kept_while, slot) && circumstances_.holds(rule.when) &&
            statuses_.can_catch(slot, kind)) {
            statuses_.give(slot, kind);
        }
    });
}

/// Places are drawn by chance, as often as it is due among all of them, so none is visited in vain.
void Courses::run_hour(int64_t hour) {
    const float places_by_year =
        static_cast<float>(places_.count()) /
        (static_cast<float>(content_.calendar.days_per_year) * hours_per_day);
    for (uint32_t kind = 0; kind < rules_.size(); ++kind) {
        const StatusRule& rule = rules_[kind];
        if (!rule.is_of_places || rule.per_year == 0 || !circumstances_.holds(rule.when) ||
            !circumstances_.systems.has(System::deeds) || !may_break_out(rule)) {
            continue;
        }
        Random random(circumstances_.seed + kind, Purpose::onset, static_cast<uint64_t>(hour));
        const float expected =
            std::min(rule.per_year * places_by_year, static_cast<float>(places_.count()));
        for (auto left = static_cast<uint32_t>(expected + random.share()); left > 0; --left) {
            if (const uint32_t place = random.below(places_.count());
                place_statuses_.can_catch(place, kind)) {
                place_statuses_.give(place, kind);
            }
        }
    }
}

} // namespace thorp
