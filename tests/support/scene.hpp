// A stepped world for tests, with its insides in reach.
#pragma once

#include "runtime/driver/driver.hpp"
#include "sim/life/life.hpp"
#include "sim/life/society/witnesses.hpp"
#include "sim/world/state.hpp"

#include <string>
#include <vector>

namespace thorp::testing {

inline std::string box(double left, double low, double right, double high) {
    return std::string(concat("[[", left, ",", low, "],[", right, ",", low, "],[", right, ",", high,
                              "],[", left, ",", high, "]]"));
}

inline Outline box_outline(float left, float low, float right, float high) {
    return {to_point({left, low}), to_point({right, low}), to_point({right, high}),
            to_point({left, high})};
}

inline std::string level(const std::string& floor, const std::string& walls = "") {
    return "[level]\nfloor = [" + floor + "]\nwalls = [" + walls + "]\n";
}

/// To end a town's text with, where everyone must be able to work and shop.
constexpr const char* only_adults =
    "\n[upbringing]\nmoney = 1e5\nchild_share = 0\nadults_by_age = [[20, 1], [40, 1]]\n";

inline Shared<Town> town_of(std::string_view toml, const std::vector<std::string_view>& mods = {}) {
    ThreadContext context("baking", ContextKind::visiting);
    const ThreadContext::Scope scope(context);
    std::vector<SourceFile> files{{"test.toml", toml}};
    for (const std::string_view mod : mods) {
        files.push_back({files.size() == 1 ? "mod.toml" : "later.toml", mod});
    }
    return share(Town(compile_content(files)));
}

inline Shared<Town> birka() { return town_of(built_in_file("birka").text); }

/// A little of everything that grows, to end a `village()` with. Its years are ten days long.
inline std::string village_growth() {
    return R"(
[calendar]
seasons = [{ key = "all", days = 10 }]
[fate]
quiet_days = 0
[policy]
tax = "tax"
[building]
days_to_build = 1
days_to_abandon = 2
days_to_ruin = 2
[[good]]
key = "bread"
use = 1
vital = true
stock = 20
[[job]]
key = "labourer"
makes = { bread = 0.8 }
[[place_kind]]
key = "home"
cost = 20
[[place]]
key = "pier"
kind = "meeting_place"
at = [2, 15]
[[place]]
key = "plot"
kind = "home"
at = [56.5, 15]
building = [[52, 12], [56, 12], [56, 18], [52, 18]]
empty = true
[[ship]]
key = "ferry"
at = "meeting_place"
every = 2
hold = 100
travellers = 2
stay = 0.5
money = 5
[[faction]]
key = "guild"
share = 1
[[faction_kind]]
key = "guilds"
factions = ["guild"]
dues = 0.1
decisions = [{ key = "rounds", do = "patrol", at = "market", most = 2, score = 1 }]
[[planner]]
key = "guilds"
days = 1
[[planner]]
key = "plots"
days = 1
)";
}

/// Beside `village_growth()`: every kind of effect, and often.
inline std::string village_dealings() {
    return R"(
[[good]]
key = "flour"
[[recipe]]
key = "bake"
takes = { flour = 1 }
makes = { bread = 2 }
minutes = 30
steps = [{ uses = "sit", carries = "flour" }, { animation = "knead" }]
[[job]]
key = "trader"
share = 30
recipes = ["bake"]
[[place_kind]]
key = "market"
owned = true
rent = 0.1
stock = { flour = 9 }
keeps = { flour = 5, bread = 9 }
sells = ["bread"]
[[office]]
key = "reeve"
succession = ["heir", "best_liked"]
term = 2
job = "server"
judged = [{ variable = "rain", reason = "insults", by = [[0, 5], [1, -30]] }]
[[status]]
key = "pox"
days = [0.05, 0.3]
per_year = 2
spreads = 0.3
kills = 0.1
heals = 0.5
worsens = { to = "jailed", chance = 0.3 }
times = { pace = 0.5 }
effects = [{ need = "leisure", amount = 0.3 }, { gather = "vigil", on = "kin", chance = 0.2 }]
[[status]]
key = "burning"
per_year = 1
[[deed]]
key = "swap"
per_day = 20
chance = 0.7
consent = { not = "timid" }
effects = [{ coins = 1, from = "actor", to = "place" }, { good = "bread", from = "market", to = "actor" },
           { good = "bread", amount = 0.5, from = "actor", to = "target" }, { deed = "hunt", chance = 0.05 }]
if_failed = [{ good = "bread", from = "target", to = "place" }, { on = "bystanders", reason = "insults" }]
if_refused = [{ variable = "rain", amount = -0.1 }, { office = "reeve", chance = 0.05 }]
incident_if_failed = "scuffle"
animation = "give"
[[deed]]
key = "hunt"
motive = { opinion = { max = -5 } }
per_day = 1
seeks = true
grave = true
escorts = true
effects = [{ status = "jailed", days = 0.1 }, { kill = true, chance = 0.05 }, { settle = ["attack"] }]
incident = "attack"
)";
}

