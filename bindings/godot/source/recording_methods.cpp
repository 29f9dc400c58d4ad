// Recordings.
#include "dictionaries.hpp"
#include "generated/own_methods.hpp"

namespace thorp::godot {

/// func take_recording(finishes: bool = false) -> PackedByteArray
/// What a town that [member ThorpTown.records] has recorded since the last call. Append each piece
/// to the last, and give the whole to [method ThorpTown.start_replay]. Pass true for the last
/// piece: it then ends with the town's hashes, for which it waits like a question. With a [member
/// ThorpTown.recording_file], the town does all this itself.
Variant take_recording(Call& call) {
    if (call[0].flag()) {
        mark_recording(call); // No tick can follow while its window is open.
    }
    thorp_bytes bytes{};
    check(thorp_world_take_recording(call.world(), &bytes));
    return packed_bytes(bytes);
}

/// func mark_recording() -> bool
/// Puts the town's hashes into the recording, so that a replay checks that it is still exact at
/// this moment. It reads the whole state, and waits like a question.
Variant mark_recording(Call& call) {
    check(thorp_reader_mark_recording(call.reader()));
    return true;
}

/// func _get_replay_end() -> Variant
/// Null until a replay has ended. Then it is empty, or says what was wrong.
Variant get_replay_end(Call& call) {
    const std::optional<std::string>& end = call.running().replay_end;
    return end ? Variant(*end) : Variant();
}

} // namespace thorp::godot
