#include "runtime/session/coop/channel.hpp"

#include "base/system.hpp"

namespace thorp {

namespace {

enum class FrameKind : uint8_t { whole, first_piece, next_piece, pulse };

constexpr size_t piece_bytes = THORP_MAX_MESSAGE_BYTES - 16;
constexpr int64_t window_bytes = 512 << 10;
constexpr Time pulse_interval = 500;
constexpr int most_packets_at_once = 16384;

} // namespace

void Transport::flood(std::span<const uint8_t> message) const {
    if (hooks_.flood != nullptr) {
        hooks_.flood(hooks_.user, {message.data(), message.size()});
    }
}

void Transport::receive(FunctionRef<void(int32_t, uint64_t, std::span<const uint8_t>)> take) const {
    thorp_packet packet{};
    for (int count = 0; count < most_packets_at_once && hooks_.receive(hooks_.user, &packet) != 0;
         ++count) {
        const thorp_bytes contents = std::exchange(packet.contents, {});
        take(packet.kind, packet.link,
             {static_cast<const uint8_t*>(contents.data),
              static_cast<size_t>(contents.data != nullptr ? contents.size : 0)});
    }
}

Time Transport::now() const {
    return is_simulated() ? std::clamp<Time>(hooks_.now(hooks_.user), 0, latest_time)
                          : system::now_nanoseconds() / nanoseconds_per_millisecond;
}

void Channel::send(Shared<Bytes> message) {
    waiting_bytes_ += message->size();
    waiting_.push_back(std::move(message));
}

void Channel::send_frame(std::span<const uint8_t> frame) {
    sent_bytes_ += static_cast<int64_t>(frame.size());
    transport_.send(link_, frame);
}

void Channel::pump(Time now) {
    while (!waiting_.empty() && sent_bytes_ - confirmed_bytes_ < window_bytes) {
        const Bytes& message = *waiting_.front();
        const std::span piece = std::span(message).subspan(
            front_sent_, std::min(piece_bytes, message.size() - front_sent_));
        const FrameKind first =
            piece.size() == message.size() ? FrameKind::whole : FrameKind::first_piece;
        frame_.assign(1, static_cast<uint8_t>(front_sent_ == 0 ? first : FrameKind::next_piece));
        if (auto size = static_cast<int64_t>(message.size());
            frame_[0] == static_cast<uint8_t>(FrameKind::first_piece)) {
            BinaryWriter(frame_).field("size", size);
        }
        frame_.insert(frame_.end(), piece.begin(), piece.end());
        send_frame(frame_);
        waiting_bytes_ -= piece.size();
        front_sent_ += piece.size();
        if (front_sent_ == message.size()) {
            waiting_.pop_front();
            front_sent_ = 0;
        }
    }
    // A peer that has stopped listening gets no more of these either.
    if ((now >= next_pulse_at_ || received_bytes_ - reported_bytes_ >= window_bytes / 8) &&
        sent_bytes_ - confirmed_bytes_ < window_bytes * 3 / 2) {
        send_pulse(now);
    }
}

void Channel::send_pulse(Time now) {
    next_pulse_at_ = now + pulse_interval;
    reported_bytes_ = received_bytes_;
    Time echo = their_clock_ != never ? their_clock_ + now - heard_at_ : never;
    frame_.assign(1, static_cast<uint8_t>(FrameKind::pulse));
    BinaryWriter writer(frame_);
    writer.field("received", reported_bytes_);
    writer.field("clock", now);
    writer.optional_time("echo", echo);
    send_frame(frame_);
}

void Channel::take_pulse(BinaryReader& reader, Time now) {
    Time echo = never;
    reader.field("received", confirmed_bytes_, {confirmed_bytes_, sent_bytes_});
    reader.field("clock", their_clock_, time_range);
    reader.optional_time("echo", echo);
    heard_at_ = now;
    if (echo <= now) {
        round_trip_ = round_trip_ == 0 ? now - echo : (3 * round_trip_ + now - echo) / 4;
    }
}

void Channel::close(std::string_view reason) {
    const Shared<Bytes> goodbye = encode(Goodbye{String(shortened(reason, max_reason_bytes))});
    frame_.assign(1, static_cast<uint8_t>(FrameKind::whole));
    frame_.insert(frame_.end(), goodbye->begin(), goodbye->end());
    send_frame(frame_);
    transport_.close(link_);
}

std::optional<Bytes> Channel::take(std::span<const uint8_t> frame, Time now) {
    require(frame.size() <= THORP_MAX_MESSAGE_BYTES, "a message is too long");
    require(!frame.empty() && frame[0] <= static_cast<uint8_t>(FrameKind::pulse),
            "a frame is of no known kind");
    received_bytes_ += static_cast<int64_t>(frame.size());
    const auto kind = static_cast<FrameKind>(frame[0]);
    BinaryReader reader(frame.subspan(1));
    if (kind == FrameKind::whole) {
        return Bytes(reader.rest().begin(), reader.rest().end());
    }
    if (kind == FrameKind::pulse) {
        take_pulse(reader, now);
        return std::nullopt;
    }
    require((kind == FrameKind::first_piece) == (expected_bytes_ == 0),
            "a piece of a message is out of place");
    if (int64_t size = 0; kind == FrameKind::first_piece) {
        reader.field("size", size, {1, static_cast<int64_t>(largest_)});
        expected_bytes_ = static_cast<size_t>(size);
    }
    require(reader.rest().size() <= expected_bytes_ - partial_.size(),
            "a message is longer than it said");
    partial_.insert(partial_.end(), reader.rest().begin(), reader.rest().end());
    if (partial_.size() < expected_bytes_) {
        return std::nullopt;
    }
    expected_bytes_ = 0;
    return std::exchange(partial_, {});
}

} // namespace thorp
