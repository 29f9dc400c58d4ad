#include "command/commands.hpp"
#include "common/arguments.hpp"

#ifdef THORP_HAS_REALM
#include "serve/commands.hpp"
#endif

namespace app {
namespace {

void add_language_option(CLI::App& command, std::string& path) {
    command.add_option("--language", path,
                       "Say and tell everything in the language of a gettext PO file");
}

/// What `run` and `replay` can both write.
void add_outputs(CLI::App& run, RunOptions& options) {
    CLI::Option* trace =
        run.add_option("--trace", options.trace, "Write a CSV row for each body at each tick");
    run.add_option("--trace-every", options.trace_every_s,
                   "Trace only at multiples of so many seconds")
        ->check(number_from(0.001, longest_run_s))
        ->needs(trace);
    run.add_option("--events", options.events, "Write every event, as JSON Lines");
    run.add_option("--diary", options.diary, "Write what everyone did and where, as CSV");
    run.add_option("--save", options.save, "Write a save at the end");
    run.add_option("--dump", options.dump, "Write the whole state at the end, as JSON");
    run.add_option("--ledger", options.ledger, "Write how the town is faring at the end, as JSON");
    add_language_option(run, options.language);
    run.add_flag("--json", options.json, "Print the summary as one JSON object");
    run.callback([&options] { run_town(options); });
}

void add_replay(CLI::App& program, RunOptions& options) {
    CLI::App& replay = *program.add_subcommand("replay", "Play a recording, and check its hashes");
    replay.add_option("FILE", options.replay, "A recording")->required();
    replay.add_option("--until", options.until, "Stop at this many seconds since the town began")
        ->check(number_from(0, longest_run_s));
    add_workers_option(replay, options.world);
    add_outputs(replay, options);
}

void add_script_option(CLI::App& run, RunOptions& options) {
    run.add_option("--script", options.script, "Commands, as JSON Lines");
}

void add_run_options(CLI::App& run, RunOptions& options) {
    add_world_options(run, options.town, options.world);
    CLI::Option* seconds = run.add_option("--seconds", options.seconds,
                                          "How much further to run, in simulation seconds");
    seconds->check(number_from(0, longest_run_s));
    CLI::Option* days =
        run.add_option("--days", options.days, "The same, in days at the town's own pace (1)")
            ->check(number_from(0, longest_run_s))
            ->excludes(seconds);
    run.add_option("--years", options.years, "The same, in years: to give a town a history")
        ->check(number_from(0, longest_run_s))
        ->excludes(seconds)
        ->excludes(days);
    run.add_option("--watch", options.watch, "An observer: everyone within R of X,Y has a body")
        ->type_name("X,Y,R");
    add_script_option(run, options);
    run.add_option("--report", options.report, "Write one HTML page about the run");
    run.add_option("--record", options.record, "Write a recording, for thorp replay");
    add_outputs(run, options);
}

void add_hosting(CLI::App& host, RunOptions& options) {
    add_listen_option(host, options.network, "Where to take guests (any free port on loopback)");
    add_host_options(host, options.network);
    host.add_option("--speed", options.speed, "Times faster than the wall clock (1)")
        ->check(number_from(0.001, 10000));
    add_run_options(host, options);
}

void add_hosts(CLI::App& program, RunOptions& options) {
    CLI::App& host =
        *program.add_subcommand("host", "Run a town by the wall clock, for others to join");
    host.preparse_callback([&options](size_t /*count*/) { options.network.hosts = true; });
    add_hosting(host, options);
#ifdef THORP_HAS_REALM
    add_realm_commands(program, add_hosting);
#endif
}

void add_join(CLI::App& program, RunOptions& options) {
    CLI::App& join =
        *program.add_subcommand("join", "Get a town from its host, and follow it to its end");
    join.add_option("HOST", options.network.join, "Its address")
        ->type_name("ADDRESS:PORT")
        ->required();
    add_listen_option(join, options.network, "Where to relay for other guests");
    add_guest_options(join, options.network);
    join.add_option("--divergence", options.divergence,
                    "After a repair, write PREFIX-guest.save and PREFIX-host.save")
        ->type_name("PREFIX");
    add_script_option(join, options);
    add_workers_option(join, options.world);
    add_outputs(join, options);
}

struct BakeOptions {
    TownOptions town;
    std::string folder;
    std::vector<std::string> files;
};

void add_bake(CLI::App& program, BakeOptions& options) {
    CLI::App& bake =
        *program.add_subcommand("bake", "Write the pack that a game ships and streams");
    bake.add_option("TOWN", options.town.name, "A town file, a level file, birka or station")
        ->required();
    bake.add_option("DIR", options.folder, "The folder for town.pack and its files")->required();
    add_level_options(bake, options.town);
    add_mod_option(bake, options.town);
    bake.add_option("--file", options.files, "A file of the game's own, to be loaded with a zone")
        ->type_name("ZONE=PATH")
        ->allow_extra_args(false);
    bake.callback([&options] { bake_pack(options.town, options.folder, options.files); });
}

void add_readers(CLI::App& program, ReadingOptions& options) {
    const auto add = [&](const char* name, const char* help,
                         void (*print)(const ReadingOptions&)) -> CLI::App& {
        CLI::App& command = *program.add_subcommand(name, help);
        command.add_option("SAVE", options.save, "A save")->required();
        command.callback([&options, print] { print(options); });
        return command;
    };
    CLI::App& explain =
        add("explain", "Tell someone's life, ties and reasons, alive or dead", explain_person);
    CLI::App& family = add("family", "Draw someone's family tree", print_family);
    add("census", "List everyone who lives or has lived in a town, as JSON Lines",
        [](const ReadingOptions& given) { print_census(given.save); });
    CLI::App& chronicle =
        add("chronicle", "List what has happened, and why, as JSON Lines", print_chronicle);
    CLI::App& stories =
        add("stories", "Tell the stories that are most worth telling", print_stories);
    stories.add_option("--most", options.most, "How many to tell (20)")->check(number_from(1, 1e9));
    for (CLI::App* command : {&explain, &family}) {
        command->add_option("WHO", options.who, "A person's key, or a part of their name")
            ->required();
    }
    for (CLI::App* command : {&explain, &family, &stories}) {
        command->add_flag("--json", options.json, "Print one JSON object");
    }
    for (CLI::App* command : {&chronicle, &stories}) {
        add_language_option(*command, options.language);
    }
}

void add_lines(CLI::App& program, TownOptions& options) {
    CLI::App& lines = *program.add_subcommand(
        "lines", "Print every text that a player can read, for translators");
    lines.add_option("TOWN", options.name, "A town file, a level file, birka or station")
        ->required();
    add_level_options(lines, options);
    add_mod_option(lines, options);
    lines.add_flag("--pot")
        ->description("As a gettext template, which is the only form")
        ->required();
    lines.callback([&options] { print_lines(options); });
}

int run_program(int count, char** arguments) {
    CLI::App program("thorp gives a game a living town.", "thorp");
    program.set_version_flag("--version", thorp_version_string());
    program.require_subcommand(1);

    RunOptions run;
    add_run_options(
        *program.add_subcommand("run", "Run a town as fast as it goes, and say what happened"),
        run);
    add_hosts(program, run);
    add_join(program, run);
    add_replay(program, run);
    BakeOptions bake;
    add_bake(program, bake);

    std::array<std::string, 2> saves;
    size_t most_differences = 20;
    bool saves_differ = false;
    CLI::App& diff =
        *program.add_subcommand("diff", "Name the first fields in which two saves differ");
    diff.add_option("A", saves[0], "A save")->required();
    diff.add_option("B", saves[1], "Another")->required();
    diff.add_option("--most", most_differences, "How many to name (20)")
        ->check(number_from(1, 1e9));
    diff.callback([&] { saves_differ = diff_saves(saves[0], saves[1], most_differences); });

    TownOptions level;
    bool json = false;
    CLI::App& check =
        *program.add_subcommand("check", "Read a level or a town, and find what cannot work");
    check
        .add_option("LEVEL", level.name,
                    "A level file, a town file, a Godot scene, birka or station")
        ->required();
    add_level_options(check, level);
    add_mod_option(check, level);
    check.add_flag("--json", json, "Print one JSON object");
    std::string picture;
    check.add_option("--picture", picture, "Draw the floor, and what is cut off, as a PNG");
    check.callback([&] {
        level.refuses_problems = true;
        check_level(level, json, picture);
    });

    ReadingOptions reading;
    add_readers(program, reading);
    add_lines(program, level);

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
    add_level_options(route, level);
    route.callback([&] { route_scenario(level, scenario); });

    const int status = parse_arguments(program, count, arguments).value_or(0);
    if (std::fflush(stdout) != 0) {
        throw Failure("the output could not be written", 1);
    }
    return saves_differ ? 1 : status;
}

} // namespace
} // namespace app

int main(int count, char** arguments) {
    return app::report_failures("thorp", [&] { return app::run_program(count, arguments); });
}
