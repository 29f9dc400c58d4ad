// Getting one file of a pack from its source.
#pragma once

#include "runtime/storage/pack.hpp"

#include <atomic>

namespace thorp {

/// How often a file is asked for before its failure is reported.
constexpr uint32_t attempts_per_file = 4;

/// What is made of a file: the first is for a zone's ground, and the second for the game's own.
struct Fetched {
    Shared<ZoneDetail> detail;
    Shared<Bytes> contents;
};

/// One attempt, which ends early if `is_cancelled` turns true. Throws InputError with the cause,
/// unless the file comes whole and has its hash.
[[nodiscard]] Fetched fetch_file(const Town& town, uint32_t zone, uint32_t file, uint32_t attempt,
                                 const std::atomic<bool>& is_cancelled);

/// How long to wait after that many failures.
[[nodiscard]] constexpr Time back_off(Time first_wait, uint32_t failures) {
    return first_wait << (failures - 1);
}

/// Fetches and bakes on the calling thread, for when the caller has nothing else to do.
class FetchingShelf final : public ZoneShelf {
public:
    static constexpr Time usual_first_wait = 250;

    explicit FetchingShelf(Time first_wait = usual_first_wait) : first_wait_(first_wait) {}
    [[nodiscard]] Shared<ZoneDetail> take(const Town& town, uint32_t zone) override;

private:
    Time first_wait_;
};

} // namespace thorp
