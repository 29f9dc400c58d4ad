#include "sim/nav/path.hpp"

#include "base/error.hpp"

namespace thorp {
namespace {

constexpr size_t max_waypoints = size_t{1} << 24U;
constexpr float greatest_total = 1e10F;

} // namespace

Progress Path::progress_after(float seconds, float speed_mps) const {
    const auto next =
        std::partition_point(points.begin() + 1, points.end() - 1, [&](const Waypoint& point) {
            return point.seconds_at(speed_mps) <= seconds;
        });
    const float start = (next - 1)->seconds_at(speed_mps);
    const float span = next->seconds_at(speed_mps) - start;
    return {static_cast<uint32_t>(next - points.begin()),
            span > 0 ? saturate((seconds - start) / span) : 1};
}

Position Path::position_at(Progress progress) const {
    const Position& from = points[progress.next - 1].position;
    const Position& to = points[progress.next].position;
    if (from.zone != to.zone) {
        return from;
    }
    return {mix(from.at, to.at, progress.share), mix(from.z, to.z, progress.share), from.zone};
}

Path Path::rest_from(const Position& position, uint32_t next) const {
    Path rest;
    rest.points.push_back({position});
    for (uint32_t index = next; index < points.size(); ++index) {
        const Waypoint& from = points[index - 1];
        const Waypoint& to = points[index];
        const auto distance_to_end = [&](const Position& start) {
            return std::sqrt(length_squared(to.position.at - start.at) +
                             square(to.position.z - start.z));
        };
        const float whole = distance_to_end(from.position);
        const bool begun = index == next && from.position.zone == to.position.zone && whole > 0;
        const float share = begun ? distance_to_end(position) / whole : 1;
        const float left = to.leg == Leg::link ? saturate(share) : share;
        rest.add(to.position, to.leg, (to.metres - from.metres) * left,
                 (to.cost - from.cost) * left, (to.link_seconds - from.link_seconds) * left);
    }
    return rest;
}

void Path::add(const Position& position, Leg leg, float metres, float cost, float link_seconds) {
    const Waypoint last = points.back();
    points.push_back(
        {position, last.metres + metres, last.cost + cost, last.link_seconds + link_seconds, leg});
}

void describe(Archive& archive, Path& path, size_t zone_count) {
    Waypoint before;
    archive.list("points", path.points, max_waypoints, [&](Waypoint& point) {
        archive.begin_record({});
        archive.record("position", point.position, zone_count);
        archive.field("metres", point.metres, {before.metres, greatest_total});
        archive.field("cost", point.cost, {0, far_away});
        archive.field("link_seconds", point.link_seconds, {before.link_seconds, greatest_total});
        archive.field("leg", point.leg, Leg::tiles);
        archive.end_record();
        before = point;
    });
    require(path.points.size() >= 2, "a path has fewer than two points");
}

} // namespace thorp
