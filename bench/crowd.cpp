// 10,000 people walk to random goals, across a square and then through a town's streets. The two
// sides take turns, a second at a time, so that a noisy machine slows both alike.
#include "detour_mesh.hpp"
#include "floor_scatter.hpp"
#include "market.hpp"
#include "street_town.hpp"

#include <functional>
#include <unordered_map>

namespace bench {
namespace {

constexpr size_t people_across = 100;
constexpr double people_per_m2 = 0.5;
constexpr int crowd_turn_milliseconds = 1000;
constexpr int usual_tick_milliseconds = 50;
/// At this length of tick, and with no cruising, both sides decide at every one.
constexpr int even_tick_milliseconds = 100;
constexpr int most_warm_up_turns = 120;
constexpr int timed_turns = 15;
constexpr double least_progress_share = 0.95;
/// Nearer than touching by more than this counts as an overlap.
constexpr double overlap_slack_m = 0.001;
constexpr double starts_apart_m = 0.6;
constexpr double observer_radius_m = 5000;
/// Whoever has gone this far has a path, and whoever starts this near their goal need not move.
constexpr double set_off_m = 0.25;
constexpr double at_goal_m = 2;
/// Measuring the way left through streets takes two searches, so it is done for one walker in five.
constexpr size_t street_sample_step = 5;

/// How far it still is from a place to a goal.
struct Yardstick {
    std::function<double(Point, Point)> metres;
    size_t sample_step = 1;
};

Square make_square() {
    Dice dice;
    const double spacing = 1 / std::sqrt(people_per_m2);
    const double play = spacing / 2 - Square::radius_m - 0.05;
    Square square{{}, spacing * people_across};
    for (size_t row = 0; row < people_across; ++row) {
        for (size_t column = 0; column < people_across; ++column) {
            const Point middle =
                Point(static_cast<double>(column) + 0.5, static_cast<double>(row) + 0.5) * spacing;
            square.starts.push_back(middle +
                                    Point{dice.between(-play, play), dice.between(-play, play)});
            const Point goal{dice.between(1, square.side_m - 1),
                             dice.between(1, square.side_m - 1)};
            square.goals.push_back(goal);
        }
    }
    return square;
}

/// Through the public API, so a tick has all that a game's has: life, detail, lanes and the view.
class ThorpSide final : public CrowdSide {
public:
    ThorpSide(const thorp::Town& town, const Walks& walks, uint32_t workers, int tick_milliseconds)
        : bodies_(walks.starts.size()) {
        world_ = app::create_world(town, {.people = 0, .workers = workers, .load = {}},
                                   thorp::WorldDef());
        check(world_.set_rate(crowd_turn_milliseconds / tick_milliseconds));
        thorp::ObserveDef observer;
        observer.key = thorp::text("everywhere");
        observer.radius = observer_radius_m;
        check(world_.observe(observer));
        for (size_t index = 0; index < walks.starts.size(); ++index) {
            add_walker(std::to_string(index), walks.starts[index], walks.goals[index]);
        }
        check(world_.step(0));
        thorp::Reader reader;
        check(world_.begin_read(0, reader));
        for (size_t index = 0; index < walks.starts.size(); ++index) {
            thorp_person_id person{};
            check(reader.find_person(std::to_string(index), person));
            index_of_[person.bits] = index;
        }
    }

    void tick(int milliseconds) override { check(world_.step(milliseconds)); }

    std::vector<Point> positions() override {
        thorp::View view;
        check(world_.copy_view(view, bodies_.data(), static_cast<uint32_t>(bodies_.size())));
        if (view.body_count != bodies_.size()) {
            throw app::Failure("not everyone has a body", 1);
        }
        std::vector<Point> result(bodies_.size());
        for (const thorp_body& body : bodies_) {
            result[index_of_.at(body.person.bits)] = {body.at.x, body.at.y};
        }
        return result;
    }

private:
    void add_walker(const std::string& key, Point start, Point goal) {
        thorp::PersonDef person;
        person.key = thorp::text(key);
        person.flags = THORP_PERSON_HELD;
        person.position.at = {start.real(), start.imag(), 0};
        person.speed = Square::speed_mps;
        check(world_.add_person(person));
        const thorp_person_ref who = thorp::by_key(key);
        thorp::OrderDef order;
        order.who = &who;
        order.goal.at = {goal.real(), goal.imag(), 0};
        check(world_.order(order));
    }

