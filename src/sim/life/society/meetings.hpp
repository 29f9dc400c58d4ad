#pragma once

#include "sim/life/society/news.hpp"

namespace thorp {

/// What comes of a conversation: those in it think better or worse of each other, and pass on news.
/// It is the same whether or not they have bodies.
class Meetings {
public:
    Meetings(const LifeParts& life, News& news)
        : life_(life), rules_(life.content.rules.character), news_(news) {}

    /// Acts on every encounter that is waiting, and on those that they lead to.
    void step();

private:
    /// Someone in a conversation, with what is asked about them more than once.
    struct Talker {
        uint32_t slot = 0;
        float gossip = 1;
        float temper = 1;
        float charm = 1;
        bool is_ordered = false;
    };

    [[nodiscard]] Talker talker(uint32_t slot) const;
    void act_on(Encounter encounter);
    void converse(uint32_t slot, bool has_just_joined);
    void report(uint32_t slot, const Encounter& encounter);
    /// From about -1 to 1, and the same for both.
    [[nodiscard]] float affinity(const Person& first, const Person& second) const;
    void get_to_know(const Talker& first, const Talker& second, Random& random);
    void quarrel(const Talker& first, const Talker& second);
    void tell(const Talker& teller, uint32_t listener, Random& random);

    LifeParts life_;
    const CharacterRules& rules_;
    News& news_;
    Vector<uint32_t> circle_;
};

} // namespace thorp
