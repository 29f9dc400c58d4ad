#include "benchmarks.hpp"
#include "common/arguments.hpp"

namespace bench {
namespace {

/// Fewer are too quick to time.
constexpr uint32_t fewest_people_timed = 1000;

void add_lives_options(CLI::App& program, Options& options) {
    CLI::App& group = *program.add_option_group("For 'lives'");
    group.add_option("--town", options.town.name,
                     "A town file, a level file, a pack, birka (the default) or station");
    group.add_option("--cell", options.town.cell_m, "Metres to a cell of a grid or a tile map (1)")
        ->check(app::number_from(0.05, 100));
    app::add_mod_option(group, options.town);
    group.add_option("--work", options.work, "The town's own activities that count as work")
        ->delimiter(',')
        ->allow_extra_args(false);
    group.add_flag("--strict", options.is_strict, "Fail if a figure is outside its band");
}

int run_program(int count, char** arguments) {
    const std::map<std::string, Json (*)(const Options&)> benchmarks{

        {"cast", cast},
        {"coop", coop},
        {"crowd", crowd},
        {"detours", detours},
        {"frame", frame},
        {"governor", governor},
        {"hitches", hitches},
        {"lanes", lanes},
        {"life", life},
        {"memory", memory},
        {"obstacle", obstacle},
        {"pace", pace},
        {"people", people},
        {"routes", routes},
        {"save", save},
        {"scaling", scaling},
        {"skip", skip},
        {"streaming", streaming},
        {"thread_local", thread_local_access},
        {"typical", typical},
        {"years", years},
        {"lives", lives}};
    CLI::App program("Measures thorp, beside a peer where there is one.", "thorp-bench");
    std::string name;
    bool json = false;
    Options options;
    program.add_option("NAME", name, "Which benchmark")
        ->required()
        ->check(CLI::IsMember(benchmarks));
    program.add_option("--workers", options.workers, "Worker threads for thorp (0)")
        ->check(app::number_from(0, 256));
    program.add_option("--years", options.years, "How many, for 'years' (2) and 'lives' (20)")
        ->check(app::number_from(1, 1000));
    program.add_option("--seed", options.seed, "For 'years' and 'lives': the seed (1)");
    program.add_option("--level", options.level,
                       "For 'crowd', 'routes' and 'detours': a flat map; for 'pace' and 'hitches': "
                       "a Moving AI map");
    program
        .add_option("--people", options.people,
                    "For 'life' and 'scaling' (1000000), 'memory' and 'pace' (100000), "
                    "'hitches' (80000), and 'lives' (the town's own number)")
        ->check(app::number_from(1, 4000000));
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
    add_lives_options(program, options);
    program.add_flag("--json", json, "Print one JSON object");
    if (const std::optional<int> status = app::parse_arguments(program, count, arguments)) {
        return *status;
    }
    if (name != "lives" && options.people != 0 && options.people < fewest_people_timed) {
        app::fail("--people: '{}' needs at least {}", name, fewest_people_timed);
    }
    const Json figures = benchmarks.at(name)(options);
    fmt::print("{}\n",
               name == "lives" && !json ? lives_table(figures) : figures.dump(json ? -1 : 2));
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
