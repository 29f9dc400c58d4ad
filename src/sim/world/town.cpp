#include "sim/world/town.hpp"

#include <algorithm>

namespace thorp {

namespace {

Survey survey_of(const Terrain& whole) {
    Survey survey{0, 0, whole.island_count(), list_islands(whole)};
    double area_m2 = 0;
    whole.mesh.for_polygons([&](PolygonRef ref) {
        area_m2 +=
            signed_area_m2(whole.mesh.chunks[ref.chunk()]->corners_of(whole.mesh.polygon(ref)));
        ++survey.polygon_count;
    });
    survey.walkable_m2 = static_cast<float>(area_m2);
    survey.largest_islands.resize(std::min(Survey::most_islands, survey.largest_islands.size()));
    return survey;
}

} // namespace

Town::Town(Content compiled) : content(std::move(compiled)) {
    BakedLevel level = bake(content);
    resting = std::move(level.resting);
    survey = survey_of(level.whole);
    zones = std::move(level.zones);
}

uint32_t Town::usual_population() const {
    constexpr float floor_per_person_m2 = 60;
    constexpr float most_unasked = 800;
    return content.people.value_or(
        static_cast<uint32_t>(std::min(most_unasked, survey.walkable_m2 / floor_per_person_m2)));
}

Ground::Lender lender_for(const Town& town, ZoneShelf* shelf) {
    return [&town, shelf](uint32_t zone) {
        Shared<ZoneDetail> detail =
            shelf != nullptr && town.pack != nullptr ? shelf->take(town, zone) : town.zones[zone];
        require(detail != nullptr, "zone '", town.content.level.zones()[zone].key,
                "' is not loaded");
        return detail;
    };
}

} // namespace thorp
