#include "sim/life/store/whereabouts.hpp"

#include "base/sorted.hpp"

namespace thorp {
namespace {

/// Listing everyone's area costs about as much as this many scans.
constexpr uint32_t most_scans = 16;
/// Trips are listed in squares of this many chunks a side.
constexpr int32_t block_chunks = 8;
constexpr uint8_t endless_extent = UINT8_MAX;

int32_t reach_of(uint8_t extent) { return extent != endless_extent ? extent : UINT16_MAX; }

Point last_block_of(const ChunkGrid& grid) {
    const Point last = grid.cell_of(grid.chunk_count_of(0) - 1);
    return {last.x / block_chunks, last.y / block_chunks};
}

} // namespace

bool Whereabouts::Window::meets(Area area) const {
    const int32_t reach = reach_of(area.extent);
    return area.column <= high.x && area.column + reach >= low.x && area.row <= high.y &&
           area.row + reach >= low.y && area.zone == zone;
}

Whereabouts::Window Whereabouts::window_of(uint32_t zone, const Box& box) const {
    return {zone, grid_.cell_near({box.low, 0, zone}), grid_.cell_near({box.high, 0, zone})};
}

void Whereabouts::update(uint32_t slot, const Person& person) {
    if (slot < versions_.size()) {
        ++versions_[slot];
    }
    if (!person.alive) {
        areas_[slot] = {};
    } else if (person.journey.path != nullptr) {
        areas_[slot] = {.kind = Area::Kind::path};
        note_path(slot, person.journey.path);
    } else if (person.doing == Doing::travelling) {
        const Window way = window_of(0, bounds_of_trip(person));
        const int32_t extent = std::max(way.high.x - way.low.x, way.high.y - way.low.y);
        areas_[slot] = {0, static_cast<uint16_t>(way.low.x), static_cast<uint16_t>(way.low.y),
                        static_cast<uint8_t>(std::min<int32_t>(extent, endless_extent)),
                        Area::Kind::trip};
    } else {
        const Point cell = grid_.cell_near(person.position);
        areas_[slot] = {static_cast<uint16_t>(person.position.zone), static_cast<uint16_t>(cell.x),
                        static_cast<uint16_t>(cell.y), 0, Area::Kind::spot};
    }
    if (!trips_by_block_.empty()) {
        list_area(slot);
    }
}

void Whereabouts::note_path(uint32_t slot, const Shared<Path>& path) {
    versions_.grow_to(areas_.size());
    if (unlisted_paths_.size() == unlisted_paths_.capacity()) {
        constexpr size_t least_room = 64;
        std::erase_if(unlisted_paths_, [&](const auto& noted) { return is_void(noted.first); });
        unlisted_paths_.reserve(std::max(least_room, 2 * unlisted_paths_.size()));
    }
    unlisted_paths_.emplace_back(Entry{slot, versions_[slot]}, path);
}

void Whereabouts::list_paths() {
    for (const auto& noted : unlisted_paths_) {
        if (!is_void(noted.first)) {
            by_chunk_.resize(grid_.chunk_count());
            for_chunks_on(grid_, *noted.second,
                          [&](uint32_t chunk) { enter(by_chunk_[chunk], noted.first.slot); });
        }
    }
    unlisted_paths_.clear();
}

template <class Visit> void Whereabouts::for_trip_lists(Point low, Point high, const Visit& visit) {
    const Point last = last_block_of(grid_);
    for (int32_t row = low.y / block_chunks; row <= std::min(last.y, high.y / block_chunks);
         ++row) {
        for (int32_t column = low.x / block_chunks;
             column <= std::min(last.x, high.x / block_chunks); ++column) {
            visit(trips_by_block_[row * (last.x + 1) + column]);
        }
    }
}

void Whereabouts::list_area(uint32_t slot) {
    const Area area = areas_[slot];
    const Point cell{area.column, area.row};
    if (area.kind == Area::Kind::spot) {
        enter(by_chunk_[grid_.chunk_of(area.zone, cell)], slot);
    } else if (area.kind == Area::Kind::trip) {
        for_trip_lists(cell, cell + Point{reach_of(area.extent), reach_of(area.extent)},
                       [&](Vector<Entry>& list) { enter(list, slot); });
    }
}

void Whereabouts::list_all_areas() {
    const Point last = last_block_of(grid_);
    by_chunk_.resize(grid_.chunk_count());
    trips_by_block_.resize(static_cast<size_t>(last.x + 1) * (last.y + 1));
    for (uint32_t slot = 0; slot < areas_.size(); ++slot) {
        list_area(slot);
    }
}

void Whereabouts::enter(Vector<Entry>& list, uint32_t slot) {
    if (slot >= versions_.size()) {
        versions_.grow_to(areas_.size());
    }
    if (!list.empty() && list.back().slot == slot && list.back().version == versions_[slot]) {
        return;
    }
    if (list.size() == list.capacity()) {
        drop_void_entries(list);
        list.reserve(2 * list.size()); // So that the next sweep is as far off again.
    }
    list.push_back({slot, versions_[slot]});
}

void Whereabouts::drop_void_entries(Vector<Entry>& list) const {
    std::erase_if(list, [&](const Entry& entry) { return is_void(entry); });
}

std::span<const uint32_t> Whereabouts::find(uint32_t zone, const Box& box, Trips trips) {
    if (++questions_ > most_scans && trips_by_block_.empty()) {
        list_all_areas();
    }
    list_paths();
    const Window window = window_of(zone, box);
    const bool wants_trips = trips == Trips::included && zone == 0;
    found_.clear();
    if (!by_chunk_.empty()) {
        grid_.for_chunks_in(zone, box, [&](uint32_t chunk) {
            drop_void_entries(by_chunk_[chunk]);
            for (const Entry& entry : by_chunk_[chunk]) {
                found_.push_back(entry.slot);
            }
        });
    }
    if (trips_by_block_.empty()) {
        for (uint32_t slot = 0; slot < areas_.size(); ++slot) {
            if (const Area area = areas_[slot];
                window.meets(area) &&
                (area.kind == Area::Kind::spot || (wants_trips && area.kind == Area::Kind::trip))) {
                found_.push_back(slot);
            }
        }
    } else if (wants_trips) {
        for_trip_lists(window.low, window.high, [&](Vector<Entry>& list) {
            drop_void_entries(list);
            for (const Entry& entry : list) {
                if (window.meets(areas_[entry.slot])) {
                    found_.push_back(entry.slot);
                }
            }
        });
    }
    sort_and_thin_rows(found_, areas_.size(), sorting_);
    return found_;
}

bool Whereabouts::is_surely_outside(uint32_t slot, uint32_t zone, const Box& box) const {
    const Area area = areas_[slot];
    return area.kind != Area::Kind::path && area.zone == zone && !window_of(zone, box).meets(area);
}

void Whereabouts::clear() {
    by_chunk_.clear();
    unlisted_paths_.clear();
    trips_by_block_.clear();
    questions_ = 0;
}

void Whereabouts::drop_unused_lists() {
    if (std::exchange(questions_, 0) <= most_scans) {
        trips_by_block_.clear(); // What is listed by chunk stays true until it is void.
    }
}

} // namespace thorp
