// A UDP proxy on 127.0.0.1 between one guest and its host, which delays, reorders, loses and
// repeats datagrams. The guest joins `port()` in place of the host's.
#pragma once

#include <arpa/inet.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <random>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace support {

/// Any thread may call it.
class BadLine {
public:
    /// Each holds for each direction.
    struct Settings {
        double delay_ms = 0;   // Give or take a fifth, which reorders.
        double loss = 0;       // A share, 0 to 1.
        double duplicates = 0; // Likewise.
        uint32_t seed = 1;
    };

    BadLine(uint32_t host_port, Settings settings)
        : settings_(settings), host_port_(static_cast<uint16_t>(host_port)), random_(settings.seed),
          socket_(::socket(AF_INET, SOCK_DGRAM, 0)) {
        sockaddr_in address = loopback(0);
        socklen_t size = sizeof address;
        if (bind(socket_, reinterpret_cast<sockaddr*>(&address), size) != 0 ||
            getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size) != 0) {
            ::close(socket_);
            throw std::runtime_error("the bad line could not open a socket");
        }
        setsockopt(socket_, SOL_SOCKET, SO_RCVBUF, &buffer_bytes, sizeof buffer_bytes);
        port_ = ntohs(address.sin_port);
        thread_ = std::jthread([this](const std::stop_token& stop) {
            while (!stop.stop_requested()) {
                take_arrivals();
                deliver_due();
            }
        });
    }
    ~BadLine() {
        thread_ = {};
        ::close(socket_);
    }
    BadLine(const BadLine&) = delete;
    BadLine& operator=(const BadLine&) = delete;

    [[nodiscard]] uint32_t port() const { return port_; }
    [[nodiscard]] std::string address() const { return "127.0.0.1:" + std::to_string(port_); }

    /// While it is cut nothing passes, not even what was on its way.
    void cut(bool is_cut) { is_cut_ = is_cut; }

    // As they were sent, before any was lost or repeated.
    [[nodiscard]] uint64_t bytes_to_guest() const { return bytes_to_guest_; }
    [[nodiscard]] uint64_t bytes_to_host() const { return bytes_to_host_; }

    /// The datagrams that were sent either way, up to the first 16 MiB.
    [[nodiscard]] std::vector<std::string> datagrams() const {
        const std::scoped_lock lock(mutex_);
        return recorded_;
    }

private:
    using Clock = std::chrono::steady_clock;
    struct Datagram {
        uint16_t to;
        std::string bytes;
    };

    static constexpr int buffer_bytes = 4 << 20;
    static constexpr uint64_t most_recorded_bytes = 16 << 20;
    static constexpr size_t longest_datagram_bytes = 65536;
    static constexpr int tick_milliseconds = 1;
    static constexpr int most_arrivals_per_tick = 256;
    static constexpr double jitter = 0.2;

    static sockaddr_in loopback(uint16_t port) {
        sockaddr_in address{};
        address.sin_family = AF_INET;
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        address.sin_port = htons(port);
        return address;
    }

    /// From 0 to 1, the same with every standard library.
    double draw() { return static_cast<double>(random_()) / (std::mt19937::max() + 1.0); }

    void take_arrivals() {
        pollfd waiting{socket_, POLLIN, 0};
        poll(&waiting, 1, tick_milliseconds);
        for (int count = 0; count < most_arrivals_per_tick; ++count) {
            sockaddr_in from{};
            socklen_t size = sizeof from;
            const ssize_t got = recvfrom(socket_, buffer_.data(), buffer_.size(), MSG_DONTWAIT,
                                         reinterpret_cast<sockaddr*>(&from), &size);
            if (got < 0) {
                return;
            }
            take(ntohs(from.sin_port), buffer_.substr(0, static_cast<size_t>(got)));
        }
    }

    void take(uint16_t from, const std::string& bytes) {
        const bool is_from_host = from == host_port_;
        guest_port_ = is_from_host ? guest_port_ : from;
        (is_from_host ? bytes_to_guest_ : bytes_to_host_) += bytes.size();
        if (bytes_to_guest_ + bytes_to_host_ <= most_recorded_bytes) {
            const std::scoped_lock lock(mutex_);
            recorded_.push_back(bytes);
        }
        if (is_cut_ || draw() < settings_.loss) {
            return;
        }
        for (int copies = draw() < settings_.duplicates ? 2 : 1; copies > 0; --copies) {
            const std::chrono::duration<double, std::milli> delay(settings_.delay_ms *
                                                                  (1 + jitter * (2 * draw() - 1)));
            on_the_way_.emplace(Clock::now() + std::chrono::duration_cast<Clock::duration>(delay),
                                Datagram{is_from_host ? guest_port_ : host_port_, bytes});
        }
    }

    void deliver_due() {
        while (!on_the_way_.empty() && on_the_way_.begin()->first <= Clock::now()) {
            const Datagram& datagram = on_the_way_.begin()->second;
            const sockaddr_in to = loopback(datagram.to);
            if (!is_cut_) {
                sendto(socket_, datagram.bytes.data(), datagram.bytes.size(), 0,
                       reinterpret_cast<const sockaddr*>(&to), sizeof to);
            }
            on_the_way_.erase(on_the_way_.begin());
        }
    }

    Settings settings_;
    uint16_t host_port_;
    uint16_t guest_port_ = 0;
    uint16_t port_ = 0;
    std::mt19937 random_;
    int socket_;
    std::string buffer_ = std::string(longest_datagram_bytes, '\0');
    std::multimap<Clock::time_point, Datagram> on_the_way_;
    std::atomic<bool> is_cut_ = false;
    std::atomic<uint64_t> bytes_to_guest_ = 0;
    std::atomic<uint64_t> bytes_to_host_ = 0;
    mutable std::mutex mutex_;
    std::vector<std::string> recorded_;
    std::jthread thread_;
};

} // namespace support
