// 10,000 people cross a square to random goals. The two sides take turns, a second at a time, so
// that a noisy machine slows both alike.
#include "benchmarks.hpp"
#include "square.hpp"

#include <random>
#include <unordered_map>

namespace bench {
namespace {

constexpr size_t people_across = 100;
constexpr double people_per_m2 = 0.5;
constexpr int ticks_per_turn = 20;
constexpr int warm_up_turns = 1;
constexpr int timed_turns = 15;
constexpr double least_progress_share = 0.95;
/// Nearer than touching by more than this counts as an overlap.
constexpr double overlap_slack_m = 0.001;

Square make_square() {
    // NOLINTNEXTLINE(cert-msc32-c,cert-msc51-cpp): the scene must be the same in each run.
    std::mt19937 bits(1);
    const auto between = [&](double low, double high) {
        return low + (high - low) * static_cast<double>(bits()) / 0x1p32;
    };
    const double spacing = 1 / std::sqrt(people_per_m2);
    const double play = spacing / 2 - Square::radius_m - 0.05;
    Square square{spacing * people_across, {}, {}};
    for (size_t row = 0; row < people_across; ++row) {
        for (size_t column = 0; column < people_across; ++column) {
            const Point middle =
                Point(static_cast<double>(column) + 0.5, static_cast<double>(row) + 0.5) * spacing;
            square.starts.push_back(middle + Point{between(-play, play), between(-play, play)});
            const Point goal{between(1, square.side_m - 1), between(1, square.side_m - 1)};
            square.goals.push_back(goal);
        }
    }
    return square;
}

/// Through the public API, so a tick has all that a game's has: life, detail, lanes and the view.
class ThorpSide final : public CrowdSide {
public:
    ThorpSide(const Square& square, uint32_t workers) : bodies_(square.starts.size()) {
        const thorp::Town town = town_from(fmt::format(
            "[walking]\nradius = {1}\n[level]\nfloor = [[[0, 0], [{0}, 0], [{0}, {0}], [0, {0}]]]",
            square.side_m, Square::radius_m));
        world_ = app::create_world(town, {.people = 0, .workers = workers, .load = {}},
                                   thorp::WorldDef());
        thorp::ObserveDef observer;
        observer.key = thorp::text("everywhere");
        observer.radius = 2 * square.side_m;
        check(world_.observe(observer));
        for (size_t index = 0; index < square.starts.size(); ++index) {
            add_walker(std::to_string(index), square.starts[index], square.goals[index]);
        }
        check(world_.step(0));
        thorp::Reader reader;
        check(world_.begin_read(0, reader));
        for (size_t index = 0; index < square.starts.size(); ++index) {
            thorp_person_id person{};
            check(reader.find_person(std::to_string(index), person));
            index_of_[person.bits] = index;
        }
    }

    void tick() override { check(world_.step(Square::tick_milliseconds)); }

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
    Score(const Square& square, CrowdSide& side) : square_(square), side_(side) {}

    void take_turn(bool timed) {
        const double left_before = metres_left();
        const double seconds = seconds_for([&] {
            for (int tick = 0; tick < ticks_per_turn; ++tick) {
                side_.tick();
            }
        });
        if (timed) {
            seconds_ += seconds;
            progress_m_ += left_before - metres_left();
            count_overlaps();
        }
    }

    [[nodiscard]] Json figures() const {
        const auto people = static_cast<double>(square_.starts.size());
        const double steps = people * timed_turns * ticks_per_turn;
        return {{"microseconds_per_agent_step", 1e6 * seconds_ / steps},
                {"progress_mps", progress_m_ / steps / (Square::tick_milliseconds / 1000.0)},
                {"overlaps", overlaps_},
                {"closest_m", closest_m_}};
    }

private:
    double metres_left() {
        const std::vector<Point> positions = side_.positions();
        double total = 0;
        for (size_t index = 0; index < positions.size(); ++index) {
            total += std::abs(square_.goals[index] - positions[index]);
        }
        return total;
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

    const Square& square_;
    CrowdSide& side_;
    double seconds_ = 0;
    double progress_m_ = 0;
    double closest_m_ = 1;
    uint64_t overlaps_ = 0;
};

} // namespace

Json crowd(const Options& options) {
    const Square square = make_square();
    ThorpSide thorp_side(square, options.workers);
    const std::unique_ptr<CrowdSide> detour_side = make_detour_side(square);
    Score thorp_score(square, thorp_side);
    Score detour_score(square, *detour_side);
    for (int turn = 0; turn < warm_up_turns + timed_turns; ++turn) {
        thorp_score.take_turn(turn >= warm_up_turns);
        detour_score.take_turn(turn >= warm_up_turns);
    }
    const Json ours = thorp_score.figures();
    const Json theirs = detour_score.figures();
    const auto ratio_of = [&](const char* figure) {
        return theirs.at(figure).get<double>() / ours.at(figure).get<double>();
    };
    Json figures{{"ratio", ratio_of("microseconds_per_agent_step")},
                 {"progress_share", 1 / ratio_of("progress_mps")},
                 {"thorp", ours},
                 {"detour", theirs}};
    if (ours.at("overlaps") != 0) {
        figures["shortfall"] = "thorp's bodies overlapped";
    } else if (figures.at("progress_share") < least_progress_share) {
        figures["shortfall"] = "thorp's people made less than 95% of the progress of Detour's";
    }
    return figures;
}

} // namespace bench
