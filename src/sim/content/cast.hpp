// The people whom a designer has written, and the gatherings that call people together.
#pragma once

#include "sim/content/conditions.hpp"
#include "sim/content/facts.hpp"
#include "sim/content/labels.hpp"
#include "sim/content/systems.hpp"

namespace thorp {

constexpr uint32_t max_schedule_entries = 256;
constexpr uint32_t max_incidents = 4096;
constexpr uint32_t max_guests = 4096;
constexpr uint32_t max_invited_names = 64;

struct Spot {
    Position position;
    std::optional<float> facing{};
};

struct ScheduleEntry {
    float from_hour = 0;
    When when;
    uint32_t activity = no_index; ///< With no place and no spot either, the time is their own.
    uint32_t place = no_index;
    std::optional<Position> spot;
    std::optional<float> facing;
    uint32_t actor = no_index; ///< A pattern.
    Somebody visit;
    bool is_strict = true;
    String defined_at;

    [[nodiscard]] bool is_placeless() const {
        return place == no_index && !spot && !visit.is_given();
    }
    [[nodiscard]] bool is_free() const { return activity == no_index && is_placeless(); }
    /// Whether it counts whenever its `when` holds.
    [[nodiscard]] bool is_sure() const { return actor == no_index && !visit.is_given(); }
};

struct CastMember {
    String key;
    String name;
    Position position;
    bool starts_at_home = false;
    std::optional<float> facing;
    float speed_mps = 0; ///< 0 for the usual, like the next.
    float radius_m = 0;
    uint32_t culture = no_index;
    uint32_t home = no_index;
    uint32_t job = no_index;
    uint32_t workplace = no_index;
    Vector<Fact> facts;
    GoodAmounts goods;
    StatusSet statuses = 0;
    String heir;
    bool is_protected = false;
    Vector<ScheduleEntry> schedule; ///< By hour, and within an hour as written.
    SystemSet systems = authored_systems;
    uint64_t schedule_wording = 0; ///< Equal for two schedules that say the same.
    Shared<Labels> labels;
    String defined_at;
};

/// The numbers are those of the public API.
enum class Layout : uint8_t { mingle, ring, rows };

/// Who is called to a gathering, and how they stand.
struct Invitation {
    Vector<String> names{}; ///< Keys of people, tags, jobs, or homes and workplaces. Empty for all.
    float share = 1;
    uint32_t most = 256;
    Layout layout = Layout::mingle;
    float facing = 0; ///< Of rows.
};

struct GatheringRule {
    String key;
    uint32_t place = 0;
    uint32_t activity = 0;
    std::optional<float> from_hour; ///< Without one, it is held only on command.
    float hours = 1;
    float notice_hours = 3;
    float cost_coins = 0; ///< To the treasury, for each guest.
    float cheer = 0;
    When when;
    Invitation invitation;
    Vector<Spot> spots; ///< Given out before those of the layout.
    String defined_at;
};

/// Something that happened before the town began, and that some of the cast know of.
struct PastIncident {
    String key;
    uint32_t kind = 0;
    uint32_t who = 0; ///< In the cast, like the rest.
    uint32_t victim = no_index;
    Vector<uint32_t> known_to{};
};

struct Content;

/// Reads `[[person]]`, `[[gathering]]` and `[[incident]]`. All the rest of `content` must be
/// complete.
void read_cast(const TownReader& town, Content& content);

} // namespace thorp
