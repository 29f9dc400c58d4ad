#include "sim/life/store/voices.hpp"

namespace thorp {
namespace {

/// Whatever would have to wait for more lines than this has lost its moment.
constexpr int64_t longest_wait_in_lines = 6;

/// It is said at once or not at all.
bool is_remark(Prompting prompting) {
    return prompting == Prompting::chat || prompting == Prompting::bumped ||
           prompting == Prompting::pressed || prompting == Prompting::cold;
}

} // namespace

bool Voices::shares_talk(const Cue& cue, PersonTag other) const {
    const uint32_t slot = people_.find(other);
    const uint32_t group = people_[slot_of(cue.speaker)].membership.group;
    return other == cue.speaker || other == cue.listener ||
           (group != no_index && slot != no_index && people_[slot].membership.group == group);
}

void Voices::schedule(Cue cue) {
    const Time pause = round_up(from_seconds(content_.beliefs.pause_s), life_step);
    const Time now = clock_.life_now();
    // Two who pass greet each other together, and a cry waits for nobody.
    const bool waits = cue.prompting != Prompting::pass && cue.prompting != Prompting::react;
    const auto is_in_the_way = [&](PersonTag other) {
        return waits ? shares_talk(cue, other) : other == cue.speaker;
    };
    cue.due_at = now;
    for (size_t age = 0; age < said_.size() && said_at(age).time + pause > now; ++age) {
        cue.due_at = is_in_the_way(said_at(age).speaker)
                         ? std::max(cue.due_at, said_at(age).time + pause)
                         : cue.due_at;
    }
    for (const Cue& other : cues_) {
        if (other.prompting == cue.prompting && other.account.incident == cue.account.incident &&
            is_in_the_way(other.speaker)) {
            return; // Once is enough for a whole circle.
        }
        cue.due_at =
            is_in_the_way(other.speaker) ? std::max(cue.due_at, other.due_at + pause) : cue.due_at;
    }
    cue.due_at = cue.prompting == Prompting::react ? now : cue.due_at;
    const Time patience = is_remark(cue.prompting) || !waits ? 0 : longest_wait_in_lines * pause;
    if (cues_.size() < max_cues && cue.due_at <= now + patience) {
        cues_.push_back(cue);
    }
}

void Voices::take_due(Vector<Cue>& due) {
    const auto is_due = [&](const Cue& cue) { return cue.due_at <= clock_.life_now(); };
    due.clear();
    std::ranges::copy_if(cues_, std::back_inserter(due), is_due);
    std::erase_if(cues_, is_due);
}

Time Voices::quiet_until() const {
    return cues_.empty() ? never : std::ranges::min(cues_, {}, &Cue::due_at).due_at;
}

void Voices::note_said(PersonTag speaker, uint32_t text) {
    said_.resize(std::min<size_t>(said_.size() + 1, lines_remembered));
    said_[said_count_ % lines_remembered] = {speaker, text, clock_.life_now()};
    last_said_[text] = ++said_count_;
}

Vector<uint32_t> Voices::lately_said_by(PersonTag speaker) const {
    const Time since = clock_.life_now() - from_seconds(content_.beliefs.lately_s);
    Vector<uint32_t> texts;
    for (size_t age = 0; age < said_.size() && said_at(age).time > since; ++age) {
        if (said_at(age).speaker == speaker || speaker == PersonTag::nobody) {
            texts.push_back(said_at(age).text);
        }
    }
    sort_and_thin(texts);
    return texts;
}

void Voices::describe_state(Archive& archive) {
    archive.begin_record("voices");
    archive.list("cues", cues_, max_cues, [&](Cue& cue) {
        archive.begin_record({});
        archive.field("prompting", cue.prompting, Prompting::chat);
        describe(archive, "speaker", cue.speaker);
        describe(archive, "listener", cue.listener);
        archive.index("row", cue.row, max_rule_entries);
        archive.record("account", cue.account);
        archive.field("due_at", cue.due_at, {0, 2 * latest_time});
        archive.end_record();
    });
    archive.field("said_count", said_count_);
    archive.list("said", said_, lines_remembered, [&](Said& said) {
        archive.begin_record({});
        describe(archive, "speaker", said.speaker);
        archive.index("text", said.text, content_.speech.text_count);
        archive.field("time", said.time, time_range);
        archive.end_record();
    });
    archive.end_record();
}

void Voices::reset_caches() {
    const auto is_off_the_grid = [](const Cue& cue) { return cue.due_at % life_step != 0; };
    require(said_.size() == std::min<uint64_t>(said_count_, lines_remembered) &&
                said_count_ < uint64_t{1} << 62U && std::ranges::none_of(cues_, is_off_the_grid),
            "what has been said is out of place");
    std::ranges::fill(last_said_, 0);
    for (size_t age = said_.size(); age-- > 0;) {
        last_said_[said_at(age).text] = said_count_ - age;
    }
}

} // namespace thorp
