// One thread sends 32-byte messages to another, as fast as it can, through a queue that holds a
// lane's usual megabyte. Each message is published by itself, and read in full.
#include "base/ring.hpp"
#include "benchmarks.hpp"
#include "cores.hpp"
#include "turns.hpp"

#include <readerwriterqueue/readerwriterqueue.h>

#include <array>
#include <atomic>
#include <ctime>
#include <thread>

namespace bench {
namespace {

constexpr size_t lanes_capacity_bytes = size_t{1} << 20;
constexpr int lanes_rounds_per_turn = 800;
constexpr int lanes_turns = 301;

using LanesMessage = std::array<uint64_t, 4>;

class LanesRing {
public:
    bool send(const LanesMessage& message) {
        return ring_.push({reinterpret_cast<const uint8_t*>(message.data()), sizeof message});
    }

    bool receive(LanesMessage& message) {
        const std::span<const uint8_t> record = ring_.front();
        if (record.empty()) {
            return false;
        }
        std::memcpy(message.data(), record.data(), sizeof message);
        ring_.pop();
        return true;
    }

private:
    thorp::Ring ring_{lanes_capacity_bytes};
};

class LanesPeer {
public:
    bool send(const LanesMessage& message) { return queue_.try_enqueue(message); }
    bool receive(LanesMessage& message) { return queue_.try_dequeue(message); }

private:
    static constexpr size_t slots = lanes_capacity_bytes / sizeof(LanesMessage);
    moodycamel::ReaderWriterQueue<LanesMessage> queue_{slots};
};

/// Made beforehand: copying a message that has only just been written stalls the processor, and
/// that would be timed in place of the queues. Their count is prime, so no lap repeats the last.
constexpr auto lanes_messages = [] {
    std::array<LanesMessage, 251> messages{};
    for (uint64_t number = 0; number < messages.size(); ++number) {
        messages[number] = {number, number + 1, number + 2, number + 3};
    }
    return messages;
}();

/// Polling at once would slow the other thread, and yielding would time the system's scheduler.
void lanes_back_off() {
    const auto end = std::chrono::steady_clock::now() + std::chrono::microseconds(1);
    while (std::chrono::steady_clock::now() < end) {
    }
}

template <class Queue> void lanes_send_all(Queue& queue) {
    for (int round = 0; round < lanes_rounds_per_turn; ++round) {
        for (const LanesMessage& message : lanes_messages) {
            while (!queue.send(message)) {
                lanes_back_off();
            }
        }
    }
}

/// False if any message was damaged or out of order.
template <class Queue> bool lanes_receive_all(Queue& queue) {
    uint64_t wrong_bits = 0;
    for (int round = 0; round < lanes_rounds_per_turn; ++round) {
        for (const LanesMessage& sent : lanes_messages) {
            LanesMessage got{};
            while (!queue.receive(got)) {
                lanes_back_off();
            }
            wrong_bits |=
                (got[0] ^ sent[0]) | (got[1] ^ sent[1]) | (got[2] ^ sent[2]) | (got[3] ^ sent[3]);
        }
    }
    return wrong_bits == 0;
}

/// Each thread has a core of its own. Left alone, the system often runs them in turns on one.
template <class Queue> double lanes_turn(Queue& queue, bool& is_intact) {
    std::atomic<int> ready = 0;
    const auto get_ready = [&](int core) {
        keep_to_core(core);
        for (++ready; ready < 2;) {
        }
    };
    double seconds = 0;
    std::thread writer([&] {
        get_ready(0);
        lanes_send_all(queue);
    });
    std::thread reader([&] {
        get_ready(1);
        seconds = seconds_for([&] { is_intact = lanes_receive_all(queue) && is_intact; });
    });
    writer.join();
    reader.join();
    return seconds;
}

} // namespace

Json lanes(const Options& /*options*/) {
    LanesRing ring;
    LanesPeer peer;
    bool is_intact = true;
    TurnSeconds seconds{};
    const std::clock_t processor_start = std::clock();
    const double wall_s = seconds_for([&] {
        seconds = take_turns(
            lanes_turns, [&] { return lanes_turn(ring, is_intact); },
            [&] { return lanes_turn(peer, is_intact); });
    });
    const double processor_s = static_cast<double>(std::clock() - processor_start) / CLOCKS_PER_SEC;
    const auto side = [](double turn_s) {
        return Json{{"nanoseconds_per_message",
                     1e9 * turn_s / lanes_rounds_per_turn / lanes_messages.size()}};
    };
    Json figures{{"ratio", seconds.theirs / seconds.ours},
                 // Well under 2, something else had the cores, and the figures mean little.
                 {"cores_in_use", processor_s / wall_s},
                 {"thorp", side(seconds.ours)},
                 {"moodycamel", side(seconds.theirs)}};
    if (!is_intact) {
        figures["shortfall"] = "a message was damaged or out of order";
    }
    return figures;
}

} // namespace bench