/// What must come before any table, for `village_growth`.
constexpr const char* village_leader = "gateway = 'meeting_place'\nvariables = { rain = 0, tax = { "
                                       "value = 0.1, min = 0, max = 1 } }\n";

/// Two streets round a block, a hall whose door is at (58, 28), and a few homes and workplaces.
inline std::string village() {
    return level(box(0, 0, 60, 30), box(10, 4, 50, 26)) + "[[zone]]\nkey = 'hall'\nfloor = [" +
           box(0, 0, 40, 12) + "]\nwalls = [" + box(19, 0, 21, 9) +
           "]\n[[link]]\nkey = 'door'\nfrom = [58, 28]\nto = [1, 1]\nto_zone = 'hall'\nseconds = "
           "2\n" +
           "[[place]]\nkey = 'hearth'\nkind = 'meeting_place'\nzone = 'hall'\nat = [35, 4]\n";
}

constexpr Position at(float x, float y, uint32_t zone = 0, float z = 0) {
    return {{x, y}, z, zone};
}

inline PersonRef named(std::string_view key) { return {{}, String(key)}; }

struct Happening {
    int32_t kind = 0;
    double seconds = 0;
    std::string who;
    std::string text;
    uint64_t question = 0;
    thorp_ticket ticket = 0;
    std::string subject{};
    std::string other{};
};

class Scene {
public:
    explicit Scene(Shared<Town> town, Driver::Settings settings = {}) {
        settings.events.keep_every_event = true;
        driver_ = make_owned<Driver>(std::move(town), Space({1, THORP_AXES_Z_UP, 0}), settings);
        world_ = driver_->begin_read({});
        driver_->end_read();
    }
    explicit Scene(std::string_view toml, uint32_t people = 0)
        : Scene(town_of(toml), with_people(people)) {}

    static Driver::Settings with_people(uint32_t people, uint32_t workers = 0) {
        Driver::Settings settings;
        settings.people = people;
        settings.worker_count = workers;
        return settings;
    }

    template <class Record> void send(const Record& record) {
        driver_->send(ChannelKind::crucial, record);
    }
    void watch(Position position = {}, float radius_m = 10000, std::string_view key = "camera") {
        send(Observe{String(key), position, radius_m});
    }
    void add(std::string_view key, Position position, float speed_mps = 1.33F) {
        send(AddPerson{String(key), position, speed_mps, 0, true});
    }
    void go(std::string_view key, Position goal, bool then_leave = false) {
        send(order(OrderKind::go, {key}, goal, then_leave));
    }
    static GiveOrder order(OrderKind kind, const std::vector<std::string_view>& keys,
                           Position goal = {}, bool then_leave = false) {
        GiveOrder command{kind, {}, {goal, then_leave}};
        for (const std::string_view key : keys) {
            command.who.push_back({{}, String(key)});
        }
        return command;
    }
    void order_about(OrderKind kind, std::string_view key, std::string_view target,
                     OrderTerms terms = {}) {
        send(GiveOrder{kind, {named(key)}, std::move(terms), named(target)});
    }
    void join(std::string_view key, std::string_view host) {
        order_about(OrderKind::join, key, host);
    }
    void use(std::string_view key, std::string_view thing, std::string_view verb,
             OrderTerms terms = {}) {
        GiveOrder command = order(OrderKind::use, {key});
        command.terms = std::move(terms);
        command.thing = thing;
        command.verb = verb;
        send(command);
    }
    void walker(std::string_view key, Position from, Position to, bool then_leave = false) {
        add(key, from);
        go(key, to, then_leave);
    }
    /// Poses the avatar "player" along a line, a tick at a time, and calls `look` after each.
    template <class Look>
    void walk_player(Vec2 from, Vec2 to, float speed_mps, float facing, const Look& look) {
        const auto ticks = static_cast<int>(std::ceil(distance(from, to) / speed_mps / 0.05F));
        for (int tick = 0; tick <= ticks; ++tick) {
            send(Pose{{{}, "player"},
                      {mix(from, to, static_cast<float>(tick) / static_cast<float>(ticks))},
                      facing});
            run(0.05);
            look();
        }
    }
    void set(std::string_view who, Fact fact, std::string_view other = {}) {
        send(SetFact{named(who), std::move(fact), named(other)});
    }

    void raise(std::string_view key, std::string_view kind, std::string_view who, Position position,
               std::string_view victim = {}) {
        send(RaiseIncident{String(key), String(kind), named(who), named(victim), position});
    }

    void add_player(Position position) { send(AddPerson{"player", position, 0, 0, true, true}); }
    void block(std::string_view key, Outline outline) {
        send(Block{String(key), 0, std::move(outline)});
    }

