#pragma once

#include "runtime/session/coop/rights.hpp"
#include "runtime/session/session.hpp"

namespace thorp {

/// Stands between one guest and the log. It lets through what the guest has a right to, and
/// remembers what they hold. None of this is state: peers see only the commands that come of it.
class GuestPermissions {
public:
    static constexpr size_t max_avatars = 4; ///< For a split screen.
    static constexpr size_t max_own_observers = 4;
    static constexpr float widest_observer_m = 1000;
    static constexpr size_t max_holdings = 4096;

    GuestPermissions(uint32_t player, uint32_t first_rights)
        : rights(first_rights), player_(player) {}

    /// Submits a command, or else says why not. Throws InputError if it is malformed.
    [[nodiscard]] std::string_view submit(std::span<const uint8_t> command, Session& session);
    /// One that is in the town already, and stays there when the guest leaves.
    void give_avatar(PersonId avatar) { avatars_.push_back({avatar, true}); }
    void take_avatar(PersonId avatar);
    /// The guest's game has started afresh, and may add its avatars as if they were new.
    void begin_again();
    /// If the command adds such an avatar, this is its slot, once. Otherwise it is `no_index`.
    [[nodiscard]] uint32_t take_back_avatar(std::span<const uint8_t> command, const World& world);
    /// Submits the commands that free all that the guest holds.
    void let_go(Session& session);

    /// Likewise for the observers of all guests, which a save from an earlier session holds.
    static void remove_old_observers(Session& session);
    /// Takes that back, for a guest who goes on from that session.
    void keep_observers(Session& session) const;
    void describe_all(Archive& archive);

    uint32_t rights;

private:
    struct Avatar {
        PersonId id;
        bool is_given = false;
        bool is_from_before = false;
    };

    /// A hold, or without an owner a body that is handed over.
    struct Holding {
        PersonRef who;
        std::optional<String> owner;
    };

    [[nodiscard]] bool owns(const PersonRef& who, const World& world) const;
    [[nodiscard]] bool acts_through_avatar(std::span<const uint8_t> command,
                                           const World& world) const;
    [[nodiscard]] std::string_view observe(Observe command, Ticket ticket, Session& session);
    [[nodiscard]] std::string_view add_avatar(const AddPerson& command, Ticket ticket,
                                              Session& session);
    [[nodiscard]] bool note_holding(std::span<const uint8_t> command, const World& world);
    void forget_holding(const Holding& holding, const World& world);

    uint32_t player_;
    Vector<Avatar> avatars_;
    Vector<String> observers_;
    Vector<Holding> holdings_;
};

} // namespace thorp
