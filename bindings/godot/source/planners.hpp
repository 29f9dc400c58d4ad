// Planners that are written in a script.
//
// A script is only ever called on the thread that runs the town's node. A stepped world calls the
// hook there. A threaded world calls it on a thread of its own, which leaves the digest here and
// sleeps until the node's next frame has answered. thorp takes as the answer only commands that are
// sent on the hook's thread, so a script's commands are kept as plain data, and sent from there.
#pragma once

#include "arguments.hpp"
#include "thorp/world.h"
#include "variant.hpp"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>

namespace thorp::godot {

struct Running;

struct PlannedCommand {
    const char* method = nullptr;
    std::function<thorp_status(thorp_world*, thorp_ticket*)> send;
    Arguments arguments; ///< All that `send` points to.
};

class Planners {
public:
    explicit Planners(const Running& running) : running_(running) {}

    /// `plan` is a Callable. Add all before the world is made.
    [[nodiscard]] thorp_planner_hook add(std::string key, Variant plan);
    /// Calls the scripts of those that wait. It does nothing for a stepped world.
    void answer_waiting();
    /// Lets those that wait fail, since a world cannot be destroyed until they have returned.
    void close();

    /// Whether the caller is inside a planner's script.
    [[nodiscard]] bool is_planning() const { return answer_.has_value(); }
    void add_to_answer(PlannedCommand command);

private:
    /// Empty if the script failed.
    using Answer = std::optional<std::vector<PlannedCommand>>;

    struct Planner {
        Planners* all = nullptr;
        std::string key;
        Variant plan;
        // The mutex guards these.
        std::optional<std::string> digest = std::nullopt; ///< Until it is answered.
        Answer answer = std::nullopt;
    };

    static thorp_status hook(void* user, thorp_world* world, thorp_text digest);
    [[nodiscard]] Answer call_script(const Planner& planner, std::string_view digest);
    [[nodiscard]] Answer wait_for_script(Planner& planner, std::string_view digest);

    const Running& running_;
    std::list<Planner> planners_;
    Answer answer_; // That the script under way has given so far.
    std::mutex mutex_;
    std::condition_variable answered_;
    bool is_closed_ = false;
};

} // namespace thorp::godot
