#include "market.hpp"

#include "detour_mesh.hpp"
#include "trial.hpp"

namespace bench {
namespace {

constexpr uint32_t market_people = 4000;
constexpr double market_side_m = 200;
constexpr int64_t market_warm_up_milliseconds = 150000;
constexpr int market_tick_milliseconds = 50;
constexpr int market_ticks_per_turn = 20;
constexpr int market_turns = 15;

thorp::World market_world(const Options& options) {
    const thorp::Town town =
        town_from(fmt::format("start = '11:10'\nactivity = [{{ key = 'shop', appeal = 3 }}, {{ key "
                              "= 'socialise', appeal = 2 }}]\n"
                              "[walking]\nradius = {}\n[level]\nfloor = [{}]",
                              Square::radius_m, box(0, 0, market_side_m, market_side_m)));
    thorp::WorldDef def;
    def.muted_events = UINT64_MAX;
    thorp::World world = app::create_world(
        town, {.people = market_people, .workers = options.workers, .load = {}}, def);
    thorp::ObserveDef observer;
    observer.key = thorp::text("everywhere");
    observer.radius = 2 * market_side_m;
    check(world.observe(observer));
    check(world.step(market_warm_up_milliseconds));
    return world;
}

std::vector<thorp_body> bodies_of(thorp::World& world) {
    std::vector<thorp_body> bodies(market_people);
    thorp::View view;
    check(world.copy_view(view, bodies.data(), market_people));
    bodies.resize(std::min(view.body_count, market_people));
    return bodies;
}

Walks walks_of(const std::vector<thorp_body>& bodies) {
    Walks walks;
    for (const thorp_body& body : bodies) {
        const thorp_vec3& goal = body.circle != 0 ? body.at : body.spot;
        walks.starts.emplace_back(body.at.x, body.at.y);
        walks.goals.emplace_back(goal.x, goal.y);
    }
    return walks;
}

template <class Tick> double seconds_for_turn(const Tick& tick) {
    return seconds_for([&] {
        for (int ticks = 0; ticks < market_ticks_per_turn; ++ticks) {
            tick();
        }
    });
}

} // namespace

Json race_at_market(const Options& options) {
    thorp::World world = market_world(options);
    const double low = 0;
    const double high = market_side_m;
    DetourMesh mesh(
        FloorMesh{{{low, low}, {high, low}, {high, high}, {low, high}}, {{0, 1, 2, 3}}});
    double our_s = 0;
    double their_s = 0;
    std::map<std::string, double> counts;
    for (int turn = 0; turn < market_turns; ++turn) {
        const std::vector<thorp_body> bodies = bodies_of(world);
        for (const thorp_body& body : bodies) {
            ++counts["bodies"];
            counts["in_circles"] += body.circle != 0 ? 1 : 0;
            counts["in_parties"] += body.party != 0 ? 1 : 0;
            counts["in_queues"] += (body.flags & THORP_BODY_QUEUEING) != 0 ? 1 : 0;
        }
        const std::unique_ptr<CrowdSide> detour = make_detour_side(mesh, walks_of(bodies));
        detour->tick(market_tick_milliseconds); // Its first finds the walls round each agent.
        their_s += seconds_for_turn([&] { detour->tick(market_tick_milliseconds); });
        our_s += seconds_for_turn([&] { check(world.step(market_tick_milliseconds)); });
    }
    const double steps = counts["bodies"] * market_ticks_per_turn;
    Json figures{{"ratio", their_s / our_s},
                 {"thorp", {{"microseconds_per_agent_step", 1e6 * our_s / steps}}},
                 {"detour", {{"microseconds_per_agent_step", 1e6 * their_s / steps}}}};
    for (const auto& [name, count] : counts) {
        figures[name] = count / market_turns;
    }
    return figures;
}

} // namespace bench
