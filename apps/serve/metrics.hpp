#pragma once

#include "thorp/realm.h"

#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace app {

/// Serves /metrics for Prometheus, on threads of its own.
class Metrics {
public:
    /// `address` is "PORT" for loopback, or "ADDRESS:PORT". If it is empty, nothing is served.
    explicit Metrics(const std::string& address);
    ~Metrics();
    Metrics(const Metrics&) = delete;
    Metrics& operator=(const Metrics&) = delete;

    /// For any thread.
    void set(const std::string& town, bool is_held, const thorp_tenure_counts& counts);

private:
    struct Server;
    struct Town {
        bool is_held = false;
        thorp_tenure_counts counts{};
    };

    [[nodiscard]] std::string page();

    std::mutex mutex_;
    std::map<std::string, Town> towns_;
    std::unique_ptr<Server> server_;
};

} // namespace app
