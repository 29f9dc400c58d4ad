#include "runtime/planning/housing_planner.hpp"

#include "sim/protocol/digests.hpp"

namespace thorp {
namespace {

using Vacancy = HousingDigest::Vacancy;

/// Takes one place from the nearest vacancy of the right sort. Null if there is none.
const Vacancy* take_nearest(Vector<Vacancy>& vacancies, const Position& from, bool work) {
    const auto remoteness = [&](const Vacancy& vacancy) {
        return std::pair(vacancy.position.zone != from.zone,
                         distance(vacancy.position.at, from.at));
    };
    Vacancy* nearest = nullptr;
    for (Vacancy& vacancy : vacancies) {
        if (vacancy.room > 0 && (vacancy.job != no_index) == work &&
            (nearest == nullptr || remoteness(vacancy) < remoteness(*nearest))) {
            nearest = &vacancy;
        }
    }
    if (nearest != nullptr) {
        --nearest->room;
    }
    return nearest;
}

} // namespace

Vector<Bytes> plan_housing(const Bytes& digest) {
    HousingDigest town;
    BinaryReader reader(digest);
    describe(reader, town);
    Vector<Bytes> commands;
    for (const HousingDigest::Seeker& seeker : town.seekers) {
        Settle offer{seeker.who};
        Position base = seeker.position;
        if (const Vacancy* home =
                seeker.wants_home ? take_nearest(town.vacancies, base, false) : nullptr) {
            offer.home = home->place;
            base = home->position;
        }
        if (const Vacancy* work =
                seeker.wants_work ? take_nearest(town.vacancies, base, true) : nullptr) {
            offer.job = work->job;
            offer.workplace = work->place;
        }
        if (offer.home != no_index || offer.job != no_index) {
            commands.push_back(command_bytes(offer));
        }
    }
    return commands;
}

} // namespace thorp
