#include "serve/pool.hpp"

#include <algorithm>
#include <future>
#include <random>
#include <set>
#include <thread>

namespace app {
namespace {

using PoolClock = std::chrono::steady_clock;

/// After a town has failed here, the other processes get this many leases to try it.
constexpr double leases_after_failure = 2;

/// FNV-1a, which is the same in every build.
std::string pool_name(const std::vector<ServedOptions>& towns) {
    std::set<std::string> names;
    for (const ServedOptions& town : towns) {
        if (!names.insert(town.name).second) {
            fail("two towns are named '{}'", town.name);
        }
    }
    uint64_t hash = 14695981039346656037U;
    for (const std::string& name : names) {
        for (const char letter : name + " ") {
            hash = (hash ^ static_cast<uint8_t>(letter)) * 1099511628211U;
        }
    }
    return fmt::format("{:016x}", hash);
}

class Pool {
public:
    Pool(const ServerOptions& server, const std::vector<ServedOptions>& towns)
        : server_(server), name_(pool_name(towns)), realm_(open_realm(server.nats)),
          metrics_(server.metrics) {
        for (const ServedOptions& options : towns) {
            berths_.push_back({&options, new_tenure(options)});
        }
        // So that processes seldom reach for the same town at once.
        std::ranges::shuffle(berths_, std::mt19937(std::random_device()()));
    }

    ~Pool() {
        for (const Berth& berth : berths_) {
            if (berth.town != nullptr) {
                berth.town->hand_over();
            }
        }
    }
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;

    void run() {
        // It takes nothing until it has had time to hear of the others.
        for (int round = 0; !berths_.empty() && !is_asked_to_stop(); ++round) {
            collect_ended();
            if (const std::optional<size_t> share = fair_share(); share && round > 1) {
                keep_to(*share);
            }
            std::this_thread::sleep_for(server_.watch_interval());
        }
    }

private:
    struct Berth {
        const ServedOptions* options;
        std::unique_ptr<ServedTown> town;
        std::future<bool> run{}; ///< Whether the town reached its end. It must go before `town`.
        PoolClock::time_point shunned_until{};
    };

    std::unique_ptr<ServedTown> new_tenure(const ServedOptions& options) {
        return std::make_unique<ServedTown>(realm_, metrics_, server_, options);
    }

    [[nodiscard]] std::optional<size_t> fair_share() {
        uint32_t members = 0;
        const thorp_status status =
            thorp_realm_count_pool(realm_.get(), thorp::text(name_),
                                   static_cast<uint32_t>(server_.lease_s * 1000), &members);
        if (status == THORP_ERROR_BUSY) {
            if (!std::exchange(is_away_, true)) {
                fmt::print(stderr, "thorp: waiting: {}\n", thorp_realm_last_error());
            }
            return std::nullopt;
        }
        check_realm(status, "--nats");
        is_away_ = false;
        return (berths_.size() + members - 1) / members;
    }

    void collect_ended() {
        for (Berth& berth : berths_) {
            if (berth.run.valid() &&
                berth.run.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
                berth.town = has_finished(berth) ? nullptr : new_tenure(*berth.options);
            }
        }
        std::erase_if(berths_, [](const Berth& berth) { return berth.town == nullptr; });
    }

    /// One town's failure, or its being fenced off, does not stop the others.
    bool has_finished(Berth& berth) const {
        try {
            return berth.run.get();
        } catch (const std::exception& error) {
            fmt::print(stderr, "thorp: {}\n", error.what());
            const std::chrono::duration<double> pause(leases_after_failure * server_.lease_s);
            berth.shunned_until =
                PoolClock::now() + std::chrono::duration_cast<PoolClock::duration>(pause);
            return false;
        }
    }

    void keep_to(size_t share) {
        size_t held = 0;
        for (const Berth& berth : berths_) {
            if (berth.run.valid() && !berth.town->hands_over() && ++held > share) {
                berth.town->hand_over();
            }
        }
        // Even with a full share it watches, to know at once which towns a death has freed.
        for (Berth& berth : berths_) {
            const std::optional<bool> is_free = berth.run.valid() ? false : berth.town->is_free();
            if (!is_free) {
                return;
            }
            if (*is_free && held < share && PoolClock::now() >= berth.shunned_until) {
                ++held;
                berth.run = std::async(std::launch::async, [town = berth.town.get()] {
                    return town->claim() && town->run();
                });
            }
        }
    }

    const ServerOptions& server_;
    std::string name_;
    Realm realm_;
    Metrics metrics_;
    bool is_away_ = false;
    std::vector<Berth> berths_;
};

} // namespace

void run_pool(const ServerOptions& server, const std::vector<ServedOptions>& towns) {
    for (const ServedOptions& town : towns) {
        static_cast<void>(load_town(town.run.town)); // So that a mistake shows now.
    }
    Pool pool(server, towns);
    catch_stop_signals();
    pool.run();
}

} // namespace app
