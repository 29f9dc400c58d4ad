// What thorp keeps in NATS, as bytes. Each reader throws Failure unless they are sound.
#pragma once

#include "realm/failure.hpp"

#include <cstdint>
#include <optional>
#include <string_view>

namespace thorp::realm {

/// Of a snapshot, and of the log after it.
constexpr uint64_t most_history_bytes = uint64_t{2} << 30U;
constexpr uint32_t shortest_lease_ms = 200;
constexpr uint32_t longest_lease_ms = 3600000;

/// One message of a town's log.
struct Entry {
    enum class Kind : uint8_t {
        claim,    ///< A new holder, after which the last one's writes fail.
        start,    ///< The body locates a snapshot, which replaces all before it.
        part,     ///< Of a commit that is too long for one message.
        last_part ///< It completes a commit.
    };
    Kind kind = Kind::claim;
    uint64_t writer = 0; ///< The tenure's token, by which it knows a write of its own.
    int64_t time_ms = 0;
    std::string body{};
};
[[nodiscard]] std::string write_entry(const Entry& entry);
[[nodiscard]] Entry read_entry(std::string_view bytes);

/// What one write makes final. In a snapshot, `recording` is the beginning of one.
struct Commit {
    int64_t time_ms = 0;
    int64_t bookmark = 0;
    std::string guests{};
    std::string recording{};
};
[[nodiscard]] std::string write_commit(const Commit& commit);
[[nodiscard]] Commit read_commit(std::string_view bytes);

/// Where a snapshot is in its bucket's stream: from its first chunk to its description.
struct Extent {
    uint64_t first = 0;
    uint64_t last = 0;
};
[[nodiscard]] std::string write_extent(const Extent& extent);
[[nodiscard]] Extent read_extent(std::string_view bytes);

struct LeaseRecord {
    std::string holder; ///< Empty when the town is free.
    uint64_t token = 0;
    uint32_t lease_ms = shortest_lease_ms;
};
[[nodiscard]] std::string write_lease(const LeaseRecord& lease);
[[nodiscard]] LeaseRecord read_lease(std::string_view bytes);

/// The description of an object, as every client of NATS's object store writes it.
struct ObjectInfo {
    std::string name;
    std::string bucket;
    std::string id;
    uint64_t size = 0;
    uint64_t chunks = 0;
    std::string digest;
};
[[nodiscard]] std::string write_object_info(const ObjectInfo& info);
[[nodiscard]] ObjectInfo read_object_info(std::string_view bytes);
[[nodiscard]] std::string digest_of(std::string_view object);

struct Message {
    uint64_t sequence = 0;
    std::string data;
    // Only for one that is read by its number, or as the last of its subject.
    std::string subject{};
    int64_t stored_at_ms = 0; ///< Since 1970, by the server's clock.
};
/// JetStream's answer to a request for a message. Nothing if there is none.
[[nodiscard]] std::optional<Message> read_message_answer(std::string_view bytes);

[[nodiscard]] bool is_plain_name(std::string_view name);
[[nodiscard]] bool is_holder_name(std::string_view name);
[[nodiscard]] std::string url_base64(std::string_view bytes);
[[nodiscard]] uint64_t random_token();

} // namespace thorp::realm
