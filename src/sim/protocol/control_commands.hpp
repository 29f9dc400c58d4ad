// The commands by which a game takes control of people. Their kinds are one series with those of
// commands.hpp, and the numbers of their enumerations are those of the public API.
#pragma once

#include "sim/protocol/commands.hpp"

namespace thorp {

constexpr uint32_t max_patrol_points = 64;
constexpr uint32_t max_holds = 16;

enum class OrderKind : uint8_t { none, go, talk, join, follow, flee, patrol, face, wait, use };
constexpr OrderKind last_order_kind = OrderKind::use;

/// What an order asks, apart from whom it concerns.
struct OrderTerms {
    Position goal{};
    bool then_leave = false;
    bool runs = false;
    bool approaches = false;
    float distance_m = 0;
    Time span = 0;
    Vector<Position> points{};
    uint32_t laps = 0;
};
void describe(Archive& archive, OrderTerms& terms, uint32_t zone_count);

struct GiveOrder {
    static constexpr uint32_t kind = 3;
    OrderKind what = OrderKind::go;
    Vector<PersonRef> who;
    OrderTerms terms{};
    PersonRef target{}; ///< May be nobody.
    String owner{};
    String thing{};
    String verb{};

    [[nodiscard]] bool has_target() const { return target.is_given(); }
};
void describe(Archive& archive, GiveOrder& command);

struct Hold {
    String owner{};
    int32_t priority = 0;
    bool allows_needs = false;
    bool allows_friends = false;
};
void describe(Archive& archive, Hold& hold);

struct TakeHold {
    static constexpr uint32_t kind = 22;
    PersonRef who;
    Hold hold{};
};
void describe(Archive& archive, TakeHold& command);

enum class Condition : uint8_t { well, knocked_out, dead, removed };

struct SetCondition {
    static constexpr uint32_t kind = 24;
    PersonRef who;
    Condition condition = Condition::well;
    Time span = 0; ///< Until someone knocked out comes round; 0 for never.
};
void describe(Archive& archive, SetCondition& command);

struct SetSystem {
    static constexpr uint32_t kind = 29;
    Vector<PersonRef> who; ///< One person; or none, for the town.
    System system = System::needs;
    bool is_on = true;
};
void describe(Archive& archive, SetSystem& command);

/// Without a place, it calls the town's gathering of that key.
struct Gather {
    static constexpr uint32_t kind = 30;
    String key;
    Time delay = 0;
    Time span = 0; ///< 0 for as long as the town says, or else until it is dismissed.
    String place{};
    String activity{};
    Invitation invitation{};
};
void describe(Archive& archive, Gather& command);

} // namespace thorp
