#include "serve/commands.hpp"

#include "common/arguments.hpp"
#include "common/files.hpp"
#include "serve/pool.hpp"
#include "serve/status.hpp"

namespace app {
namespace {

void add_nats_options(CLI::App& command, NatsOptions& nats) {
    command.add_option("--nats", nats.servers, "The URLs of NATS servers, with commas between")
        ->envname("THORP_NATS")
        ->type_name("URL")
        ->required();
    command.add_option("--credentials", nats.credentials, "A NATS user's file of credentials");
    command.add_option("--tls-ca", nats.authority, "Certificates to trust, as PEM");
    command.add_option("--tls-cert", nats.certificate, "This client's certificate, as PEM");
    command.add_option("--tls-key", nats.key, "Its private key");
}

void add_server_options(CLI::App& command, ServerOptions& server) {
    add_nats_options(command, server.nats);
    command.add_option("--replicas", server.nats.replicas, "Copies of each new stream (1)")
        ->check(number_from(1, 5));
    command.add_option("--lease", server.lease_s, "Seconds that a silent process keeps a town (5)")
        ->check(number_from(0.2, 3600));
    command.add_option("--snapshot-every", server.snapshot_s, "Seconds of the wall clock (30)")
        ->check(number_from(0.1, 86400));
    command.add_option("--metrics", server.metrics, "Serve /metrics, on loopback by default")
        ->type_name("[ADDRESS:]PORT");
    command.add_flag("--journeys", server.tells_of_journeys, "Say who leaves and who arrives");
}

void add_served_options(CLI::App& command, ServedOptions& served, AddHosting add_hosting) {
    add_hosting(command, served.run);
    command.callback({});
    command.remove_option(command.get_option("--record")); // The log is its recording.
    command.add_option("--name", served.name, "The town's name in the realm")->required();
    command
        .add_option("--until", served.run.until, "End at this many seconds since the town began")
        ->check(number_from(0, longest_run_s))
        ->excludes("--seconds", "--days", "--years");
}

/// Unless it is told when to end, a served town never does.
void complete(const CLI::App& command, RunOptions& run) {
    run.network.hosts = true;
    if (command.count("--seconds") + command.count("--days") + command.count("--years") == 0) {
        run.until = run.until.value_or(longest_run_s);
    }
}

std::vector<ServedOptions> read_pool_file(const std::string& path, AddHosting add_hosting) {
    const std::string contents = read_file(path);
    std::vector<ServedOptions> towns;
    for (const Line& line : lines_of(contents, path)) {
        if (line.text.starts_with('#')) {
            continue;
        }
        ServedOptions& served = towns.emplace_back();
        served.run.world.workers = 0; // The towns themselves fill the cores.
        CLI::App parser;
        add_served_options(parser, served, add_hosting);
        try {
            parser.parse(std::string(line.text), false);
        } catch (const CLI::ParseError& error) {
            fail("{}:{}: {}", path, line.number, error.what());
        }
        complete(parser, served.run);
    }
    if (towns.empty()) {
        fail("{}: it lists no town", path);
    }
    return towns;
}

struct RealmArguments {
    ServerOptions server;
    ServedOptions served;
    std::string pool_file;
    bool json = false;
};

} // namespace

void add_realm_commands(CLI::App& program, AddHosting add_hosting) {
    const auto given = std::make_shared<RealmArguments>();

    CLI::App& serve = *program.add_subcommand("serve", "Run one town of a realm, or stand by to");
    add_server_options(serve, given->server);
    add_served_options(serve, given->served, add_hosting);
    serve.callback([given, &serve] {
        complete(serve, given->served.run);
        serve_town(given->server, given->served);
    });

    CLI::App& pool = *program.add_subcommand("pool", "Run a share of a realm's towns");
    pool.add_option("FILE", given->pool_file, "A line for each town, with its arguments for serve")
        ->required();
    add_server_options(pool, given->server);
    pool.callback([given, add_hosting] {
        run_pool(given->server, read_pool_file(given->pool_file, add_hosting));
    });

    CLI::App& status = *program.add_subcommand("realm", "Look at a realm")
                            ->require_subcommand(1)
                            ->add_subcommand("status", "List towns, holders, lag and travellers");
    add_nats_options(status, given->server.nats);
    status.add_flag("--json", given->json, "Print one JSON object");
    status.callback([given] { print_realm_status(given->server.nats, given->json); });
}

} // namespace app
