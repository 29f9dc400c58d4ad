#include "serve/metrics.hpp"

#include "common/failure.hpp"

#include <httplib.h>

#include <charconv>

namespace app {
namespace {

struct Counter {
    const char* name;
    const char* help;
    uint64_t thorp_tenure_counts::* count;
};

constexpr std::array counters{
    Counter{"commits", "Writes to the log.", &thorp_tenure_counts::commits},
    Counter{"log_bytes", "Bytes written to the log.", &thorp_tenure_counts::log_bytes},
    Counter{"snapshots", "Snapshots written.", &thorp_tenure_counts::snapshots},
    Counter{"snapshot_bytes", "Bytes of snapshots written.", &thorp_tenure_counts::snapshot_bytes},
    Counter{"passages_sent", "Passages sent to other towns.", &thorp_tenure_counts::sent},
    Counter{"passages_delivered", "Passages given to the town.", &thorp_tenure_counts::delivered},
    Counter{"passages_unreadable", "Messages dropped as junk.", &thorp_tenure_counts::unreadable}};

std::pair<std::string, uint16_t> host_and_port(const std::string& address) {
    const size_t colon = address.rfind(':');
    const bool has_host = colon != std::string::npos;
    const std::string digits = address.substr(has_host ? colon + 1 : 0);
    uint16_t port = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), port);
    if (error != std::errc() || end != digits.data() + digits.size() || colon == 0) {
        fail("--metrics: '{}' is neither PORT nor ADDRESS:PORT", address);
    }
    return {has_host ? address.substr(0, colon) : "127.0.0.1", port};
}

} // namespace

struct Metrics::Server {
    httplib::Server http;
    std::atomic<bool> has_ended = false;
    std::thread thread;
};

Metrics::Metrics(const std::string& address) {
    if (address.empty()) {
        return;
    }
    const auto [host, wanted_port] = host_and_port(address);
    server_ = std::make_unique<Server>();
    httplib::Server& http = server_->http;
    http.new_task_queue = [] { return new httplib::ThreadPool(2); };
    http.set_payload_max_length(0);
    http.set_keep_alive_max_count(1);
    // httplib's own choice would let a second process share the port, and answer half the time.
    http.set_socket_options([](int socket) {
        const int yes = 1;
        setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    http.Get("/metrics", [this](const httplib::Request& /*request*/, httplib::Response& response) {
        response.set_content(page(), "text/plain; version=0.0.4");
    });
    const int port = wanted_port == 0 ? http.bind_to_any_port(host) : wanted_port;
    if (port < 0 || (wanted_port != 0 && !http.bind_to_port(host, port))) {
        fail("--metrics: cannot listen on {}", address);
    }
    server_->thread = std::thread([this] {
        server_->http.listen_after_bind();
        server_->has_ended = true;
    });
    // Until it runs, it cannot be stopped.
    while (!http.is_running() && !server_->has_ended) {
        std::this_thread::yield();
    }
    fmt::print(stderr, "Metrics are at http://{}:{}/metrics\n", host, port);
}

Metrics::~Metrics() {
    if (server_ != nullptr) {
        server_->http.stop();
        server_->thread.join();
    }
}

void Metrics::set(const std::string& town, bool is_held, const thorp_tenure_counts& counts) {
    const std::scoped_lock lock(mutex_);
    towns_[town] = {is_held, counts};
}

std::string Metrics::page() {
    const std::scoped_lock lock(mutex_);
    std::string text;
    const auto add = [&](const std::string& name, const char* type, const char* help,
                         const auto& value_of) {
        text += fmt::format("# HELP thorp_{0} {1}\n# TYPE thorp_{0} {2}\n", name, help, type);
        for (const auto& [key, town] : towns_) {
            text += fmt::format("thorp_{}{{town=\"{}\"}} {}\n", name, key, value_of(town));
        }
    };
    add("held", "gauge", "1 if this process runs the town.",
        [](const Town& town) { return town.is_held ? 1 : 0; });
    add("holding_still", "gauge", "1 while the town waits for NATS.",
        [](const Town& town) { return town.counts.is_holding_still; });
    add("final_seconds", "gauge", "The town's time at the end of its log.",
        [](const Town& town) { return static_cast<double>(town.counts.final_milliseconds) / 1e3; });
    for (const Counter& counter : counters) {
        add(std::string(counter.name) + "_total", "counter", counter.help,
            [&](const Town& town) { return town.counts.*counter.count; });
    }
    return text;
}

} // namespace app
