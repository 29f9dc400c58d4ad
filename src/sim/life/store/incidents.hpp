// What has happened. An incident is stored once, and those who know of it keep only its id.
#pragma once

#include "base/function_ref.hpp"
#include "base/hash_index.hpp"
#include "base/short_text.hpp"
#include "sim/content/translation.hpp"
#include "sim/life/store/chronicle.hpp"

namespace thorp {

struct Incident {
    /// A culprit or a victim. The name outlasts them.
    struct Party {
        PersonTag tag = PersonTag::nobody;
        Name name{};
    };

    ShortText key{}; ///< Empty for the town's everyday news.
    IncidentId id = IncidentId::none;
    Looks looks{}; ///< Of the culprit.
    uint32_t kind = 0;
    Time time = 0; ///< On the calendar.
    Position position{};
    uint32_t place = no_index;     ///< The building with no floor that it happened in.
    EntryId entry = EntryId::none; ///< In the chronicle.
    Party culprit{};
    Party victim{};
    Vector<PersonTag> kin{}; ///< Of the victim.
    Time lingers_until = 0;
    bool is_disguised = false;
    bool is_settled = false; ///< Its culprit has answered for it.
    /// Its zone was still being loaded, so who noticed is yet to be found.
    bool awaits_ground = false;
    /// It has a key only because it is grave: neither the game nor a player had a part in it.
    bool is_unprompted = false;

    [[nodiscard]] bool is_keyed() const { return !key.view().empty(); }
    [[nodiscard]] bool is_the_games() const { return is_keyed() && !is_unprompted; }
};

/// The latest `max_incidents` of the town's everyday news, and up to `max_raised` with keys. An id
/// is used again only after `forget_lost_incidents` has taken it from everyone.
class Incidents {
public:
    static constexpr uint32_t ids_per_table = 1U << 15U;
    static constexpr uint32_t max_raised = ids_per_table - 1;

    explicit Incidents(const Content& content) : content_(content) {}

    [[nodiscard]] static bool is_of_the_town(IncidentId id) {
        return static_cast<uint32_t>(id) >= ids_per_table;
    }
    /// Null once it has made way for another.
    [[nodiscard]] const Incident* find(IncidentId id) const {
        const Vector<Incident>& table = tables_[static_cast<uint32_t>(id) / ids_per_table];
        const uint32_t row = row_of_id(id);
        return row < table.size() && table[row].id == id ? &table[row] : nullptr;
    }

    [[nodiscard]] const Incident* find(std::string_view key) const;
    /// Refuses an unknown key.
    [[nodiscard]] const Incident& need(std::string_view key) const;
    [[nodiscard]] std::span<const Incident> keyed() const { return tables_[0]; }
    [[nodiscard]] uint32_t unprompted_count() const { return unprompted_count_; }
    [[nodiscard]] std::span<const Incident> of_the_town() const { return tables_[1]; }
    [[nodiscard]] const IncidentRule& rule_of(const Incident& incident) const {
        return content_.rules.incident_kinds[incident.kind];
    }

    /// The chance of its being told. It falls evenly, and is zero or less once it is stale.
    [[nodiscard]] float freshness(const Incident& incident, Time now) const {
        const IncidentRule& rule = rule_of(incident);
        return rule.news * (1 - content_.calendar.hours_in(now - incident.time) / rule.news_hours);
    }

    /// Whether the town's news has gone round so often that its old ids must be forgotten.
    [[nodiscard]] bool is_due_to_be_forgotten() const;
    /// Takes away some of those with keys. It outdates references to the others, like the next.
    void drop(FunctionRef<bool(const Incident&)> is_dropped);
    /// Gives it an id. There must be room, if it has a key.
    const Incident& add(Incident incident);
    void stop_lingering(IncidentId id);
    /// It must be kept.
    void settle(IncidentId id) {
        tables_[static_cast<uint32_t>(id) / ids_per_table][row_of_id(id)].is_settled = true;
    }
    /// Gives those in a zone that were waiting for its ground, and wait no longer.
    [[nodiscard]] Vector<IncidentId> take_awaiting(uint32_t zone);
    [[nodiscard]] std::span<const IncidentId> lingering() const { return lingering_; }

    void describe_state(Archive& archive, uint32_t zones, uint32_t places, uint32_t words);
    void reset_caches();
    void take_over(const Incidents& old, const Translation& translation);

private:
    [[nodiscard]] uint32_t row_of_id(IncidentId id) const {
        const auto number = static_cast<uint32_t>(id);
        if (number >= ids_per_table) {
            return number % max_incidents;
        }
        return number < raised_rows_.size() ? raised_rows_[number] : no_index;
    }
    Incident& add_news(Incident incident);
    void index_raised(uint32_t row);

    const Content& content_;
    std::array<Vector<Incident>, 2> tables_; // With keys, and without.
    uint32_t oldest_news_ = 0;
    Vector<IncidentId> lingering_; // Sorted.
    Vector<uint32_t> raised_rows_; // By id.
    uint32_t lowest_free_id_ = 1;  // None below it is free.
    uint32_t unprompted_count_ = 0;
    HashIndex by_key_;
};

} // namespace thorp
