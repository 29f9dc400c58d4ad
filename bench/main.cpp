#include "benchmarks.hpp"
#include "common/arguments.hpp"

namespace bench {
namespace {

int run_program(int count, char** arguments) {
    const std::map<std::string, Json (*)(const Options&)> benchmarks{

        {"cast", cast},         {"coop", coop},           {"crowd", crowd},
        {"frame", frame},       {"governor", governor},   {"hitches", hitches},
        {"lanes", lanes},       {"life", life},           {"memory", memory},
        {"obstacle", obstacle}, {"pace", pace},           {"people", people},
        {"routes", routes},     {"save", save},           {"scaling", scaling},
        {"skip", skip},         {"streaming", streaming}, {"thread_local", thread_local_access},
        {"typical", typical},   {"years", years}};
    CLI::App program("Measures thorp, beside a peer where there is one.", "thorp-bench");
    std::string name;
    bool json = false;
    Options options;
    program.add_option("NAME", name, "Which benchmark")
        ->required()
        ->check(CLI::IsMember(benchmarks));
    program.add_option("--workers", options.workers, "Worker threads for thorp (0)")
        ->check(app::number_from(0, 256));
    program.add_option("--years", options.years, "For 'years': how many (2)")
        ->check(app::number_from(1, 1000));
    program.add_option("--seed", options.seed, "For 'years': the seed (1)");
    program.add_option(
        "--level", options.level,
        "For 'crowd' and 'routes': a flat map; for 'pace' and 'hitches': a Moving AI map");
    program
        .add_option("--people", options.people,
                    "For 'life' and 'scaling' (1000000), 'memory' and 'pace' (100000), and "
                    "'hitches' (80000)")
        ->check(app::number_from(1000, 4000000));
    program
        .add_option("--days", options.days,
                    "For 'memory' (1), and the long parts of 'pace' (90 and 30)")
        ->check(app::number_from(1, 1000));
    program
        .add_option("--tries", options.tries,
                    "For 'pace' and 'hitches': the least of so many counts (3)")
        ->check(app::number_from(1, 100));
    program
        .add_option("--released", options.released, "For 'pace': the thorp command to compare with")
        ->check(CLI::ExistingFile);
    program.add_option("--part", options.parts, "For 'pace': only these")
        ->delimiter(',')
        ->check(CLI::IsMember({"birka", "map", "streets", "growth", "memory", "threads"}));
    program.add_flag("--json", json, "Print one JSON object");
    if (const std::optional<int> status = app::parse_arguments(program, count, arguments)) {
        return *status;
    }
    const Json figures = benchmarks.at(name)(options);
    fmt::print("{}\n", figures.dump(json ? -1 : 2));
    if (figures.contains("shortfall")) {
        throw app::Failure(figures.at("shortfall").get<std::string>(), 1);
    }
    return 0;
}

} // namespace
} // namespace bench

int main(int count, char** arguments) {
    return app::report_failures("thorp-bench",
                                [&] { return bench::run_program(count, arguments); });
}
