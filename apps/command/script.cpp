#include "command/script.hpp"

#include "command/verbs.hpp"
#include "common/files.hpp"

#include <set>

namespace app {
namespace {

/// Returns the line's last ticket.
thorp_ticket send(const ScriptLine& line, thorp::World& world) {
    const std::span<const Verb> verbs = all_verbs();
    std::vector<std::string_view> names;
    for (const Verb& verb : verbs) {
        names.push_back(verb.name);
    }
    thorp_ticket ticket = 0;
    check(verbs[line.one_of("do", "verb", names)].send(line, world, ticket), line.where());
    return ticket;
}

} // namespace

Script::Script(const std::string& path, std::string_view contents, const thorp::Town& town) {
    thorp::World rehearsal = create_empty_world(town); // It checks arguments, and is never stepped.
    int64_t latest = 0;
    for (const Line& text : lines_of(contents, path)) {
        const ScriptLine& line =
            lines_.emplace_back(fmt::format("{}:{}", path, text.number), text.text, town);
        send(line, rehearsal);
        if (line.milliseconds("t") < std::exchange(latest, line.milliseconds("t"))) {
            line.refuse("lines must be in time order, but this one is earlier than the one before");
        }
    }
}

void Script::check_incidents(thorp::World& world) const {
    thorp::Reader reader;
    check(world.begin_read(0, reader));
    std::set<std::string_view> added;
    for (const ScriptLine& line : lines_) {
        if (line.text("do") == "add_person" || line.text("do") == "add_avatar") {
            added.insert(line.text("key"));
        }
        for (const char* field : {"who", "victim"}) {
            // Generated people may yet be born, or move in.
            const std::string_view key =
                line.text("do") == "incident" ? line.optional_text(field) : "";
            if (thorp_person_id person{}; !key.empty() && !added.contains(key) &&
                                          !key.starts_with("citizen-") &&
                                          reader.find_person(key, person) != THORP_OK) {
                line.refuse(fmt::format("the incident is about '{}', who is not in the town", key));
            }
        }
    }
}

void Script::pass_over(int64_t milliseconds) {
    while (next_due() <= milliseconds) {
        ++next_;
    }
}

int64_t Script::next_due() const {
    return next_ < lines_.size() ? lines_[next_].milliseconds("t") : INT64_MAX;
}

void Script::send_due(int64_t now, thorp::World& world) {
    for (; next_due() <= now; ++next_) {
        line_by_last_ticket_[send(lines_[next_], world)] = next_;
    }
}

std::string Script::where(thorp_ticket ticket) const {
    const auto found = line_by_last_ticket_.lower_bound(ticket);
    return found != line_by_last_ticket_.end() ? lines_[found->second].where() : "a command";
}

} // namespace app
