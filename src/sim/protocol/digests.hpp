// What planners are shown of the town. A digest is all that a planner knows.
#pragma once

#include "sim/protocol/commands.hpp"

namespace thorp {

enum class PlannerKind : uint8_t { housing };
constexpr uint32_t planner_kind_count = 1;

/// Who lacks a home or work, and where there is room.
struct HousingDigest {
    struct Seeker {
        PersonId who;
        Position position;
        bool wants_home = false;
        bool wants_work = false;
    };
    struct Vacancy {
        uint32_t place = 0;
        uint32_t job = no_index; ///< `no_index` for a home.
        uint32_t room = 0;
        Position position;
    };

    Vector<Seeker> seekers;
    Vector<Vacancy> vacancies;
};

inline void describe(Archive& archive, HousingDigest::Seeker& seeker) {
    archive.record("who", seeker.who);
    archive.record("position", seeker.position, max_zones);
    archive.field("wants_home", seeker.wants_home);
    archive.field("wants_work", seeker.wants_work);
}

inline void describe(Archive& archive, HousingDigest::Vacancy& vacancy) {
    archive.index("place", vacancy.place, max_places);
    archive.optional_index("job", vacancy.job, max_rule_entries);
    archive.field("room", vacancy.room);
    archive.record("position", vacancy.position, max_zones);
}

inline void describe(Archive& archive, HousingDigest& digest) {
    archive.records("seekers", digest.seekers, max_people);
    archive.records("vacancies", digest.vacancies, max_places);
}

} // namespace thorp
