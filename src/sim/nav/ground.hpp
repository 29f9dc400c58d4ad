#pragma once

#include "base/jobs.hpp"
#include "sim/content/translation.hpp"
#include "sim/nav/bake.hpp"
#include "sim/nav/route_cache.hpp"
#include "sim/protocol/growth_commands.hpp"
#include "sim/protocol/subsystem.hpp"

namespace thorp {

/// The ground as it is now. Its state is just the obstacles, the locks, the plots that have
/// changed, the crowded chunks and which zones are awake. The cut mesh follows from those, in
/// whatever order they came.
class Ground final : public Subsystem {
public:
    /// What an obstacle has just done, for those who stand or walk there.
    struct Change {
        Vector<uint32_t> recut_chunks; ///< Sorted. Their polygons have new numbers.
        uint32_t zone = 0;
        Box blocked; ///< Empty if floor was only given back.
        std::optional<std::array<Position, 2>> locked_link{}; ///< Its ends.
    };

    /// A link that only some may use. A locked door is an obstacle with such a link through it.
    struct Lock {
        uint32_t link = 0; ///< For a door, the level's count of links plus the thing's row.
        Vector<String> locked_to;
        std::array<Position, 2> ends{}; ///< For a door.
    };

    struct Door {
        uint32_t thing = 0;
        Position middle;
        Vec2 half_span;
    };

    Ground(const Content& content, const Terrain& baked, Terrain built_up);

    [[nodiscard]] const Terrain& terrain() const { return terrain_; }
    [[nodiscard]] const Mesh& mesh() const { return terrain_.mesh; }
    [[nodiscard]] uint32_t zone_count() const { return count_of(awake_); }
    [[nodiscard]] bool is_awake(uint32_t zone) const { return awake_[zone] != 0; }
    [[nodiscard]] std::span<const Block> obstacles() const { return obstacles_; }
    /// The first zone never sleeps, nor does one with an obstacle in it.
    [[nodiscard]] bool can_sleep(uint32_t zone) const;
    /// Throws InputError unless the zone exists.
    void check_zone(uint32_t zone) const;

    /// Answers each request, from the cache or by searches that run side by side.
    void find_routes(std::span<const RouteRequest> requests, std::span<Route> routes, Jobs& jobs);

    /// Puts up or takes away the walls on a plot. Its zone need not be awake.
    void set_building(uint32_t plot, bool is_standing);
    [[nodiscard]] bool stands(uint32_t plot) const;
    void handle(const PriceStreets& command, Ticket ticket);

    /// Null unlocks it.
    void lock_door(const Door& door, const Vector<String>* locked_to);
    void lock_link(uint32_t link, const Vector<String>* locked_to);
    /// Null unless it is locked.
    [[nodiscard]] const Vector<String>* keyholders_of_door(uint32_t thing) const;

    [[nodiscard]] std::optional<Change> take_change() {
        return std::exchange(change_, std::nullopt);
    }
    /// Whether a zone has woken or gone to sleep since this was last asked.
    [[nodiscard]] bool take_zones_changed() { return std::exchange(zones_changed_, false); }

    /// For a new world, from the one before a patch. Things lock their own doors, and plots are
    /// built on afterwards.
    void take_over(const Ground& old, const Translation& translation);
    /// The nearest floor, however far it is from a zone that sleeps.
    [[nodiscard]] std::optional<Position> floor_near(const Position& position, float reach_m) const;

    void handle(const Block& command, Ticket ticket);
    void handle(const Unblock& command, Ticket ticket);
    void handle(const SetZoneAwake& command, Ticket ticket);

    [[nodiscard]] std::string_view name() const override { return "ground"; }
    void describe_state(Archive& archive) override;
    void reset_caches() override;
    void add_handlers(CommandTable& table) override;

private:
    [[nodiscard]] Vector<Block>::iterator place_for(const Block& wanted);
    void put(Block obstacle);
    void take_away(Vector<Block>::iterator place);
    void set_lock(Lock lock, bool is_locked);
    void fit_locks();
    [[nodiscard]] uint32_t baked_link_count() const { return count_of(baked_.fixtures->links); }
    [[nodiscard]] Box reach_of(const Block& obstacle) const;
    void add_chunks_under(const Block& obstacle, Vector<uint32_t>& chunks) const;
    [[nodiscard]] Vector<ChunkDraft> cut(Vector<uint32_t>& chunks, const Block* added,
                                         const Block* removed) const;
    /// Gives the bounds of all that it has changed.
    Box install(Vector<ChunkDraft> drafts);
    void set_awake(uint32_t zone, bool awake);
    void swap_meshes(uint32_t zone);
    [[nodiscard]] Route search(const RouteRequest& request) const;
    /// While nothing else is in the way, coarse routes keep off every plot, built on or not. The
    /// cache then outlasts all that the town builds.
    [[nodiscard]] bool keeps_off_plots() const {
        return obstacles_.empty() && locks_.empty() && !baked_.building_land->empty();
    }

    void add_chunks_under(uint32_t plot, Vector<uint32_t>& chunks) const;
    [[nodiscard]] ChunkMesh cut_one(uint32_t chunk, std::span<const Cutter> cutters) const;

    const Content& content_;
    const Terrain& baked_;
    Vector<Block> obstacles_; // Sorted by `Block::order`.
    Vector<Lock> locks_;      // Sorted by link.
    Vector<uint8_t> awake_;
    Vector<uint32_t> changed_plots_; // Sorted. Each is the opposite of how it began.
    Vector<uint32_t> crowded_chunks_;

    Terrain terrain_;
    Terrain built_up_;
    Vector<Shared<ChunkMesh>> dormant_; // The meshes of the zones that sleep.
    RouteCache route_cache_;
    Vector<uint32_t> misses_;
    std::optional<Change> change_;
    bool zones_changed_ = false;
};

} // namespace thorp
