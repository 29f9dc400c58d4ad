#pragma once

#include "realm/jetstream.hpp"
#include "thorp/reader.h"

namespace thorp::realm {

struct Departure {
    uint64_t number = 0;
    std::string town;
    std::string passage;
};

/// The oldest that are not closed.
[[nodiscard]] std::vector<Departure> departures_of(thorp_reader* reader, uint32_t most);

/// One town's end of the stream of travellers. A passage stays in it until its town removes it, so
/// no consumer, timer or count of deliveries can drop one. It may be written and read any number
/// of times, since a town admits each only once.
class Road {
public:
    Road(JetStream& nats, const std::string& town);

    void add_stream();
    void send(const Departure& departure);
    [[nodiscard]] std::vector<Message> waiting(uint32_t most);
    /// For one whose arrival is in the log.
    void acknowledge(uint64_t sequence);

private:
    JetStream& nats_;
    std::string subject_;
};

} // namespace thorp::realm
