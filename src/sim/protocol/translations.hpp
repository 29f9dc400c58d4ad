// From the fields of a public command to the record that is sent.
#pragma once

#include "sim/protocol/control_commands.hpp"
#include "sim/protocol/growth_commands.hpp"
#include "sim/protocol/life_commands.hpp"

namespace thorp {

// One for each command that has a `sent_as` in interface/. They throw InputError.
[[nodiscard]] Observe record_of(const given::Observe& command);
[[nodiscard]] Block record_of(const given::Block& command);
[[nodiscard]] AddThing record_of(const given::AddThing& command);
[[nodiscard]] SetLock record_of(const given::Lock& command);
[[nodiscard]] SetLock record_of(const given::Unlock& command);
[[nodiscard]] TakeHold record_of(const given::Hold& command);
[[nodiscard]] GiveOrder record_of(const given::Order& command);
[[nodiscard]] SetCondition record_of(const given::RemovePerson& command);
[[nodiscard]] SetCondition record_of(const given::KnockOut& command);
[[nodiscard]] SetCondition record_of(const given::Revive& command);
[[nodiscard]] SetCondition record_of(const given::Kill& command);
[[nodiscard]] SetFact record_of(const given::SetFact& command);
[[nodiscard]] SetKnowledge record_of(const given::Tell& command);
[[nodiscard]] SetKnowledge record_of(const given::Blame& command);
[[nodiscard]] SetKnowledge record_of(const given::Forget& command);
[[nodiscard]] SetSystem record_of(const given::SetSystem& command);
[[nodiscard]] Gather record_of(const given::Gather& command);
[[nodiscard]] Build record_of(const given::Build& command);

// These refuse at once what the town's files lack, where a mistake would otherwise show only as an
// event. A handler must still check, since the files may have changed by the time that it runs.
void check_early(const Content& content, const SetFact& command);
void check_early(const Content& content, const AddStanding& command);
void check_early(const Content& content, const RaiseIncident& command);
void check_early(const Content& content, const SetVariable& command);
void check_early(const Content& content, const SendForShip& command);

/// The record for a public command; which is that command itself, if it has a kind. Throws
/// InputError for a field that is out of range, unless writing the record will.
template <class Command> [[nodiscard]] auto record_to_send(Command command) {
    if constexpr (requires { Command::kind; }) {
        return command;
    } else {
        Bytes unwanted;
        BinaryWriter writer(unwanted);
        describe(writer, command);
        return record_of(command);
    }
}

template <class Record>
concept IsCheckedEarly =
    requires(const Content& content, const Record& record) { check_early(content, record); };

} // namespace thorp
