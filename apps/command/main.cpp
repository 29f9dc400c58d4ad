#include "command/commands.hpp"
#include "common/arguments.hpp"

namespace app {
namespace {

void add_run(CLI::App& program, RunOptions& options) {
    CLI::App& run =
        *program.add_subcommand("run", "Run a town as fast as it goes, and say what happened");
    add_world_options(run, options.town, options.world);
    CLI::Option* seconds = run.add_option("--seconds", options.seconds,
                                          "How much further to run, in simulation seconds");
    seconds->check(number_from(0, longest_run_s));
    run.add_option("--days", options.days, "The same, in calendar days (1)")
        ->check(number_from(0, longest_run_s))
        ->excludes(seconds);
    run.add_option("--watch", options.watch, "An observer: everyone within R of X,Y has a body")
        ->type_name("X,Y,R");
    run.add_option("--script", options.script, "Commands, as JSON Lines");
    CLI::Option* trace =
        run.add_option("--trace", options.trace, "Write a CSV row for each body at each tick");
    run.add_option("--trace-every", options.trace_every_s,
                   "Trace only at multiples of so many seconds")
        ->check(number_from(0.001, longest_run_s))
        ->needs(trace);
    run.add_option("--events", options.events, "Write every event, as JSON Lines");
    run.add_option("--save", options.save, "Write a save at the end");
    run.add_option("--dump", options.dump, "Write the whole state at the end, as JSON");
    run.add_option("--ledger", options.ledger, "Write how the town is faring at the end, as JSON");
    run.add_option("--report", options.report, "Write one HTML page about the run");
    run.add_flag("--json", options.json, "Print the summary as one JSON object");
    run.callback([&options] { run_town(options); });
}

int run_program(int count, char** arguments) {
    CLI::App program("thorp gives a game a living town.", "thorp");
    program.set_version_flag("--version", thorp_version_string());
    program.require_subcommand(1);

    RunOptions run;
    add_run(program, run);

    TownOptions level;
    bool json = false;
    CLI::App& check =
        *program.add_subcommand("check", "Read a level or a town, and find what cannot work");
    check.add_option("LEVEL", level.name, "A level file, a town file, birka or station")
        ->required();
    add_cell_option(check, level);
    check.add_flag("--json", json, "Print one JSON object");
    check.callback([&] { check_level(level, json); });

    std::string save;
    std::string who;
    CLI::App& explain = *program.add_subcommand("explain", "Tell someone's life, ties and reasons");
    explain.add_option("SAVE", save, "A save")->required();
    explain.add_option("WHO", who, "A person's key, or a part of their name")->required();
    explain.add_flag("--json", json, "Print one JSON object");
    explain.callback([&] { explain_person(save, who, json); });

    std::string folder;
    CLI::App& start =
        *program.add_subcommand("new", "Write a commented village of five, to begin a town from");
    start.add_option("DIR", folder, "The folder for town.toml and its schema")->required();
    start.callback([&] { write_starter_town(folder); });
    program.add_subcommand("rules", "Print the built-in rules, which lie under every town")
        ->callback([] { print_built_in("rules"); });
    program.add_subcommand("schema", "Print the JSON Schema of town files")->callback([] {
        print_built_in("schema");
    });

    std::string scenario;
    CLI::App& route = *program.add_subcommand(
        "route", "Solve a Moving AI scenario: a JSON line for each problem");
    route.add_option("LEVEL", level.name, "The scenario's map")->required();
    route.add_option("--scen", scenario, "The scenario file")->required();
    add_cell_option(route, level);
    route.callback([&] { route_scenario(level, scenario); });

    const int status = parse_arguments(program, count, arguments).value_or(0);
    if (std::fflush(stdout) != 0) {
        throw Failure("the output could not be written", 1);
    }
    return status;
}

} // namespace
} // namespace app

int main(int count, char** arguments) {
    return app::report_failures("thorp", [&] { return app::run_program(count, arguments); });
}
