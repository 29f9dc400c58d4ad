// Values for the fields of random commands, which suit a `village()` with its `village_cast()`,
// `village_growth()` and 40 people.
#pragma once

#include "base/random.hpp"
#include "sim/protocol/translations.hpp"
#include "support/scene.hpp"

#include <map>

namespace thorp::testing {

class RandomValues {
public:
    RandomValues(Scene& scene, uint64_t seed) : scene_(scene), random_(seed, Purpose::choice) {}

    /// The positions of one command are close together.
    void begin_command() {
        const uint32_t zone = below(4) == 0 ? 1 : 0;
        spot_ = {{number(0, zone == 0 ? 60 : 40), number(0, zone == 0 ? 30 : 12)}, 0, zone};
    }

    uint32_t below(uint32_t count) { return random_.below(count); }
    bool coin() { return below(2) == 0; }
    bool gives_option() { return below(3) != 0; }
    float number(float low, float high) { return random_.between(low, high); }
    template <class Whole> Whole whole(int32_t low, int32_t high) {
        const int32_t drawn = low + static_cast<int32_t>(below(high - low + 1));
        return static_cast<Whole>(drawn);
    }
    template <class Item> Item one_of(const std::vector<Item>& items) {
        return items[below(static_cast<uint32_t>(items.size()))];
    }
    /// The first is the commonest.
    template <class Enum> Enum choice(int32_t first, int32_t last) {
        return static_cast<Enum>(below(3) == 0 ? first : whole<int32_t>(first, last));
    }

    /// One of a few, so that commands meet. A sort that is not listed gets keys that name nothing.
    String key(std::string_view sort) {
        if (sort == "person") {
            return coin() ? guest() : citizen(12);
        }
        if (sort == "incident") {
            return concat("deed-", incidents_);
        }
        if (sort == "question") {
            return String(prompting_names[below(occasion_of(Prompting::way) + 1)]);
        }
        if (sort == "question_object") {
            return key(one_of<std::string_view>({"person", "place", "incident"}));
        }
        if (sort == "system") {
            return String(system_names[below(system_names.size())]);
        }
        const auto known = known_keys().find(sort);
        return known != known_keys().end() ? String(one_of(known->second))
                                           : concat(sort, "-", below(4));
    }
    Vector<String> keys(std::string_view sort) { return {key(sort), "player"}; }
    /// One of those whom commands add.
    String guest() { return concat("guest-", below(6)); }
    String citizen(uint32_t among) { return concat("citizen-", 1 + below(among)); }
    String new_incident() { return concat("deed-", ++incidents_); }

    PersonRef person() {
        if (below(4) != 0) {
            return named(key("person"));
        }
        return named(below(4) == 0 ? "player" : citizen(40));
    }
    Vector<PersonRef> people() {
        Vector<PersonRef> some{named(key("person"))};
        if (const PersonRef other = person(); below(3) == 0 && other.key != some[0].key) {
            some.push_back(other);
        }
        return some;
    }

    [[nodiscard]] uint32_t zone() const { return spot_.zone; }
    [[nodiscard]] Position position() const { return spot_; }
    [[nodiscard]] Position point() const { return beside(0, 4); }
    [[nodiscard]] Vector<Position> points() const {
        return {spot_, beside(3, 0), beside(3, 2), beside(0, 2)};
    }
    Vector<Position> positions() { return {at(2, 2), coin() ? at(2, 8) : spot_}; }

    Shared<Labels> labels() { return share(Labels{{"guard"}, below(3)}); }
    /// Of the latest question.
    uint64_t id() {
        const std::vector<Happening> asked =
            scene_.events(coin() ? THORP_EVENT_QUESTION : THORP_EVENT_DEED_ASKED);
        return asked.empty() ? 1 : asked.back().question;
    }
    [[nodiscard]] Shared<Town> town() const { return scene_.world().shared_town(); }

private:
    using Keys = std::map<std::string_view, std::vector<std::string_view>>;

    static const Keys& known_keys() {
        static const Keys keys{
            {"activity", {"socialise"}},
            {"door", {"door", "thing-0", "thing-1", "thing-2", "thing-3"}},
            {"deed", {"swap", "hunt", "attack", "douse"}},
            {"faction", {"guild"}},
            {"gathering", {"feast"}},
            {"good", {"bread", "flour"}},
            {"incident_kind", {"theft", "attack", "murder", "corpse"}},
            {"office", {"reeve"}},
            {"owner", {"quest"}},
            {"place", {"market-1", "home-2", "green-1"}},
            {"place_kind", {"market", "tavern"}},
            {"place_status", {"burning"}},
            {"plot", {"plot"}},
            {"reason", {"quarrel"}},
            {"ship", {"ferry"}},
            {"status", {"pox", "jailed", "drunk"}},
            {"thing_kind", {"bench", "pull_door"}},
            {"variable", {"rain"}},
            {"verb", {"sit", "open"}},
        };
        return keys;
    }

    [[nodiscard]] Position beside(float x, float y) const {
        return {spot_.at + Vec2{x, y}, spot_.z, spot_.zone};
    }

    Scene& scene_;
    Random random_;
    Position spot_;
    uint32_t incidents_ = 0;
};

} // namespace thorp::testing
