// Deeds that are under way, and the latest that were done.
#pragma once

#include "base/function_ref.hpp"
#include "sim/content/translation.hpp"
#include "sim/life/store/character.hpp"
#include "sim/protocol/public_commands.hpp"

namespace thorp {

/// Past this, what would have to wait is not done.
constexpr uint32_t max_attempts = 4096;
constexpr uint32_t max_deeds_kept = 4096;
/// A deed provokes no other once so many have led up to it.
constexpr uint8_t longest_chain = 16;

enum class Prompt : uint8_t { own_accord, provoked, commanded };
enum class DeedOutcome : uint8_t { done, failed, refused };
constexpr std::array<std::string_view, 3> deed_outcome_names{"done", "failed", "refused"};

struct Deed {
    uint32_t kind = 0;
    PersonTag actor = PersonTag::nobody;
    PersonTag target = PersonTag::nobody;
    uint32_t place = no_index;
    Prompt prompt = Prompt::own_accord;
    uint8_t links = 0; ///< How many deeds have led up to it.
};

struct Attempt {
    enum class Stage : uint8_t {
        waiting, ///< To be begun, if it can be.
        pursuing,
        approaching,
        asking,
        acting, ///< It takes effect at the end of this.
        posing, ///< It was commanded, and so has taken effect.
        escorting,
        over
    };

    Deed deed;
    Stage stage = Stage::waiting;
    Time looks_at = 0;
    Time gives_up_at = 0;
    uint32_t question = 0;
};

/// Visits the clauses that give someone reason for a deed. What they are not is no reason.
void for_grounds(const Rules& rules, const Deed& deed, bool of_target,
                 FunctionRef<void(const Pattern&, const Clause&)> visit);

/// What was found for the first of those clauses: a rounded number, or which of a list.
struct Grounds {
    static constexpr int16_t unknown = INT16_MIN;
    static constexpr float steps_in_unit(Test test) {
        return test == Test::age || test == Test::money || test >= Test::goods ? 1 : 100;
    }

    std::array<int16_t, 6> found{unknown, unknown, unknown, unknown, unknown, unknown};

    [[nodiscard]] int16_t at(size_t index) const {
        return index < found.size() ? found[index] : unknown;
    }
};

struct PastDeed {
    Deed deed;
    Time time = 0; ///< On the calendar.
    DeedOutcome outcome = DeedOutcome::done;
    Grounds grounds{};
};

class Attempts {
public:
    /// It is passed over if there is no room.
    void add(const Attempt& attempt) {
        if (under_way.size() < max_attempts) {
            under_way.push_back(attempt);
        }
    }
    [[nodiscard]] Time quiet_until() const;

    void keep(const PastDeed& deed);
    /// Those of the latest that someone did, or that were done to them, the oldest first.
    [[nodiscard]] Vector<PastDeed> past_of(PersonTag tag) const;

    void handle(const AskBeforeDeeds& command, Ticket /*ticket*/) { asking = command; }

    void describe_state(Archive& archive, const Rules& rules, uint32_t places);
    void take_over(const Attempts& old, const Translation& translation);

    Vector<Attempt> under_way;
    AskBeforeDeeds asking;
    uint32_t serial = 0; ///< Of the last question or incident.

private:
    Vector<PastDeed> past_; // A ring, once it is full.
    uint32_t oldest_ = 0;
};

} // namespace thorp
