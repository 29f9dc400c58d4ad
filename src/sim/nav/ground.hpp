#pragma once

#include "base/jobs.hpp"
#include "sim/content/translation.hpp"
#include "sim/nav/bake.hpp"
#include "sim/nav/doors.hpp"
#include "sim/nav/footprints.hpp"
#include "sim/nav/open_ways.hpp"
#include "sim/nav/route_cache.hpp"
#include "sim/nav/tiling.hpp"
#include "sim/protocol/growth_commands.hpp"
#include "sim/protocol/subsystem.hpp"

#include <functional>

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
        bool is_slight = false; ///< Those on coarse paths and trips need not mind it.
    };

    /// A link that only some may use. A locked door is an obstacle with such a link through it.
    struct Lock {
        uint32_t link = 0; ///< For a door, the level's count of links plus the thing's row.
        Vector<String> locked_to;
        std::array<Position, 2> ends{}; ///< For a door.
    };

    struct LockedDoor {
        Door door;
        Vector<String> locked_to;
    };

    /// Gives a zone's detail. It may wait for it, and throws InputError if there is none to be had.
    using Lender = std::function<Shared<ZoneDetail>(uint32_t zone)>;

    Ground(const Content& content, const RestingTerrain& resting, Lender lend);

    [[nodiscard]] const Terrain& terrain() const { return terrain_; }
    [[nodiscard]] const Mesh& mesh() const { return terrain_.mesh; }
    [[nodiscard]] const Tiling& tiling() const { return tiling_; }
    /// Without obstacles, and with the plots as they began. It has the islands of the first zone
    /// only.
    [[nodiscard]] const Terrain& baked() const { return baked_; }
    [[nodiscard]] uint32_t zone_count() const { return count_of(zone_flags_); }
    [[nodiscard]] bool is_awake(uint32_t zone) const {
        return (zone_flags_[zone] & awake_flag) != 0;
    }
    /// Null unless it is awake.
    [[nodiscard]] const Shared<ZoneDetail>& detail_of(uint32_t zone) const {
        return details_[zone];
    }
    /// Sorted, like the next.
    [[nodiscard]] std::span<const uint32_t> awake_zones() const { return awake_zones_; }
    /// Those but the first that ought to be awake, observed or not: they are pinned or needed, or
    /// have something in the way that their summary lacks.
    [[nodiscard]] std::span<const uint32_t> kept_awake() const { return kept_awake_; }
    [[nodiscard]] std::span<const Block> obstacles() const { return obstacles_; }

    [[nodiscard]] bool can_sleep(uint32_t zone) const;
    /// Throws InputError unless the zone exists.
    void check_zone(uint32_t zone) const;
    /// Logs it if a zone that is awake was too large for an index of routes.
    void warn_if_unindexed(uint32_t zone) const;

    /// Keeps a zone awake, or has it woken, for something that is happening there.
    void need_zone(uint32_t zone, Time until);
    void drop_needs_before(Time now);

    /// The mesh as it would be if a zone that sleeps were awake, but for its locked doors.
    [[nodiscard]] Mesh mesh_with(const ZoneDetail& asleep) const;
    /// The terrain as it would be with these obstacles too. Throws InputError if it cannot be cut.
    [[nodiscard]] Terrain terrain_with(std::span<const Block> more) const;

    /// Answers each request, from the cache or by searches that run side by side.
    void find_routes(std::span<const RouteRequest> requests, std::span<Route> routes, Jobs& jobs);

    [[nodiscard]] Waymark waymark_at(const Position& position) const {
        return open_ways_.waymark_at(position);
    }
    /// Metres of walking between two positions, if that is sure to need no search; otherwise a
    /// negative number.
    [[nodiscard]] float open_way_m(Vec2 from, Waymark from_mark, Vec2 to, Waymark to_mark) const {
        if (footprints_.has_slight_near(from) || footprints_.has_slight_near(to)) {
            return -1;
        }
        const float metres = open_ways_.length_m(from, from_mark, to, to_mark);
        const bool is_cut_off = may_be_parted_ && metres >= 0 &&
                                open_ways_.are_parted(terrain_, from, from_mark, to, to_mark);
        return is_cut_off ? -1 : metres;
    }
    /// By how much that may fall short; see `longest_way_m`.
    [[nodiscard]] float open_way_doubt_m(Waymark from, Waymark to) const {
        return open_ways_.doubt_m(from, to);
    }
    /// Only a prefetch, for `open_way_m`.
    void expect_way(Waymark from, Waymark to) const { open_ways_.expect(from, to); }
    /// The coarse path of such a way, which depends only on the baked level. Never null. Not for
    /// several threads at once.
    [[nodiscard]] Shared<Path> open_way(const Position& from, const Position& to) const {
        return open_ways_.path(from, to);
    }
    /// A guess for any two positions that ignores obstacles and locks. A door's seconds count as
    /// metres at walking pace. Negative if they lie on different islands of the baked level.
    [[nodiscard]] float likely_way_m(const Position& from, const Position& to) const;

    /// Puts up or takes away the walls on a plot. Its zone need not be awake.
    void set_building(uint32_t plot, bool is_standing);
    [[nodiscard]] bool stands(uint32_t plot) const;
    void handle(const PriceStreets& command, Ticket ticket);

    /// Null unlocks it.
    void lock_door(const Door& door, const Vector<String>* locked_to);
    /// For doors that are not locked yet. It cuts the ground once for all of them, and tells
    /// nobody.
    void lock_doors(std::span<const LockedDoor> doors);
    void lock_link(uint32_t link, const Vector<String>* locked_to);
    /// Null unless it is locked.
    [[nodiscard]] const Vector<String>* keyholders_of_door(uint32_t thing) const;
    [[nodiscard]] bool is_named_by_a_lock(std::string_view name) const;
    /// For two positions with no route between them: whether a lock or an obstacle may be why.
    [[nodiscard]] bool may_be_barred(const Position& from, const Position& to) const;

    [[nodiscard]] std::optional<Change> take_change() {
        return std::exchange(change_, std::nullopt);
    }
    /// The zone that has just woken or gone to sleep, or else `no_index`.
    [[nodiscard]] uint32_t take_changed_zone() { return std::exchange(changed_zone_, no_index); }

    /// For a new world, from the one before a patch. Things lock their own doors, and plots are
    /// built on afterwards.
    void take_over(const Ground& old, const Translation& translation);
    void end_patch() { borrowed_ = {}; }
    /// Between those two: the nearest floor, even in a zone that sleeps.
    [[nodiscard]] std::optional<Position> floor_near(const Position& position, float reach_m) const;

    void handle(const Block& command, Ticket ticket);
    void handle(const Unblock& command, Ticket ticket);
    void handle(const SetZoneAwake& command, Ticket ticket);
    void handle(const PinZone& command, Ticket ticket);

    [[nodiscard]] std::string_view name() const override { return "ground"; }
    void describe_state(Archive& archive) override;
    void reset_caches() override;
    void add_handlers(CommandTable& table) override;

