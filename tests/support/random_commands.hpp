// Any command at all, for a `village()` with its `village_cast()`, `village_growth()` and 40
// people. Many are refused, which is as good a test.
#pragma once

#include "support/drawn_commands.hpp"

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

/// How often a command is sent, beside the others.
template <class Command> inline constexpr uint32_t weight_of = 1;
template <> inline constexpr uint32_t weight_of<given::Order> = 55;
template <> inline constexpr uint32_t weight_of<given::SetFact> = 12;
template <> inline constexpr uint32_t weight_of<AddPerson> = 11;
template <> inline constexpr uint32_t weight_of<given::Observe> = 7;
template <> inline constexpr uint32_t weight_of<RaiseIncident> = 5;
template <> inline constexpr uint32_t weight_of<given::AddThing> = 4;
template <> inline constexpr uint32_t weight_of<Pose> = 3;
template <> inline constexpr uint32_t weight_of<Release> = 3;
template <> inline constexpr uint32_t weight_of<given::Tell> = 3;
template <> inline constexpr uint32_t weight_of<given::Block> = 2;

/// Every public command is drawn as its description says, and so a new one needs nothing here.
class RandomCommands {
public:
    RandomCommands(Scene& scene, uint64_t seed) : scene_(scene), values_(scene, seed) {
        add_senders(std::type_identity<PublicCommands>());
    }

    /// Sends none, or a few.
    void send_some() {
        while (values_.below(4) == 0) {
            (this->*values_.one_of(senders_))();
            if (values_.below(12) == 0) {
                send_one_of_the_runtimes();
            }
        }
    }

    /// (ticket, person) for every order that has been sent.
    [[nodiscard]] const std::vector<std::pair<Ticket, std::string>>& orders() const {
        return orders_;
    }

    [[nodiscard]] uint32_t reloads() const { return reloads_; }

private:
    template <class... Commands>
    void add_senders(std::type_identity<std::tuple<Commands...>> /*all*/) {
        (senders_.insert(senders_.end(), weight_of<Commands>,
                         &RandomCommands::send_drawn<Commands>),
         ...);
    }

    /// Fields that do not go together are refused before they are sent, and then drawn again.
    template <class Command> void send_drawn() {
        constexpr int most_draws = 100;
        for (int draws = 1;; ++draws) {
            Command command;
            values_.begin_command();
            draw(values_, command);
            adjust(command);
            try {
                send(command);
                return;
            } catch (const InputError&) {
                if (draws == most_draws) {
                    throw;
                }
            }
        }
    }

    template <class Command> void send(const Command& command) {
        scene_.send(record_to_send(command));
    }

    void send(const given::Order& order) {
        const Ticket ticket = scene_.driver().send(ChannelKind::crucial, record_to_send(order));
        for (const PersonRef& who : order.who) {
            orders_.emplace_back(ticket, who.key);
        }
    }

    void send(const given::Reload& command) {
        if (scene_.driver().guest() == nullptr) {
            scene_.driver().reload(command.town);
            ++reloads_;
        }
    }

    // These make more of the commands take effect, and keep the village peopled and watched.
    template <class Command> void adjust(Command& /*command*/) {}
    void adjust(given::Observe& command) {
        command.radius_m = values_.below(4) == 0 ? 0 : command.radius_m;
    }
    void adjust(given::RemovePerson& command) { command.who = named(values_.guest()); }
    void adjust(given::Kill& command) { command.who = named(values_.guest()); }
    void adjust(RaiseIncident& command) { command.key = values_.new_incident(); }
    static void adjust(SetVariable& command) { command.value = std::round(command.value); }

    void adjust(SetCalendarPace& command) {
        command.pace = values_.one_of<float>({0, 1, 1, command.pace});
    }

    void adjust(SkipToHour& command) {
        command.hour = std::fmod(scene_.world().clock().hour() + 0.1F, hours_per_day);
    }

    void adjust(AddPerson& command) {
        command.avatar = command.avatar && values_.coin();
        command.key = command.avatar ? "player" : values_.guest();
        command.culture = values_.below(8) == 0 ? command.culture : "";
    }

    void adjust(Pose& command) { command.who = values_.coin() ? named("player") : command.who; }

    static void adjust(given::AddThing& command) {
        command.spans = command.of_kind == "pull_door";
        if (command.spans) { // Across the street.
            command.position = at(command.position.at.x, 0);
            command.span_end = at(command.position.at.x, 4);
        }
    }

    void adjust(given::Order& command) {
        command.owner = values_.below(4) == 0 ? command.owner : "";
        command.then_leave = command.then_leave && command.who.size() == 1 &&
                             command.who[0].key.starts_with("guest");
    }

    void adjust(given::SetFact& command) {
        const float share = command.value;
        const auto fact = values_.one_of<Fact>({{Topic::age, {}, {}, 80 * share},
                                                {Topic::need, "food", {}, share},
                                                {Topic::money, {}, {}, 10 * share},
                                                {Topic::trait, "brave", {}, share},
                                                {Topic::job, share > 0.5F ? "trader" : ""},
                                                {Topic::home, {}, share > 0.5F ? "home-1" : ""},
                                                {Topic::tie, "spouse", {}, std::round(share)},
                                                {Topic::opinion, "quarrel", {}, -50 * share},
                                                {Topic::memory, "fire", {}, share},
                                                {Topic::skill, "craft", {}, share}});
        command = {command.who,   String(topic_names[static_cast<size_t>(fact.topic)]),
                   fact.key,      fact.about,
                   command.other, fact.value};
    }

    /// Those that planners, the streamer and the governor send.
    void send_one_of_the_runtimes() {
        const auto someone = [&] {
            return scene_.people().id_of(values_.below(scene_.people().slot_count()));
        };
        const bool yes = values_.coin();
        switch (values_.below(9)) {
        case 0:
            scene_.send(Settle{someone(), values_.below(12), values_.below(4), values_.below(12)});
            break;
        case 1:
            scene_.send(Regroup{someone(), yes ? someone() : PersonId{}});
            break;
        case 2:
            scene_.send(ClosePlan{values_.below(4), scene_.world().clock().now()});
            break;
        case 3:
            scene_.send(SetZoneAwake{1, yes});
            break;
        case 4:
            scene_.send(LimitRate{10U << values_.below(3)});
            break;
        case 5:
            scene_.send(yes ? LimitDetail{}
                            : LimitDetail{values_.number(0, 20), values_.number(5, 30)});
            break;
        case 6:
            scene_.send(PriceStreets{{values_.below(6)}});
            break;
        case 7:
            scene_.send(Build{"plot", Work::begin_at_public_cost});
            break;
        default:
            scene_.send(Decide{0, 0, {values_.below(9), values_.below(9)}});
        }
    }

    Scene& scene_;
    RandomValues values_;
    std::vector<void (RandomCommands::*)()> senders_;
    uint32_t reloads_ = 0;
    std::vector<std::pair<Ticket, std::string>> orders_;
};

} // namespace thorp::testing
