#include "sim/life/population.hpp"

#include "sim/nav/bake.hpp"
#include "sim/things/sites.hpp"

namespace thorp {
namespace {

constexpr int tries = 8;
constexpr float strongest_first_need = 0.5F;
constexpr float first_waking_hours = 0.1F;
constexpr uint32_t people_per_digest = 4096;
constexpr size_t seekers_per_digest = 64;

const String& draw_name(const Vector<String>& names, uint64_t subject) {
    return names[Random(subject, Purpose::name).below(count_of(names))];
}

template <class Rule> uint32_t draw_by_share(const Vector<Rule>& rules, Random& random) {
    const uint32_t drawn = random.by_weight(rules, [](const Rule& rule) { return rule.share; });
    return drawn < rules.size() ? drawn : no_index;
}

} // namespace

Person Population::make_person(uint64_t seed, std::string_view key, Time now) const {
    const Tuning& tuning = content_.rules.tuning;
    Person person;
    person.key = key;
    person.name = key;
    person.luck = hash_combine(seed, hash_text(key));
    Random random(person.luck, Purpose::character);
    person.speed_mps = std::clamp(
        random.around(tuning.walking.speed_mps, tuning.walking.speed_deviation_mps),
        std::max(speed_range_mps.low, tuning.walking.speed_mps / 2), speed_range_mps.high);
    person.clock_offset_hours = random.around(0, tuning.choice.clock_spread_hours / 3);
    person.facing = random.between(-pi, pi);
    Random heritage(person.luck, Purpose::culture);
    const uint32_t culture = draw_by_share(content_.rules.cultures, heritage);
    person.culture = culture != no_index ? culture : 0;
    person.situation.time = now;
    for (size_t need = 0; need < content_.rules.needs.size(); ++need) {
        person.situation.needs[need] = random.between(0, strongest_first_need);
    }
    return person;
}

void Population::generate(uint32_t count, uint64_t seed, const Terrain& terrain) {
    Vector<uint32_t> homes;
    for (uint32_t place = 0; place < places_.count(); ++place) {
        if (places_.beds(place) > 0) {
            homes.push_back(place);
        }
    }
    std::optional<Sites> sites;
    people_.reserve(count);
    for (uint32_t number = 1; number <= count; ++number) {
        Person person = make_person(seed, concat(generated_key_prefix, number), 0);
        Random random(person.luck, Purpose::household);
        // Try a few homes at random, then go from door to door.
        uint32_t knocked = 0;
        for (size_t attempt = 0; !homes.empty() && person.home == no_index; ++attempt) {
            knocked = attempt < tries ? random.below(count_of(homes)) : 0;
            move_in(person, homes[knocked]);
            if (room_for(homes[knocked], no_index) == 0) {
                homes[knocked] = homes.back();
                homes.pop_back();
            }
        }
        if (person.home != no_index) {
            person.position = places_[person.home].position;
            person.present_at = person.home;
        } else {
            person.position = (sites ? *sites : sites.emplace(terrain)).anywhere(random).position;
        }
        const uint64_t family =
            person.home != no_index ? hash_combine(seed, person.home) : ~person.luck;
        person.name = concat(draw_name(content_.rules.given_names, person.luck), " ",
                             draw_name(content_.rules.family_names, family));
        find_work(person);
        const Time wakes = content_.calendar.span_of(first_waking_hours * random.share());
        person.chooses_at = round_up(wakes, life_step);
        const uint32_t slot = people_.add(std::move(person));
        people_.wake_at(slot, people_[slot].chooses_at);
    }
}

void Population::add_cast(uint64_t seed, const Terrain& terrain) {
    for (uint32_t index = 0; index < content_.cast.size(); ++index) {
        const CastMember& written = content_.cast[index];
        Person person = make_person(seed, written.key, 0);
        const std::optional<Anchor> start = terrain.anchor(written.position, snap_reach_m);
        person.cast = index;
        person.name = written.name;
        person.labels = written.labels;
        person.systems = written.systems;
        person.position = start ? start->footing.position : written.position;
        person.present_at = written.starts_at_home ? written.home : no_index;
        person.facing = written.facing.value_or(person.facing);
        person.speed_mps =
            written.speed_mps > 0 ? written.speed_mps : content_.rules.tuning.walking.speed_mps;
        person.culture = written.culture != no_index ? written.culture : person.culture;
        person.home = written.home;
        if (person.home != no_index) {
            ++places_[person.home].residents;
        }
        if (written.job != no_index) {
            const Places::Nearest& near =
                places_.nearest_of_kind(places_.neighbourhood_of(person.position),
                                        content_.rules.jobs[written.job].place_kind);
            person.workplace = written.workplace != no_index ? written.workplace : near[0];
        }
        if (person.workplace != no_index) {
            person.job = written.job;
            ++places_[person.workplace].workers;
        }
        person.chooses_at = 0;
        people_.wake_at(people_.add(std::move(person)), 0);
    }
}

uint32_t Population::room_for(uint32_t place, uint32_t job) const {
    if (places_[place].is_private) {
        return 0;
    }
    const uint32_t most = job == no_index ? places_.beds(place) : places_[place].capacity;
    return most -
           std::min(most, job == no_index ? places_[place].residents : places_[place].workers);
}

void Population::move_in(Person& person, uint32_t home) {
    if (person.home == no_index && room_for(home, no_index) > 0) {
        person.home = home;
        ++places_[home].residents;
    }
}

void Population::employ(Person& person, uint32_t job, uint32_t workplace) {
    // Work in a home is for those who live there.
    const bool suits = places_[workplace].kind == content_.rules.jobs[job].place_kind &&
                       (places_.beds(workplace) == 0 || workplace == person.home);
    if (person.job == no_index && suits && room_for(workplace, job) > 0) {
        person.job = job;
        person.workplace = workplace;
        ++places_[workplace].workers;
    }
}

void Population::find_work(Person& person) {
    Random random(person.luck, Purpose::job);
    for (int attempt = 0; attempt < tries && person.job == no_index; ++attempt) {
        const uint32_t job = draw_by_share(content_.rules.jobs, random);
        if (job == no_index) {
            continue;
        }
        if (person.home != no_index) {
            employ(person, job, person.home);
        }
        for (const uint32_t place : places_.nearest_of_kind(
                 places_.neighbourhood_of(person.position), content_.rules.jobs[job].place_kind)) {
            if (place != no_index) {
                employ(person, job, place);
            }
        }
    }
}

void Population::evict(Person& person, uint32_t place, bool is_removed) {
    if (person.home == place &&
        (is_removed || (places_.beds(place) == 0 && person.cast == no_index))) {
        --places_[std::exchange(person.home, no_index)].residents;
    }
    if (person.workplace == place &&
        (is_removed || (places_[place].kind != content_.rules.jobs[person.job].place_kind &&
                        person.cast == no_index))) {
        --places_[std::exchange(person.workplace, no_index)].workers;
        person.job = no_index;
    }
}

void Population::vacate(const Person& person) {
    if (person.home != no_index) {
        --places_[person.home].residents;
    }
    if (person.workplace != no_index) {
        --places_[person.workplace].workers;
    }
}

HousingDigest Population::take_digest(uint32_t& cursor) const {
    HousingDigest digest;
    const uint32_t slice = std::min(people_per_digest, people_.slot_count());
    for (uint32_t seen = 0; seen < slice && digest.seekers.size() < seekers_per_digest; ++seen) {
        cursor = (cursor + 1) % people_.slot_count();
        const Person& person = people_[cursor];
        const bool wants_home =
            person.home == no_index && circumstances_.runs(System::housing, person);
        const bool wants_work =
            person.job == no_index && circumstances_.runs(System::job_changes, person);
        if (person.alive && !person.is_held() && (wants_home || wants_work)) {
            const Position& base =
                person.home != no_index ? places_[person.home].position : person.position;
            digest.seekers.push_back({people_.id_of(cursor), base, wants_home, wants_work});
            add_vacancies_near(base, digest);
        }
    }
    return digest;
}

void Population::add_vacancies_near(const Position& position, HousingDigest& digest) const {
    const auto add_nearest = [&](uint32_t kind, uint32_t job) {
        for (const uint32_t place :
             places_.nearest_of_kind(places_.neighbourhood_of(position), kind)) {
            const auto same = [&](const HousingDigest::Vacancy& known) {
                return known.place == place && known.job == job;
            };
            if (place != no_index && room_for(place, job) > 0 &&
                std::none_of(digest.vacancies.begin(), digest.vacancies.end(), same)) {
                digest.vacancies.push_back(
                    {place, job, room_for(place, job), places_[place].position});
            }
        }
    };
    const Rules& rules = content_.rules;
    for (uint32_t kind = 0; kind < rules.place_kinds.size(); ++kind) {
        add_nearest(kind, no_index);
    }
    for (uint32_t job = 0; job < rules.jobs.size(); ++job) {
        if (rules.jobs[job].share > 0 &&
            rules.place_kinds[rules.jobs[job].place_kind].residents == 0) {
            add_nearest(rules.jobs[job].place_kind, job);
        }
    }
}

void Population::handle(const Settle& command, Ticket /*ticket*/) {
    const uint32_t slot = people_.find(command.who);
    if (slot == no_index) {
        return;
    }
    if (command.home < places_.count() && circumstances_.runs(System::housing, people_[slot])) {
        move_in(people_[slot], command.home);
    }
    if (command.workplace < places_.count() && command.job < content_.rules.jobs.size() &&
        circumstances_.runs(System::job_changes, people_[slot])) {
        employ(people_[slot], command.job, command.workplace);
    }
}

} // namespace thorp
