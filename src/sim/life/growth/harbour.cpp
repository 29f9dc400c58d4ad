#include "sim/life/growth/harbour.hpp"

#include "sim/life/rules/nature.hpp"

namespace thorp {

namespace {

/// Ships and settlers come in these hours of the day.
constexpr int64_t first_landing_hour = 8;
constexpr int64_t landing_hours = 8;
constexpr uint32_t largest_settling_family = 4;
constexpr uint32_t most_attempts_to_leave = 3;

} // namespace

void Harbour::review(uint32_t slot, Random& random) {
    const Person& person = people_[slot];
    const Curve& leaving = content_.rules.tuning.fate.leaving_by_contentment;
    if (rules_.gateway_kind == no_index ||
        !happens(content_.calendar, random, leaving.at(person.character.contentment)) ||
        !circumstances_.has_settled() || !people_.is_grown(slot)) {
        return;
    }
    const Vector<uint32_t> family = housing_.family_of(slot);
    if (std::all_of(family.begin(), family.end(), [&](uint32_t member) {
            return circumstances_.runs(System::migration, people_[member]) &&
                   !people_[member].is_held();
        })) {
        for (const uint32_t member : family) {
            people_[member].duties.edit().departure = {clock_.calendar_now()};
            announcer_.announce(member, "leaving", member != slot ? slot : no_index);
        }
    }
}

bool Harbour::sees_off(uint32_t slot) {
    Person& person = people_[slot];
    if (person.duties->departure.time > clock_.calendar_now() ||
        is_confined(content_.rules, person)) {
        return false;
    }
    Departure& departure = person.duties.edit().departure;
    if (departure.place == no_index && rules_.gateway_kind != no_index) {
        departure.place = places_.nearest_of_kind(places_.neighbourhood_of(person.position),
                                                  rules_.gateway_kind)[0];
    }
    if (departure.place == no_index || ++departure.attempts > most_attempts_to_leave) {
        control_.remove(slot);
        return true;
    }
    departure.time = clock_.calendar_after(
        content_.calendar.span_of(1)); // For the next attempt, if this one fails.
    orders_.give_own(slot, {.kind = OrderKind::go,
                            .terms = share(OrderTerms{places_[departure.place].position, true}),
                            .leader = slot,
                            .reaction = Reaction::leave});
    return true;
}

uint32_t Harbour::draw_place(uint32_t kind, Random& random) const {
    uint32_t drawn = no_index;
    for (uint32_t place = 0, seen = 0; place < places_.count(); ++place) {
        if (places_[place].kind == kind && !places_[place].is_removed &&
            random.below(++seen) == 0) {
            drawn = place;
        }
    }
    return drawn;
}

bool Harbour::is_due(const ShipRule& ship) const {
    const int64_t since_first = clock_.today() - ship.first_day;
    return ship.every_days > 0 && since_first >= 0 && since_first % ship.every_days == 0 &&
           ship.when.holds(content_.calendar.date_of(clock_.today()), circumstances_.variables);
}

void Harbour::run_hour(int64_t hour, const Welfare& town) {
    const int64_t landing_hour = hour % static_cast<int64_t>(hours_per_day) - first_landing_hour;
    if (landing_hour < 0 || landing_hour >= landing_hours) {
        return;
    }
    Random random(circumstances_.seed, Purpose::fate, static_cast<uint64_t>(hour));
    for (uint32_t ship = 0; ship < rules_.ships.size(); ++ship) {
        const bool is_on_time = ship % landing_hours == landing_hour && is_due(rules_.ships[ship]);
        if ((std::exchange(is_sent_for_[ship], 0) != 0 || is_on_time) &&
            circumstances_.systems.has(System::trade)) {
            dock(rules_.ships[ship], random);
        }
    }
    if (rules_.gateway_kind == no_index || !circumstances_.has_settled() ||
        !circumstances_.systems.has(System::migration)) {
        return;
    }
    // Word of a town without beds or work gets round.
    constexpr float deterrence = 8;
    constexpr uint32_t people_per_cramped = 4;
    const float welcome = saturate(
        1 - deterrence * town.mean(town.homeless + town.idle + people_per_cramped * town.cramped));
    const float per_year =
        content_.rules.tuning.fate.settlers_by_contentment.at(town.mean(town.contentment)) *
        welcome;
    if (happens(content_.calendar, random, per_year / landing_hours)) {
        land_settlers(random);
    }
}

Person Harbour::newcomer_at(uint32_t place) {
    Person person = population_.make_newcomer(circumstances_.seed);
    person.position = places_[place].position;
    person.present_at = place;
    return person;
}

void Harbour::dock(const ShipRule& ship, Random& random) {
    const uint32_t place = draw_place(ship.place_kind, random);
    if (place == no_index) {
        return;
    }
    announcer_.emit({.kind = EventKind::ship,
                     .place = place,
                     .subject = ship.key,
                     .value = economy_.trade(ship.hold_coins),
                     .position = &places_[place].position});
    for (uint32_t count = 0; count < ship.travellers && people_.alive_count() < max_people;
         ++count) {
        Person traveller = newcomer_at(place);
        traveller.systems = authored_systems;
        traveller.is_traveller = true;
        traveller.character.money = to_money(ship.traveller_coins * random.between(0.5F, 1.5F));
        traveller.character.traits |= ship.trait != no_index ? 1U << ship.trait : 0;
        const float stay_hours = ship.stay_days * hours_per_day * random.between(0.8F, 1.2F);
        traveller.duties.edit().departure = {
            clock_.calendar_after(content_.calendar.span_of(stay_hours)), place};
        const uint32_t slot = control_.add(std::move(traveller));
        upbringing_.draw_name(slot, Word::none);
        announcer_.announce(slot, "visiting", no_index, ship.key);
    }
}

void Harbour::land_settlers(Random& random) {
    const uint32_t place = draw_place(rules_.gateway_kind, random);

    const MemoryRule& arrival =
        content_.rules.character.memories[content_.rules.character.row(Milestone::arrived)];
    const Word origin = arrival.subjects.empty()
                            ? people_.lexicon().word_for("far away")
                            : people_.lexicon().word_for(
                                  arrival.subjects[random.below(count_of(arrival.subjects))]);
    Upbringing::Household household;
    for (uint32_t left = 1 + random.below(largest_settling_family);
         left > 0 && place != no_index && people_.alive_count() < max_people; --left) {
        const uint32_t slot = control_.add(newcomer_at(place));
        upbringing_.join_household(slot, household);
        Person& settler = people_[slot];
        settler.scale_speed(people_.leaning(slot, Leaning::pace));
        population_.enrol(settler);
        people_.note_milestone(slot, Milestone::arrived, origin);
        announcer_.announce(slot, "settled");
    }
}

void Harbour::describe_state(Archive& archive) {
    archive.begin_record("ships_sent_for");
    for (size_t ship = 0; ship < is_sent_for_.size(); ++ship) {
        archive.field(rules_.ships[ship].key, is_sent_for_[ship], {0, 1});
    }
    archive.end_record();
}

} // namespace thorp
