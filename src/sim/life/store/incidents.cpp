#include "sim/life/store/incidents.hpp"

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/sorted.hpp"
#include "sim/protocol/commands.hpp"

namespace thorp {

namespace {

/// In an id of the town's news, the bits above the row count that row's occupants.
constexpr uint32_t news_laps = Incidents::ids_per_table / max_incidents - 1;

uint32_t news_lap_of(IncidentId id) {
    return static_cast<uint32_t>(id) % Incidents::ids_per_table / max_incidents;
}

} // namespace

const Incident* Incidents::find(std::string_view key) const {
    const uint32_t row =
        by_key_.find(hash_text(key), [&](uint32_t other) { return tables_[0][other].key == key; });
    return row != no_index ? &tables_[0][row] : nullptr;
}

const Incident& Incidents::need(std::string_view key) const {
    const Incident* incident = find(key);
    if (incident == nullptr) {
        refuse("there is no incident '", key, "'");
    }
    return *incident;
}

bool Incidents::is_due_to_be_forgotten() const {
    constexpr uint32_t laps_between = 3;
    return tables_[1].size() == max_incidents && oldest_news_ == 0 &&
           news_lap_of(tables_[1][0].id) % laps_between == 0;
}

Incident& Incidents::add_news(Incident incident) {
    Vector<Incident>& table = tables_[1];
    uint32_t row = count_of(table);
    if (row < max_incidents) {
        table.emplace_back();
    } else {
        row = std::exchange(oldest_news_, (oldest_news_ + 1) % max_incidents);
    }
    const uint32_t lap = news_lap_of(table[row].id) % news_laps + 1;
    incident.id = static_cast<IncidentId>(ids_per_table + lap * max_incidents + row);
    return table[row] = std::move(incident);
}

const Incident& Incidents::add(Incident incident) {
    if (!incident.is_keyed()) {
        return add_news(std::move(incident));
    }
    THORP_ASSERT(tables_[0].size() < max_raised);
    while (find(static_cast<IncidentId>(lowest_free_id_)) != nullptr) {
        ++lowest_free_id_;
    }
    incident.id = static_cast<IncidentId>(lowest_free_id_);
    tables_[0].push_back(std::move(incident));
    index_raised(count_of(tables_[0]) - 1);
    return tables_[0].back();
}

void Incidents::index_raised(uint32_t row) {
    const Incident& incident = tables_[0][row];
    const auto number = static_cast<uint32_t>(incident.id);
    raised_rows_.resize(std::max<size_t>(raised_rows_.size(), number + 1), no_index);
    raised_rows_[number] = row;
    by_key_.insert(hash_text(incident.key), row);
    unprompted_count_ += incident.is_unprompted ? 1 : 0;
    if (incident.lingers_until > 0) {
        insert_sorted(lingering_, incident.id);
    }
}

void Incidents::drop(FunctionRef<bool(const Incident&)> is_dropped) {
    std::erase_if(tables_[0], is_dropped);
    reset_caches();
}

void Incidents::stop_lingering(IncidentId id) {
    if (std::erase(lingering_, id) > 0) {
        tables_[0][row_of_id(id)].lingers_until = 0;
    }
}

Vector<IncidentId> Incidents::take_awaiting(uint32_t zone) {
    Vector<IncidentId> ids;
    for (Incident& incident : tables_[0]) {
        if (incident.position.zone == zone && std::exchange(incident.awaits_ground, false)) {
            ids.push_back(incident.id);
        }
    }
    return ids;
}

void Incidents::describe_state(Archive& archive, uint32_t zones, uint32_t places, uint32_t words) {
    const auto describe_incident = [&](Incident& incident) {
        archive.begin_record({});
        describe(archive, "id", incident.id);
        String key(incident.key.view());
        archive.text("key", key, max_key_bytes);
        if (archive.is_reading()) {
            incident.key = key;
        }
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
        if (archive.has_format(2)) {
            archive.field("is_disguised", incident.is_disguised);
            archive.field("is_settled", incident.is_settled);
            archive.field("awaits_ground", incident.awaits_ground);
            archive.field("is_unprompted", incident.is_unprompted);
            archive.field("entry", incident.entry, EntryId::largest);
            archive.field("sex", incident.looks.sex, Sex::male);
            archive.field("age", incident.looks.age, Looks::Age::old);
        }
        archive.end_record();
    };
    archive.list("incidents", tables_[0], max_raised, describe_incident);
    archive.list("news", tables_[1], max_incidents, describe_incident);
    archive.index("oldest_news", oldest_news_, max_incidents);
}

void Incidents::reset_caches() {
    lingering_.clear();
    raised_rows_.clear();
    by_key_.clear();
    lowest_free_id_ = 1;
    unprompted_count_ = 0;
    for (uint32_t row = 0; row < tables_[0].size(); ++row) {
        const Incident& incident = tables_[0][row];
        require(incident.id != IncidentId::none &&
                    static_cast<uint32_t>(incident.id) <= max_raised &&
                    find(incident.id) == nullptr && is_key(incident.key) &&
                    find(incident.key) == nullptr,
                "an incident is out of place");
        index_raised(row);
    }
    for (const Incident& news : tables_[1]) {
        require(find(news.id) == &news && !news.is_keyed() && news.lingers_until == 0,
                "an incident is out of place");
    }
}

void Incidents::take_over(const Incidents& old, const Translation& translation) {
    const uint32_t bygone =
        row_of(content_.rules.incident_kinds, tidings_names[static_cast<size_t>(Tidings::bygone)]);
    tables_ = old.tables_;
    oldest_news_ = old.oldest_news_;
    for (Vector<Incident>& table : tables_) {
        for (Incident& incident : table) {
            const bool is_gone = translation.incident_kinds.drops(incident.kind);
            incident.lingers_until = is_gone || translation.zones.drops(incident.position.zone)
                                         ? 0
                                         : incident.lingers_until;
            incident.kind = is_gone ? bygone : translation.incident_kinds(incident.kind);
            incident.position = translation(incident.position);
            translation.places.apply(incident.place);
            const String before(incident.key.view());
            if (const String& key = translation.incidents.key_after(before);
                key != before && old.find(key) == nullptr) {
                incident.key = key;
            }
        }
    }
}

} // namespace thorp
