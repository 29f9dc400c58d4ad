// What planners are shown of the town. Beside the town's files, a digest is all that a planner
// knows.
#pragma once

#include "sim/protocol/growth_commands.hpp"

namespace thorp {

/// As the crow flies, with a long way added between zones.
[[nodiscard]] inline float remoteness_m(const Position& from, const Position& to) {
    constexpr float other_zone_m = 100;
    return distance(from.at, to.at) + (from.zone != to.zone ? other_zone_m : 0);
}

/// Who wants a home or work, and where there is room.
struct HousingDigest {
    enum class Wish : uint8_t { none, any_home, own_home, lodging };

    struct Seeker {
        PersonId who;
        Position position;
        Wish wish = Wish::none;
        uint32_t family_size = 1;
        bool wants_work = false;
        float least_pay = 0; ///< Coins an hour, for which they would change jobs.
        uint32_t home = no_index;
        uint32_t home_job = no_index; ///< That they could do at home, if nothing else is offered.
    };
    struct Vacancy {
        uint32_t place = 0;
        uint32_t job = no_index; ///< `no_index` for a home.
        uint32_t room = 0;
        Position position;
        float coins = 0; ///< A job's pay for an hour, or what a household has.
        bool is_empty = false;
    };

    Vector<Seeker> seekers;
    Vector<Vacancy> vacancies;
};
void describe(Archive& archive, HousingDigest& digest);

/// A place that could be chosen for something.
struct Candidate {
    uint32_t place = 0;
    uint32_t kind = 0;
    Position position;
};

/// What the town lacks, and where it could build.
struct PlotDigest {
    float budget_coins = 0;
    uint32_t homes_wanted = 0;
    uint32_t workers_idle = 0;
    Vector<Candidate> plots;
    Vector<Position> busy_places; ///< Where people work and meet.
};
void describe(Archive& archive, PlotDigest& digest);

/// How many walk in each chunk.
struct StreetDigest {
    Vector<uint32_t> crowded_chunks;
    Vector<uint32_t> walkers; ///< The chunk of each who was counted.
    float people_per_walker = 1;
};
void describe(Archive& archive, StreetDigest& digest);

/// People on their way to a place, as they will be when the answer is due.
struct PartyDigest {
    struct Walker {
        PersonId who;
        Position position;
        uint32_t place = 0;
        uint32_t activity = 0;
        uint32_t party = no_index;
        uint32_t party_size = 1;
    };

    Vector<Walker> walkers;
};
void describe(Archive& archive, PartyDigest& digest);

/// How the factions of one kind are faring.
struct FactionDigest {
    struct Faction {
        uint32_t faction = 0;
        float funds_coins = 0;
        Gauges gauges{};
    };

    uint64_t random_seed = 0;
    uint32_t open_decisions = 0; ///< A set: those whose `when` holds.
    Vector<Faction> factions;
    Vector<Candidate> places;
    Vector<Position> troubles; ///< The latest first.
};
void describe(Archive& archive, FactionDigest& digest);

template <class Digest> Bytes digest_bytes(Digest digest) {
    Bytes bytes;
    BinaryWriter writer(bytes);
    describe(writer, digest);
    return bytes;
}

template <class Digest> Digest parse_digest(const Bytes& bytes) {
    Digest digest;
    BinaryReader reader(bytes);
    describe(reader, digest);
    return digest;
}

} // namespace thorp
