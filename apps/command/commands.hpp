// The subcommands of `thorp`. Each throws Failure on bad input.
#pragma once

#include "common/network.hpp"

namespace app {

struct RunOptions {
    TownOptions town;
    WorldOptions world;
    std::optional<double> seconds;
    double days = 1;
    std::optional<double> years;
    std::string watch;
    std::string script;
    std::string trace;
    double trace_every_s = 0; ///< 0 for every tick.
    std::string events;
    std::string diary;
    std::string save;
    std::string dump;
    std::string ledger;
    std::string language; ///< A PO file.
    std::string report;
    std::string record;
    std::string replay; ///< A recording to play, in place of the town.
    std::optional<double> until;
    NetworkOptions network;
    double speed = 1;       ///< For a host.
    std::string divergence; ///< For a guest: what the names of the two saves begin with.
    bool json = false;
};

class Steward;

void run_town(const RunOptions& options, Steward* steward = nullptr);

/// For the commands that read a save.
struct ReadingOptions {
    std::string save;
    std::string who;
    std::string language; ///< A PO file.
    uint32_t most = 20;
    bool json = false;
};

void explain_person(const ReadingOptions& options);
void print_family(const ReadingOptions& options);
void print_chronicle(const ReadingOptions& options);
void print_stories(const ReadingOptions& options);
void print_lines(const TownOptions& options);
void print_census(const std::string& save_path);
/// Says whether they differ.
bool diff_saves(const std::string& first, const std::string& second, size_t most);
void print_built_in(const char* name);
void write_starter_town(const std::string& folder);
void check_level(const TownOptions& options, bool json, const std::string& picture_path);
/// Each of `zone_files` is "ZONE=PATH".
void bake_pack(const TownOptions& options, const std::string& folder,
               const std::vector<std::string>& zone_files);
void route_scenario(const TownOptions& options, const std::string& scenario_path);

} // namespace app
