#include "sim/life/store/attempts.hpp"

namespace thorp {
namespace {

void describe_deed(Archive& archive, Deed& deed, const Rules& rules, uint32_t places) {
    archive.index("deed", deed.kind, rules.deeds.size());
    describe(archive, "actor", deed.actor);
    describe(archive, "target", deed.target);
    archive.optional_index("place", deed.place, places);
    archive.field("prompt", deed.prompt, Prompt::commanded);
    archive.field("links", deed.links, {0, longest_chain});
}

/// False if the new files lack it.
bool translate_deed(Deed& deed, const Translation& translation) {
    translation.deeds.apply(deed.kind);
    translation.places.apply(deed.place);
    return deed.kind != no_index;
}

} // namespace

void for_grounds(const Rules& rules, const Deed& deed, bool of_target,
                 FunctionRef<void(const Pattern&, const Clause&)> visit) {
    const DeedRule& rule = rules.deeds[deed.kind];
    const bool has_motive = !of_target && deed.prompt == Prompt::own_accord;
    for (const uint32_t pattern :
         {has_motive ? rule.motive : no_index, of_target ? rule.target : rule.actor}) {
        if (pattern == no_index || deed.prompt == Prompt::commanded) {
            continue;
        }
        for (const Clause& clause : rules.patterns[pattern].clauses) {
            if (!clause.is_negated || clause.asked.empty()) {
                visit(rules.patterns[pattern], clause);
            }
        }
    }
}

Time Attempts::quiet_until() const {
    Time time = never;
    for (const Attempt& attempt : under_way) {
        time = std::min(time, attempt.looks_at);
    }
    return time;
}

void Attempts::keep(const PastDeed& deed) {
    if (past_.size() < max_deeds_kept) {
        past_.reserve(max_deeds_kept);
        past_.push_back(deed);
    } else {
        past_[std::exchange(oldest_, (oldest_ + 1) % max_deeds_kept)] = deed;
    }
}

Vector<PastDeed> Attempts::past_of(PersonTag tag) const {
    Vector<PastDeed> theirs;
    for (size_t age = 0; age < past_.size(); ++age) {
        if (const PastDeed& past = past_[(oldest_ + age) % past_.size()];
            past.deed.actor == tag || past.deed.target == tag) {
            theirs.push_back(past);
        }
    }
    return theirs;
}

void Attempts::describe_state(Archive& archive, const Rules& rules, uint32_t places) {
    archive.begin_record("deeds");
    archive.record("asking", asking);
    archive.field("serial", serial);
    archive.list("under_way", under_way, max_attempts, [&](Attempt& attempt) {
        archive.begin_record({});
        describe_deed(archive, attempt.deed, rules, places);
        archive.field("stage", attempt.stage, Attempt::Stage::over);
        archive.field("looks_at", attempt.looks_at, {0, 2 * latest_time});
        archive.field("gives_up_at", attempt.gives_up_at, {0, 2 * latest_time});
        archive.field("question", attempt.question);
        archive.end_record();
        require(attempt.looks_at % life_step == 0, "a deed is out of place");
    });
    archive.list("past", past_, max_deeds_kept, [&](PastDeed& past) {
        archive.begin_record({});
        describe_deed(archive, past.deed, rules, places);
        archive.field("time", past.time, time_range);
        archive.field("outcome", past.outcome, DeedOutcome::refused);
        size_t count =
            past.grounds.found.size() -
            static_cast<size_t>(std::ranges::count(past.grounds.found, Grounds::unknown));
        archive.begin_list("grounds", count, past.grounds.found.size());
        for (int16_t& found : std::span(past.grounds.found).first(count)) {
            archive.field({}, found, {Grounds::unknown + 1, INT16_MAX});
        }
        archive.end_list();
        archive.end_record();
    });
    archive.index("oldest", oldest_, past_.size() == max_deeds_kept ? max_deeds_kept : 1);
    archive.end_record();
}

void Attempts::take_over(const Attempts& old, const Translation& translation) {
    asking = old.asking;
    serial = old.serial;
    for (Attempt attempt : old.under_way) {
        if (translate_deed(attempt.deed, translation)) {
            add(attempt);
        }
    }
    for (size_t age = 0; age < old.past_.size(); ++age) {
        if (PastDeed past = old.past_[(old.oldest_ + age) % old.past_.size()];
            translate_deed(past.deed, translation)) {
            past.grounds = {}; // The new files may ask other things.
            keep(past);
        }
    }
}

} // namespace thorp
