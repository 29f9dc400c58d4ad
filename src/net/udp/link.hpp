// One end of a link between the host and a guest.
#pragma once

#include "net/udp/connection.hpp"

namespace thorp::net::udp {

/// It runs straight over a connection, or through a tunnel that a relay carries. A tunnel has a
/// handshake and a cipher of its own, from end to end.
class Link {
public:
    Link(Context& context, Connection& carrier);
    /// If the cipher is a caller's, this dials.
    Link(Context& context, Connection& carrier, uint32_t tunnel, Cipher cipher);

    [[nodiscard]] const Connection& carrier() const { return carrier_; }
    [[nodiscard]] uint32_t tunnel() const { return tunnel_; }
    /// 0 until it has opened.
    [[nodiscard]] uint64_t number() const { return number_; }
    [[nodiscard]] bool is_open() const { return number_ != 0 && !ending_; }
    /// The far end has proved itself, and the owner should now open or close this.
    [[nodiscard]] bool awaits_opening() const { return is_proved_ && number_ == 0 && !ending_; }
    [[nodiscard]] const std::optional<Ending>& ending() const { return ending_; }

    void open();
    /// Takes a frame that has this link's tunnel number. A bad one closes the link.
    void take(const Frame& frame);
    void send(View message) { send_frame({Kind::message, 0, message}); }
    /// A relay could keep its connections up and pass nothing on, so a tunnel has its own watch.
    void keep_watch();
    void close(Reason reason);
    /// It has ended, and there is nobody to tell but the user.
    void end(Ending ending);

private:
    void take_record(Cipher& cipher, View record);
    void take_plain(const Frame& frame);
    void send_frame(const Frame& frame);
    void queue(const Frame& frame);

    Context& context_;
    Connection& carrier_;
    uint32_t tunnel_ = 0;
    std::optional<Cipher> cipher_;
    Allowance frames_{message_rate};
    uint64_t number_ = 0;
    bool is_proved_ = false;
    std::optional<Ending> ending_;
    Clock::time_point heard_ = Clock::now();
    Clock::time_point pinged_ = Clock::now();
};

} // namespace thorp::net::udp
