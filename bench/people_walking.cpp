// Streets, corridors and openings, measured as real ones were. docs/people.md has the sources.
#include "trial.hpp"

#include <algorithm>
#include <map>

namespace bench {
namespace {

/// Rows of people at this density, each moved as far as keeps bodies apart.
std::vector<Point> lattice(Trial& trial, Point low, Point high, double density) {
    const Point size = high - low;
    const auto rows = static_cast<int>(std::lround(size.imag() * std::sqrt(density)));
    const Point pitch(rows / size.imag() / density, size.imag() / rows);
    const double play = std::max(0.0, std::min(pitch.real(), pitch.imag()) - 0.45) / 2;
    std::vector<Point> points;
    for (int column = 0; (column + 1) * pitch.real() <= size.real(); ++column) {
        for (int row = 0; row < rows; ++row) {
            const Point middle((column + 0.5) * pitch.real(), (row + 0.5) * pitch.imag());
            points.push_back(low + middle +
                             Point{trial.between(-play, play), trial.between(-play, play)});
        }
    }
    return points;
}

/// The mean speed in the middle of 100 m of people in a corridor 3 m wide.
double corridor_speed(double density, bool two_way) {
    Trial trial(box(-205, 0, 305, 3));
    for (const Point at : lattice(trial, {0, 0}, {100, 3}, density)) {
        const bool goes_back = trial.between(0, 1) < 0.5 && two_way;
        trial.order(THORP_ORDER_GO, {trial.add(at, trial.between(1.25, 1.75))},
                    {goes_back ? -200.0 : 300.0, at.imag()});
    }
    std::vector<Trial::Body> before = trial.run(two_way ? 15 : 6);
    double metres = 0;
    double seconds = 0;
    for (int second = 0; second < 10; ++second) {
        const std::vector<Trial::Body>& after = trial.run(1);
        for (size_t person = 0; person < after.size(); ++person) {
            if (std::abs(before[person].at.real() - 50) < 12) {
                metres += std::abs((after[person].at - before[person].at).real());
                ++seconds;
            }
        }
        before = after;
    }
    return metres / seconds;
}

/// People for each metre and second, between the first fifth through and the last.
double flow_through(double width_m) {
    constexpr double step_s = 0.1;
    Trial trial(box(0, 0, 20, 10),
                box(9.9, 0, 10.1, 5 - width_m / 2) + box(9.9, 5 + width_m / 2, 10.1, 10));
    const std::vector<Point> starts = lattice(trial, {1, 1}, {9, 9}, 2);
    for (const Point at : starts) {
        trial.order(THORP_ORDER_GO, {trial.add(at, 1.5)}, {19, 5}, THORP_ORDER_FLAG_THEN_LEAVE);
    }
    double seconds = 0;
    for (int step = 0; step < 2000; ++step) {
        const std::vector<Trial::Body>& bodies = trial.run(step_s);
        const auto through = static_cast<size_t>(
            std::count_if(bodies.begin(), bodies.end(), [](const Trial::Body& body) {
                return !body.is_there || body.at.real() > 10.1;
            }));
        seconds += through * 5 >= starts.size() && through * 5 < starts.size() * 4 ? step_s : 0;
    }
    return 0.6 * static_cast<double>(starts.size()) / seconds / width_m;
}

/// 55 on each side of a door of 0.7 m, who all want to be on the other.
double longest_stall_at_a_door() {
    constexpr double step_s = 0.2;
    constexpr size_t on_each_side = 55;
    Trial trial(box(0, 0, 20, 10), box(9.9, 0, 10.1, 4.65) + box(9.9, 5.35, 10.1, 10));
    const std::vector<Point> starts = lattice(trial, {1, 1}, {9, 9}, 1);
    for (const Point at : std::span(starts).first(on_each_side)) {
        trial.order(THORP_ORDER_GO, {trial.add(at, trial.between(1.1, 1.6))}, {19, 5},
                    THORP_ORDER_FLAG_THEN_LEAVE);
        trial.order(THORP_ORDER_GO, {trial.add(20.0 - std::conj(at), trial.between(1.1, 1.6))},
                    {1, 5}, THORP_ORDER_FLAG_THEN_LEAVE);
    }
    double longest_s = 0;
    double stall_s = 0;
    for (size_t most_through = 0; most_through < 2 * on_each_side && stall_s < 60;) {
        const std::vector<Trial::Body>& bodies = trial.run(step_s);
        size_t through = 0;
        for (size_t person = 0; person < bodies.size(); ++person) {
            through +=
                !bodies[person].is_there || (bodies[person].at.real() > 10) == (person % 2 == 0)
                    ? 1
                    : 0;
        }
        stall_s = through > most_through ? 0 : stall_s + step_s;
        most_through = std::max(most_through, through);
        longest_s = std::max(longest_s, stall_s);
    }
    return longest_s;
}

void measure_company(Findings& findings) {
    Trial trial(box(0, 0, 70, 30));
    trial.order(THORP_ORDER_GO, {trial.add({2, 5})}, {68, 5});
    trial.order(THORP_ORDER_GO, {trial.add({2, 15}), trial.add({3, 16})}, {68, 15});
    trial.order(THORP_ORDER_GO, {trial.add({2, 24}), trial.add({2, 25}), trial.add({2, 26})},
                {68, 25});
    const std::vector<Trial::Body> before = trial.run(10);
    const std::vector<Trial::Body>& after = trial.run(20);
    findings.add("pair_speed_share",
                 std::abs(after[1].at - before[1].at) / std::abs(after[0].at - before[0].at), 0.85,
                 0.97);
    findings.add("pair_spacing_m", std::abs((after[1].at - after[2].at).imag()), 0.55, 0.85);
    findings.add("middle_of_three_behind_m", (after[3].at - after[4].at).real(), 0, 0.4);
}

/// Lone walkers and pairs enter a street from both ends, one party every two seconds.
void measure_passing(Findings& findings) {
    Trial trial(box(-20, -20, 40, 30));
    std::vector<int> party_of;
    std::map<std::pair<size_t, size_t>, double> closest;
    for (int step = 0; step < 6000; ++step) {
        if (step % 20 == 0) {
            const double from = step % 40 == 0 ? 0 : 16;
            const Point start(from, trial.between(0, 6));
            const double speed_mps = trial.between(1, 1.6);
            std::vector<size_t> party{trial.add(start, speed_mps)};
            if (trial.between(0, 1) < 0.45) {
                party.push_back(trial.add(start + Point(0, 0.7), speed_mps));
            }
            party_of.resize(party.back() + 1, step);
            trial.order(THORP_ORDER_GO, party, {16 - from, trial.between(0, 6)},
                        THORP_ORDER_FLAG_THEN_LEAVE);
        }
        const std::vector<Trial::Body>& bodies = trial.run(0.1);
        std::vector<size_t> midway;
        for (size_t person = 0; person < bodies.size(); ++person) {
            if (bodies[person].is_there && std::abs(bodies[person].at.real() - 8) < 6) {
                midway.push_back(person);
            }
        }
        for (const size_t first : midway) {
            for (const size_t second : midway) {
                if (const double metres = std::abs(bodies[first].at - bodies[second].at);
                    party_of[first] < party_of[second] && metres < 2) {
                    double& least = closest.try_emplace({first, second}, metres).first->second;
                    least = std::min(least, metres);
                }
            }
        }
    }
    std::vector<double> passes;
    std::transform(closest.begin(), closest.end(), std::back_inserter(passes),
                   [](const auto& entry) { return entry.second; });
    const auto brushes =
        std::count_if(passes.begin(), passes.end(), [](double metres) { return metres < 0.4; });
    findings.add("closest_pass_p10_m", percentile(passes, 0.1), 0.5, 0.85);
    findings.add("share_of_passes_under_0.4_m",
                 static_cast<double>(brushes) / static_cast<double>(passes.size()), 0, 0.03);
}

} // namespace

void measure_walking(Findings& findings) {
    constexpr double speed_band_mps = 0.25;
    measure_company(findings);
    measure_passing(findings);
    for (const auto& [density, real] : std::map<double, double>{
             {0.5, 1.44}, {1, 1.28}, {1.5, 1.04}, {2, 0.67}, {2.5, 0.47}, {3, 0.3}}) {
        findings.add(fmt::format("one_way_at_{}_mps", density), corridor_speed(density, false),
                     real - speed_band_mps, real + speed_band_mps);
        if (density <= 1.5) {
            findings.add(fmt::format("two_way_at_{}_mps", density), corridor_speed(density, true),
                         real - speed_band_mps, real + speed_band_mps);
        }
    }
    findings.add("longest_stall_at_a_door_s", longest_stall_at_a_door(), 0, 5);
    for (const double width_m : {0.7, 0.9, 1.2, 2.0, 3.0}) {
        findings.add(fmt::format("flow_through_{}_m", width_m), flow_through(width_m), 1.8, 2.5);
    }
}

} // namespace bench
