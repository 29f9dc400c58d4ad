// Hosting co-op. session.gd carries the mailbox's letters.
#include "generated/own_methods.hpp"

namespace thorp::godot {

/// func _deliver(kind: String, link: int, contents: PackedByteArray = []) -> bool
Variant deliver(Call& call) {
    constexpr std::array<int32_t, 4> kinds{THORP_PACKET_OPENED, THORP_PACKET_MESSAGE,
                                           THORP_PACKET_CLOSED, THORP_PACKET_GAVE_UP};
    const int32_t kind = kinds.at(choice_of(call[0], {"opened", "message", "closed", "gave_up"}));
    return call.begun().mailbox.deliver(kind, static_cast<uint64_t>(call[1].whole()),
                                        call[2].bytes());
}

/// func _take_outgoing() -> Array
/// Each has a `link` and a `message`, which is empty to close the link.
Variant take_outgoing(Call& call) {
    Variant letters = Variant::empty(Type::array);
    for (const Mailbox::Letter& letter : call.begun().mailbox.take_outgoing()) {
        letters.append(Variant::dictionary(
            {{"link", letter.link}, {"message", Variant::packed(std::span(letter.contents))}}));
    }
    return letters;
}

/// func grant(player: int, rights: int) -> bool
/// Replaces a guest's rights with a sum of [enum ThorpSession.Rights]. `player` is the `value` of
/// their [signal player_joined].
Variant grant(Call& call) {
    return done(
        thorp_world_grant(call.world(), count_of(call[0].whole()), count_of(call[1].whole())));
}

/// func give_avatar(player: int, who: Variant) -> bool
/// Makes an avatar a guest's own, such as theirs from a save. It stays when they leave.
Variant give_avatar(Call& call) {
    return done(
        thorp_world_give_avatar(call.world(), count_of(call[0].whole()), call.person(call[1])));
}

/// func send_away(player: int, reason: String) -> bool
/// Ends a guest's session. `reason` is a key, which the guest is told.
Variant send_away(Call& call) {
    return done(thorp_world_send_away(call.world(), count_of(call[0].whole()), call.text(call[1])));
}

/// func end_session() -> bool
/// On a host, every guest runs up to this moment, checks its hashes and leaves: wait for each
/// [signal player_left] before you stop. On a guest, it leaves. The town can still be read and
/// saved.
Variant end_session(Call& call) { return done(thorp_world_end_session(call.world())); }

} // namespace thorp::godot
