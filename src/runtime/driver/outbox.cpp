#include "runtime/driver/outbox.hpp"

#include "sim/wording/rendering.hpp"

namespace thorp {
namespace {

// A record is a thorp_event whose texts follow it, each with a zero after it.
constexpr std::array event_texts{&thorp_event::person_key, &thorp_event::text,
                                 &thorp_event::subject,    &thorp_event::other_key,
                                 &thorp_event::place_key,  &thorp_event::about_key};

thorp_event heading_of(const uint8_t* record) {
    thorp_event event;
    std::memcpy(&event, record, sizeof event);
    return event;
}

size_t text_bytes_of(const thorp_event& event) {
    size_t bytes = 0;
    for (const auto text : event_texts) {
        bytes += static_cast<size_t>((event.*text).size) + 1;
    }
    return bytes;
}

} // namespace

Outbox::Outbox(const Settings& settings, const ZoneSpace& space, Roster& roster)
    : EventSink(settings.muted_kinds), settings_(settings), space_(space), roster_(roster),
      channels_{OutChannel(settings.channel_bytes), OutChannel(settings.channel_bytes)} {}

void Outbox::emit(Time time, const Event& event) {
    // A guest that catches up may hear of a slot's new occupant before the old one's going.
    if (event.kind == EventKind::person_added ||
        (event.kind == EventKind::person_removed && roster_.has(event.who))) {
        roster_.set(event.who.slot,
                    event.kind == EventKind::person_added ? event.who.generation : 0);
    }
    if (event.kind == EventKind::command_failed) {
        refusals_.note(event.ticket);
    } else if (event.kind == EventKind::reloaded || event.kind == EventKind::resynced ||
               event.kind == EventKind::session_changed ||
               event.kind == EventKind::planner_failed) {
        refusals_.note(Refusals::any_ticket);
    }
    if (is_muted(event.kind)) {
        return;
    }
    const String spoken = event.has_wording() ? render(*language(), event.text) : String();
    const std::string_view text =
        shortened(event.has_wording() ? spoken : event.text, max_event_text_bytes);
    const thorp_event heading{.kind = static_cast<int32_t>(event.kind),
                              .place = event.place,
                              .time_milliseconds = time,
                              .sequence = ++sequence_,
                              .ticket = event.ticket,
                              .person = {event.who.bits()},
                              .other = {event.other.bits()},
                              .person_number = event.person_number,
                              .person_key = {nullptr, event.key.size()},
                              .text = {nullptr, text.size()},
                              .subject = {nullptr, event.subject.size()},
                              .other_key = {nullptr, event.other_key.size()},
                              .value = event.value,
                              .question = event.question,
                              .position = event.position != nullptr
                                              ? space_.to_global(*event.position)
                                              : thorp_position{},
                              .log_slot = event.style.slot,
                              .log_colour = event.style.colour,
                              .log_seconds = event.style.seconds,
                              .reserved = 0,
                              .place_key = {nullptr, event.place_key.size()},
                              .about = {event.about.bits()},
                              .about_key = {nullptr, event.about_key.size()}};
    record_.resize(sizeof heading);
    std::memcpy(record_.data(), &heading, sizeof heading);
    for (const std::string_view part :
         {event.key, text, event.subject, event.other_key, event.place_key, event.about_key}) {
        record_.insert(record_.end(), part.begin(), part.end());
        record_.push_back(0);
    }
    OutChannel& channel = channels_[event.is_crucial() ? 0 : 1];
    if (channel.backlog.empty() && channel.ring.push(record_)) {
        return;
    }
    if (event.is_crucial() || settings_.keep_every_event) {
        channel.backlog.insert(channel.backlog.end(), record_.begin(), record_.end());
    } else {
        ++dropped_;
    }
}

void Outbox::refill() {
    for (OutChannel& channel : channels_) {
        while (channel.refilled < channel.backlog.size()) {
            const size_t size =
                sizeof(thorp_event) + text_bytes_of(heading_of(&channel.backlog[channel.refilled]));
            if (!channel.ring.push(std::span(channel.backlog).subspan(channel.refilled, size))) {
                break;
            }
            channel.refilled += size;
        }
        if (2 * channel.refilled >= channel.backlog.size()) {
            channel.backlog.erase(channel.backlog.begin(),
                                  channel.backlog.begin() +
                                      static_cast<ptrdiff_t>(std::exchange(channel.refilled, 0)));
        }
    }
}

bool Outbox::is_backlog_full() const {
    size_t waiting = 0;
    for (const OutChannel& channel : channels_) {
        waiting += channel.backlog.size() - channel.refilled;
    }
    return waiting > settings_.backlog_bytes;
}

uint32_t Outbox::take(ChannelKind which, uint32_t most,
                      FunctionRef<void(const thorp_event&)> take) {
    OutChannel& channel = channels_[static_cast<size_t>(which)];
    size_t used = 0;
    uint32_t count = 0;
    for (; count < most && !channel.ring.front().empty(); ++count) {
        const std::span<const uint8_t> record = channel.ring.front();
        thorp_event event = heading_of(record.data());
        if (used + text_bytes_of(event) > channel.text.size()) {
            break;
        }
        std::memcpy(&channel.text[used], &record[sizeof event], text_bytes_of(event));
        for (const auto text : event_texts) {
            (event.*text).data = &channel.text[used];
            used += static_cast<size_t>((event.*text).size) + 1;
        }
        channel.ring.pop();
        take(event);
    }
    return count;
}

} // namespace thorp