private:
    struct Need {
        uint32_t zone = 0;
        Time until = 0;
    };

    static constexpr uint8_t awake_flag = 1;
    static constexpr uint8_t pinned_flag = 2;

    [[nodiscard]] Vector<Block>::iterator place_for(const Block& wanted);
    void put(Block obstacle);
    void take_away(Vector<Block>::iterator place);
    void set_lock(Lock lock, bool is_locked);
    void fit_locks();
    void fit_lock(const Lock& lock, Fixtures& fixtures) const;
    [[nodiscard]] uint32_t baked_link_count() const { return count_of(baked_.fixtures->links); }
    [[nodiscard]] Box reach_of(const Block& obstacle) const;
    [[nodiscard]] Box bounds_of_chunks(std::span<const uint32_t> chunks) const;
    void add_chunks_under(const Block& obstacle, Vector<uint32_t>& chunks) const;
    [[nodiscard]] Vector<ChunkDraft> cut(Vector<uint32_t>& chunks, std::span<const Block> added,
                                         const Block* removed) const;
    /// Gives the bounds of all that it has changed.
    Box install(Vector<ChunkDraft> drafts);
    /// Likewise, for when whole zones have been replaced too.
    void install_afresh(Vector<ChunkDraft> drafts);
    /// The link that stands for a locked door while its zone sleeps, or `no_index`.
    [[nodiscard]] uint32_t baked_link_for(const Lock& lock) const;
    [[nodiscard]] bool is_built_up(uint32_t zone) const;
    [[nodiscard]] ZoneChunks chunks_at_rest(uint32_t zone) const;
    void wake(uint32_t zone);
    void put_to_sleep(uint32_t zone);
    void hold(uint32_t zone, Shared<ZoneDetail> detail);
    void hold_awake_zones();
    /// Whether that changed it.
    bool fit_index(uint32_t zone);
    void list_kept_awake();
    [[nodiscard]] Footprints::Footprint footprint_of(const Block& obstacle) const;
    void list_footprints();
    /// Sees again which obstacles near a change are slight. Gives the reach of those that have
    /// changed.
    Box review_footprints(const Box& changed);
    void mark_obstacles();

    [[nodiscard]] uint32_t baked_island_at(const Position& position) const;
    [[nodiscard]] Vector<uint32_t> changed_chunks() const;
    void borrow_changed_zones(const Ground& old, const Translation& translation);
    [[nodiscard]] const BuildingLand* land_at(uint32_t chunk) const {
        const Shared<ZoneDetail>& detail = details_[mesh().grid.zone_of(chunk)];
        return detail != nullptr ? detail->land_at(chunk) : nullptr;
    }
    [[nodiscard]] Route search(const RouteRequest& request) const;
    /// While nothing else is in the way, coarse routes keep off every plot, built on or not. The
    /// cache then outlasts all that the town builds.
    [[nodiscard]] bool keeps_off_plots() const {
        return obstacles_.empty() && locks_.empty() && has_plots_;
    }

    void add_chunks_under(uint32_t plot, Vector<uint32_t>& chunks) const;
    [[nodiscard]] ChunkMesh cut_one(uint32_t chunk, std::span<const Cutter> cutters) const;

    const Content& content_;
    const RestingTerrain& resting_;
    Lender lend_;
    Tiling tiling_{content_};
    bool has_plots_;
    Vector<DoorEnds> baked_doors_;
    Vector<Block> obstacles_; // Sorted by `Block::order`.
    Vector<Lock> locks_;      // Sorted by link.
    Vector<uint8_t> zone_flags_;
    Vector<Need> needs_;             // Sorted by zone.
    Vector<uint32_t> changed_plots_; // Sorted. Each is the opposite of how it began.
    Vector<uint32_t> crowded_chunks_;

    Vector<Shared<ZoneDetail>> details_;
    Vector<uint32_t> awake_zones_;
    Vector<uint32_t> kept_awake_;
    Terrain baked_;
    Terrain terrain_;
    Terrain built_up_;
    Terrain borrowed_; // During a patch.
    Vector<uint8_t> is_borrowed_;
    OpenWays open_ways_;
    Footprints footprints_{resting_.mesh.grid};
    bool may_be_parted_ =
        false; // The first zone has an obstacle that is neither slight nor a door.
    RouteCache route_cache_;
    Vector<uint32_t> misses_;
    std::optional<Change> change_;
    uint32_t changed_zone_ = no_index;
};

} // namespace thorp
