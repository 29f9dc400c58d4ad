// Any command at all, for a `village()` with its `village_cast()`, `village_growth()` and 40
// people. Many are refused, which is as good a test.
#pragma once

#include "base/random.hpp"
#include "support/scene.hpp"

namespace thorp::testing {

inline std::string village_cast() {
    return R"(
        [[person]]
        key = "guest-0"
        at = [3, 3]
        schedule = [
          { from = "06:30", at = [5, 20], facing = 1 }, { from = "17:30", place = "hearth", activity = "socialise" },
          { from = "17:30", at = [55, 2], when = { rain = 1 } }, { from = "19:00" }]
        [[gathering]]
        key = "feast"
        place = "hearth"
        from = "18:30"
        most = 6
        layout = "ring"
        when = { rain = 0 }
    )";
}

class RandomCommands {
public:
    RandomCommands(Scene& scene, uint64_t seed)
        : scene_(scene), random_(seed, Purpose::choice), rarely_(seed, Purpose::fate) {}

    /// Sends none, or a few.
    void send_some() {
        while (random_.below(4) == 0) {
            const uint32_t zone = random_.below(4) == 0 ? 1 : 0;
            position_ = {
                {random_.between(0, zone == 0 ? 60 : 40), random_.between(0, zone == 0 ? 30 : 12)},
                0,
                zone};
            guest_ = concat("guest-", random_.below(6));
            anyone_ = random_.below(2) == 0 ? guest_ : concat("citizen-", 1 + random_.below(12));
            other_ = random_.below(4) == 0 ? "player" : concat("citizen-", 1 + random_.below(40));
            thing_ = concat("thing-", random_.below(4));
            const uint32_t topic = random_.below(5);
            if (topic == 0) {
                change_the_town();
            } else if (topic == 1) {
                coin() || coin() ? change_a_person() : change_plans();
            } else if (topic == 2) {
                coin() ? set_a_fact() : spread_news();
            } else {
                give_an_order();
            }
            if (rarely_.below(12) == 0) {
                send_a_rarer_one();
            }
        }
    }

    /// (ticket, person) for every order that has been sent.
    [[nodiscard]] const std::vector<std::pair<Ticket, std::string>>& orders() const {
        return orders_;
    }

    [[nodiscard]] uint32_t reloads() const { return reloads_; }

private:
    bool coin() { return random_.below(2) == 0; }

    /// Those that planners and the runtime send are among these.
    void send_a_rarer_one() {
        const World& world = scene_.world();
        const auto someone = [&] {
            return scene_.people().id_of(rarely_.below(scene_.people().slot_count()));
        };
        const bool yes = rarely_.below(2) == 0;
        switch (rarely_.below(9)) {
        case 0:
            scene_.send(SkipToHour{std::fmod(world.clock().hour() + 0.1F, hours_per_day)});
            break;
        case 1: {
            const std::vector<Happening> asked = scene_.events(THORP_EVENT_QUESTION);
            scene_.send(Reply{asked.empty() ? 1 : asked.back().question, yes});
            break;
        }
        case 2:
            scene_.send(AddStanding{"guild", named(anyone_), "quarrel", rarely_.between(-50, 50)});
            break;
        case 3:
            scene_.send(Settle{someone(), rarely_.below(12), rarely_.below(4), rarely_.below(12)});
            break;
        case 4:
            scene_.send(Regroup{someone(), yes ? someone() : PersonId{}});
            break;
        case 5:
            scene_.send(ClosePlan{rarely_.below(4), world.clock().now()});
            break;
        case 6:
            scene_.send(SetZoneAwake{1, yes});
            break;
        case 7:
            scene_.send(SetCalendarPace{yes ? 1 : 0.7F * static_cast<float>(rarely_.below(4))});
            break;
        default:
            if (scene_.driver().guest() == nullptr) {
                scene_.driver().reload(world.shared_town());
                ++reloads_;
            }
        }
    }

    void change_the_town() {
        const String cart = concat("cart-", random_.below(3));
        const Vec2 at = position_.at;
        switch (random_.below(14)) {
        case 0:
            scene_.send(Block{cart, position_.zone, box_outline(at.x, at.y, at.x + 3, at.y + 2)});
            break;
        case 1:
            coin() || coin() ? scene_.send(Unblock{cart}) : scene_.send(PinZone{1, coin()});
            break;
        case 2:
            if (coin()) {
                scene_.send(SetRate{5U << random_.below(4)});
            } else if (coin()) {
                scene_.send(LimitRate{10U << random_.below(3)});
            } else {
                scene_.send(coin() ? LimitDetail{}
                                   : LimitDetail{random_.between(0, 20), random_.between(5, 30)});
            }
            break;
        case 3:
            coin() ? scene_.send(Skip{random_.below(1500)}) : scene_.send(StopSkip{});
            break;
        case 4:
            scene_.send(AddThing{thing_, "pull_door", {{at.x, 2}}, 0, {0, 2}});
            break;
        case 5:
            scene_.send(AddThing{thing_, "bench", position_});
            break;
        case 6:
            scene_.send(RemoveThing{thing_});
            break;
        case 7:
            scene_.send(SetLock{random_.below(4) == 0 ? "door" : thing_, coin(), {guest_, other_}});
            break;
        case 8:
            scene_.send(
                AddPlace{coin() ? "market-1" : "home-2", coin() ? "market" : "tavern", position_});
            break;
        case 9:
            scene_.send(RemovePlace{coin() ? "market-1" : "green-1"});
            break;
        case 10:
            scene_.send(SetAsking{coin() ? 0 : 300, random_.below(4) != 0});
            break;
        default:
            scene_.watch(position_, random_.below(4) == 0 ? 0 : random_.between(1, 25), guest_);
            break;
        }
    }

