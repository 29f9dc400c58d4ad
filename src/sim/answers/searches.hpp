// Searches among the living.
#pragma once

#include "base/function_ref.hpp"
#include "sim/world/world.hpp"

namespace thorp {

using FoundPerson = FunctionRef<void(uint32_t slot)>;

void find_everyone(const World& world, FoundPerson found);
void find_people_near(const World& world, const Position& middle, float radius_m,
                      FoundPerson found);
void find_people_at(const World& world, uint32_t place, FoundPerson found);
/// Those with `part` in their name or key, in either case.
void find_people_named(const World& world, std::string_view part, uint32_t most, FoundPerson found);
void find_people_tagged(const World& world, std::string_view tag, FoundPerson found);

} // namespace thorp
