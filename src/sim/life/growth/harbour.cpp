#include "sim/life/growth/harbour.hpp"

namespace thorp {

namespace {

/// Ships and settlers come in these hours of the day.
constexpr int64_t first_landing_hour = 8;
constexpr int64_t landing_hours = 8;
constexpr uint32_t largest_settling_family = 4;
constexpr uint32_t most_attempts_to_leave = 3;

} // namespace

void Harbour::review(uint32_t slot, Random& random) {
    const Person& person = life_.people[slot];
    const Curve& leaving = life_.content.rules.tuning.fate.leaving_by_contentment;
    if (rules_.gateway_kind == no_index ||
        !life_.happens(random, leaving.at(person.character.contentment)) || !life_.has_settled() ||
        !life_.is_grown(slot)) {
        return;
    }
    const Vector<uint32_t> family = peers_.housing.family_of(slot);
    if (std::all_of(family.begin(), family.end(), [&](uint32_t member) {
            return life_.circumstances.runs(System::migration, life_.people[member]) &&
                   !life_.people[member].is_held();
        })) {
        for (const uint32_t member : family) {
            life_.people[member].duties.edit().departure = {life_.clock.life_now()};
            life_.announce(member, "leaving", member != slot ? slot : no_index);
        }
    }
}

bool Harbour::sees_off(uint32_t slot) {
    Person& person = life_.people[slot];
    if (person.duties->departure.time > life_.clock.life_now()) {
        return false;
    }
    Departure& departure = person.duties.edit().departure;
    if (departure.place == no_index && rules_.gateway_kind != no_index) {
        departure.place = life_.places.nearest_of_kind(
            life_.places.neighbourhood_of(person.position), rules_.gateway_kind)[0];
    }
    if (departure.place == no_index || ++departure.attempts > most_attempts_to_leave) {
        peers_.control.remove(slot);
        return true;
    }
    departure.time =
        life_.after(life_.content.calendar.span_of(1)); // For the next attempt, if this one fails.
    peers_.orders.give_own(
        slot, {.kind = OrderKind::go,
               .terms = share(OrderTerms{life_.places[departure.place].position, true}),
               .leader = slot,
               .reaction = Reaction::leave});
    return true;
}

uint32_t Harbour::draw_place(uint32_t kind, Random& random) const {
    uint32_t drawn = no_index;
    for (uint32_t place = 0, seen = 0; place < life_.places.count(); ++place) {
        if (life_.places[place].kind == kind && !life_.places[place].is_removed &&
            random.below(++seen) == 0) {
            drawn = place;
        }
    }
    return drawn;
}

bool Harbour::is_due(const ShipRule& ship) const {
    const int64_t since_first = life_.today() - ship.first_day;
    return ship.every_days > 0 && since_first >= 0 && since_first % ship.every_days == 0 &&
           ship.when.holds(life_.content.calendar.date_of(life_.today()),
                           life_.circumstances.variables);
}

void Harbour::run_hour(int64_t hour, const Census& town) {
    const int64_t landing_hour = hour % static_cast<int64_t>(hours_per_day) - first_landing_hour;
    if (landing_hour < 0 || landing_hour >= landing_hours) {
        return;
    }
    Random random(seed_, Purpose::fate, static_cast<uint64_t>(hour));
    for (uint32_t ship = 0; ship < rules_.ships.size(); ++ship) {
        const bool is_on_time = ship % landing_hours == landing_hour && is_due(rules_.ships[ship]);
        if ((std::exchange(is_sent_for_[ship], 0) != 0 || is_on_time) &&
            life_.circumstances.systems.has(System::trade)) {
            dock(rules_.ships[ship], random);
        }
    }
    if (rules_.gateway_kind == no_index || !life_.has_settled() ||
        !life_.circumstances.systems.has(System::migration)) {
        return;
    }
    // Word of a town without beds or work gets round.
    constexpr float deterrence = 8;
    constexpr uint32_t people_per_cramped = 4;
    const float welcome = saturate(
        1 - deterrence * town.mean(town.homeless + town.idle + people_per_cramped * town.cramped));
    const float per_year =
        life_.content.rules.tuning.fate.settlers_by_contentment.at(town.mean(town.contentment)) *
        welcome;
    if (life_.happens(random, per_year / landing_hours)) {
        land_settlers(random);
    }
}

Person Harbour::newcomer_at(uint32_t place) {
    Person person = peers_.population.make_newcomer(seed_);
    person.position = life_.places[place].position;
    person.present_at = place;
    return person;
}

void Harbour::dock(const ShipRule& ship, Random& random) {
    const uint32_t place = draw_place(ship.place_kind, random);
    if (place == no_index) {
        return;
    }
    life_.events.emit(life_.clock.now(), {.kind = EventKind::ship,
                                          .place = place,
                                          .subject = ship.key,
                                          .value = life_.economy.trade(ship.hold_coins),
                                          .position = &life_.places[place].position});
    for (uint32_t count = 0; count < ship.travellers && life_.people.alive_count() < max_people;
         ++count) {
        Person traveller = newcomer_at(place);
        traveller.systems = authored_systems;
        traveller.is_traveller = true;
        traveller.character.money = to_money(ship.traveller_coins * random.between(0.5F, 1.5F));
        traveller.character.traits |= ship.trait != no_index ? 1U << ship.trait : 0;
        const float stay_hours = ship.stay_days * hours_per_day * random.between(0.8F, 1.2F);
        traveller.duties.edit().departure = {
            life_.after(life_.content.calendar.span_of(stay_hours)), place};
        const uint32_t slot = peers_.control.add(std::move(traveller));
        peers_.population.upbringing().draw_name(slot, Word::none);
        life_.announce(slot, "visiting", no_index, ship.key);
    }
}

void Harbour::land_settlers(Random& random) {
    const uint32_t place = draw_place(rules_.gateway_kind, random);
    const Upbringing& upbringing = peers_.population.upbringing();
    const MemoryRule& arrival =
        life_.content.rules.character
            .memories[life_.content.rules.character.row(Milestone::arrived)];
    const Word origin = arrival.subjects.empty()
                            ? life_.people.lexicon().word_for("far away")
                            : life_.people.lexicon().word_for(
                                  arrival.subjects[random.below(count_of(arrival.subjects))]);
    Upbringing::Household household;
    for (uint32_t left = 1 + random.below(largest_settling_family);
         left > 0 && place != no_index && life_.people.alive_count() < max_people; --left) {
        const uint32_t slot = peers_.control.add(newcomer_at(place));
        upbringing.join_household(slot, household);
        Person& settler = life_.people[slot];
        settler.scale_speed(life_.leaning(slot, Leaning::pace));
        peers_.population.enrol(settler);
        life_.note_milestone(slot, Milestone::arrived, origin);
        life_.announce(slot, "settled");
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
