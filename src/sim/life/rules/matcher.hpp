#pragma once

#include "sim/life/store/circumstances.hpp"
#include "sim/life/store/incidents.hpp"
#include "sim/life/store/opinions.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/store/premises.hpp"

namespace thorp {

/// Says who fits a pattern. Of the other party it reads only their tag, so a job may ask it about
/// the job's own people.
class Matcher {
public:
    /// How much of a pattern is asked.
    enum class Scope : uint8_t {
        lasting, ///< What holds through a whole stay.
        alone,   ///< What holds whoever the other party is.
        all
    };

    Matcher(const Content& content, const Clock& clock, const Places& places, const People& people,
            const Circumstances& circumstances, const Opinions& opinions,
            const Incidents& incidents, const Premises& premises);

    /// Everyone fits the pattern `no_index`.
    [[nodiscard]] bool fits(uint32_t pattern, uint32_t slot, uint32_t other = no_index,
                            Scope scope = Scope::all) const {
        return pattern == no_index || misfit(pattern, slot, other, scope) == nullptr;
    }
    /// The first clause that does not hold, or null; like the next.
    [[nodiscard]] const Clause* misfit(uint32_t pattern, uint32_t slot, uint32_t other,
                                       Scope scope = Scope::all) const;
    /// `place` may be `no_index`, which fits nothing that must be so.
    [[nodiscard]] const Clause* place_misfit(uint32_t pattern, uint32_t place) const;

    /// For a clause that holds: the number that it asks about, or which of its alternatives fits.
    [[nodiscard]] float finding(const Pattern& pattern, const Clause& clause, uint32_t slot,
                                uint32_t other) const;

    /// Whether `name` is a status or an office of theirs.
    [[nodiscard]] bool has_title(uint32_t slot, std::string_view name) const;
    /// Whether it is the key of a pattern that they fit.
    [[nodiscard]] bool fits_named(uint32_t slot, std::string_view name, uint32_t other) const;
    /// `no_index` unless they are in the town.
    [[nodiscard]] uint32_t find(const Somebody& somebody) const;
    /// The first of these that there is, for someone who is at `here`; or `no_index`.
    [[nodiscard]] uint32_t find_place(std::span<const PlaceName> names, uint32_t slot,
                                      uint32_t here) const;

    /// Visits what they or their faction hold someone to have done, and that is not settled. One
    /// incident may come more than once.
    void for_blames(uint32_t slot,
                    FunctionRef<void(const Incident&, PersonTag blamed)> visit) const;

private:
    /// `other` is `no_index` if there is nobody, and `anyone` if any other party will do.
    [[nodiscard]] bool passes(const Clause& clause, uint32_t slot, uint32_t other) const;
    [[nodiscard]] float measure(const Clause& clause, uint32_t slot, uint32_t other) const;
    [[nodiscard]] bool is_any_of(const Names& names, uint32_t slot, uint32_t other) const;
    [[nodiscard]] bool has_key_in(const Names& names, const Person& person) const;
    [[nodiscard]] bool is_place_among(const Names& names, uint32_t place) const;
    [[nodiscard]] bool knows(const RowSet& kinds, uint32_t slot) const;
    [[nodiscard]] bool blames(const RowSet& kinds, uint32_t slot, uint32_t other) const;
    [[nodiscard]] bool has_reason(const RowSet& reasons, uint32_t slot, uint32_t other) const;

    static constexpr uint32_t anyone = no_index - 1;

    const Content& content_;
    const Rules& rules_;
    const Clock& clock_;
    const Places& places_;
    const People& people_;
    const Circumstances& circumstances_;
    const Opinions& opinions_;
    const Incidents& incidents_;
    const Premises& premises_;
    HashIndex named_; // The patterns that have keys.
};

} // namespace thorp
