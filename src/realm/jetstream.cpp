#include "realm/jetstream.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

namespace thorp::realm {
namespace {

using NatsMessage = NatsHandle<natsMsg, natsMsg_Destroy>;
using NatsStreamInfo = NatsHandle<jsStreamInfo, jsStreamInfo_Destroy>;

constexpr int64_t request_patience_ms = 2000;
constexpr int64_t reconnect_wait_ms = 100;
/// With the two pings that may go unanswered, a frozen server is left after about 3 s.
constexpr int64_t ping_interval_ms = 1000;
constexpr int64_t least_payload_bytes = 32768;
constexpr int64_t largest_piece_bytes = 131072;

/// libnats's own last error is left out, since it can hold a URL with its password.
void insist(natsStatus status, const char* aim, jsErrCode code = {}) {
    if (status != NATS_OK) {
        put_off(std::string("cannot ") + aim + ": " +
                (code != jsErrCode{} ? "JetStream gives error " + std::to_string(code)
                                     : natsStatus_GetText(status)));
    }
}

void insist_on_option(natsStatus status, const char* name) {
    if (status != NATS_OK) {
        throw Failure(THORP_ERROR_BAD_INPUT,
                      std::string("cannot use ") + name + ": " + natsStatus_GetText(status));
    }
}

void set_servers(natsOptions* options, const std::string& servers) {
    std::vector<std::string> urls;
    std::istringstream list(servers);
    for (std::string url; std::getline(list, url, ',');) {
        require_argument(!url.empty(), "the list of servers has an empty URL");
        urls.push_back(url);
    }
    require_argument(!urls.empty(), "no NATS server is named");
    std::vector<const char*> texts(urls.size());
    std::ranges::transform(urls, texts.begin(), &std::string::c_str);
    insist_on_option(natsOptions_SetServers(options, texts.data(), static_cast<int>(texts.size())),
                     "those servers");
}

void set_security(natsOptions* options, const Access& access) {
    require_argument(access.certificate_file.empty() == access.key_file.empty(),
                     "a certificate and its key must be given together");
    if (!access.credentials_file.empty()) {
        require_input(std::ifstream(access.credentials_file).good(),
                      "cannot read the file of credentials");
        insist_on_option(natsOptions_SetUserCredentialsFromFiles(
                             options, access.credentials_file.c_str(), nullptr),
                         "the file of credentials");
    }
    if (!access.authority_file.empty()) {
        insist_on_option(
            natsOptions_LoadCATrustedCertificates(options, access.authority_file.c_str()),
            "the certificates to trust");
    }
    if (!access.key_file.empty()) {
        insist_on_option(natsOptions_LoadCertificatesChain(options, access.certificate_file.c_str(),
                                                           access.key_file.c_str()),
                         "the certificate and its key");
    }
    if (access.servers.find("tls://") != std::string::npos || !access.authority_file.empty() ||
        !access.key_file.empty()) {
        insist_on_option(natsOptions_SetSecure(options, true), "TLS");
    }
}

void set_patience(natsOptions* options) {
    // Without a handler, libnats prints to standard error. A request that fails says enough.
    const natsErrHandler say_nothing = [](natsConnection*, natsSubscription*, natsStatus, void*) {};
    for (const natsStatus status :
         {natsOptions_SetName(options, "thorp"), natsOptions_SetMaxReconnect(options, -1),
          natsOptions_SetReconnectWait(options, reconnect_wait_ms),
          natsOptions_SetPingInterval(options, ping_interval_ms),
          natsOptions_SetTimeout(options, request_patience_ms),
          natsOptions_SetSendAsap(options, true),
          natsOptions_SetFailRequestsOnDisconnect(options, true),
          natsOptions_SetErrorHandler(options, say_nothing, nullptr)}) {
        insist_on_option(status, "libnats");
    }
}

bool is_refusal(natsStatus status) {
    return status == NATS_CONNECTION_AUTH_FAILED || status == NATS_NOT_PERMITTED ||
           status == NATS_SSL_ERROR || status == NATS_SECURE_CONNECTION_REQUIRED ||
           status == NATS_SECURE_CONNECTION_WANTED || status == NATS_INVALID_ARG;
}

std::string data_of(const NatsMessage& message) {
    const int size = natsMsg_GetDataLength(message.get());
    return size > 0 ? std::string(natsMsg_GetData(message.get()), static_cast<size_t>(size)) : "";
}

std::optional<Message> stored_message(natsStatus status, natsMsg* raw, jsErrCode code) {
    constexpr int64_t nanoseconds_per_millisecond = 1000000;
    const NatsMessage message(raw);
    if (code == JSNoMessageFoundErr) {
        return std::nullopt;
    }
    insist(status, "read from NATS", code);
    return Message{natsMsg_GetSequence(raw), data_of(message), natsMsg_GetSubject(raw),
                   natsMsg_GetTime(raw) / nanoseconds_per_millisecond};
}

jsPubOptions expecting_nothing() {
    jsPubOptions options;
    jsPubOptions_Init(&options);
    return options;
}

jsOptions usual_options() {
    jsOptions options;
    jsOptions_Init(&options);
    options.Wait = request_patience_ms;
    return options;
}

} // namespace

JetStream::JetStream(const Access& access) : replicas_(access.replicas) {
    natsOptions* options = nullptr;
    insist_on_option(natsOptions_Create(&options), "libnats");
    options_.reset(options);
    set_servers(options, access.servers);
    set_security(options, access);
    set_patience(options);
}

void JetStream::connect() {
    natsConnection* opened = nullptr;
    const natsStatus status = natsConnection_Connect(&opened, options_.get());
    NatsHandle<natsConnection, natsConnection_Destroy> owned(opened);
    if (is_refusal(status)) {
        insist_on_option(status, "that NATS server");
    }
    insist(status, "reach NATS");
    require_input(natsConnection_GetMaxPayload(opened) >= least_payload_bytes,
                  "NATS's max_payload must be at least 32 KiB, for a household of travellers");
    jsCtx* made = nullptr;
    jsOptions options = usual_options();
    insist(natsConnection_JetStream(&made, opened, &options), "use JetStream");
    context_.reset(made);
    connection_ = std::move(owned);
}

/// libnats would keep what is sent while it reconnects, and send it when it is stale.
natsConnection* JetStream::connection() {
    const std::scoped_lock lock(connecting_);
    if (connection_ == nullptr) {
        connect();
    }
    const natsConnStatus status = natsConnection_Status(connection_.get());
    require_input(status != NATS_CONN_STATUS_CLOSED,
                  "NATS has closed the connection for good, as it does when credentials expire");
    if (status != NATS_CONN_STATUS_CONNECTED) {
        put_off("NATS is away");
    }
    return connection_.get();
}

jsCtx* JetStream::context() {
    static_cast<void>(connection());
    return context_.get();
}

size_t JetStream::piece_bytes() {
    return static_cast<size_t>(std::clamp(natsConnection_GetMaxPayload(connection()) / 2,
                                          least_payload_bytes / 2, largest_piece_bytes));
}

void JetStream::add_stream(const std::string& stream, const std::vector<std::string>& subjects) {
    if (state_of(stream)) {
        return;
    }
    std::vector<const char*> texts(subjects.size());
    std::ranges::transform(subjects, texts.begin(), &std::string::c_str);
    jsStreamConfig config;
    jsStreamConfig_Init(&config);
    config.Name = stream.c_str();
    config.Subjects = texts.data();
    config.SubjectsLen = static_cast<int>(texts.size());
    config.Replicas = replicas_;
    config.Discard = js_DiscardNew; // A full stream must refuse, and never forget.
    jsErrCode code{};
    const natsStatus status = js_AddStream(nullptr, context(), &config, nullptr, &code);
    insist(status, "create a stream", code);
}

void JetStream::add_bucket(const std::string& bucket) {
    if (state_of("KV_" + bucket)) {
        return;
    }
    kvConfig config;
    kvConfig_Init(&config);
    config.Bucket = bucket.c_str();
    config.Replicas = static_cast<int>(replicas_);
    kvStore* store = nullptr;
    const natsStatus status = js_CreateKeyValue(&store, context(), &config);
    kvStore_Destroy(store);
    insist(status, "create a bucket");
}

std::optional<StreamState> JetStream::state_of(const std::string& stream, bool lists_subjects) {
    jsOptions options = usual_options();
    options.Stream.Info.SubjectsFilter = lists_subjects ? ">" : nullptr;
    jsStreamInfo* raw = nullptr;
    jsErrCode code{};
    const natsStatus status = js_GetStreamInfo(&raw, context(), stream.c_str(), &options, &code);
    const NatsStreamInfo info(raw);
    if (code == JSStreamNotFoundErr) {
        return std::nullopt;
    }
    insist(status, "ask JetStream about a stream", code);
    const jsStreamState& told = info->State;
    StreamState state{told.FirstSeq, told.LastSeq, told.Msgs, told.Bytes};
    for (int index = 0; told.Subjects != nullptr && index < told.Subjects->Count; ++index) {
        const jsStreamStateSubject& subject = told.Subjects->List[index];
        state.messages_by_subject[subject.Subject] = subject.Msgs;
    }
    return state;
}

std::optional<uint64_t> JetStream::publish(const std::string& subject, std::string_view data,
                                           jsPubOptions& expected) {
    jsPubAck* raw = nullptr;
    jsErrCode code{};
    const natsStatus status = js_Publish(&raw, context(), subject.c_str(), data.data(),
                                         static_cast<int>(data.size()), &expected, &code);
    const NatsHandle<jsPubAck, jsPubAck_Destroy> acknowledgement(raw);
    if (code == JSStreamWrongLastSequenceErr) {
        return std::nullopt;
    }
    insist(status, "write to NATS", code);
    return acknowledgement->Sequence;
}

uint64_t JetStream::append(const std::string& subject, std::string_view data) {
    jsPubOptions expected = expecting_nothing();
    const std::optional<uint64_t> sequence = publish(subject, data, expected);
    if (!sequence) {
        put_off("NATS refuses a write");
    }
    return *sequence;
}

std::optional<uint64_t> JetStream::append_after(uint64_t last, const std::string& subject,
                                                std::string_view data) {
    jsPubOptions expected = expecting_nothing();
    expected.ExpectLastSeq = last;
    expected.ExpectNoMessage = last == 0;
    return publish(subject, data, expected);
}

std::optional<uint64_t> JetStream::replace(uint64_t revision, const std::string& subject,
                                           std::string_view data) {
    jsPubOptions expected = expecting_nothing();
    expected.ExpectLastSubjectSeq = revision;
    expected.ExpectNoMessage = revision == 0;
    return publish(subject, data, expected);
}

std::optional<Message> JetStream::get(const std::string& stream, uint64_t sequence) {
    natsMsg* raw = nullptr;
    jsErrCode code{};
    const natsStatus status = js_GetMsg(&raw, context(), stream.c_str(), sequence, nullptr, &code);
    return stored_message(status, raw, code);
}

std::optional<Message> JetStream::get_last(const std::string& stream, const std::string& subject) {
    natsMsg* raw = nullptr;
    jsErrCode code{};
    const natsStatus status =
        js_GetLastMsg(&raw, context(), stream.c_str(), subject.c_str(), nullptr, &code);
    return stored_message(status, raw, code);
}

/// libnats 3.4 has a call for this only among those that a replica may answer.
std::optional<Message> JetStream::get_after(const std::string& stream, const std::string& subject,
                                            uint64_t sequence) {
    const std::string request =
        R"({"seq":)" + std::to_string(sequence + 1) + R"(,"next_by_subj":")" + subject + R"("})";
    natsMsg* raw = nullptr;
    const natsStatus status = natsConnection_RequestString(
        &raw, connection(), ("$JS.API.STREAM.MSG.GET." + stream).c_str(), request.c_str(),
        request_patience_ms);
    const NatsMessage answer(raw);
    insist(status, "read from NATS");
    return read_message_answer(data_of(answer));
}

void JetStream::remove(const std::string& stream, uint64_t sequence) {
    jsErrCode code{};
    const natsStatus status = js_DeleteMsg(context(), stream.c_str(), sequence, nullptr, &code);
    insist(status, "remove a message from NATS", code);
}

/// One at a time, and not by a purge. When a server in a cluster of nats-server 2.9.10 restarts, it
/// can lose all that the stream held at the time of a purge, even what was to be kept.
void JetStream::remove_before(const std::string& stream, uint64_t sequence) {
    const StreamState state = state_of(stream).value_or(StreamState());
    for (uint64_t oldest = state.first; oldest > 0 && oldest < sequence; ++oldest) {
        remove(stream, oldest);
    }
}

std::vector<std::string> JetStream::call_out(const std::string& subject, const std::string& word) {
    constexpr size_t most_words = 65536;
    if (listener_ == nullptr) {
        natsSubscription* made = nullptr;
        insist(natsConnection_SubscribeSync(&made, connection(), subject.c_str()), "listen");
        listener_.reset(made);
    }
    insist(natsConnection_PublishString(connection(), subject.c_str(), word.c_str()), "call out");
    std::vector<std::string> words;
    for (natsMsg* raw = nullptr; words.size() < most_words &&
                                 natsSubscription_NextMsg(&raw, listener_.get(), 1) == NATS_OK;) {
        words.push_back(data_of(NatsMessage(raw)));
    }
    return words;
}

} // namespace thorp::realm
