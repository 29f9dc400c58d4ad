// A pack in memory, whose source can be made to stall, fail or lie.
#pragma once

#include "support/scene.hpp"

#include <condition_variable>
#include <map>
#include <mutex>
#include <set>

namespace thorp::testing {

/// Rooms of 30 m by 10 m in a row, each with a wall across most of it, and a door at each end.
inline std::string row_of_rooms(int count) {
    std::string text = level(box(0, 0, 30, 10));
    for (int room = 1; room < count; ++room) {
        const double wall = 14 + room / 8.0;
        text += concat("[[zone]]\nkey = 'room-", room, "'\nfloor = [", box(0, 0, 30, 10),
                       "]\nwalls = [", box(wall, 0, wall + 1, 8), "]\n[[link]]\nkey = 'door-", room,
                       "'\nfrom = [29, 1]\nto = [1, 1]\nto_zone = 'room-", room, "'\n",
                       room > 1 ? concat("from_zone = 'room-", room - 1, "'\n") : "",
                       "[[place]]\nkey = 'hearth-", room,
                       "'\nkind = 'meeting_place'\nzone = 'room-", room, "'\nat = [25, 4]\n");
    }
    return text;
}

class MemoryPack {
public:
    enum class Fault : uint8_t { none, stall, error, cut, wrong_byte };

    explicit MemoryPack(const Town& town, std::span<const ZoneFile> own = {}) {
        write_pack(town, own, [&](std::string_view path, std::span<const uint8_t> contents) {
            files[std::string(path)].assign(contents.begin(), contents.end());
        });
        zones_ = open()->pack->zones;
    }

    [[nodiscard]] Shared<Town> open() {
        return share(open_manifest(files.at("town.pack"), {fetch, this}));
    }

    /// For the next `times` requests for a zone's ground.
    void inject(uint32_t zone, Fault fault, int times = INT32_MAX) {
        const std::scoped_lock lock(mutex_);
        faults_[path_of(zone)] = {fault, times};
    }

    [[nodiscard]] int requests(uint32_t zone) { return count(requests_, zone); }
    [[nodiscard]] int cancellations(uint32_t zone) { return count(cancellations_, zone); }

    std::map<std::string, Bytes> files;

private:
    [[nodiscard]] std::string path_of(uint32_t zone) const {
        return std::string(zones_[zone].files[0].path());
    }

    int count(std::map<std::string, int>& counts, uint32_t zone) {
        const std::scoped_lock lock(mutex_);
        return counts[path_of(zone)];
    }

    static thorp_status fetch(void* user, const thorp_fetch* request) {
        MemoryPack& pack = *static_cast<MemoryPack*>(user);
        const std::string path = request->path.data;
        std::unique_lock lock(pack.mutex_);
        ++pack.requests_[path];
        auto& [injected, times] = pack.faults_[path];
        while (injected == Fault::stall) {
            if (const thorp_status status = request->write(request->sink, {}); status != THORP_OK) {
                ++pack.cancellations_[path];
                return status;
            }
            std::condition_variable().wait_for(lock, std::chrono::milliseconds(1));
        }
        const Fault fault = times-- > 0 ? injected : Fault::none;
        if (fault == Fault::error) {
            request->explain(request->sink, thorp_c_text("the disc is scratched"));
            return THORP_ERROR_FAILED;
        }
        if (!pack.files.contains(path)) {
            return THORP_ERROR_NOT_FOUND;
        }
        Bytes bytes = pack.files.at(path);
        bytes.back() ^= fault == Fault::wrong_byte ? 1 : 0;
        return request->write(request->sink,
                              {bytes.data(), bytes.size() / (fault == Fault::cut ? 2 : 1)});
    }

    Vector<PackedZone> zones_;
    std::mutex mutex_;
    std::map<std::string, std::pair<Fault, int>> faults_;
    std::map<std::string, int> requests_;
    std::map<std::string, int> cancellations_;
};

} // namespace thorp::testing
