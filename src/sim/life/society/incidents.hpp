// What has happened. An incident is stored once, and those who know of it keep only its id.
#pragma once

#include "sim/content/translation.hpp"
#include "sim/life/character.hpp"

namespace thorp {

struct Incident {
    /// A culprit or a victim. The name outlasts them.
    struct Party {
        PersonTag tag = PersonTag::nobody;
        Name name{};
    };

    IncidentId id = IncidentId::none;
    String key{}; ///< Empty for the town's own news.
    uint32_t kind = 0;
    Time time = 0;
    Position position{};
    uint32_t place = no_index; ///< That the culprit was at.
    Party culprit{};
    Party victim{};
    Vector<PersonTag> kin{}; ///< Of the victim.
    Time lingers_until = 0;

    [[nodiscard]] bool is_the_games() const { return !key.empty(); }
};

/// The latest `max_incidents` of the town's own news, and as many of the game's. Of those, the
/// least newsworthy goes first.
class Incidents {
public:
    explicit Incidents(const Content& content) : content_(content) {}

    /// Null once it has made way for another.
    [[nodiscard]] const Incident* find(IncidentId id) const {
        const Vector<Incident>& table = tables_[static_cast<uint32_t>(id) / ids_per_table];
        const uint32_t row = static_cast<uint32_t>(id) % max_incidents;
        return row < table.size() && table[row].id == id ? &table[row] : nullptr;
    }

    [[nodiscard]] const Incident* find(std::string_view key) const;
    /// Refuses an unknown key.
    [[nodiscard]] const Incident& need(std::string_view key) const;
    [[nodiscard]] std::span<const Incident> of_the_game() const { return tables_[0]; }
    [[nodiscard]] std::span<const Incident> of_the_town() const { return tables_[1]; }
    [[nodiscard]] const IncidentRule& rule_of(const Incident& incident) const {
        return content_.rules.incident_kinds[incident.kind];
    }

    /// The chance of its being told. It falls evenly, and is zero or less once it is stale.
    [[nodiscard]] float freshness(const Incident& incident, Time now) const {
        const IncidentRule& rule = rule_of(incident);
        return rule.news * (1 - content_.calendar.hours_in(now - incident.time) / rule.news_hours);
    }

    /// Gives it an id. It outdates references to the others.
    const Incident& add(Incident incident);
    void stop_lingering(IncidentId id);
    [[nodiscard]] std::span<const IncidentId> lingering() const { return lingering_; }

    void describe_state(Archive& archive, uint32_t zones, uint32_t places, uint32_t words);
    void reset_caches();
    void take_over(const Incidents& old, const Translation& translation);

private:
    static constexpr uint32_t ids_per_table = 1U << 15U;

    [[nodiscard]] uint32_t row_for(const Incident& incident);

    const Content& content_;
    std::array<Vector<Incident>, 2> tables_; // The game's, and the town's.
    uint32_t oldest_news_ = 0;
    Vector<IncidentId> lingering_; // Sorted.
};

} // namespace thorp
