#include "command/recorders.hpp"

#include "command/csv.hpp"
#include "command/event_forms.hpp"

#include <fmt/format.h>

namespace app {
namespace {

std::string json_text(thorp_text text) { return Json(thorp::view_of(text)).dump(); }

} // namespace

void EventLog::write(const thorp_event& event) {
    // NOLINTNEXTLINE(readability-qualified-auto): an array's iterator need not be a pointer.
    const auto form =
        std::find_if(event_forms.begin(), event_forms.end(),
                     [&](const EventForm& known) { return known.kind == event.kind; });
    if (form == event_forms.end()) {
        return;
    }
    std::string line = fmt::format(R"({{"t": {}, "kind": "{}")",
                                   static_cast<double>(event.time_milliseconds) / 1000, form->name);
    if (event.person_key.size != 0) {
        line += fmt::format(R"(, "who": {})", json_text(event.person_key));
    }
    if (event.subject.size != 0 && !form->subject.empty()) {
        line += fmt::format(R"(, "{}": {})", form->subject, json_text(event.subject));
    }
    if (event.other_key.size != 0 && !form->other.empty()) {
        line += fmt::format(R"(, "{}": {})", form->other, json_text(event.other_key));
    }
    for (const auto& [name, key] :
         {std::pair{form->place, event.place_key}, std::pair{form->about, event.about_key}}) {
        if (key.size != 0 && !name.empty()) {
            line += fmt::format(R"(, "{}": {})", name, json_text(key));
        }
    }
    if (!form->value.empty()) {
        line += fmt::format(R"(, "{}": {:g})", form->value, event.value);
    }
    if (event.question != 0) {
        line += fmt::format(R"(, "question": {})", event.question);
    }
    if (!form->text.empty()) {
        line += fmt::format(R"(, "{}": {})", form->text, json_text(event.text));
    }
    file_.write(line + "}\n");
}

Trace::Trace(const std::string& path, const Json& town_facts) : file_(path) {
    for (const Json& zone : town_facts.at("zones")) {
        zones_.push_back(csv_field(zone.get<std::string>()));
    }
    file_.write("t_s,who,zone,x_m,y_m,z_m,body_rad,head_rad,circle\n");
}

void Trace::note(const thorp_event& event) {
    if (event.kind == THORP_EVENT_SHOWN) {
        keys_[event.person.bits] = csv_field(thorp::view_of(event.person_key));
    } else if (event.kind == THORP_EVENT_HIDDEN) {
        keys_.erase(event.person.bits);
    }
}

void Trace::write(int64_t milliseconds, std::span<const thorp_body> bodies) {
    fmt::memory_buffer rows;
    for (const thorp_body& body : bodies) {
        fmt::format_to(std::back_inserter(rows),
                       "{}.{:03},{},{},{:.4f},{:.4f},{:.4f},{:.3f},{:.3f},{}\n",
                       milliseconds / 1000, milliseconds % 1000, keys_.at(body.person.bits),
                       zones_.at(body.zone), body.at.x, body.at.y, body.at.z, body.facing,
                       body.head_facing, body.circle);
    }
    file_.write({rows.data(), rows.size()});
}

} // namespace app
