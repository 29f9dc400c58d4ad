#pragma once

#include "base/hash_index.hpp"
#include "base/sparse.hpp"
#include "sim/nav/ground.hpp"
#include "sim/protocol/subsystem.hpp"
#include "sim/things/larder.hpp"
#include "sim/things/nearest_places.hpp"

namespace thorp {

/// What stands on a plot.
struct Fabric {
    /// `fixed` is for a place that is no plot.
    enum class State : uint8_t { fixed, empty, rising, standing, abandoned };
    static constexpr std::array<std::string_view, 5> state_names{"fixed", "empty", "rising",
                                                                 "standing", "abandoned"};

    State state = State::fixed;
    uint8_t improvements = 0;
    uint32_t since_day = 0; ///< That it was begun, or last used.
};

/// What people read as they come and go lies first, in the size of one cache line.
struct Place {
    Position position; ///< The middle of an open place, or the door of a building.
    ActivitySet offers = 0;
    int64_t purse = 0; ///< Of the household, in thousandths of a coin.
    uint32_t kind = no_index;
    uint32_t capacity = 0; ///< For guests, and as many again for workers.
    uint32_t guests = 0;   ///< Those on their way count too,
    uint32_t at_work = 0;  ///< and here as well.
    uint32_t workers = 0;
    uint32_t residents = 0;
    float radius_m = 0;
    bool indoors = false;    ///< A building with no floor of its own: who is in it has no body.
    bool has_warned = false; ///< That it has more workers than room.
    bool is_removed = false; ///< Or not built. Its row stays, since timelines point at it.
    bool is_private = false;
    bool is_shut = false; ///< By a status. It is a cache, which life keeps.
    Larder larder{};
    Fabric fabric{};
    String key;
    Shared<Labels> labels{};
    Sparse<String>
        own_name{}; ///< Empty unless it has one that no file gives; see `Places::name_of`.
};

/// As a town's files make it, before anyone has used it.
[[nodiscard]] Place place_from(const PlaceSource& source, const Position& position);

/// Homes, workplaces and wherever else people go. The content's places come first, in its order.
class Places final : public Subsystem {
public:
    static constexpr size_t nearest_count = NearestPlaces::nearest_count;
    using Nearest = NearestPlaces::Nearest;

    Places(const Content& content, const Terrain& baked);

    /// Adds places until there is one of each kind for every `one_per` people, on `Sites`.
    /// After a patch, it adds only those of the kinds that are new.
    void lay_out(uint32_t people, uint64_t seed, const Translation* patch = nullptr);

    /// What has become of a place in a patch.
    enum class Upset : uint8_t { none, changed, gone };
    /// For a new world, from the one before a patch. It completes `translation.places`, and puts
    /// walls on the plots. People have still to leave those that are upset.
    [[nodiscard]] Vector<Upset> take_over(const Places& old, const Ground& old_ground,
                                          Ground& ground, Translation& translation);

    /// Adds a place or changes the one with its key, and gives its row.
    uint32_t put(const PlaceSource& source, const Position& position);
    void remove(uint32_t place);
    /// For a plot, as its building comes or goes.
    void set_standing(uint32_t place, bool stands);

    [[nodiscard]] uint32_t count() const { return count_of(places_); }
    [[nodiscard]] const Place& operator[](uint32_t place) const { return places_[place]; }
    [[nodiscard]] Place& operator[](uint32_t place) { return places_[place]; }

    /// The same as the place's own. Choosing compares many, so they are also kept close together.
    [[nodiscard]] const Position& position_of(uint32_t place) const {
        return nearest_.position_of(place);
    }
    /// How many can live there; 0 unless it is a home.
    [[nodiscard]] uint32_t beds(uint32_t place) const {
        return places_[place].kind != no_index && !places_[place].is_removed
                   ? content_.rules.place_kinds[places_[place].kind].residents
                   : 0;
    }
    /// Null if it is always open.
    [[nodiscard]] const Opening* opening_of(uint32_t place) const {
        if (places_[place].is_shut) {
            return &never_open_;
        }
        if (place < content_.places.size() && content_.places[place].open != nullptr) {
            return content_.places[place].open.get();
        }
        const uint32_t kind = places_[place].kind;
        const Opening* opening =
            kind != no_index ? &content_.rules.place_kinds[kind].open : nullptr;
        return opening != nullptr && !opening->is_always() ? opening : nullptr;
    }
    /// Null if it has no stock to begin with, and keeps and sells nothing.
    [[nodiscard]] const Shop* shop_of(uint32_t place) const {
        if (place < content_.places.size() && content_.places[place].shop != nullptr) {
            return content_.places[place].shop.get();
        }
        const uint32_t kind = places_[place].kind;
        return kind != no_index ? content_.rules.place_kinds[kind].shop.get() : nullptr;
    }
    [[nodiscard]] uint32_t home_count() const;
    /// What players call it: the game's name for it, or the files', or one made from its key.
    [[nodiscard]] String name_of(uint32_t place) const;
    /// `no_index` if there is none.
    [[nodiscard]] uint32_t find(std::string_view key) const;
    /// Throws InputError if there is none.
    [[nodiscard]] uint32_t need(std::string_view key) const {
        const uint32_t place = find(key);
        require(place != no_index, "there is no place '", key, "'");
        return place;
    }

    /// Visits each building whose door is in a chunk that comes within `reach_m`.
    void for_buildings_near(const Position& position, float reach_m,
                            FunctionRef<void(uint32_t place)> visit) const;

    // Nearest, that is, to the middle of the neighbourhood that holds the position.
    [[nodiscard]] uint32_t neighbourhood_of(const Position& position) const {
        return nearest_.neighbourhood_of(position);
    }
    [[nodiscard]] const Nearest& nearest_offering(uint32_t neighbourhood, uint32_t activity) const {
        return nearest_.offering(neighbourhood, activity);
    }
    [[nodiscard]] const Nearest& nearest_of_kind(uint32_t neighbourhood, uint32_t kind) const {
        return nearest_.of_kind(neighbourhood, kind);
    }

    [[nodiscard]] const NearestPlaces& nearest() const { return nearest_; }

    [[nodiscard]] std::string_view name() const override { return "places"; }
    void describe_state(Archive& archive) override;
    void reset_caches() override;

private:
    void add(const PlaceSource& source, const Position& position);
    /// The first row with that key, or `no_index`.
    [[nodiscard]] uint32_t row_of(std::string_view key, bool may_be_removed) const;
    void index_keys();
    void list(uint32_t row);
    void unlist(uint32_t row);
    void match_rows(const Places& old, Translation& translation);
    void replace(uint32_t row, Place place);

    const Content& content_;
    const Terrain& baked_;
    Opening never_open_{{0, 0}, {}};
    Vector<Place> places_;

    HashIndex by_key_;
    NearestPlaces nearest_;
    Vector<std::pair<uint32_t, uint32_t>> doors_; // (chunk, place), sorted.
};

} // namespace thorp
