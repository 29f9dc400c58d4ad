#include "sim/life/population/population.hpp"

#include "sim/life/population/old_ties.hpp"
#include "sim/nav/bake.hpp"
#include "sim/things/sites.hpp"

namespace thorp {
namespace {

constexpr int tries = 8;
constexpr float strongest_first_need = 0.5F;
/// A new town wakes within the first of these. A large one takes up to the second, so that its
/// first ticks are not many times as long as the rest.
constexpr Range<float> first_waking_hours{0.1F, 0.4F};
constexpr float first_wakings_per_hour = 200000;

/// In a larger home, a minor who is left behind is noticed only at their daily review.
constexpr uint32_t largest_watched_household = 32;

template <class Rule> uint32_t draw_by_share(const Vector<Rule>& rules, Random& random) {
    const uint32_t drawn = random.by_weight(rules, [](const Rule& rule) { return rule.share; });
    return drawn < rules.size() ? drawn : no_index;
}

} // namespace

Person Population::make_plain_person(uint64_t seed, std::string_view key) const {
    const Tuning& tuning = content_.rules.tuning;
    Person person;
    person.key = key;

    person.random_seed = hash_combine(seed, hash_text(key));
    Random random(person.random_seed, Purpose::character);
    person.speed_mps = std::clamp(
        random.around(tuning.walking.speed_mps, tuning.walking.speed_deviation_mps),
        std::max(speed_range_mps.low, tuning.walking.speed_mps / 2), speed_range_mps.high);
    person.clock_offset_hours = random.around(0, tuning.choice.clock_spread_hours / 3);
    person.facing = random.between(-pi, pi);
    Random heritage(person.random_seed, Purpose::culture);
    const uint32_t culture = draw_by_share(content_.rules.cultures, heritage);
    person.culture = culture != no_index ? culture : 0;
    person.situation.time = clock_.calendar_now();
    upbringing_.set_years(person, written_years);
    person.character.money = to_money(tuning.upbringing.money);
    person.character.contentment = tuning.contentment.usual;
    for (size_t need = 0; need < content_.rules.needs.size(); ++need) {
        person.situation.needs[need] = random.between(0, strongest_first_need);
    }
    return person;
}

Person Population::make_person(uint64_t seed, std::string_view key) const {
    Person person = make_plain_person(seed, key);
    upbringing_.draw_nature(person);
    // A few are far richer than most.
    person.character.money = to_money(3 * content_.rules.tuning.upbringing.money *
                                      square(Random(person.random_seed, Purpose::past, 2).share()));
    return person;
}

Person Population::make_newcomer(uint64_t seed) {
    String key;
    while (key.empty() || people_.find(key) != no_index || people_.find_away(key) != no_index) {
        key = concat(generated_key_prefix, ++generated_);
    }
    return make_person(seed, key);
}

uint32_t Population::add(Person person) {
    const Money money = std::exchange(person.character.money, 0);
    const uint32_t slot = people_.add(std::move(person));
    livelihood_.set_money(people_[slot], money);
    return slot;
}

/// Tries a few homes at random, then goes from door to door.
void Population::knock_on_doors(Person& person, Vector<uint32_t>& homes) {
    Random random(person.random_seed, Purpose::household);
    for (size_t attempt = 0; !homes.empty() && person.home == no_index; ++attempt) {
        const uint32_t knocked = attempt < tries ? random.below(count_of(homes)) : 0;
        move_in(person, homes[knocked]);
        if (room_for(homes[knocked], no_index) == 0) {
            homes[knocked] = homes.back();
            homes.pop_back();
        }
    }
    person.present_at = person.home;
}

void Population::generate(uint32_t count, uint64_t seed) {
    Vector<uint32_t> homes;
    for (uint32_t place = 0; place < places_.count(); ++place) {
        if (places_.beds(place) > 0) {
            homes.push_back(place);
        }
    }
    std::optional<Sites> sites;
    Vector<Upbringing::Household> households(places_.count());
    OldTies old_ties(content_, clock_, people_, opinions_);

    people_.reserve(count + count_of(content_.cast));
    const float waking_hours = std::clamp(static_cast<float>(count) / first_wakings_per_hour,
                                          first_waking_hours.low, first_waking_hours.high);
    for (uint32_t number = 1; number <= count; ++number) {
        const uint32_t slot = add(make_newcomer(seed));
        Person& person = people_[slot];
        Random random(person.random_seed, Purpose::household, 2);
        knock_on_doors(person, homes);
        const bool has_home = person.home != no_index;
        person.position =
            has_home
                ? places_[person.home].position
                : (sites ? *sites : sites.emplace(ground_.terrain())).anywhere(random).position;

        Upbringing::Household alone;
        upbringing_.join_household(slot, has_home ? households[person.home] : alone);
        person.scale_speed(people_.leaning(slot, Leaning::pace));
        if (person.character.years(content_.calendar) <
            content_.rules.tuning.upbringing.grown_years) {
            livelihood_.set_money(person, 0);
        }
        find_work(person);
        enrol(person);
        upbringing_.draw_past(slot);

        update_minding(person);
        if (person.needs_minding) {
            keep_someone_home(slot, [](const Person& /*carer*/) { return true; });
        }
        old_ties.draw_for(slot, residents_, places_.neighbourhood_of(person.position));

        person.chooses_at =
            round_up(content_.calendar.span_of(waking_hours * random.share()), life_step);
        people_.alarms().wake_by_calendar_at(slot, person.chooses_at);
        people_.note_position(slot);
    }
}

uint32_t Population::add_written(uint32_t index, uint64_t seed) {
    const CastMember& written = content_.cast[index];
    const uint32_t slot = add(make_plain_person(seed, written.key));
    Person& person = people_[slot];
    const std::optional<Anchor> start = ground_.terrain().anchor(written.position, snap_reach_m);
    person.cast = index;
    people_.rename(slot, {people_.lexicon().word_for(written.name)});
    person.is_noted = true;
    people_.set_labels(slot, written.labels);
    person.systems = written.systems;
    person.position = start ? start->footing.position : written.position;
    person.present_at = written.starts_at_home ? if_standing(written.home) : no_index;
    person.facing = written.facing.value_or(person.facing);
    person.speed_mps =
        written.speed_mps > 0 ? written.speed_mps : content_.rules.tuning.walking.speed_mps;
    person.culture = written.culture != no_index ? written.culture : person.culture;
    set_home(person, if_standing(written.home));
    if (written.job != no_index) {
        const uint32_t workplace = written.workplace != no_index
                                       ? if_standing(written.workplace)
                                       : usual_workplace(person, written.job);
        set_job(person, workplace != no_index ? written.job : no_index, workplace);
    }
    person.chooses_at = clock_.calendar_now();
    people_.alarms().wake_at(slot, clock_.life_now());
    people_.note_position(slot);
    return slot;
}

uint32_t Population::usual_workplace(const Person& person, uint32_t job) const {
    const uint32_t kind = content_.rules.jobs[job].place_kind;
    return person.home != no_index && places_[person.home].kind == kind
               ? person.home
               : places_.nearest_of_kind(places_.neighbourhood_of(person.position), kind)[0];
}

void Population::set_home(Person& person, uint32_t home) {
    const uint32_t slot = people_.find(person.tag);
    count_small_child(person, false);
    const uint32_t before = std::exchange(person.home, home);
    count_small_child(person, true);
    if (before != home && before != no_index) {
        move_out(slot, before);
    }
    if (before != home && home != no_index) {
        ++places_[home].residents;
        residents_.add(slot, home);
    }
    people_.note_new_station(slot);
}

void Population::count_small_child(const Person& person, bool is_added) {
    if (person.needs_minding && person.home != no_index) {
        small_children_.resize(std::max<size_t>(small_children_.size(), person.home + 1));
        is_added ? ++small_children_[person.home] : --small_children_[person.home];
    }
}

void Population::update_minding(Person& person) {
    count_small_child(person, false);
    person.needs_minding =
        person.cast == no_index && person.home != no_index &&
        person.character.years(content_.calendar) < content_.rules.tuning.upbringing.minded_years;
    count_small_child(person, true);
}

uint32_t Population::keep_someone_home(uint32_t child,
                                       FunctionRef<bool(const Person&)> may_change_jobs) {
    const uint32_t home = people_[child].home;
    // Whoever has no job to give up, or else a parent, and of those the first, who is the mother.
    const auto& parents = people_[child].character.descent.parents;
    std::tuple best{true, ptrdiff_t{3}, no_index};
    for (const uint32_t slot : residents_of(home)) {
        const Person& person = people_[slot];
        if (person.workplace == home || (people_.is_grown(slot) && !can_work(person))) {
            return no_index;
        }
        if (can_work(person) && may_change_jobs(person)) {
            best = std::min(
                best,
                {person.job != no_index,
                 std::find(parents.begin(), parents.end(), person.tag) - parents.begin(), slot});
        }
    }
    const Vector<JobRule>& jobs = content_.rules.jobs;
    const auto job = std::find_if(jobs.begin(), jobs.end(), [&](const JobRule& rule) {
        return rule.place_kind == places_[home].kind && rule.share > 0;
    });
    const uint32_t carer = job != jobs.end() ? std::get<2>(best) : no_index;
    if (carer != no_index) {
        set_job(people_[carer], static_cast<uint32_t>(job - jobs.begin()), home);
    }
    return carer;
}

void Population::move_out(uint32_t slot, uint32_t home) {
    Place& place = places_[home];
    // They take their share of what the household has.
    economy_.pay(place.purse, people_[slot].character.money,
                 place.purse / std::max(1U, place.residents));
    --place.residents;
    residents_.remove(slot, home);
    if (!people_.is_grown(slot) || place.residents > largest_watched_household) {
        return;
    }
    for (const uint32_t resident : residents_.of(home)) {
        if (!people_.is_grown(resident) && left_behind_.size() < max_people) {
            left_behind_.push_back(people_.tag_of(resident));
        }
    }
}

void Population::set_job(Person& person, uint32_t job, uint32_t workplace) {
    if (content_.has_shops && person.workplace != no_index) {
        workers_.remove(slot_of(person.tag), person.workplace);
    }
    if (content_.has_shops && workplace != no_index) {
        workers_.add(slot_of(person.tag), workplace);
    }
    if (person.workplace != no_index) {
        --places_[person.workplace].workers;
        --holders_[person.job];
    }
    person.job = job;
    person.workplace = workplace;
    if (workplace != no_index) {
        ++places_[workplace].workers;
        ++holders_[job];
    }
    enrol(person);
}

/// A faction goes with a job or, for generated people, with a family. One that the game gave stays.
void Population::enrol(Person& person) const {
    const Vector<FactionRule>& factions = content_.rules.character.factions;
    uint8_t& own = person.character.faction;
    const auto of_job =
        std::find_if(factions.begin(), factions.end(), [&](const FactionRule& faction) {
            return std::find(faction.jobs.begin(), faction.jobs.end(), person.job) !=
                   faction.jobs.end();
        });
    if (of_job != factions.end()) {
        own = static_cast<uint8_t>(of_job - factions.begin());
    } else if (own == no_row || !factions[own].jobs.empty()) {
        const Word family = person.character.name.family;
        Random random(hash_text(people_.lexicon()[family]), Purpose::household);
        own = family != Word::none ? static_cast<uint8_t>(draw_by_share(factions, random)) : no_row;
    }
    people_.note_new_station(slot_of(person.tag));
}

uint32_t Population::room_for(uint32_t place, uint32_t job) const {
    if (places_[place].is_private || places_[place].is_removed) {
        return 0;
    }
    const uint32_t most = job == no_index ? places_.beds(place) : places_[place].capacity;
    return most -
           std::min(most, job == no_index ? places_[place].residents : places_[place].workers);
}

void Population::move_in(Person& person, uint32_t home) {
    if (person.home == no_index && room_for(home, no_index) > 0) {
        set_home(person, home);
    }
}

void Population::employ(Person& person, uint32_t job, uint32_t workplace) {
    // Work in a home is for one of those who live there.
    const bool suits = places_[workplace].kind == content_.rules.jobs[job].place_kind &&
                       (places_.beds(workplace) == 0 ||
                        (workplace == person.home && places_[workplace].workers == 0));
    if (person.job == no_index && suits && room_for(workplace, job) > 0 && can_take(person, job)) {
        set_job(person, job, workplace);
    }
}

void Population::find_work(Person& person) {
    Random random(person.random_seed, Purpose::job);
    for (int attempt = 0; attempt < tries && person.job == no_index && can_work(person);
         ++attempt) {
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
        set_home(person, no_index);
    }
    if (person.workplace == place &&
        (is_removed || (places_[place].kind != content_.rules.jobs[person.job].place_kind &&
                        person.cast == no_index))) {
        set_job(person, no_index, no_index);
    }
}

void Population::vacate(Person& person) {
    set_home(person, no_index);
    set_job(person, no_index, no_index);
    livelihood_.set_money(person, 0);
}

void Population::describe_state(Archive& archive) {
    archive.field("generated", generated_);
    if (archive.has_format(2)) {
        archive.list("left_behind", left_behind_, max_people,
                     [&](PersonTag& tag) { describe(archive, {}, tag); });
    }
}

void Population::reset_caches() {
    residents_ = {};
    workers_ = {};
    small_children_.clear();
    std::fill(holders_.begin(), holders_.end(), 0);
    for (uint32_t slot = 0; slot < people_.slot_count(); ++slot) {
        if (people_[slot].alive && people_[slot].job != no_index) {
            ++holders_[people_[slot].job];
            if (content_.has_shops) {
                workers_.add(slot, people_[slot].workplace);
            }
        }
        if (people_[slot].alive && people_[slot].home != no_index) {
            residents_.add(slot, people_[slot].home);
            count_small_child(people_[slot], true);
        }
    }
}

} // namespace thorp
