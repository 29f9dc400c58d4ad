#include "sim/life/society/incidents.hpp"

#include "base/error.hpp"
#include "base/sorted.hpp"
#include "sim/protocol/commands.hpp"

namespace thorp {

const Incident* Incidents::find(std::string_view key) const {
    const uint32_t row = row_of(tables_[0], key);
    return row != no_index ? &tables_[0][row] : nullptr;
}

const Incident& Incidents::need(std::string_view key) const {
    const Incident* incident = find(key);
    if (incident == nullptr) {
        refuse("there is no incident '", key, "'");
    }
    return *incident;
}

uint32_t Incidents::row_for(const Incident& incident) {
    Vector<Incident>& table = tables_[incident.is_the_games() ? 0 : 1];
    if (table.size() < max_incidents) {
        table.emplace_back();
        return count_of(table) - 1;
    }
    if (!incident.is_the_games()) {
        return std::exchange(oldest_news_, (oldest_news_ + 1) % max_incidents);
    }
    const auto worth = [&](const Incident& old) {
        return std::pair(old.lingers_until > incident.time, freshness(old, incident.time));
    };
    return static_cast<uint32_t>(std::min_element(table.begin(), table.end(),
                                                  [&](const Incident& a, const Incident& b) {
                                                      return worth(a) < worth(b);
                                                  }) -
                                 table.begin());
}

const Incident& Incidents::add(Incident incident) {
    const uint32_t table = incident.is_the_games() ? 0 : 1;
    const uint32_t row = row_for(incident);
    Incident& stored = tables_[table][row];
    std::erase(lingering_, stored.id);

    // The bits above the row count its occupants, from 1, so that no id is `none`.
    constexpr uint32_t laps = ids_per_table / max_incidents - 1;
    const uint32_t lap =
        static_cast<uint32_t>(stored.id) % ids_per_table / max_incidents % laps + 1;
    incident.id = static_cast<IncidentId>(table * ids_per_table + lap * max_incidents + row);
    stored = std::move(incident);
    if (stored.lingers_until > 0) {
        insert_sorted(lingering_, stored.id);
    }
    return stored;
}

void Incidents::stop_lingering(IncidentId id) {
    if (std::erase(lingering_, id) > 0) {
        tables_[0][static_cast<uint32_t>(id) % max_incidents].lingers_until = 0;
    }
}

void Incidents::describe_state(Archive& archive, uint32_t zones, uint32_t places, uint32_t words) {
    const auto describe_incident = [&](Incident& incident) {
        archive.begin_record({});
        describe(archive, "id", incident.id);
        archive.text("key", incident.key, max_key_bytes);
        archive.index("kind", incident.kind, content_.rules.incident_kinds.size());
        archive.field("time", incident.time, time_range);
        archive.record("position", incident.position, zones);
        archive.optional_index("place", incident.place, places);
        describe(archive, "culprit", incident.culprit.tag);
        archive.record("culprit_name", incident.culprit.name, words);
        describe(archive, "victim", incident.victim.tag);
        archive.record("victim_name", incident.victim.name, words);
        archive.list("kin", incident.kin, max_feelings,
                     [&](PersonTag& tag) { describe(archive, {}, tag); });
        archive.field("lingers_until", incident.lingers_until, {0, 2 * latest_time});
        archive.end_record();
    };
    archive.list("incidents", tables_[0], max_incidents, describe_incident);
    archive.list("news", tables_[1], max_incidents, describe_incident);
    archive.index("oldest_news", oldest_news_, max_incidents);
}

void Incidents::reset_caches() {
    lingering_.clear();
    for (const Vector<Incident>& table : tables_) {
        for (const Incident& incident : table) {
            const bool is_the_games = &table == tables_.data();
            require(find(incident.id) == &incident &&
                        (is_the_games ? is_key(incident.key)
                                      : incident.key.empty() && incident.lingers_until == 0),
                    "an incident is out of place");
            if (incident.lingers_until > 0) {
                lingering_.push_back(incident.id);
            }
        }
    }
    std::sort(lingering_.begin(), lingering_.end());
}

} // namespace thorp
