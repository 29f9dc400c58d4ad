#pragma once

#include "sim/life/society/news.hpp"
#include "sim/life/store/circumstances.hpp"
#include "sim/life/store/opinions.hpp"

namespace thorp {

/// How those who meet become friends or rivals, and how rivals make it up.
class Friendships {
public:
    Friendships(const Content& content, People& people, const Announcer& announcer,
                const Circumstances& circumstances, Opinions& opinions, News& news)
        : content_(content), people_(people), announcer_(announcer), circumstances_(circumstances),
          opinions_(opinions), news_(news) {}

    /// Someone has joined those who are talking in `circle`.
    void meet(uint32_t slot, std::span<const uint32_t> circle, Random& random);
    /// Once a day.
    void review(uint32_t slot, Random& random);

private:
    [[nodiscard]] bool can_change_minds(uint32_t first, uint32_t second) const;
    [[nodiscard]] bool is_staged(uint32_t first, uint32_t second) const;
    [[nodiscard]] bool fall_out(uint32_t first, uint32_t second, float liking,
                                Random& random) const;
    [[nodiscard]] bool rankles(uint32_t first, uint32_t second) const;
    void warm(uint32_t first, uint32_t second, float liking);
    void quarrel(uint32_t first, uint32_t second, std::span<const uint32_t> circle);

    const Content& content_;
    People& people_;
    const Announcer& announcer_;
    const Circumstances& circumstances_;
    Opinions& opinions_;
    News& news_;
    const CharacterRules& rules_ = content_.rules.character;
    const SocietyTuning& tuning_ = content_.rules.tuning.society;
};

} // namespace thorp
