#include "runtime/streaming/streamer.hpp"

#include <algorithm>

namespace thorp {

bool Streamer::Entry::is_loaded() const {
    return std::all_of(loads.begin(), loads.end(), [](const std::shared_ptr<Load>& load) {
        return load->phase == Load::Phase::done;
    });
}

const Streamer::Entry* Streamer::find(uint32_t zone) const {
    const auto found = std::find_if(entries_.begin(), entries_.end(),
                                    [&](const Entry& entry) { return entry.zone == zone; });
    return found != entries_.end() ? &*found : nullptr;
}

void Streamer::tell(EventKind kind, const Entry& entry, std::string_view text, Time now,
                    EventSink& events) const {
    events.emit(now, {.kind = kind,
                      .text = text,
                      .subject = town_->content.level.zones()[entry.zone].key,
                      .value = static_cast<float>(entry.zone)});
}

void Streamer::follow(Shared<Town> town, Time now, EventSink& events) {
    if (town->pack != nullptr) {
        loaders_.start();
    }
    const std::unique_lock held = loaders_.lock();
    if (town == town_) {
        return;
    }
    for (const Entry& entry : entries_) {
        if (entry.told == Told::loaded) {
            tell(EventKind::zone_unloaded, entry, {}, now, events);
        }
    }
    entries_.clear();
    queue_loads();
    town_ = std::move(town);
}

/// The zone's entry, out of the list; or else a new one.
Streamer::Entry Streamer::take_entry(const World& world, const ZoneNeed& need) {
    Entry entry{need.zone};
    if (const Entry* known = find(need.zone)) {
        const auto place = entries_.begin() + (known - entries_.data());
        entry = std::move(*place);
        entries_.erase(place);
    }
    for (uint32_t file = count_of(entry.loads); file < town_->pack->zones[need.zone].files.size();
         ++file) {
        Load& load = *entry.loads.emplace_back(std::allocate_shared<Load>(SeamAllocator<Load>()));
        load.town = town_;
        load.zone = need.zone;
        load.file = file;
        if (file == 0) {
            load.fetched.detail = town_->zones[need.zone] != nullptr
                                      ? town_->zones[need.zone]
                                      : world.ground().detail_of(need.zone);
            load.phase = load.fetched.detail != nullptr ? Load::Phase::done : Load::Phase::waiting;
        }
    }
    entry.doors = need.doors;
    return entry;
}

void Streamer::plan(const World& world, EventSink& events,
                    std::span<const uint32_t> about_to_wake) {
    if (town_->pack == nullptr) {
        return;
    }
    const ProfileScope profile("streaming");
    const Vector<ZoneNeed> needs = list_needs(world, settings_.loaders.reach, about_to_wake);
    const std::unique_lock held = loaders_.lock();
    uint64_t total_bytes = 0;
    const auto fits = [&](uint32_t zone, bool must) {
        const uint64_t with_it = total_bytes + town_->pack->zones[zone].resident_bytes();
        total_bytes = must || with_it <= settings_.budget_bytes ? with_it : total_bytes;
        return total_bytes == with_it;
    };
    Vector<Entry> kept;
    for (const ZoneNeed& need : needs) {
        if (fits(need.zone, need.doors == 0)) {
            kept.push_back(take_entry(world, need));
        }
    }
    for (Entry& entry : entries_) {
        if (entry.is_loaded() && fits(entry.zone, false)) {
            kept.emplace_back(std::move(entry)).doors = no_index;
        } else if (entry.told == Told::loaded) {
            tell(EventKind::zone_unloaded, entry, {}, world.clock().now(), events);
        }
    }
    entries_ = std::move(kept);
    has_planned_ = true;
    queue_loads();
}

void Streamer::queue_loads() {
    Vector<std::shared_ptr<Load>> queue;
    // A ground that someone waits for comes before any of the game's files.
    for (const bool is_awaited : {true, false}) {
        for (const Entry& entry : entries_) {
            for (const std::shared_ptr<Load>& load : entry.loads) {
                if (load->phase != Load::Phase::done &&
                    is_awaited == (load->file == 0 && entry.doors == 0)) {
                    load->doors = entry.doors;
                    queue.push_back(load);
                }
            }
        }
    }
    loaders_.set_queue(std::move(queue));
}

bool Streamer::take_news(Time now, EventSink& events) {
    const bool has_news = loaders_.take_news();
    if (!std::exchange(has_planned_, false) && !has_news) {
        return false;
    }
    const std::unique_lock held = loaders_.lock();
    for (Entry& entry : entries_) {
        const auto failed =
            std::find_if(entry.loads.begin(), entry.loads.end(),
                         [](const std::shared_ptr<Load>& load) { return load->has_failed(); });
        if (entry.is_loaded() && std::exchange(entry.told, Told::loaded) != Told::loaded) {
            tell(EventKind::zone_loaded, entry, {}, now, events);
        } else if (failed != entry.loads.end() &&
                   std::exchange(entry.told, Told::failed) != Told::failed) {
            tell(EventKind::zone_failed, entry, (*failed)->cause, now, events);
        }
    }
    return has_news;
}

bool Streamer::holds(uint32_t zone, bool waits) {
    if (town_->zones[zone] != nullptr) {
        return true;
    }
    std::unique_lock held = loaders_.lock();
    const Entry* entry = find(zone);
    if (entry != nullptr && waits) {
        loaders_.wait_for(*entry->loads[0], held);
    }
    return entry != nullptr && entry->loads[0]->phase == Load::Phase::done;
}

Shared<ZoneDetail> Streamer::find_detail(const Town& town, uint32_t zone) const {
    const std::unique_lock held = loaders_.lock();
    const Entry* entry = &town == town_.get() ? find(zone) : nullptr;
    return entry != nullptr ? entry->loads[0]->fetched.detail : nullptr;
}

Shared<ZoneDetail> Streamer::take(const Town& town, uint32_t zone) {
    const Shared<ZoneDetail> detail = find_detail(town, zone);
    return detail != nullptr ? detail
                             : FetchingShelf(settings_.loaders.first_wait).take(town, zone);
}

Shared<Bytes> Streamer::find_file(uint32_t zone, std::string_view name) const {
    const std::unique_lock held = loaders_.lock();
    require(town_->pack != nullptr && zone < town_->pack->zones.size(), "there is no zone ", zone,
            " in a pack");
    const Vector<PackedFile>& files = town_->pack->zones[zone].files;
    const auto file = std::find_if(files.begin() + 1, files.end(),
                                   [&](const PackedFile& listed) { return listed.name == name; });
    require(file != files.end(), "zone '", town_->content.level.zones()[zone].key,
            "' has no file '", name, "'");
    const Entry* entry = find(zone);
    return entry != nullptr ? entry->loads[file - files.begin()]->fetched.contents : nullptr;
}

Vector<Streamer::Report> Streamer::report() const {
    const std::unique_lock held = loaders_.lock();
    Vector<Report> reports;
    for (const Entry& entry : entries_) {
        Report& report = reports.emplace_back(
            Report{entry.zone, entry.doors, count_of(entry.loads), 0, 0, 0, {}});
        const PackedZone& packed = town_->pack->zones[entry.zone];
        for (const std::shared_ptr<Load>& load : entry.loads) {
            if (load->phase == Load::Phase::done) {
                ++report.files_done;
                report.resident_bytes +=
                    load->file == 0 ? packed.detail_bytes : packed.files[load->file].size;
            }
            report.files_running += load->phase == Load::Phase::running ? 1 : 0;
            report.failure = load->has_failed() ? load->cause : report.failure;
        }
    }
    return reports;
}

} // namespace thorp
