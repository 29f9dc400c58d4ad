#include "command/commands.hpp"
#include "common/files.hpp"

#include <charconv>

namespace app {
namespace {

struct Problem {
    thorp_position from{};
    thorp_position to{};
};

std::vector<std::string_view> words_of(std::string_view line) {
    std::vector<std::string_view> words;
    for (size_t start = line.find_first_not_of(" \t"); start != std::string_view::npos;) {
        const size_t end = std::min(line.find_first_of(" \t", start), line.size());
        words.push_back(line.substr(start, end - start));
        start = line.find_first_not_of(" \t", end);
    }
    return words;
}

/// A line is: bucket, map, width, height, start x and y, goal x and y, and the optimal length.
Problem read_problem(const Line& line, const std::string& path, double cell_m) {
    constexpr size_t field_count = 9;
    const std::vector<std::string_view> words = words_of(line.text);
    if (words.size() < field_count) {
        fail("{}:{}: a problem has {} fields, but this line has {}", path, line.number, field_count,
             words.size());
    }
    // Counted from the end, since a map's name may have spaces in it.
    const auto centre = [&](size_t field) {
        const std::string_view word = words[words.size() - field_count + field];
        uint16_t cell = 0;
        const char* end = std::to_address(word.end());
        if (const auto parsed = std::from_chars(std::to_address(word.begin()), end, cell);
            parsed.ec != std::errc() || parsed.ptr != end) {
            fail("{}:{}: '{}' is not the number of a cell", path, line.number, word);
        }
        return (cell + 0.5) * cell_m;
    };
    return {{{centre(4), centre(5), 0}, 0, 0}, {{centre(6), centre(7), 0}, 0, 0}};
}

std::string solve(thorp::Reader& reader, const Problem& problem) {
    thorp_route route{};
    const thorp_status status = reader.find_route(problem.from, problem.to, route);
    if (status == THORP_ERROR_NOT_FOUND) {
        return Json{{"length", nullptr}, {"points", Json::array()}, {"reason", thorp_last_error()}}
            .dump();
    }
    check(status);
    std::string points;
    for (size_t index = 0; index < route.point_count; ++index) {
        const thorp_vec3& at = route.points[index].at;
        points += fmt::format("{}[{:.3f},{:.3f}]", index == 0 ? "" : ",", at.x, at.y);
    }
    return fmt::format(R"({{"length":{:.3f},"points":[{}]}})", route.length, points);
}

} // namespace

void route_scenario(const TownOptions& options, const std::string& scenario_path) {
    const std::string scenario = read_file(scenario_path);
    std::vector<Problem> problems;
    for (const Line& line : lines_of(scenario, scenario_path)) {
        if (!problems.empty() || words_of(line.text)[0] != "version") {
            problems.push_back(read_problem(line, scenario_path, options.cell_m));
        }
    }
    thorp::World world = create_empty_world(load_town(options).town);
    thorp::Reader reader;
    check(world.begin_read(0, reader));
    for (const Problem& problem : problems) {
        fmt::print("{}\n", solve(reader, problem));
    }
}

} // namespace app
