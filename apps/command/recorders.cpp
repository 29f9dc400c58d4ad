#include "command/recorders.hpp"

#include "command/csv.hpp"

#include <fmt/format.h>

namespace app {
namespace {

struct EventForm {
    int32_t kind;
    std::string_view name;
    std::string_view text_field;
    std::string_view subject_field = "thing";
    std::string_view other_field = "other";
    std::string_view value_field{};
};

constexpr std::array event_forms{
    EventForm{THORP_EVENT_PERSON_ADDED, "added", {}},
    EventForm{THORP_EVENT_PERSON_REMOVED, "removed", {}},
    EventForm{THORP_EVENT_SHOWN, "shown", {}},
    EventForm{THORP_EVENT_HIDDEN, "hidden", {}},
    EventForm{THORP_EVENT_ORDER_DONE, "order_done", {}},
    EventForm{THORP_EVENT_ORDER_FAILED, "order_failed", "reason"},
    EventForm{THORP_EVENT_COMMAND_FAILED, "command_failed", "reason"},
    EventForm{THORP_EVENT_ACTIVITY, "activity", "activity"},
    EventForm{THORP_EVENT_LOG, "log", "message"},
    EventForm{THORP_EVENT_REMARK, "remark", "reason"},
    EventForm{THORP_EVENT_HELD, "held", "owner"},
    EventForm{THORP_EVENT_RELEASED, "released", {}},
    EventForm{THORP_EVENT_KNOCKED_OUT, "knocked_out", {}},
    EventForm{THORP_EVENT_REVIVED, "revived", {}},
    EventForm{THORP_EVENT_DIED, "died", "cause"},
    EventForm{THORP_EVENT_WARPED, "warped", {}},
    EventForm{THORP_EVENT_CLAIMED, "claimed", "verb"},
    EventForm{THORP_EVENT_USED, "used", "outcome"},
    EventForm{THORP_EVENT_THING_CHANGED, "thing_changed", "state"},
    EventForm{THORP_EVENT_QUESTION, "question", "asks"},
    EventForm{THORP_EVENT_GATHERING_BEGAN, "gathering_began", "gathering"},
    EventForm{THORP_EVENT_GATHERING_ENDED, "gathering_ended", "gathering"},
    EventForm{THORP_EVENT_LEARNED, "learned", "source", "incident", "from", "knows_culprit"},
    EventForm{THORP_EVENT_GOSSIP, "gossip", "source", "news", "from"},
    EventForm{THORP_EVENT_REACTED, "reacted", "reaction", "incident"},
    EventForm{THORP_EVENT_CHANGED, "changed", "topic", "key", "other", "value"},
    EventForm{THORP_EVENT_BUILT, "built", {}, "place"},
    EventForm{
        THORP_EVENT_BUILDING_CHANGED, "building_changed", "change", "place", {}, "improvements"},
    EventForm{THORP_EVENT_MILESTONE, "milestone", "milestone", "key"},
    EventForm{THORP_EVENT_SHIP, "ship", {}, "ship", {}, "traded"},
    EventForm{THORP_EVENT_DECIDED, "decided", "decision", "faction"},
    EventForm{THORP_EVENT_PLANNER_FAILED, "planner_failed", "how", "planner"},
    EventForm{THORP_EVENT_RELOADED, "reloaded", {}},
    EventForm{THORP_EVENT_PLAYER_JOINED, "player_joined", {}, "name", {}, "player"},
    EventForm{THORP_EVENT_PLAYER_LEFT, "player_left", "reason", "name", {}, "player"},
    EventForm{THORP_EVENT_CLAIM_HEARD, "claim_heard", "verb"},
    EventForm{THORP_EVENT_DIVERGED, "diverged", "subsystem", {}, {}, "player"},
    EventForm{THORP_EVENT_RESYNCED, "resynced", "how"},
    EventForm{THORP_EVENT_SESSION_CHANGED, "session_changed", "reason", "state"},
    EventForm{THORP_EVENT_ZONE_FAILED, "zone_failed", "reason", "zone"},
};

std::string json_text(thorp_text text) { return Json(thorp::view_of(text)).dump(); }

} // namespace

void EventLog::write(const thorp_event& event) {
    const auto* form =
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
    if (event.subject.size != 0) {
        line += fmt::format(R"(, "{}": {})", form->subject_field, json_text(event.subject));
    }
    if (event.other_key.size != 0) {
        line += fmt::format(R"(, "{}": {})", form->other_field, json_text(event.other_key));
    }
    if (!form->value_field.empty()) {
        line += fmt::format(R"(, "{}": {:g})", form->value_field, event.value);
    }
    if (event.question != 0) {
        line += fmt::format(R"(, "question": {})", event.question);
    }
    if (!form->text_field.empty()) {
        line += fmt::format(R"(, "{}": {})", form->text_field, json_text(event.text));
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
