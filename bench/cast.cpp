// Loading a town of 3,000 written people, each with a home, a job, ties and a schedule of six
// entries.
#include "benchmarks.hpp"

namespace bench {
namespace {

constexpr int cast_size = 3000;
constexpr int houses = 1000;

std::string written_town() {
    constexpr int blocks_across = 10;
    std::string toml = "people = 0\n" + block_town(blocks_across) + "\n";
    for (int house = 0; house < houses; ++house) {
        toml += fmt::format("[[place]]\nkey = 'house-{}'\nkind = 'home'\nat = [{}, {}]\n", house,
                            house % blocks_across * 40 + 7, house / blocks_across * 4 + 2);
    }
    for (int person = 0; person < cast_size; ++person) {
        toml += fmt::format(R"([[person]]
key = "person-{0}"
name = "Person {0}"
home = "house-{1}"
job = "housekeeper"
tags = ["villager"]
ties = [{{ with = "person-{2}", kind = "friend" }}]
schedule = [
  {{ from = "06:00", activity = "eat" }},
  {{ from = "09:00", place = "house-{3}", activity = "socialise" }},
  {{ from = "09:00", activity = "keep_house", when = {{ rain = 1 }} }},
  {{ from = "14:00", at = [4, {4}], facing = 1 }},
  {{ from = "17:00" }},
  {{ from = "22:00", activity = "sleep" }},
]
)",
                            person, person % houses, (person + 1) % cast_size, person * 7 % houses,
                            2 + person % 400);
    }
    return toml;
}

} // namespace

Json cast(const Options& options) {
    constexpr double budget_s = 1;
    const std::string toml = written_town();
    const double seconds = seconds_for([&] {
        thorp::World world = app::create_world(
            town_from(toml), {.people = 0, .workers = options.workers, .load = {}},
            thorp::WorldDef());
        check(world.step(50)); // In which everyone makes their first plan.
    });
    return {{"ratio", budget_s / seconds},
            {"people", cast_size},
            {"file_bytes", toml.size()},
            {"budget_s", budget_s},
            {"seconds", seconds}};
}

} // namespace bench
