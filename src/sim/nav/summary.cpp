#include "sim/nav/summary.hpp"

#include "base/hash.hpp"

#include <bit>
#include <tuple>

namespace thorp {
namespace {

/// Wider openings get several gates. With this width, gate to gate is within a few per cent of the
/// straight line in any direction.
constexpr float widest_gate_m = 8;
/// The ways between gates grow as the square of their number.
constexpr size_t most_gates_with_ways = 64;

/// A portal in a border, seen from the chunk to its west or south.
struct Opening {
    PolygonRef near;
    PolygonRef far;
    Vec2 start;
    Vec2 end;
    std::tuple<uint16_t, uint16_t, uint8_t, uint8_t> kind; ///< The regions and areas on both sides.
    float along = 0;
};

Vector<Opening> find_openings(const Mesh& mesh, uint32_t near_chunk, uint32_t far_chunk) {
    Vector<Opening> openings;
    const ChunkMesh& chunk = *mesh.chunks[near_chunk];
    for (uint32_t index = 0; index < chunk.polygons.size(); ++index) {
        const Polygon& near = chunk.polygons[index];
        for (const Side& side : chunk.sides_of(near)) {
            if (side.neighbour && side.neighbour.chunk() == far_chunk) {
                const Polygon& far = mesh.polygon(side.neighbour);
                const bool northwards = std::abs(side.outwards.x) > std::abs(side.outwards.y);
                openings.push_back({PolygonRef::make(near_chunk, index),
                                    side.neighbour,
                                    side.start,
                                    side.end,
                                    {near.region, far.region, near.area, far.area},
                                    northwards ? side.start.y : -side.start.x});
            }
        }
    }
    std::sort(openings.begin(), openings.end(), [](const Opening& a, const Opening& b) {
        return std::tie(a.kind, a.along, a.near.bits, a.far.bits) <
               std::tie(b.kind, b.along, b.near.bits, b.far.bits);
    });
    return openings;
}

bool adjoin(const Mesh& mesh, const Opening& a, const Opening& b) {
    const float rise =
        mesh.polygon(a.near).plane.z_at(a.end) - mesh.polygon(b.near).plane.z_at(b.start);
    return a.kind == b.kind && distance(a.end, b.start) <= weld_m &&
           std::abs(rise) <= step_height_m;
}

class Summariser {
public:
    Summariser(const Mesh& mesh, const Fixtures& fixtures, uint32_t chunk)
        : mesh_(mesh), fixtures_(fixtures), chunk_(chunk) {}

    ChunkSummary run() {
        summary_.region_count = mesh_.chunks[chunk_]->region_count;
        for (uint32_t border = 0; border < border_count; ++border) {
            add_border_gates(static_cast<Border>(border));
            summary_.first_gate[border + 1] = count_of(summary_.gates);
        }
        for (const auto& [chunk, number] : entries_here(fixtures_.link_ends)) {
            add_link_gate({number});
        }
        for (const auto& [chunk, index] : entries_here(fixtures_.landmarks_by_chunk)) {
            if (const std::optional<Footing> footing = find_here(fixtures_.landmarks[index])) {
                summary_.landmarks.push_back(
                    {footing->position, mesh_.polygon(footing->polygon).region});
            }
        }
        summary_.gates.shrink_to_fit();
        measure_strides();
        take_digest();
        return std::move(summary_);
    }

private:
    using Entry = std::pair<uint32_t, uint32_t>;

    [[nodiscard]] std::span<const Entry> entries_here(const Vector<Entry>& entries) const {
        return {std::lower_bound(entries.begin(), entries.end(), Entry{chunk_, 0}),
                std::lower_bound(entries.begin(), entries.end(), Entry{chunk_ + 1, 0})};
    }

    /// Empty if an obstacle covers the position.
    [[nodiscard]] std::optional<Footing> find_here(const Position& position) const {
        for (uint32_t index = 0; index < mesh_.chunks[chunk_]->polygons.size(); ++index) {
            const PolygonRef ref = PolygonRef::make(chunk_, index);
            if (distance(mesh_.nearest_in(ref, position.at), position.at) <= weld_m &&
                std::abs(mesh_.polygon(ref).plane.z_at(position.at) - position.z) <=
                    step_height_m) {
                return Footing{position, ref};
            }
        }
        return std::nullopt;
    }

    void add_border_gates(Border border) {
        const uint32_t beyond = mesh_.grid.neighbour(chunk_, border);
        if (beyond == no_index || mesh_.chunks[beyond] == nullptr) {
            return;
        }
        // Both chunks read the openings from the same side, so they agree on the gates.
        const Vector<Opening> openings =
            find_openings(mesh_, std::min(chunk_, beyond), std::max(chunk_, beyond));
        size_t first = 0;
        for (size_t next = 1; next <= openings.size(); ++next) {
            if (next == openings.size() || !adjoin(mesh_, openings[next - 1], openings[next])) {
                add_gates_along(std::span(openings).subspan(first, next - first), border, beyond);
                first = next;
            }
        }
    }