    thorp::World world_;
    std::vector<thorp_body> bodies_;
    std::unordered_map<uint64_t, size_t> index_of_;
};

class Score {
public:
    Score(const Walks& walks, const Yardstick& yardstick, CrowdSide& side, int tick_milliseconds)
        : walks_(walks), yardstick_(yardstick), side_(side), tick_milliseconds_(tick_milliseconds) {
    }

    void run_turn() {
        for (int run = 0; run < crowd_turn_milliseconds; run += tick_milliseconds_) {
            side_.tick(tick_milliseconds_);
        }
    }

    [[nodiscard]] bool all_have_set_off() {
        const std::vector<Point> positions = side_.positions();
        for (size_t index = 0; index < positions.size(); ++index) {
            has_set_off_[index] = has_set_off_[index] ||
                                  std::abs(positions[index] - walks_.starts[index]) > set_off_m ||
                                  std::abs(positions[index] - walks_.goals[index]) < at_goal_m;
        }
        return std::find(has_set_off_.begin(), has_set_off_.end(), false) == has_set_off_.end();
    }

    void start_timing() { left_at_start_m_ = mean_metres_left(); }

    void take_timed_turn() {
        seconds_ += seconds_for([&] { run_turn(); });
        count_overlaps();
    }

    [[nodiscard]] Json figures() {
        const int ticks = timed_turns * crowd_turn_milliseconds / tick_milliseconds_;
        constexpr double walked_s = timed_turns * crowd_turn_milliseconds / 1000.0;
        const double steps = static_cast<double>(walks_.starts.size()) * ticks;
        return {{"microseconds_per_agent_step", 1e6 * seconds_ / steps},
                {"progress_mps", (left_at_start_m_ - mean_metres_left()) / walked_s},
                {"overlaps", overlaps_},
                {"closest_m", closest_m_}};
    }

private:
    double mean_metres_left() {
        const std::vector<Point> positions = side_.positions();
        double total = 0;
        double count = 0;
        for (size_t index = 0; index < positions.size(); index += yardstick_.sample_step) {
            total += yardstick_.metres(positions[index], walks_.goals[index]);
            ++count;
        }
        return total / count;
    }

    void count_overlaps() {
        std::vector<Point> points = side_.positions();
        std::sort(points.begin(), points.end(),
                  [](Point a, Point b) { return a.real() < b.real(); });
        for (auto first = points.begin(); first != points.end(); ++first) {
            for (auto second = first + 1;
                 second != points.end() && second->real() - first->real() < 1; ++second) {
                const double apart = std::sqrt(std::norm(*second - *first));
                closest_m_ = std::min(closest_m_, apart);
                overlaps_ += apart < 2 * Square::radius_m - overlap_slack_m ? 1 : 0;
            }
        }
    }

