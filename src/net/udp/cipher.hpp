// A handshake, and the encrypted streams that come of it. It knows nothing of sockets.
//
//   caller:   version, purpose, ephemeral key C, and a hash of those keyed by the secret
//   answerer: ephemeral key A, its own key S, its stream headers, and a proof
//   caller:   its stream headers, and a proof
//
// Every key is a hash, keyed by the secret, of the first message, A, S, and the exchanges of C with
// A and with S. A proof is a hash of the headers under such a key. So the answerer says nothing to
// someone without the secret; a replay fails, because the other side's ephemeral key is new; and a
// caller that expects a certain S cannot be fooled by someone who has only the secret.
#pragma once

#include "net/udp/invitation.hpp"
#include "net/udp/protocol.hpp"

namespace thorp::net::udp {

enum class Purpose : uint8_t {
    play = 1,  // Of the host: a link.
    neighbour, // Of a relay: floods, and perhaps a tunnel.
};

class Cipher {
public:
    static Cipher calling(const Invitation& invitation, Purpose purpose);
    static Cipher answering(const Secret& secret, const KeyPair& own, Purpose offered);

    [[nodiscard]] bool is_caller() const { return !own_.has_value(); }
    [[nodiscard]] bool is_ready() const { return is_ready_; }

    /// The caller's first message.
    [[nodiscard]] View hello() const { return hello_; }
    /// Takes the next message of the handshake. Returns the answer, if any. Throws Breach.
    Bytes shake(View message);

    Bytes seal(Channel channel, View plain);
    /// Throws Breach, unless it is the very next record of that channel.
    Bytes open(Channel channel, View record);

private:
    using Key = Wiped<crypto_generichash_BYTES>;
    using Exchanged = Wiped<4 * size_t{crypto_kx_SESSIONKEYBYTES}>;
    struct Stream {
        Stream() = default;
        Stream(const Stream&) = default;
        Stream& operator=(const Stream&) = default;
        ~Stream() { sodium_memzero(&state, sizeof state); }

        crypto_secretstream_xchacha20poly1305_state state{};
    };

    Cipher(const Secret& secret, Purpose purpose) : secret_(secret), purpose_(purpose) {}

    Bytes answer_hello(View hello, const KeyPair& own);
    Bytes answer_reply(View reply);
    void derive_root(View answerer_keys, const Exchanged& exchanged);
    [[nodiscard]] Key key_for(bool is_callers, size_t use) const;
    Bytes start_sending();
    void start_receiving(View opening);

    Secret secret_;
    Purpose purpose_;
    std::optional<KeyPair> own_;
    std::optional<PublicKey> expected_;
    KeyPair ephemeral_;
    Bytes hello_;
    Key root_;
    std::array<Stream, channel_count> sending_;
    std::array<Stream, channel_count> receiving_;
    bool is_ready_ = false;
};

} // namespace thorp::net::udp