    void add_gates_along(std::span<const Opening> run, Border border, uint32_t beyond) {
        const float width = distance(run.front().start, run.back().end);
        const int count = std::max(1, static_cast<int>(std::ceil(width / widest_gate_m - weld_m)));
        const float start = run.front().along;
        for (int gate = 0; gate < count; ++gate) {
            const float along =
                start + width * (static_cast<float>(gate) + 0.5F) / static_cast<float>(count);
            while (run.size() > 1 && run[1].along <= along) {
                run = run.subspan(1);
            }
            const Opening& opening = run.front();
            const Vec2 at =
                opening.start + limit_length(opening.end - opening.start, along - opening.along);
            const PolygonRef polygon = chunk_ < beyond ? opening.near : opening.far;
            const uint32_t rank =
                count_of(summary_.gates) - summary_.first_gate[static_cast<size_t>(border)];
            summary_.gates.push_back(
                {mesh_.footing(polygon, at),
                 mesh_.polygon(polygon).region,
                 beyond,
                 border,
                 rank,
                 {},
                 side_between(polygon, chunk_ < beyond ? opening.far : opening.near)});
        }
    }

    [[nodiscard]] uint32_t side_between(PolygonRef here, PolygonRef beyond) const {
        const std::span<const Side> sides = mesh_.sides(here);
        const auto found = std::find_if(sides.rbegin(), sides.rend(),
                                        [&](const Side& side) { return side.neighbour == beyond; });
        return found != sides.rend()
                   ? static_cast<uint32_t>(&*found - mesh_.chunks[chunk_]->sides.data())
                   : no_index;
    }

    void add_link_gate(LinkEnd end) {
        const Link& link = fixtures_.links[end.link()];
        if (const std::optional<Footing> footing = find_here(link.ends[end.end()])) {
            summary_.gates.push_back({*footing, mesh_.polygon(footing->polygon).region,
                                      link.chunks[end.other().end()], Border::east, no_index, end});
        }
    }

    void measure_strides() {
        const Vector<Gate>& gates = summary_.gates;
        summary_.strides.assign(gates.size() * gates.size(), {0, 0});
        const bool keeps_ways = gates.size() <= most_gates_with_ways;
        Vector<uint32_t> ways(keeps_ways ? gates.size() * (gates.size() - 1) / 2 + 1 : 0);
        uint32_t work = 0;
        size_t pair = 0;
        for (size_t from = 0; from < gates.size(); ++from) {
            for (size_t to = 0; to < from; ++to) {
                const uint32_t first = count_of(ways);
                const Stride stride =
                    stride_within_chunk(mesh_, gates[from].footing, gates[to].footing, work,
                                        keeps_ways ? &ways : nullptr);
                summary_.strides[from * gates.size() + to] = stride;
                summary_.strides[to * gates.size() + from] = stride;
                if (keeps_ways) {
                    ways[pair] = first;
                    ways[++pair] = count_of(ways);
                }
            }
        }
        summary_.ways.assign(ways.begin(), ways.end());
    }

    void take_digest() {
        uint64_t digest = summary_.gates.size();
        for (const Gate& gate : summary_.gates) {
            digest = hash_combine(digest, std::bit_cast<uint64_t>(gate.footing.position.at));
            digest = hash_combine(digest, uint64_t{gate.beyond} << 32U |
                                              (gate.is_link() ? gate.link.number : no_index));
        }
        summary_.digest = hash_bytes({reinterpret_cast<const uint8_t*>(summary_.strides.data()),
                                      summary_.strides.size() * sizeof(Stride)},
                                     digest);
    }

    const Mesh& mesh_;
    const Fixtures& fixtures_;
    uint32_t chunk_;
    ChunkSummary summary_;
};

} // namespace

void Fixtures::index_links(uint32_t count, uint32_t zone_count) {
    has_one_way_links = std::ranges::any_of(links, &Link::one_way);
    doors_into.resize(zone_count);
    for (LinkEnd end; end.link() < count; ++end.number) {
        const Link& link = links[end.link()];
        link_ends.emplace_back(link.chunks[end.end()], end.number);
        if (link.ends[0].zone != link.ends[1].zone) {
            doors_into[position_of(end).zone].push_back(end);
        }
    }
    std::sort(link_ends.begin(), link_ends.end());
}

DisjointSets Fixtures::zones_joined_without(uint32_t left_out) const {
    DisjointSets joined(count_of(doors_into));
    for (uint32_t zone = 0; zone < doors_into.size(); ++zone) {
        for (const LinkEnd door : doors_into[zone]) {
            if (const uint32_t other = position_of(door.other()).zone;
                zone != left_out && other != left_out) {
                joined.join(zone, other);
            }
        }
    }
    return joined;
}

ChunkSummary summarise(const Mesh& mesh, const Fixtures& fixtures, uint32_t chunk) {
    return Summariser(mesh, fixtures, chunk).run();
}

} // namespace thorp
