// The systems of life. Each can be switched off for a town or for one person.
#pragma once

#include "sim/content/document.hpp"

#include <array>

namespace thorp {

/// The numbers are stored in saves.
enum class System : uint8_t {
    needs,
    company,
    gatherings,
    housing,
    job_changes,
    ageing,
    death,
    birth,
    marriage,
    migration,
    money,
    gossip,
    building,
    ties,
    skills,
    reactions,
    trade,
    factions,
    parties,
    streets,
    deeds,
    built_in_lines
};
constexpr System last_system = System::built_in_lines;

constexpr std::array<std::string_view, 22> system_names{
    "needs",    "company", "gatherings", "housing",       "job_changes", "ageing",
    "death",    "birth",   "marriage",   "migration",     "money",       "gossip",
    "building", "ties",    "skills",     "reactions",     "trade",       "factions",
    "parties",  "streets", "deeds",      "built_in_lines"};

struct SystemSet {
    uint32_t bits = UINT32_MAX;

    [[nodiscard]] constexpr bool has(System system) const {
        return (bits >> static_cast<uint32_t>(system) & 1U) != 0;
    }
    constexpr void set(System system, bool is_on) {
        bits &= ~(1U << static_cast<uint32_t>(system));
        bits |= (is_on ? 1U : 0U) << static_cast<uint32_t>(system);
    }
    friend constexpr SystemSet operator&(SystemSet a, SystemSet b) { return {a.bits & b.bits}; }
};

/// For what a designer has written: everyday life goes on, but nothing changes it for good.
constexpr SystemSet authored_systems = [] {
    SystemSet set{0};
    for (const System system : {System::needs, System::company, System::gatherings, System::money,
                                System::gossip, System::ties, System::skills, System::reactions,
                                System::parties, System::built_in_lines}) {
        set.set(system, true);
    }
    return set;
}();

} // namespace thorp
