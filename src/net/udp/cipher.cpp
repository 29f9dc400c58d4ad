#include "net/udp/cipher.hpp"

#include <algorithm>

namespace thorp::net::udp {
namespace {

constexpr uint8_t protocol_version = 1;
constexpr size_t key_bytes = crypto_kx_PUBLICKEYBYTES;
constexpr size_t session_bytes = crypto_kx_SESSIONKEYBYTES;
constexpr size_t proof_bytes = crypto_generichash_BYTES;
constexpr size_t header_bytes = crypto_secretstream_xchacha20poly1305_HEADERBYTES;
constexpr size_t seal_bytes = crypto_secretstream_xchacha20poly1305_ABYTES;
constexpr size_t hello_key_offset = 2;
constexpr size_t hello_bytes = hello_key_offset + key_bytes + proof_bytes;
constexpr size_t opening_bytes = channel_count * header_bytes + proof_bytes;
constexpr size_t reply_bytes = 2 * key_bytes + opening_bytes;
constexpr size_t proving_use = channel_count; // The uses before it are the channels.

/// The parts have fixed lengths, so they need nothing between them.
Wiped<proof_bytes> keyed_hash(View key, std::initializer_list<View> parts) {
    Wiped<proof_bytes> hash;
    crypto_generichash_state state;
    crypto_generichash_init(&state, key.data(), key.size(), hash.size());
    for (const View part : parts) {
        crypto_generichash_update(&state, part.data(), part.size());
    }
    crypto_generichash_final(&state, hash.data(), hash.size());
    sodium_memzero(&state, sizeof state);
    return hash;
}

void append_proof(Bytes& message, View key) { append(message, keyed_hash(key, {message})); }

bool ends_in_proof(View message, View key) {
    const auto proof = keyed_hash(key, {message.first(message.size() - proof_bytes)});
    return sodium_memcmp(proof.data(), message.last(proof_bytes).data(), proof_bytes) == 0;
}

// Both sides write the caller's receiving key first, so that they hash the same bytes.
void exchange_as_caller(uint8_t* keys, const KeyPair& own, View theirs) {
    insist(crypto_kx_client_session_keys(keys, keys + session_bytes, own.public_key.data(),
                                         own.secret_key.data(), theirs.data()) == 0);
}

void exchange_as_answerer(uint8_t* keys, const KeyPair& own, View theirs) {
    insist(crypto_kx_server_session_keys(keys + session_bytes, keys, own.public_key.data(),
                                         own.secret_key.data(), theirs.data()) == 0);
}

} // namespace

Cipher Cipher::calling(const Invitation& invitation, Purpose purpose) {
    Cipher cipher(invitation.secret, purpose);
    if (purpose == Purpose::play) {
        cipher.expected_ = invitation.host_key;
    }
    cipher.hello_ = {protocol_version, static_cast<uint8_t>(purpose)};
    append(cipher.hello_, cipher.ephemeral_.public_key);
    append_proof(cipher.hello_, invitation.secret);
    return cipher;
}

Cipher Cipher::answering(const Secret& secret, const KeyPair& own, Purpose offered) {
    Cipher cipher(secret, offered);
    cipher.own_ = own;
    return cipher;
}

Bytes Cipher::shake(View message) {
    if (!own_) {
        return answer_reply(message);
    }
    if (hello_.empty()) {
        return answer_hello(message, *own_);
    }
    start_receiving(message);
    return {};
}

Bytes Cipher::answer_hello(View hello, const KeyPair& own) {
    insist(!hello.empty() && hello[0] == protocol_version, Reason::wrong_version);
    insist(hello.size() == hello_bytes);
    insist(ends_in_proof(hello, secret_), Reason::wrong_secret);
    insist(hello[1] == static_cast<uint8_t>(purpose_), Reason::wrong_role);
    append(hello_, hello);

    const View callers_key = hello.subspan(hello_key_offset, key_bytes);
    Exchanged exchanged;
    exchange_as_answerer(exchanged.data(), ephemeral_, callers_key);
    exchange_as_answerer(exchanged.data() + 2 * session_bytes, own, callers_key);
    Bytes reply(ephemeral_.public_key.begin(), ephemeral_.public_key.end());
    append(reply, own.public_key);
    derive_root(reply, exchanged);
    append(reply, start_sending());
    return reply;
}

Bytes Cipher::answer_reply(View reply) {
    insist(reply.size() == reply_bytes);
    const View lasting_key = reply.subspan(key_bytes, key_bytes);
    insist(!expected_ || std::ranges::equal(lasting_key, *expected_), Reason::wrong_host);

    Exchanged exchanged;
    exchange_as_caller(exchanged.data(), ephemeral_, reply.first(key_bytes));
    exchange_as_caller(exchanged.data() + 2 * session_bytes, ephemeral_, lasting_key);
    derive_root(reply.first(2 * key_bytes), exchanged);
    Bytes opening = start_sending();
    start_receiving(reply.last(opening_bytes));
    return opening;
}

void Cipher::derive_root(View answerer_keys, const Exchanged& exchanged) {
    root_ = keyed_hash(secret_, {hello_, answerer_keys, exchanged});
    ephemeral_.secret_key = {};
}

Cipher::Key Cipher::key_for(bool is_callers, size_t use) const {
    const std::array label{static_cast<uint8_t>(is_callers), static_cast<uint8_t>(use)};
    return keyed_hash(root_, {label});
}

Bytes Cipher::start_sending() {
    Bytes opening(channel_count * header_bytes);
    for (size_t channel = 0; channel < channel_count; ++channel) {
        crypto_secretstream_xchacha20poly1305_init_push(&sending_[channel].state,
                                                        &opening[channel * header_bytes],
                                                        key_for(is_caller(), channel).data());
    }
    append_proof(opening, key_for(is_caller(), proving_use));
    return opening;
}

void Cipher::start_receiving(View opening) {
    insist(opening.size() == opening_bytes);
    insist(ends_in_proof(opening, key_for(!is_caller(), proving_use)),
           is_caller() ? Reason::wrong_host : Reason::broke_rule);
    for (size_t channel = 0; channel < channel_count; ++channel) {
        insist(crypto_secretstream_xchacha20poly1305_init_pull(
                   &receiving_[channel].state, &opening[channel * header_bytes],
                   key_for(!is_caller(), channel).data()) == 0);
    }
    root_ = {};
    is_ready_ = true;
}

Bytes Cipher::seal(Channel channel, View plain) {
    Bytes record(plain.size() + seal_bytes);
    crypto_secretstream_xchacha20poly1305_push(
        &sending_[static_cast<size_t>(channel)].state, record.data(), nullptr, plain.data(),
        plain.size(), nullptr, 0, crypto_secretstream_xchacha20poly1305_TAG_MESSAGE);
    return record;
}

Bytes Cipher::open(Channel channel, View record) {
    insist(is_ready_ && record.size() > seal_bytes);
    Bytes plain(record.size() - seal_bytes);
    insist(crypto_secretstream_xchacha20poly1305_pull(
               &receiving_[static_cast<size_t>(channel)].state, plain.data(), nullptr, nullptr,
               record.data(), record.size(), nullptr, 0) == 0);
    return plain;
}

} // namespace thorp::net::udp
