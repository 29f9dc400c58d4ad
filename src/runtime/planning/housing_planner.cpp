#include "runtime/planning/planners.hpp"

namespace thorp {

namespace {

using Seeker = HousingDigest::Seeker;
using Vacancy = HousingDigest::Vacancy;
using Wish = HousingDigest::Wish;

/// At this distance, a job or a home is worth half as much.
constexpr float halving_distance_m = 400;

/// 0 if it will not do.
float worth_as_home(const Seeker& seeker, const Vacancy& home) {
    if (home.job != no_index || home.room < seeker.family_size || home.place == seeker.home) {
        return 0;
    }
    constexpr float worth_of_sharing = 0.2F;
    switch (seeker.wish) {
    case Wish::own_home:
        return home.is_empty ? 1 : 0;
    case Wish::lodging:
        return home.is_empty ? 0 : 1 + home.coins;
    default:
        return home.is_empty ? 1 : worth_of_sharing;
    }
}

float worth_as_work(const Seeker& seeker, const Vacancy& work) {
    constexpr float worth_of_any_work = 0.01F;
    return work.job != no_index && work.room > 0 && work.coins >= seeker.least_pay
               ? work.coins + worth_of_any_work
               : 0;
}

/// Null if none will do.
Vacancy* best_of(Vector<Vacancy>& vacancies, const Seeker& seeker,
                 float (*worth_of)(const Seeker&, const Vacancy&)) {
    Vacancy* best = nullptr;
    float most = 0;
    for (Vacancy& vacancy : vacancies) {
        const float worth =
            worth_of(seeker, vacancy) /
            (1 + remoteness_m(seeker.position, vacancy.position) / halving_distance_m);
        if (worth > most) {
            best = &vacancy;
            most = worth;
        }
    }
    return best;
}

} // namespace

Answer plan_housing(HousingDigest town) {
    Answer answer;
    for (Seeker& seeker : town.seekers) {
        Settle offer{seeker.who};
        if (Vacancy* home = seeker.wish != Wish::none
                                ? best_of(town.vacancies, seeker, worth_as_home)
                                : nullptr) {
            home->room -= seeker.family_size;
            home->is_empty = false;
            offer.home = home->place;
            seeker.position = home->position;
        }
        if (Vacancy* work =
                seeker.wants_work ? best_of(town.vacancies, seeker, worth_as_work) : nullptr) {
            --work->room;
            offer.job = work->job;
            offer.workplace = work->place;
        } else if (seeker.wants_work && offer.home == no_index && seeker.home_job != no_index) {
            offer.job = seeker.home_job;
            offer.workplace = seeker.home;
        }
        if (offer.home != no_index || offer.job != no_index) {
            answer.push_back(command_bytes(offer));
        }
    }
    return answer;
}

} // namespace thorp
