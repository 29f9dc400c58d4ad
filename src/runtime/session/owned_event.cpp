#include "runtime/session/owned_event.hpp"

#include "base/text.hpp"
#include "sim/wording/wording.hpp"

namespace thorp {
namespace {

size_t longest_text_of(const Event& event) {
    return event.has_wording() ? max_wording_bytes : max_event_text_bytes;
}

} // namespace

OwnedEvent::OwnedEvent(Time when, const Event& event)
    : time(when), event_(event),
      texts_{String(event.key),       String(shortened(event.text, longest_text_of(event))),
             String(event.subject),   String(event.other_key),
             String(event.place_key), String(event.about_key)},
      position_(event.position != nullptr ? std::optional(*event.position) : std::nullopt) {}

Event OwnedEvent::get() const {
    Event event = event_;
    event.key = texts_[0];
    event.text = texts_[1];
    event.subject = texts_[2];
    event.other_key = texts_[3];
    event.place_key = texts_[4];
    event.about_key = texts_[5];
    event.position = position_ ? &*position_ : nullptr;
    return event;
}

void describe(Archive& archive, OwnedEvent& owned) {
    Event& event = owned.event_;
    archive.field("time", owned.time, time_range);
    archive.field("kind", event.kind, last_event_kind);
    archive.field("ticket", event.ticket);
    const bool is_of_the_runtime = event.kind > EventKind::reloaded && event.kind < EventKind::deed;
    require(event.kind >= EventKind::person_added && !is_of_the_runtime && event.is_crucial(),
            "an event is of no crucial kind");
    for (PersonId* id : {&event.who, &event.other, &event.about}) {
        archive.field("slot", id->slot);
        archive.field("generation", id->generation);
    }
    require(event.who.slot < max_people ||
                (event.kind != EventKind::person_added && event.kind != EventKind::person_removed),
            "an event is about nobody");
    archive.optional_index("place", event.place, max_places);
    archive.field("number", event.person_number);
    archive.field("value", event.value);
    archive.field("question", event.question);
    for (String& text : owned.texts_) {
        archive.text("text", text,
                     &text == &owned.texts_[1] ? longest_text_of(event) : max_event_text_bytes);
        require(is_utf8(text), "an event's text is not UTF-8");
    }
    bool has_position = owned.position_.has_value();
    archive.field("has_position", has_position);
    if (has_position) {
        archive.record("position", owned.position_ ? *owned.position_ : owned.position_.emplace(),
                       max_zones);
    }
}

} // namespace thorp
