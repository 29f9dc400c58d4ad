#include "trial.hpp"

#include <algorithm>
#include <array>

namespace bench {

Trial::Trial(const std::string& floor, const std::string& walls) {
    world_ = app::create_empty_world(
        town_from(fmt::format("[level]\nfloor = [{}]\nwalls = [{}]", floor, walls)));
    thorp::ObserveDef observer;
    observer.key = thorp::text("everywhere");
    observer.radius = 10000;
    check(world_.observe(observer));
}

size_t Trial::add(Point at, double speed_mps) {
    const std::string key = std::to_string(bodies_.size());
    thorp::PersonDef person;
    person.key = thorp::text(key);
    person.flags = THORP_PERSON_HELD;
    person.position.at = {at.real(), at.imag(), 0};
    person.speed = speed_mps;
    check(world_.add_person(person));
    bodies_.emplace_back();
    return bodies_.size() - 1;
}

void Trial::give(thorp_order_def def, const std::vector<size_t>& who) {
    std::vector<std::string> keys(who.size());
    std::vector<thorp_person_ref> people(who.size());
    for (size_t index = 0; index < who.size(); ++index) {
        people[index] = thorp::by_key(keys[index] = std::to_string(who[index]));
    }
    def.who = people.data();
    def.who_count = static_cast<uint32_t>(people.size());
    check(world_.order(def));
}

void Trial::order(int32_t kind, const std::vector<size_t>& who, Point goal, uint32_t flags) {
    thorp::OrderDef def;
    def.kind = kind;
    def.flags = flags;
    def.goal.at = {goal.real(), goal.imag(), 0};
    give(def, who);
}

void Trial::join(size_t who, size_t host) {
    const std::string key = std::to_string(host);
    thorp::OrderDef def;
    def.kind = THORP_ORDER_JOIN;
    def.target = thorp::by_key(key);
    give(def, {who});
}

const std::vector<Trial::Body>& Trial::run(double seconds) {
    check(world_.step(std::llround(seconds * 1000)));
    thorp_event event{};
    for (uint32_t count = 0;
         world_.take_events(THORP_LANE_CRUCIAL, &event, 1, count) == THORP_OK && count == 1;) {
        if (event.kind == THORP_EVENT_PERSON_ADDED) {
            number_of_[event.person.bits] = std::stoul(event.person_key.data);
        }
    }
    thorp::View view;
    std::vector<thorp_body> seen(bodies_.size());
    check(world_.copy_view(view, seen.data(), static_cast<uint32_t>(seen.size())));
    bodies_.assign(bodies_.size(), {});
    for (const thorp_body& body : std::span(seen).first(view.body_count)) {
        bodies_[number_of_.at(body.person.bits)] = {true, {body.at.x, body.at.y}, body.facing};
    }
    return bodies_;
}

std::string box(double left, double low, double right, double high) {
    return fmt::format("[[{0}, {1}], [{2}, {1}], [{2}, {3}], [{0}, {3}]],", left, low, right, high);
}

double percentile(std::vector<double> values, double share) {
    std::sort(values.begin(), values.end());
    return values.at(static_cast<size_t>(share * static_cast<double>(values.size() - 1)));
}

void Findings::add(const std::string& name, double value, double low, double high) {
    json_[name] = std::round(value * 1000) / 1000;
    if (value < low || value > high) {
        json_["shortfall"] =
            fmt::format("{} is {}, outside the band from {} to {}", name, value, low, high);
    }
}

Json people(const Options& /*options*/) {
    Findings findings;
    measure_circles(findings);
    measure_walking(findings);
    return findings.json();
}

} // namespace bench