    const Walks& walks_;
    const Yardstick& yardstick_;
    CrowdSide& side_;
    int tick_milliseconds_;
    std::vector<bool> has_set_off_ = std::vector<bool>(walks_.starts.size());
    double seconds_ = 0;
    double left_at_start_m_ = 0;
    double closest_m_ = 1;
    uint64_t overlaps_ = 0;
};

/// Runs both sides until all their people are on their way, and gives the turns that it took.
int warm_up(Score& ours, Score& theirs) {
    for (int turns = 1; turns <= most_warm_up_turns; ++turns) {
        ours.run_turn();
        theirs.run_turn();
        const bool are_ours_off = ours.all_have_set_off();
        if (theirs.all_have_set_off() && are_ours_off) {
            return turns;
        }
    }
    throw app::Failure("some people never set off", 1);
}

Json race(CrowdSide& thorp_side, DetourMesh& mesh, const Walks& walks, const Yardstick& yardstick,
          int tick_milliseconds) {
    const std::unique_ptr<CrowdSide> detour_side = make_detour_side(mesh, walks);
    Score thorp_score(walks, yardstick, thorp_side, tick_milliseconds);
    Score detour_score(walks, yardstick, *detour_side, tick_milliseconds);
    const int warm_up_turns = warm_up(thorp_score, detour_score);
    thorp_score.start_timing();
    detour_score.start_timing();
    for (int turn = 0; turn < timed_turns; ++turn) {
        thorp_score.take_timed_turn();
        detour_score.take_timed_turn();
    }
    const Json ours = thorp_score.figures();
    const Json theirs = detour_score.figures();
    const auto ratio_of = [&](const char* figure) {
        return theirs.at(figure).get<double>() / ours.at(figure).get<double>();
    };
    Json figures{{"ratio", ratio_of("microseconds_per_agent_step")},
                 {"progress_share", 1 / ratio_of("progress_mps")},
                 {"people", walks.starts.size()},
                 {"warm_up_turns", warm_up_turns},
                 {"thorp", ours},
                 {"detour", theirs}};
    if (ours.at("overlaps") > theirs.at("overlaps")) {
        figures["shortfall"] = "thorp's bodies overlapped more than Detour's";
    } else if (figures.at("progress_share") < least_progress_share) {
        figures["shortfall"] = "thorp's people made less than 95% of the progress of Detour's";
    }
    return figures;
}

Json race_across_square(const Options& options, int tick_milliseconds,
                        std::string_view tuning = "") {
    const Square square = make_square();
    const thorp::Town town = town_from(fmt::format(
        "[walking]\nradius = {1}\n{2}\n[level]\nfloor = [[[0, 0], [{0}, 0], [{0}, {0}], [0, {0}]]]",
        square.side_m, Square::radius_m, tuning));
    ThorpSide thorp_side(town, square, options.workers, tick_milliseconds);
    // One polygon is the quickest case for Detour.
    const double low = Square::radius_m;
    const double high = square.side_m - Square::radius_m;
    DetourMesh mesh(
        FloorMesh{{{low, low}, {high, low}, {high, high}, {low, high}}, {{0, 1, 2, 3}}});
    Json figures =
        race(thorp_side, mesh, square, {[](Point at, Point goal) { return std::abs(goal - at); }},
             tick_milliseconds);
    if (tick_milliseconds == usual_tick_milliseconds && figures.at("thorp").at("overlaps") != 0) {
        figures["shortfall"] = "thorp's bodies overlapped";
    }
    return figures;
}

Json race_through_streets(const Options& options) {
    const thorp::Town town = street_town(options);
    const FloorMesh floor = read_floor(town);
    FloorScatter scatter(floor);
    // A small map gets no denser a crowd than the square.
    const size_t count =
        std::min(people_across * people_across,
                 static_cast<size_t>(std::ceil(scatter.area_m2() * people_per_m2)));
    Walks walks{scatter.points_apart(count, starts_apart_m), std::vector<Point>(count)};
    std::generate(walks.goals.begin(), walks.goals.end(), [&] { return scatter.point(); });
    ThorpSide thorp_side(town, walks, options.workers, usual_tick_milliseconds);
    DetourMesh mesh(floor);
    thorp::World empty = app::create_empty_world(town);
    thorp::Reader reader;
    check(empty.begin_read(0, reader));
    // The shorter of the two sides' routes, since either alone would favour its own walkers.
    const auto way_left_m = [&](Point at, Point goal) {
        const std::optional<double> ours = route_length_m(reader, at, goal);
        const std::optional<double> theirs = mesh.route_length_m(at, goal);
        if (!ours || !theirs) {
            throw app::Failure("someone has no way to their goal", 1);
        }
        return std::min(*ours, *theirs);
    };
    return race(thorp_side, mesh, walks, {way_left_m, street_sample_step}, usual_tick_milliseconds);
}

} // namespace

Json crowd(const Options& options) {
    Json scenes;
    if (options.level.empty()) {
        scenes["square"] = race_across_square(options, usual_tick_milliseconds);
    }
    scenes["streets"] = race_through_streets(options);
    Json figures{{"ratio", scenes.at("streets").at("ratio")}};
    for (const auto& [name, scene] : scenes.items()) {
        figures["ratio"] = std::min(figures.at("ratio"), scene.at("ratio"));
        figures[name] = scene;
        if (scene.contains("shortfall")) {
            figures["shortfall"] =
                fmt::format("in the {}, {}", name, scene.at("shortfall").get<std::string>());
        }
    }
    // These two stand beside the ratio, and have no aim.
    if (options.level.empty()) {
        figures["deciding_equally_often"] =
            race_across_square(options, even_tick_milliseconds, "cruising = 0.1");
        figures["market"] = race_at_market(options);
    }
    return figures;
}

} // namespace bench
