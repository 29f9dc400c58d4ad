#include "command_cost.hpp"

#include "benchmarks.hpp"

#include <fcntl.h>
#include <fmt/ranges.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace bench {

CommandCost cost_of_command(std::vector<std::string> words) {
    std::vector<char*> arguments(words.size() + 1);
    std::transform(words.begin(), words.end(), arguments.begin(),
                   [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    rusage usage{};
    bool has_succeeded = false;
    const double wall_s = seconds_for([&] {
        pid_t child = 0;
        int status = 0;
        has_succeeded = posix_spawn(&child, words.at(0).c_str(), &actions, nullptr,
                                    arguments.data(), environ) == 0 &&
                        wait4(child, &status, 0, &usage) == child && status == 0;
    });
    posix_spawn_file_actions_destroy(&actions);
    if (!has_succeeded) {
        throw app::Failure(fmt::format("this failed: {}", fmt::join(words, " ")), 1);
    }
    const auto seconds_in = [](timeval time) {
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    };
    return {seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime), wall_s,
            int64_t{usage.ru_maxrss} * 1024};
}

} // namespace bench
