#include "sim/world/questions.hpp"

#include "sim/life/store/people.hpp"
#include "sim/protocol/command_table.hpp"

#include <algorithm>

namespace thorp {

Vector<Questions::Question>::iterator Questions::place_for(uint32_t slot) {
    return std::partition_point(pending_.begin(), pending_.end(),
                                [&](const Question& question) { return question.slot < slot; });
}

bool Questions::may_appear(uint32_t slot, const Position& position) {
    const Person& person = people_[slot];
    if (asking_.milliseconds == 0 || person.is_avatar) {
        return true;
    }
    const auto known = place_for(slot);
    if (known != pending_.end() && known->slot == slot) {
        return known->answer == Answer::yes;
    }
    pending_.insert(known,
                    {slot, ++asked_, round_up(clock_.now() + asking_.milliseconds, life_step)});
    events_.emit(clock_.now(),
                 people_.event_about(slot, {.kind = EventKind::question,
                                            .text = "spot_free",
                                            .question = uint64_t{asked_} * max_people + slot,
                                            .position = &position}));
    return false;
}

void Questions::look_again_at(uint32_t slot) {
    if (people_[slot].alive && people_[slot].detail == Detail::tracked) {
        people_.note_moved(slot);
    }
}

void Questions::forget(uint32_t slot) {
    if (const auto known = place_for(slot); known != pending_.end() && known->slot == slot) {
        pending_.erase(known);
    }
}

void Questions::step() {
    // A yes is good only for the moment, so it goes at the next grid line.
    const auto is_due = [&](const Question& question) {
        return question.answer == Answer::yes || question.deadline <= clock_.now();
    };
    for (Question& question : pending_) {
        if (is_due(question)) {
            look_again_at(question.slot);
            const bool is_granted = question.answer == Answer::awaited && asking_.usual_answer;
            question.answer = is_granted ? Answer::yes : Answer::no;
            question.deadline = std::min(question.deadline, clock_.now());
        }
    }
    std::erase_if(pending_, [&](const Question& question) {
        return question.answer == Answer::no && is_due(question);
    });
}

void Questions::handle(const SetAsking& command, Ticket /*ticket*/) {
    asking_ = command;
    if (command.milliseconds == 0) {
        for (const Question& question : std::exchange(pending_, {})) {
            look_again_at(question.slot);
        }
    }
}

/// A reply that comes after its deadline is no error.
void Questions::handle(const Reply& command, Ticket /*ticket*/) {
    const auto slot = static_cast<uint32_t>(command.question % max_people);
    const auto known = place_for(slot);
    if (known != pending_.end() && known->slot == slot &&
        known->serial == command.question / max_people && known->answer == Answer::awaited) {
        known->answer = command.yes ? Answer::yes : Answer::no;
        look_again_at(slot);
    }
}

void Questions::describe_state(Archive& archive) {
    archive.record("asking", asking_);
    archive.field("asked", asked_);
    archive.list("pending", pending_, max_people, [&](Question& question) {
        archive.begin_record({});
        archive.index("slot", question.slot, people_.slot_count());
        archive.field("serial", question.serial);
        archive.field("deadline", question.deadline, {0, 2 * latest_time});
        archive.field("answer", question.answer, Answer::no);
        archive.end_record();
    });
}

void Questions::add_handlers(CommandTable& table) {
    table.add<SetAsking>(*this);
    table.add<Reply>(*this);
}

} // namespace thorp
