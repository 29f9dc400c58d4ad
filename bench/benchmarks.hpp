// Each benchmark gives its figures, with "ratio" for the other side's over thorp's. It adds
// "shortfall" if a condition that makes the comparison fair was not met.
#pragma once

#include "common/town_loader.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>

namespace bench {

using app::check;
using app::Json;

/// By the built-in rules, and in Birka.
constexpr int64_t day_milliseconds = 4320000;

struct Options {
    uint32_t workers = 0;
    uint32_t years = 0; ///< 0 for the benchmark's usual number.
    uint64_t seed = 1;
    std::string level{}; ///< A map to use in place of the generated town.
    uint32_t people = 0; ///< Likewise.
    uint32_t days = 0;   ///< Likewise.
    uint32_t tries = 3;
    std::string released{};           ///< The `thorp` command of another build.
    std::vector<std::string> parts{}; ///< None for all.
    app::TownOptions town{};
    std::vector<std::string> work{}; ///< Activities that are work, beside the built-in towns'.
    bool is_strict = false;          ///< Whether a figure outside its band is a shortfall.

    [[nodiscard]] bool has_part(const std::string& part) const {
        return parts.empty() || std::find(parts.begin(), parts.end(), part) != parts.end();
    }
};

Json crowd(const Options& options);
Json routes(const Options& options);
Json detours(const Options& options);
Json pace(const Options& options);
Json hitches(const Options& options);
Json memory(const Options& options);
Json cast(const Options& options);
Json coop(const Options& options);
Json save(const Options& options);
Json streaming(const Options& options);
Json skip(const Options& options);
Json obstacle(const Options& options);
Json governor(const Options& options);
Json lanes(const Options& options);
Json thread_local_access(const Options& options);
Json frame(const Options& options);
Json typical(const Options& options);
Json life(const Options& options);
Json scaling(const Options& options);
/// Not a race, so it has no ratio: how people stand and walk, against the bands of real ones.
Json people(const Options& options);
/// Nor is this: whether Birka stays sound when it is left alone.
Json years(const Options& options);
/// Nor this: how people spend their days and their lives, beside real ones.
Json lives(const Options& options);
/// The figures of `lives` as a table in Markdown.
[[nodiscard]] std::string lives_table(const Json& figures);

/// A square of city blocks, 40 m from street to street.
[[nodiscard]] std::string block_town(int blocks_across);

template <class Work> double seconds_for(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Of all threads together. It leaves out the time in which other programs ran.
template <class Work> double processor_seconds_for(const Work& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

inline thorp::Town town_from(const std::string& toml, const thorp_allocator& allocator = {}) {
    const thorp_file file{thorp::text("the benchmark's town"), thorp::text(toml)};
    thorp::TownDef def;
    def.files = &file;
    def.file_count = 1;
    def.allocator = allocator;
    thorp::Town town;
    check(town.create(def));
    return town;
}

} // namespace bench
