#include "realm/records.hpp"

#include <nlohmann/json.hpp>
#include <sodium.h>

#include <algorithm>
#include <array>

namespace thorp::realm {
namespace {

using nlohmann::json;

constexpr std::string_view entry_magic = "thorplg1";
constexpr size_t word_bytes = 8;
constexpr size_t checksum_bytes = crypto_generichash_BYTES_MIN;

const unsigned char* bytes_of(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

unsigned char* room_of(std::string& text) { return reinterpret_cast<unsigned char*>(text.data()); }

void put_word(std::string& bytes, uint64_t word) {
    for (size_t index = 0; index < word_bytes; ++index, word >>= 8U) {
        bytes.push_back(static_cast<char>(word & 0xFFU));
    }
}

std::string_view take_bytes(std::string_view& rest, uint64_t size) {
    require_input(size <= rest.size(), "the log is damaged: an entry is cut short");
    const std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(size);
    return taken;
}

uint64_t take_word(std::string_view& rest) {
    const std::string_view bytes = take_bytes(rest, word_bytes);
    uint64_t word = 0;
    for (size_t index = word_bytes; index-- > 0;) {
        word = word << 8U | static_cast<uint8_t>(bytes[index]);
    }
    return word;
}

std::string checksum_of(std::string_view bytes) {
    std::string sum(checksum_bytes, '\0');
    crypto_generichash(room_of(sum), sum.size(), bytes_of(bytes), bytes.size(), nullptr, 0);
    return sum;
}

/// Runs `read` on the JSON, and blames `what` for anything that is missing or of the wrong type.
template <class Read> auto read_json(std::string_view bytes, const char* what, const Read& read) {
    try {
        return read(json::parse(bytes));
    } catch (const json::exception&) {
        throw Failure(THORP_ERROR_BAD_INPUT, std::string(what) + " is damaged");
    }
}

uint64_t whole_number(const json& object, const char* name) {
    const json& value = object.at(name);
    require_input(value.is_number_unsigned(), "a count from NATS is not a whole number");
    return value.get<uint64_t>();
}

std::string from_base64(const std::string& text) {
    std::string bytes(text.size(), '\0');
    size_t size = 0;
    require_input(sodium_base642bin(room_of(bytes), bytes.size(), text.data(), text.size(), nullptr,
                                    &size, nullptr, sodium_base64_VARIANT_ORIGINAL) == 0,
                  "a message from NATS is not base64");
    bytes.resize(size);
    return bytes;
}

} // namespace

std::string write_entry(const Entry& entry) {
    std::string bytes(entry_magic);
    bytes.push_back(static_cast<char>(entry.kind));
    put_word(bytes, entry.writer);
    put_word(bytes, static_cast<uint64_t>(entry.time_ms));
    bytes += entry.body;
    return bytes + checksum_of(bytes);
}

Entry read_entry(std::string_view bytes) {
    require_input(bytes.starts_with(entry_magic) &&
                      bytes.size() >= entry_magic.size() + checksum_bytes,
                  "the log is damaged, or from a newer thorp");
    std::string_view rest = bytes.substr(0, bytes.size() - checksum_bytes);
    require_input(bytes.ends_with(checksum_of(rest)),
                  "the log is damaged: a checksum does not match");
    rest.remove_prefix(entry_magic.size());
    Entry entry;
    const auto kind = static_cast<uint8_t>(take_bytes(rest, 1)[0]);
    require_input(kind <= static_cast<uint8_t>(Entry::Kind::last_part),
                  "the log is from a newer thorp");
    entry.kind = static_cast<Entry::Kind>(kind);
    entry.writer = take_word(rest);
    entry.time_ms = static_cast<int64_t>(take_word(rest));
    entry.body = rest;
    return entry;
}

std::string write_commit(const Commit& commit) {
    std::string bytes;
    put_word(bytes, static_cast<uint64_t>(commit.time_ms));
    put_word(bytes, static_cast<uint64_t>(commit.bookmark));
    put_word(bytes, commit.guests.size());
    return bytes + commit.guests + commit.recording;
}

Commit read_commit(std::string_view bytes) {
    Commit commit;
    commit.time_ms = static_cast<int64_t>(take_word(bytes));
    commit.bookmark = static_cast<int64_t>(take_word(bytes));
    const uint64_t guest_bytes = take_word(bytes);
    commit.guests = take_bytes(bytes, guest_bytes);
    commit.recording = bytes;
    return commit;
}

std::string write_extent(const Extent& extent) {
    std::string bytes;
    put_word(bytes, extent.first);
    put_word(bytes, extent.last);
    return bytes;
}

Extent read_extent(std::string_view bytes) {
    Extent extent;
    extent.first = take_word(bytes);
    extent.last = take_word(bytes);
    require_input(bytes.empty() && extent.first > 0 && extent.first < extent.last,
                  "the log is damaged: it locates no snapshot");
    return extent;
}

std::string write_lease(const LeaseRecord& lease) {
    return json{{"holder", lease.holder}, {"token", lease.token}, {"lease_ms", lease.lease_ms}}
        .dump();
}

LeaseRecord read_lease(std::string_view bytes) {
    if (bytes.empty()) {
        return {}; // The key has been deleted.
    }
    return read_json(bytes, "a lease", [](const json& object) {
        const auto holder = object.at("holder").get<std::string>();
        const uint64_t lease_ms = whole_number(object, "lease_ms");
        require_input((holder.empty() || is_holder_name(holder)) && lease_ms >= shortest_lease_ms &&
                          lease_ms <= longest_lease_ms,
                      "a lease is damaged");
        return LeaseRecord{holder, whole_number(object, "token"), static_cast<uint32_t>(lease_ms)};
    });
}

std::string write_object_info(const ObjectInfo& info) {
    return json{{"name", info.name}, {"bucket", info.bucket}, {"nuid", info.id},
                {"size", info.size}, {"chunks", info.chunks}, {"digest", info.digest}}
        .dump();
}

ObjectInfo read_object_info(std::string_view bytes) {
    return read_json(bytes, "a snapshot's description", [](const json& object) {
        const auto text = [&](const char* name) { return object.at(name).get<std::string>(); };
        ObjectInfo info{text("name"),
                        text("bucket"),
                        text("nuid"),
                        whole_number(object, "size"),
                        whole_number(object, "chunks"),
                        text("digest")};
        require_input(is_plain_name(info.id) && info.size <= most_history_bytes &&
                          info.chunks <= info.size,
                      "a snapshot's description is damaged, or it is over 2 GiB");
        return info;
    });
}

std::string digest_of(std::string_view object) {
    std::string digest(crypto_hash_sha256_BYTES, '\0');
    crypto_hash_sha256(room_of(digest), bytes_of(object), object.size());
    return "SHA-256=" + url_base64(digest);
}

std::optional<Message> read_message_answer(std::string_view bytes) {
    return read_json(bytes, "an answer from NATS", [](const json& answer) {
        constexpr uint64_t no_message_found = 10037;
        if (answer.contains("error")) {
            const uint64_t code = whole_number(answer.at("error"), "err_code");
            if (code != no_message_found) {
                put_off("NATS gives error " + std::to_string(code) + " for a message");
            }
            return std::optional<Message>();
        }
        const json& message = answer.at("message");
        return std::optional(
            Message{whole_number(message, "seq"), from_base64(message.value("data", ""))});
    });
}

bool is_plain_name(std::string_view name) {
    constexpr size_t longest_bytes = 64;
    const auto is_plain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               c == '-' || c == '_';
    };
    return !name.empty() && name.size() <= longest_bytes && std::ranges::all_of(name, is_plain);
}

bool is_holder_name(std::string_view name) {
    constexpr size_t longest_bytes = 256;
    return !name.empty() && name.size() <= longest_bytes &&
           std::ranges::all_of(name, [](char c) { return c >= ' ' && c <= '~'; });
}

std::string url_base64(std::string_view bytes) {
    std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_URLSAFE), '\0');
    sodium_bin2base64(text.data(), text.size(), bytes_of(bytes), bytes.size(),
                      sodium_base64_VARIANT_URLSAFE);
    text.pop_back();
    return text;
}

uint64_t random_token() {
    if (sodium_init() < 0) {
        throw Failure(THORP_ERROR_FAILED, "libsodium cannot start");
    }
    uint64_t token = 0;
    randombytes_buf(&token, sizeof token);
    return token;
}

} // namespace thorp::realm
