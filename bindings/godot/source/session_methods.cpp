// Co-op. session.gd carries the mailbox's letters.
#include "call.hpp"

namespace thorp::godot {
namespace {

Variant deliver(Call& call) {
    constexpr std::array<int32_t, 4> kinds{THORP_PACKET_OPENED, THORP_PACKET_MESSAGE,
                                           THORP_PACKET_CLOSED, THORP_PACKET_GAVE_UP};
    const int32_t kind = kinds.at(choice_of(call[0], {"opened", "message", "closed", "gave_up"}));
    return call.begun().mailbox.deliver(kind, static_cast<uint64_t>(call[1].whole()),
                                        call[2].bytes());
}

/// Each has a `link` and a `message`, which is empty to close the link.
Variant take_outgoing(Call& call) {
    Variant letters = Variant::empty(Type::array);
    for (const Mailbox::Letter& letter : call.begun().mailbox.take_outgoing()) {
        letters.append(Variant::dictionary(
            {{"link", letter.link}, {"message", Variant::packed(std::span(letter.contents))}}));
    }
    return letters;
}

Variant done(thorp_status status) {
    check(status);
    return true;
}

} // namespace

Methods session_methods() {
    constexpr Parameter player{"player", Type::whole};
    return {
        {"_deliver",
         Type::flag,
         {{"kind", Type::text}, {"link", Type::whole}, {"contents", Type::bytes, true}},
         deliver},
        {"_take_outgoing", Type::array, {}, take_outgoing},
        {"grant",
         Type::flag,
         {player, {"rights", Type::whole}},
         [](Call& call) {
             return done(thorp_world_grant(call.world(), count_of(call[0].whole()),
                                           count_of(call[1].whole())));
         }},
        {"give_avatar",
         Type::flag,
         {player, who_parameter},
         [](Call& call) {
             return done(thorp_world_give_avatar(call.world(), count_of(call[0].whole()),
                                                 call.person(call[1])));
         }},
        {"send_away",
         Type::flag,
         {player, {"reason", Type::text}},
         [](Call& call) {
             return done(thorp_world_send_away(call.world(), count_of(call[0].whole()),
                                               call.text(call[1])));
         }},
        {"end_session",
         Type::flag,
         {},
         [](Call& call) { return done(thorp_world_end_session(call.world())); }},
    };
}

} // namespace thorp::godot
