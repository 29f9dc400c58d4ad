// The built-in planners. Each knows only the town's files and its digest, remembers nothing, and
// answers with commands.
#pragma once

#include "sim/protocol/digests.hpp"

namespace thorp {

using Answer = Vector<Bytes>;

/// Matches people to the nearest room, and to the best pay for the walk.
[[nodiscard]] Answer plan_housing(HousingDigest town);
/// Builds what is wanted on the plots nearest to where things happen, as far as the budget goes.
[[nodiscard]] Answer plan_plots(const Content& content, PlotDigest town);
[[nodiscard]] Answer plan_streets(const Content& content, StreetDigest town);
/// Brings together those who walk near each other to one place, and lets stragglers go.
[[nodiscard]] Answer plan_parties(const Content& content, const PartyDigest& town);
/// For each faction, the decision with the best score, if that is above zero and can be paid for.
[[nodiscard]] Answer plan_factions(const Content& content, const FactionKindRule& kind,
                                   const FactionDigest& town);

} // namespace thorp
