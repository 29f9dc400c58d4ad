#include "sim/life/growth/housing.hpp"

#include "sim/life/rules/nature.hpp"

namespace thorp {

namespace {

constexpr size_t seekers_per_digest = 64;
/// Those who find the queue full try again the next day.
constexpr size_t most_applications = 16384;
constexpr uint32_t places_per_digest = 4096;
constexpr float looks_for_a_better_home = 40; ///< A year.
/// Someone who cannot work looks for another roof once they are this hungry.
constexpr float desperate_hunger = 0.2F;

} // namespace

Vector<uint32_t> Housing::family_of(uint32_t slot) const {
    const CharacterRules& rules = content_.rules.character;
    Vector<uint32_t> family{slot};
    for (size_t member = 0; member < family.size(); ++member) {
        for (const Feeling& feeling : people_.feelings(family[member])) {
            const bool is_ward = feeling.reason == rules.row(Bond::child) ||
                                 feeling.reason == rules.row(Bond::foster_child);
            const uint32_t other = is_ward || feeling.reason == rules.row(Bond::spouse)
                                       ? people_.find(feeling.about)
                                       : no_index;
            if (other != no_index && people_[other].home == people_[slot].home &&
                !(is_ward && people_.is_grown(other)) &&
                std::find(family.begin(), family.end(), other) == family.end()) {
                family.push_back(other);
            }
        }
    }
    return family;
}

bool Housing::may_move(std::span<const uint32_t> family) const {
    return std::all_of(family.begin(), family.end(), [&](uint32_t member) {
        return circumstances_.runs(System::housing, people_[member]);
    });
}

Housing::Wish Housing::wish_of(uint32_t slot) const {
    const Person& person = people_[slot];
    const auto lives_with = [&](Bond bond) {
        const uint32_t other = opinions_.tied_by(slot, bond);
        return other != no_index && people_[other].home == person.home;
    };
    if (!people_.is_grown(slot)) {
        return Wish::none; // They go where their guardians do.
    }
    if (person.home == no_index) {
        return Wish::any_home;
    }
    if (!lives_with(Bond::spouse)) {
        return person.job == no_index && person.character.hunger > desperate_hunger ? Wish::lodging
                                                                                    : Wish::none;
    }
    // A couple moves out of a full house, and a little sooner out of their parents'.
    const uint32_t residents = places_[person.home].residents;
    const uint32_t beds = places_.beds(person.home);
    const bool is_cramped =
        residents >= beds || (residents + 1 == beds && lives_with(Bond::parent));
    return is_cramped && residents > family_of(slot).size() ? Wish::own_home : Wish::none;
}

bool Housing::review(uint32_t slot, Random& random) {
    Person& person = people_[slot];
    const bool changes_jobs = circumstances_.runs(System::job_changes, person) &&
                              !circumstances_.holds_office(person.tag);
    if (changes_jobs && person.job != no_index && !population_.can_work(person)) {
        announcer_.announce(slot, "retired", no_index, content_.rules.jobs[person.job].key);
        population_.set_job(person, no_index, no_index);
    }
    const Wish wish = circumstances_.runs(System::housing, person) ? wish_of(slot) : Wish::none;
    const bool wants_home =
        wish != Wish::none &&
        (person.home == no_index || (circumstances_.has_settled() &&
                                     happens(content_.calendar, random, looks_for_a_better_home)));
    const bool minds_children = person.workplace == person.home && person.job != no_index &&
                                population_.has_small_children(person.home);
    const bool wants_work =
        changes_jobs && population_.can_work(person) && !minds_children &&
        (person.job == no_index ||
         (circumstances_.has_settled() &&
          happens(content_.calendar, random, content_.rules.tuning.fate.restlessness)));
    if ((wants_home || wants_work) && applications_.size() < most_applications) {
        applications_.push_back({people_.tag_of(slot), wants_home ? wish : Wish::none, wants_work});
    }
    return wish == Wish::own_home;
}

/// A job takes on only so many more than its share of all who work.
bool Housing::is_hiring(uint32_t job) const {
    const Rules& rules = content_.rules;
    float shares = 0;
    uint32_t workers = 1;
    for (uint32_t other = 0; other < rules.jobs.size(); ++other) {
        shares += rules.jobs[other].share;
        workers += population_.holders_by_job()[other];
    }
    return static_cast<float>(population_.holders_by_job()[job]) * shares <
           rules.jobs[job].share * static_cast<float>(workers) * rules.tuning.fate.job_leeway;
}

HousingDigest::Seeker Housing::seeker_for(uint32_t slot, const Application& application) const {
    const Person& person = people_[slot];
    const Rules& rules = content_.rules;
    HousingDigest::Seeker seeker{
        people_.id_of(slot),
        person.home != no_index ? places_[person.home].position : person.position, application.wish,
        count_of(family_of(slot)), application.wants_work};
    seeker.home = person.home;
    if (person.job != no_index) {
        seeker.least_pay = economy_.pay_for(rules.jobs[person.job]) * rules.tuning.fate.better_pay;
        return seeker;
    }
    for (uint32_t job = 0; job < rules.jobs.size() && person.home != no_index; ++job) {
        if (rules.jobs[job].place_kind == places_[person.home].kind &&
            places_[person.home].workers == 0 && is_hiring(job)) {
            seeker.home_job = job;
        }
    }
    return seeker;
}

void Housing::add_jobs_near(const Position& position, HousingDigest& digest) const {
    const Rules& rules = content_.rules;
    for (uint32_t job = 0; job < rules.jobs.size(); ++job) {
        if (rules.place_kinds[rules.jobs[job].place_kind].residents > 0 || !is_hiring(job)) {
            continue;
        }
        for (const uint32_t place : places_.nearest_of_kind(places_.neighbourhood_of(position),
                                                            rules.jobs[job].place_kind)) {
            const auto same = [&](const HousingDigest::Vacancy& known) {
                return known.place == place && known.job == job;
            };
            if (place != no_index && population_.room_for(place, job) > 0 &&
                std::none_of(digest.vacancies.begin(), digest.vacancies.end(), same)) {
                digest.vacancies.push_back({place, job, population_.room_for(place, job),
                                            places_[place].position,
                                            economy_.pay_for(rules.jobs[job])});
            }
        }
    }
}

void Housing::add_homes(HousingDigest& digest, bool only_empty) {
    for (uint32_t seen = 0; seen < std::min(places_per_digest, places_.count()); ++seen) {
        next_place_ = (next_place_ + 1) % places_.count();
        const Place& home = places_[next_place_];
        if (const uint32_t room = population_.room_for(next_place_, no_index);
            room > 0 && (home.residents == 0 || !only_empty)) {
            digest.vacancies.push_back({next_place_, no_index, room, home.position,
                                        to_coins(home.purse), home.residents == 0});
        }
    }
}

Bytes Housing::take_digest() {
    HousingDigest digest;
    const size_t taken = std::min(seekers_per_digest, applications_.size());
    bool wants_empty = false;
    bool wants_any = false;
    bool has_home_job = false;
    for (const Application& application : std::span(applications_).first(taken)) {
        if (const uint32_t slot = people_.find(application.who); slot != no_index) {
            const HousingDigest::Seeker& seeker =
                digest.seekers.emplace_back(seeker_for(slot, application));
            wants_empty = wants_empty || seeker.wish == Wish::own_home;
            wants_any = wants_any || seeker.wish == Wish::any_home || seeker.wish == Wish::lodging;
            has_home_job = has_home_job || seeker.home_job != no_index;
            if (seeker.wants_work) {
                add_jobs_near(seeker.position, digest);
            }
        }
    }
    applications_.erase(applications_.begin(),
                        applications_.begin() + static_cast<ptrdiff_t>(taken));
    if (wants_empty || wants_any) {
        add_homes(digest, !wants_any);
    }
    return digest.vacancies.empty() && !has_home_job ? Bytes() : digest_bytes(std::move(digest));
}

void Housing::move(std::span<const uint32_t> slots, uint32_t home) {
    for (const uint32_t slot : slots) {
        Person& person = people_[slot];
        if (person.home == home) {
            continue;
        }
        if (person.job != no_index && person.workplace == person.home) {
            const bool keeps_job = places_[home].kind == content_.rules.jobs[person.job].place_kind;
            population_.set_job(person, keeps_job ? person.job : no_index,
                                keeps_job ? home : no_index);
        }
        population_.set_home(person, home);
        people_.note_milestone(slot, Milestone::moved,
                               people_.lexicon().word_for(places_[home].key));
        announcer_.announce(slot, "moved", no_index, places_[home].key);
    }
}

void Housing::employ(uint32_t slot, uint32_t job, uint32_t workplace) {
    Person& person = people_[slot];
    const JobRule& rule = content_.rules.jobs[job];
    // Work in a home is for those who live there.
    const bool suits = places_[workplace].kind == rule.place_kind &&
                       (places_.beds(workplace) == 0 || workplace == person.home);
    if (suits && job != person.job && population_.can_take(person, job) &&
        population_.room_for(workplace, job) > 0 && is_hiring(job)) {
        population_.set_job(person, job, workplace);
        announce_new_job(slot);
    }
}

void Housing::announce_new_job(uint32_t slot) {
    const String& job = content_.rules.jobs[people_[slot].job].key;
    people_.note_milestone(slot, Milestone::new_job, people_.lexicon().word_for(job));
    announcer_.announce(slot, "new_job", no_index, job);
}

void Housing::handle(const Settle& command, Ticket /*ticket*/) {
    const uint32_t slot = people_.find(command.who);
    if (slot == no_index) {
        return;
    }
    const Vector<uint32_t> family = family_of(slot);
    if (command.home < places_.count() && may_move(family) &&
        (people_.is_grown(slot) || places_[command.home].residents > 0) &&
        population_.room_for(command.home, no_index) >= family.size()) {
        move(family, command.home);
    }
    if (command.workplace < places_.count() && command.job < content_.rules.jobs.size() &&
        circumstances_.runs(System::job_changes, people_[slot])) {
        employ(slot, command.job, command.workplace);
        // The planner knows no pattern, and would offer them the same job again.
        if (Person& person = people_[slot];
            person.job == no_index && !population_.can_take(person, command.job)) {
            population_.find_work(person);
            if (person.job != no_index) {
                announce_new_job(slot);
            }
        }
    }
}

void Housing::describe_state(Archive& archive) {
    archive.field("next_place", next_place_, {0, max_places});
    archive.list("applications", applications_, most_applications, [&](Application& application) {
        archive.begin_record({});
        describe(archive, "who", application.who);
        archive.field("wish", application.wish, Wish::lodging);
        archive.field("wants_work", application.wants_work);
        archive.end_record();
    });
}

} // namespace thorp
