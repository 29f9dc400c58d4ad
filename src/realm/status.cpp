#include "realm/status.hpp"

#include "realm/names.hpp"

#include <nlohmann/json.hpp>

#include <chrono>

namespace thorp::realm {
namespace {

using Row = nlohmann::ordered_json;

/// By this machine's clock against the server's, so it is only for people to read.
int64_t age_ms(const Message& message) {
    const auto now = std::chrono::duration_cast<std::chrono::milliseconds>(
        std::chrono::system_clock::now().time_since_epoch());
    return std::max<int64_t>(0, now.count() - message.stored_at_ms);
}

std::map<std::string, uint64_t> counts_by_town(JetStream& nats, const char* stream,
                                               std::string_view prefix) {
    const StreamState state = nats.state_of(stream, true).value_or(StreamState());
    std::map<std::string, uint64_t> counts;
    for (const auto& [subject, count] : state.messages_by_subject) {
        if (subject.starts_with(prefix) && is_holder_name(subject)) {
            counts[subject.substr(prefix.size())] = count;
        }
    }
    return counts;
}

void add_holder(JetStream& nats, const std::string& town, Row& row) {
    const Message latest =
        nats.get_last(names::lease_stream, names::lease_prefix + town).value_or(Message());
    const LeaseRecord lease = read_lease(latest.data);
    row["holder"] = lease.holder;
    row["state"] = age_ms(latest) > lease.lease_ms ? "silent" : "held";
    if (lease.holder.empty()) {
        row["state"] = "free";
    }
}

void add_log(JetStream& nats, const std::string& town, Row& row) {
    const std::string stream = names::log_stream(town);
    const StreamState log = nats.state_of(stream).value_or(StreamState());
    row["log_entries"] = log.messages;
    row["stored_bytes"] =
        log.bytes + nats.state_of(names::snapshot_stream(town)).value_or(StreamState()).bytes;
    // Past the claims of processes that have yet to write anything.
    constexpr uint64_t most_claims = 16;
    for (uint64_t back = 0; back < std::min(log.messages, most_claims); ++back) {
        std::optional<Message> message = nats.get(stream, log.last - back);
        // If it has just been trimmed, there is a newer one.
        message = message ? message : nats.get_last(stream, names::log_prefix(town) + "start");
        if (!message) {
            return;
        }
        if (const Entry entry = read_entry(message->data); entry.kind != Entry::Kind::claim) {
            row["time_ms"] = entry.time_ms;
            row["lag_ms"] = age_ms(*message);
            return;
        }
    }
}

Row row_of(JetStream& nats, const std::string& town, bool has_lease, uint64_t on_the_way) {
    Row row{{"name", town}, {"holder", ""},     {"state", "unknown"}, {"time_ms", 0},
            {"lag_ms", 0},  {"log_entries", 0}, {"stored_bytes", 0},  {"on_the_way", on_the_way}};
    try {
        if (has_lease && is_plain_name(town)) {
            add_holder(nats, town, row);
            add_log(nats, town, row);
        }
    } catch (const Failure& failure) {
        if (failure.status() != THORP_ERROR_BAD_INPUT) {
            throw;
        }
        row["state"] = "damaged";
    }
    return row;
}

} // namespace

std::string status_of(JetStream& nats) {
    const std::map<std::string, uint64_t> leases =
        counts_by_town(nats, names::lease_stream, names::lease_prefix);
    std::map<std::string, uint64_t> on_the_way =
        counts_by_town(nats, names::travel_stream, names::travel_prefix);
    for (const auto& [town, count] : leases) {
        on_the_way.try_emplace(town, 0);
    }
    Row towns = Row::array();
    for (const auto& [town, count] : on_the_way) {
        towns.push_back(row_of(nats, town, leases.contains(town), count));
    }
    return Row{{"towns", towns}}.dump();
}

} // namespace thorp::realm
