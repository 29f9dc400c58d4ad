#include "common/diary.hpp"

#include "common/pages.hpp"

#include <algorithm>

namespace app {

void Diary::note(const thorp_event& event) {
    const std::string who(thorp::view_of(event.person_key));
    if (event.kind == THORP_EVENT_DOING) {
        begin(
            who, event.time_milliseconds,
            {std::string(thorp::view_of(event.text)), std::string(thorp::view_of(event.subject))});
    } else if (event.kind == THORP_EVENT_PERSON_ADDED && !people_.contains(who)) {
        begin(who, event.time_milliseconds, {"waiting", ""});
    } else if (event.kind == THORP_EVENT_PERSON_REMOVED) {
        end(who, event.time_milliseconds);
    } else if (event.kind == THORP_EVENT_RELOADED || event.kind == THORP_EVENT_RESYNCED) {
        has_missed_events_ = true;
    }
}

void Diary::keep_up(thorp::World& world) {
    if (!std::exchange(has_missed_events_, false)) {
        return;
    }
    thorp::View view;
    check(world.copy_view(view));
    thorp::Reader reader;
    check(world.begin_read(0, reader));
    std::vector<std::string> here;
    for_records(reader, &thorp::Reader::doings, [&](const Json& line) {
        begin(here.emplace_back(line.at("key").get<std::string>()), view.time_milliseconds,
              {line.at("doing").get<std::string>(), line.value("place", "")});
    });
    std::sort(here.begin(), here.end());
    end_all_but(here, view.time_milliseconds);
}

void Diary::close(int64_t milliseconds) { end_all_but({}, milliseconds); }

void Diary::begin(const std::string& who, int64_t milliseconds, Doing doing) {
    const auto [entry, is_new] = people_.try_emplace(who);
    auto& [before, present] = entry->second;
    if (is_new) {
        present = {milliseconds, std::move(doing)};
    } else if (milliseconds <= present.start && before && before->doing == doing) {
        present = std::move(*before);
        before.reset();
    } else if (milliseconds <= present.start) {
        present.doing = std::move(doing);
    } else if (doing != present.doing) {
        if (before) {
            write(who, *before, present.start);
        }
        before = std::exchange(present, {milliseconds, std::move(doing)});
    }
}

void Diary::end(const std::string& who, int64_t milliseconds) {
    if (const auto entry = people_.find(who); entry != people_.end()) {
        const auto& [before, present] = entry->second;
        if (before) {
            write(who, *before, present.start);
        }
        write(who, present, milliseconds);
        people_.erase(entry);
    }
}

void Diary::end_all_but(const std::vector<std::string>& keys, int64_t milliseconds) {
    std::vector<std::string> gone;
    for (const auto& [who, latest] : people_) {
        if (!std::binary_search(keys.begin(), keys.end(), who)) {
            gone.push_back(who);
        }
    }
    std::sort(gone.begin(), gone.end());
    for (const std::string& who : gone) {
        end(who, milliseconds);
    }
}

void Diary::write(const std::string& who, const Episode& episode, int64_t end) {
    if (episode.start < end) {
        write_row_(who, episode.start, end, episode.doing);
    }
}

} // namespace app
