#include "net/udp/link.hpp"

namespace thorp::net::udp {
namespace {

constexpr int tunnel_pings_per_silence = 4;

} // namespace

Link::Link(Context& context, Connection& carrier)
    : context_(context), carrier_(carrier), is_proved_(true) {}

Link::Link(Context& context, Connection& carrier, uint32_t tunnel, Cipher cipher)
    : context_(context), carrier_(carrier), tunnel_(tunnel), cipher_(std::move(cipher)) {
    if (cipher_->is_caller()) {
        queue({Kind::dial, tunnel_, cipher_->hello()});
    }
}

void Link::open() {
    context_.counters.is_relayed = cipher_ && cipher_->is_caller();
    number_ = context_.mailbox.post_opened();
    heard_ = Clock::now();
    if (cipher_ && !cipher_->is_caller()) {
        send_frame({Kind::welcome});
    }
}

void Link::take(const Frame& frame) {
    if (ending_) {
        return;
    }
    try {
        insist(frames_.spend());
        if (!cipher_) {
            insist(frame.kind == Kind::message);
            take_plain(frame);
        } else if (frame.kind == Kind::hang_up) {
            end({reason_from(frame.body[0]), false});
        } else {
            take_record(*cipher_, frame.body);
        }
    } catch (const Breach& breach) {
        close(breach.reason());
    }
}

void Link::take_record(Cipher& cipher, View record) {
    if (cipher.is_ready()) {
        take_plain(decode(cipher.open(Channel::link, record)));
        heard_ = Clock::now();
    } else if (const Bytes answer = cipher.shake(record); !answer.empty()) {
        queue({Kind::carry, tunnel_, answer});
    } else {
        is_proved_ = true;
    }
}

void Link::take_plain(const Frame& frame) {
    if (!is_proved_) {
        insist(frame.kind == Kind::welcome);
        is_proved_ = true;
    } else if (frame.kind == Kind::message) {
        insist(context_.mailbox.post_message(number_, frame.body));
    } else if (frame.kind == Kind::ping) {
        send_frame({Kind::pong});
    } else {
        insist(frame.kind == Kind::pong);
    }
}

void Link::send_frame(const Frame& frame) {
    if (!is_open()) {
        return;
    }
    if (cipher_) {
        queue({Kind::carry, tunnel_, cipher_->seal(Channel::link, encode(frame))});
    } else {
        queue(frame);
    }
}

void Link::queue(const Frame& frame) {
    if (!carrier_.send(frame)) {
        close(Reason::broke_rule);
    }
}

void Link::keep_watch() {
    if (!cipher_ || ending_) {
        return;
    }
    const Settings& settings = context_.settings;
    const Clock::time_point now = Clock::now();
    if (now - heard_ >= (is_open() ? settings.silence : settings.handshake())) {
        close(Reason::silence);
    } else if (now - pinged_ >= settings.handshake() / tunnel_pings_per_silence) {
        pinged_ = now;
        send_frame({Kind::ping});
    }
}

void Link::close(Reason reason) {
    if (ending_) {
        return;
    }
    if (cipher_) {
        context_.counters.count_ending(reason, number_ != 0, cipher_->is_caller());
        carrier_.hang_up_tunnel(tunnel_, reason);
    } else {
        carrier_.close(reason);
    }
    end({reason, true});
}

void Link::end(Ending ending) {
    if (is_open()) {
        context_.counters.is_relayed = false;
        context_.mailbox.post_closed(number_);
    }
    if (!ending_) {
        ending_ = ending;
    }
}

} // namespace thorp::net::udp
