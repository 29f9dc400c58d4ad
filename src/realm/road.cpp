#include "realm/road.hpp"

#include "realm/core.hpp"
#include "realm/names.hpp"

#include <nlohmann/json.hpp>

namespace thorp::realm {
namespace {

/// A key may hold what a subject may not. No town has such a name, so those travellers wait.
std::string subject_for(const std::string& town) {
    return names::travel_prefix + (is_plain_name(town) ? town : "=" + url_base64(town));
}

} // namespace

std::vector<Departure> departures_of(thorp_reader* reader, uint32_t most) {
    thorp_text json{};
    check(thorp_reader_departures(reader, most, &json));
    std::vector<Departure> departures;
    for (const nlohmann::json& one : nlohmann::json::parse(view_of(json))) {
        departures.push_back({one.at("number").get<uint64_t>(), one.at("town").get<std::string>(),
                              one.at("passage").get<std::string>()});
    }
    return departures;
}

Road::Road(JetStream& nats, const std::string& town) : nats_(nats), subject_(subject_for(town)) {}

void Road::add_stream() {
    nats_.add_stream(names::travel_stream, {std::string(names::travel_prefix) + "*"});
}

void Road::send(const Departure& departure) {
    nats_.append(subject_for(departure.town), departure.passage);
}

std::vector<Message> Road::waiting(uint32_t most) {
    std::vector<Message> passages;
    while (passages.size() < most) {
        std::optional<Message> next = nats_.get_after(
            names::travel_stream, subject_, passages.empty() ? 0 : passages.back().sequence);
        if (!next) {
            break;
        }
        passages.push_back(std::move(*next));
    }
    return passages;
}

void Road::acknowledge(uint64_t sequence) { nats_.remove(names::travel_stream, sequence); }

} // namespace thorp::realm