    void run(double seconds) {
        if (!driver_->step(std::llround(seconds * 1000))) {
            refuse("the world stopped: ",
                   std::string_view(driver_->failure() != nullptr ? driver_->failure() : "busy"));
        }
        world_ = driver_->begin_read({}); // A reload replaces it.
        driver_->end_read();
        for (const ChannelKind channel : {ChannelKind::crucial, ChannelKind::background}) {
            while (driver_->take_events(channel, 1024, [&](const thorp_event& event) {
                happenings_.push_back({event.kind,
                                       static_cast<double>(event.time_milliseconds) / 1000,
                                       event.person_key.data, event.text.data, event.question,
                                       event.ticket, event.subject.data, event.other_key.data});
            }) > 0) {
            }
        }
    }

    /// Calls `look` after every `interval` of the run.
    template <class Look> void run(double seconds, double interval, const Look& look) {
        for (int64_t step = std::llround(seconds / interval); step > 0; --step) {
            run(interval);
            look();
        }
    }

    /// A new world that starts from a save of this one.
    /// A zone that woke for a command sleeps at the first command that comes over 30 s later.
    void let_zones_sleep(double seconds = 31) {
        run(seconds);
        send(StopSkip{});
        run(0);
    }

    [[nodiscard]] Scene reloaded() const { return loaded_in(world().shared_town()); }

    /// Likewise, under other files.
    [[nodiscard]] Scene loaded_in(Shared<Town> town) const {
        const Bytes save = save_state(world());
        Driver::Settings settings;
        settings.save = save;
        return Scene(std::move(town), settings);
    }

    [[nodiscard]] std::vector<Happening> events(int32_t kind) const {
        std::vector<Happening> found;
        std::copy_if(happenings_.begin(), happenings_.end(), std::back_inserter(found),
                     [&](const Happening& event) { return event.kind == kind; });
        return found;
    }

    /// For a long run, which cannot keep them all.
    [[nodiscard]] std::vector<Happening> take_happenings() {
        return std::exchange(happenings_, {});
    }

    /// How each order has ended so far: "who done", or "who" and the reason.
    [[nodiscard]] std::vector<std::string> endings() const {
        std::vector<std::string> found;
        for (const Happening& event : happenings_) {
            if (event.kind == THORP_EVENT_ORDER_DONE || event.kind == THORP_EVENT_ORDER_FAILED) {
                found.push_back(event.who + " " + (event.text.empty() ? "done" : event.text));
            }
        }
        return found;
    }

    [[nodiscard]] const World& world() const { return *world_; }
    [[nodiscard]] Driver& driver() { return *driver_; }
    [[nodiscard]] const Bodies& bodies() const { return world_->crowd().bodies(); }
    [[nodiscard]] const People& people() const { return world_->life().people(); }
    [[nodiscard]] uint32_t slot(std::string_view key) const {
        require(people().find(key) != no_index, "there is no ", key);
        return people().find(key);
    }
    [[nodiscard]] const Person& person(std::string_view key) const { return people()[slot(key)]; }
    [[nodiscard]] Position where(std::string_view key) const {
        const ThreadContext::Scope scope(driver_->reading_context());
        return world_->life().positions().position_of(slot(key), world_->clock().now());
    }
    [[nodiscard]] float opinion(std::string_view who, std::string_view of) const {
        return world_->life().opinions().of(slot(who), slot(of));
    }

    /// Null unless they know of the incident.
    [[nodiscard]] const Belief* known(std::string_view who, std::string_view incident) const {
        return people().find_belief(slot(who), world_->life().incidents().need(incident).id);
    }

    [[nodiscard]] uint64_t hash() const { return hash_state(*world_).whole; }
    [[nodiscard]] uint64_t hash(std::string_view subsystem) const {
        for (const auto& [name, hash] : hash_state(*world_).by_subsystem) {
            if (name == subsystem) {
                return hash;
            }
        }
        refuse("there is no subsystem ", subsystem);
    }

    /// The least distance between two bodies.
    [[nodiscard]] float closest() const {
        float least = far_away;
        for (uint32_t first = 0; first < bodies().count(); ++first) {
            for (uint32_t second = 0; second < first; ++second) {
                least = std::min(least, distance(bodies().at[first], bodies().at[second]));
            }
        }
        return least;
    }

    [[nodiscard]] bool is_everyone_on_the_floor() const {
        for (uint32_t body = 0; body < bodies().count(); ++body) {
            if (bodies().mover[body] == Mover::itself &&
                !world_->ground().mesh().locate(bodies().position(body), weld_m)) {
                return false;
            }
        }
        return true;
    }

private:
    Owned<Driver> driver_;
    const World* world_ = nullptr;
    std::vector<Happening> happenings_;
};

} // namespace thorp::testing