    void change_a_person() {
        const PersonRef who = named(anyone_);
        switch (random_.below(14)) {
        case 0:
        case 1:
            scene_.send(AddPerson{"player", position_, 0, 0, true, true});
            scene_.send(Pose{coin() ? who : named("player"), position_, 1, coin()});
            break;
        case 2:
            scene_.send(SetManners{who, coin(), coin()});
            break;
        case 3:
            scene_.send(TakeHold{who, {coin() ? "" : "quest", coin() ? 0 : 1, coin(), coin()}});
            break;
        case 4:
        case 5:
            scene_.send(Release{who, coin() ? "" : "quest"});
            break;
        case 6:
            scene_.send(SetCondition{named(guest_), static_cast<Condition>(random_.below(4)),
                                     random_.below(3000)});
            break;
        case 7:
            scene_.send(SetCondition{who, Condition::knocked_out, 1 + random_.below(3000)});
            break;
        case 8:
            scene_.send(Warp{who, position_});
            break;
        case 9:
            scene_.send(HandOver{who, random_.below(4) == 0});
            break;
        default:
            scene_.send(AddPerson{guest_, position_, 0, 0, coin()});
            break;
        }
    }

    void change_plans() {
        switch (random_.below(9)) {
        case 4:
        case 5:
            scene_.send(Build{"plot", static_cast<Work>(random_.below(4))});
            break;
        case 6:
            coin() ? scene_.send(SendForShip{"ferry"})
                   : scene_.send(PayTreasury{random_.between(-50, 50)});
            break;
        case 7:
            scene_.send(PriceStreets{{random_.below(6)}});
            break;
        case 8:
            scene_.send(Decide{0, 0, {random_.below(9), random_.below(9)}});
            break;
        case 0:
            scene_.send(SetVariable{"rain", coin() ? 0.0F : 1.0F});
            break;
        case 1:
            scene_.send(SetSystem{coin() ? Vector<PersonRef>{named(anyone_)} : Vector<PersonRef>(),
                                  static_cast<System>(random_.below(system_names.size())),
                                  random_.below(4) != 0});
            break;
        case 2:
            scene_.send(Gather{"feast",
                               random_.below(9000),
                               random_.below(30000),
                               coin() ? "" : "market-1",
                               {},
                               {.most = 9, .layout = static_cast<Layout>(random_.below(3))}});
            break;
        default:
            scene_.send(Dismiss{"feast"});
        }
    }

    void set_a_fact() {
        const float share = random_.share();
        const std::array<Fact, 10> facts{{{Topic::age, {}, {}, 80 * share},
                                          {Topic::need, "food", {}, share},
                                          {Topic::money, {}, {}, 10 * share},
                                          {Topic::trait, "brave", {}, share},
                                          {Topic::job, coin() ? "trader" : ""},
                                          {Topic::home, {}, coin() ? "home-1" : ""},
                                          {Topic::tie, "spouse", {}, coin() ? 1.0F : 0.0F},
                                          {Topic::opinion, "quarrel", {}, -50 * share},
                                          {Topic::memory, "fire", {}, share},
                                          {Topic::skill, "craft", {}, share}}};
        scene_.set(anyone_, facts[random_.below(facts.size())], other_);
    }

    void spread_news() {
        constexpr std::array<std::string_view, 4> kinds{"theft", "attack", "murder", "corpse"};
        const String latest = concat("deed-", incidents_);
        switch (random_.below(6)) {
        case 0:
            scene_.send(EndIncident{latest});
            break;
        case 1:
            scene_.send(SetLabels{named(anyone_), share(Labels{{"guard"}})});
            break;
        case 2:
        case 3:
            scene_.send(
                SetKnowledge{named(anyone_), latest, static_cast<Knowing>(random_.below(3))});
            break;
        default:
            scene_.raise(concat("deed-", ++incidents_), kinds[random_.below(kinds.size())], anyone_,
                         position_, coin() ? other_ : "");
        }
    }

    void give_an_order() {
        GiveOrder order{coin() ? static_cast<OrderKind>(1 + random_.below(9)) : OrderKind::go,
                        {named(anyone_)}};
        if (other_ != anyone_ && (order.what == OrderKind::talk || random_.below(3) == 0)) {
            order.who.push_back(named(other_));
        }
        order.what =
            order.what == OrderKind::talk && order.who.size() < 2 ? OrderKind::wait : order.what;
        order.terms = {position_,
                       anyone_ == guest_ && order.who.size() == 1 && coin(),
                       coin(),
                       true,
                       random_.between(0, 6),
                       coin() ? 0 : random_.below(8000),
                       {at(2, 2), at(2, 8)},
                       random_.below(2)};
        order.target = order.what == OrderKind::go
                           ? PersonRef{}
                           : named(concat("citizen-", 1 + random_.below(40)));
        order.thing = thing_;
        order.verb = coin() ? "sit" : "open";
        const Ticket ticket = scene_.driver().send(ChannelKind::crucial, order);
        for (const PersonRef& who : order.who) {
            orders_.emplace_back(ticket, who.key);
        }
    }

    Scene& scene_;
    Random random_;
    Random rarely_;
    Position position_;
    String guest_;
    String anyone_;
    String other_;
    String thing_;
    uint32_t incidents_ = 0;
    uint32_t reloads_ = 0;
    std::vector<std::pair<Ticket, std::string>> orders_;
};

} // namespace thorp::testing
