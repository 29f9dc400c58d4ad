#include "sim/protocol/digests.hpp"

namespace thorp {

namespace {

void describe_candidates(Archive& archive, std::string_view name, Vector<Candidate>& candidates) {
    archive.list(name, candidates, max_places, [&](Candidate& candidate) {
        archive.index("place", candidate.place, max_places);
        archive.index("kind", candidate.kind, max_rule_entries);
        archive.record("position", candidate.position, max_zones);
    });
}

} // namespace

void describe(Archive& archive, HousingDigest& digest) {
    archive.list("seekers", digest.seekers, max_people, [&](HousingDigest::Seeker& seeker) {
        archive.record("who", seeker.who);
        archive.record("position", seeker.position, max_zones);
        archive.field("wish", seeker.wish, HousingDigest::Wish::lodging);
        archive.field("family_size", seeker.family_size);
        archive.field("wants_work", seeker.wants_work);
        archive.field("least_pay", seeker.least_pay);
        archive.optional_index("home", seeker.home, max_places);
        archive.optional_index("home_job", seeker.home_job, max_rule_entries);
    });
    archive.list("vacancies", digest.vacancies, max_places, [&](HousingDigest::Vacancy& vacancy) {
        archive.index("place", vacancy.place, max_places);
        archive.optional_index("job", vacancy.job, max_rule_entries);
        archive.field("room", vacancy.room);
        archive.record("position", vacancy.position, max_zones);
        archive.field("coins", vacancy.coins);
        archive.field("is_empty", vacancy.is_empty);
    });
}

void describe(Archive& archive, PlotDigest& digest) {
    archive.field("budget", digest.budget_coins);
    archive.field("homes_wanted", digest.homes_wanted);
    archive.field("workers_idle", digest.workers_idle);
    describe_candidates(archive, "plots", digest.plots);
    archive.records("busy_places", digest.busy_places, max_places, max_zones);
}

void describe(Archive& archive, StreetDigest& digest) {
    archive.list("crowded_chunks", digest.crowded_chunks, max_crowded_chunks,
                 [&](uint32_t& chunk) { archive.field({}, chunk); });
    archive.list("walkers", digest.walkers, max_people,
                 [&](uint32_t& chunk) { archive.field({}, chunk); });
    archive.field("people_per_walker", digest.people_per_walker);
}

void describe(Archive& archive, PartyDigest& digest) {
    archive.list("walkers", digest.walkers, max_people, [&](PartyDigest::Walker& walker) {
        archive.record("who", walker.who);
        archive.record("position", walker.position, max_zones);
        archive.index("place", walker.place, max_places);
        archive.index("activity", walker.activity, max_activities);
        archive.optional_index("party", walker.party, max_people);
        archive.field("party_size", walker.party_size);
    });
}

void describe(Archive& archive, FactionDigest& digest) {
    archive.field("random_seed", digest.random_seed);
    archive.field("open_decisions", digest.open_decisions);
    archive.list("factions", digest.factions, max_rule_entries,
                 [&](FactionDigest::Faction& faction) {
                     archive.index("faction", faction.faction, max_rule_entries);
                     archive.field("funds", faction.funds_coins);
                     for (size_t gauge = 0; gauge < gauge_names.size(); ++gauge) {
                         archive.field(gauge_names[gauge], faction.gauges[gauge]);
                     }
                 });
    describe_candidates(archive, "places", digest.places);
    archive.records("troubles", digest.troubles, max_incidents, max_zones);
}

} // namespace thorp
