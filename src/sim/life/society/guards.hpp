#pragma once

#include "sim/content/content.hpp"
#include "sim/life/rules/keys.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/travel/positions.hpp"
#include "sim/nav/ground.hpp"
#include "sim/protocol/clock.hpp"

namespace thorp {

/// Those to whom some kind of incident is reported. The list is a cache, kept so that a witness
/// need not look through a whole quarter for one.
class Guards {
public:
    Guards(const Content& content, const Clock& clock, const Ground& ground, People& people,
           const Keys& keys, const Positions& positions)
        : content_(content), clock_(clock), ground_(ground), people_(people), keys_(keys),
          positions_(positions) {}

    /// Looks again at those whose job or the like has changed. Call it in every step.
    void catch_up() {
        if (!people_.restationed().empty()) {
            review();
        }
    }
    /// The nearest who is awake and within reach, and is not `except`; or `no_index`.
    [[nodiscard]] uint32_t find_nearest(const Position& here, std::span<const String> names,
                                        uint32_t except);

private:
    [[nodiscard]] static Vector<String> names_in(const Rules& rules);
    void review();

    const Content& content_;
    const Clock& clock_;
    const Ground& ground_;
    People& people_;
    const Keys& keys_;
    const Positions& positions_;
    Vector<String> names_ = names_in(content_.rules);
    Vector<uint32_t> slots_; // Sorted. Some may have gone.
};

} // namespace thorp
