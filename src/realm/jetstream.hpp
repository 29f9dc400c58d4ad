// The only user of libnats. Any thread may call these, and each is put off while NATS is away.
#pragma once

#include "realm/records.hpp"

#include <nats/nats.h>

#include <map>
#include <memory>
#include <mutex>
#include <vector>

namespace thorp::realm {

struct Access {
    std::string servers;
    std::string credentials_file{};
    std::string authority_file{};
    std::string certificate_file{};
    std::string key_file{};
    uint32_t replicas = 1;
};

struct StreamState {
    uint64_t first = 0;
    uint64_t last = 0;
    uint64_t messages = 0;
    uint64_t bytes = 0;
    std::map<std::string, uint64_t> messages_by_subject{}; ///< Only if they are asked for.
};

template <class Object, void (*Destroy)(Object*)> struct NatsDeleter {
    void operator()(Object* object) const { Destroy(object); }
};
template <class Object, void (*Destroy)(Object*)>
using NatsHandle = std::unique_ptr<Object, NatsDeleter<Object, Destroy>>;

class JetStream {
public:
    explicit JetStream(const Access& access);

    /// Well inside the server's `max_payload`, even as base64 with headers.
    [[nodiscard]] size_t piece_bytes();

    /// These leave one that exists as it is.
    void add_stream(const std::string& stream, const std::vector<std::string>& subjects);
    void add_bucket(const std::string& bucket);

    /// Nothing if there is no such stream.
    [[nodiscard]] std::optional<StreamState> state_of(const std::string& stream,
                                                      bool lists_subjects = false);

    /// Gives the message's sequence number.
    uint64_t append(const std::string& subject, std::string_view data);
    /// Likewise, but nothing unless `last` is the newest in the stream.
    [[nodiscard]] std::optional<uint64_t> append_after(uint64_t last, const std::string& subject,
                                                       std::string_view data);
    /// Likewise, but nothing unless `revision` is the newest with that subject.
    [[nodiscard]] std::optional<uint64_t> replace(uint64_t revision, const std::string& subject,
                                                  std::string_view data);

    // The stream's leader answers these, and not a replica that may lag.
    [[nodiscard]] std::optional<Message> get(const std::string& stream, uint64_t sequence);
    [[nodiscard]] std::optional<Message> get_last(const std::string& stream,
                                                  const std::string& subject);
    [[nodiscard]] std::optional<Message> get_after(const std::string& stream,
                                                   const std::string& subject, uint64_t sequence);

    void remove(const std::string& stream, uint64_t sequence);
    void remove_before(const std::string& stream, uint64_t sequence);

    /// Says `word` to all who use that subject, and gives what has been said since the last call.
    /// Nothing of it is stored. One thread at a time, and always the same subject.
    [[nodiscard]] std::vector<std::string> call_out(const std::string& subject,
                                                    const std::string& word);

private:
    void connect();
    [[nodiscard]] jsCtx* context();
    [[nodiscard]] natsConnection* connection();
    [[nodiscard]] std::optional<uint64_t> publish(const std::string& subject, std::string_view data,
                                                  jsPubOptions& expected);

    uint32_t replicas_;
    std::mutex connecting_;
    NatsHandle<natsOptions, natsOptions_Destroy> options_;
    NatsHandle<natsConnection, natsConnection_Destroy> connection_;
    NatsHandle<jsCtx, jsCtx_Destroy> context_;
    NatsHandle<natsSubscription, natsSubscription_Destroy> listener_;
};

} // namespace thorp::realm
