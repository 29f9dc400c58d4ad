// Conversations, measured as the recordings of real ones were. docs/people.md has the sources.
#include "trial.hpp"

#include <algorithm>
#include <numbers>

namespace bench {
namespace {

constexpr double turn = 2 * std::numbers::pi;
constexpr size_t circles_of_each_size = 40;

using Circle = std::vector<size_t>;

struct Shapes {
    std::vector<double> radii;
    std::vector<double> degrees_turned;
    std::vector<double> evenness;

    void add(const Circle& circle, const std::vector<Trial::Body>& bodies) {
        Point middle;
        for (const size_t member : circle) {
            middle += bodies[member].at / static_cast<double>(circle.size());
        }
        std::vector<double> angles;
        for (const size_t member : circle) {
            const Point inwards = middle - bodies[member].at;
            radii.push_back(std::abs(inwards));
            degrees_turned.push_back(
                std::abs(std::arg(inwards / std::polar(1.0, bodies[member].facing))) * 360 / turn);
            angles.push_back(std::arg(inwards));
        }
        std::sort(angles.begin(), angles.end());
        std::vector<double> gaps{angles.front() + turn - angles.back()};
        for (size_t index = 1; index < angles.size(); ++index) {
            gaps.push_back(angles[index] - angles[index - 1]);
        }
        evenness.push_back(percentile(gaps, 0) / percentile(gaps, 1));
    }
};

Point site_of(size_t circle) { return {10 + 14 * static_cast<double>(circle), 10}; }

std::vector<Circle> gather(Trial& trial, size_t size) {
    std::vector<Circle> circles(circles_of_each_size);
    for (size_t index = 0; index < circles.size(); ++index) {
        for (size_t member = 0; member < size; ++member) {
            const double metres = trial.between(1, 2.5);
            circles[index].push_back(
                trial.add(site_of(index) + std::polar(metres, trial.between(0, turn))));
        }
        trial.order(THORP_ORDER_TALK, circles[index]);
    }
    trial.run(20);
    return circles;
}

Shapes shapes_of(const std::vector<Circle>& circles, const std::vector<Trial::Body>& bodies,
                 Shapes shapes = {}) {
    for (const Circle& circle : circles) {
        shapes.add(circle, bodies);
    }
    return shapes;
}

void measure_growth(Findings& findings) {
    Trial trial(box(0, 0, 600, 20));
    std::vector<Circle> circles = gather(trial, 3);
    const double before = percentile(shapes_of(circles, trial.run(0)).radii, 0.5);
    for (size_t index = 0; index < circles.size(); ++index) {
        circles[index].push_back(trial.add(site_of(index) + Point(0, 6)));
        trial.join(circles[index].back(), circles[index].front());
    }
    findings.add("growth_on_joining_m",
                 percentile(shapes_of(circles, trial.run(15)).radii, 0.5) - before, 0.03, 0.2);
}

} // namespace

void measure_circles(Findings& findings) {
    constexpr std::array<std::array<double, 2>, 5> radius_bands{
        {{0.35, 0.5}, {0.45, 0.62}, {0.52, 0.72}, {0.6, 0.82}, {0.62, 0.9}}};
    double samples = 0;
    double moves = 0;
    for (size_t size = 2; size <= 6; ++size) {
        Trial trial(box(0, 0, 600, 20));
        const std::vector<Circle> circles = gather(trial, size);
        Shapes shapes;
        for (int sample = 0; sample < 15; ++sample) {
            const std::vector<Trial::Body> before = trial.run(0);
            const std::vector<Trial::Body>& after = trial.run(3);
            shapes = shapes_of(circles, after, std::move(shapes));
            for (size_t person = 0; person < after.size(); ++person) {
                ++samples;
                moves += std::abs(after[person].at - before[person].at) > 0.25 ? 1 : 0;
            }
        }
        findings.add(fmt::format("radius_of_{}_m", size), percentile(shapes.radii, 0.5),
                     radius_bands[size - 2][0], radius_bands[size - 2][1]);
        findings.add(fmt::format("turn_in_{}_degrees", size),
                     percentile(shapes.degrees_turned, 0.5), size == 2 ? 20 : 10,
                     size == 2 ? 45 : 35);
        if (size > 2) {
            findings.add(fmt::format("evenness_of_{}", size), percentile(shapes.evenness, 0.5),
                         size == 3 ? 0.55 : 0.4, size == 3 ? 0.8 : 0.7);
        }
    }
    findings.add("share_who_moved", moves / samples, 0.005, 0.15);
    measure_growth(findings);
}

} // namespace bench
