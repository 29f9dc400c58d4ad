#pragma once

#include "base/context.hpp"
#include "runtime/streaming/fetching.hpp"

#include <condition_variable>
#include <mutex>

namespace thorp {

/// One file that is wanted. The loaders' mutex guards all of it that changes.
struct Load {
    enum class Phase : uint8_t { waiting, running, done };

    Shared<Town> town;
    uint32_t zone = 0;
    uint32_t file = 0;
    uint32_t doors = 0; ///< Says which loaders take it.
    Phase phase = Phase::waiting;
    uint32_t failures = 0;
    int64_t not_before_ns = 0;
    String cause{}; ///< Of the last failure.
    Fetched fetched{};
    std::atomic<bool> is_cancelled = false;

    [[nodiscard]] bool has_failed() const {
        return phase != Phase::done && failures >= attempts_per_file;
    }
};

/// The threads that fetch and bake: a few for each distance in doors, since a thread keeps its
/// priority for life.
class Loaders {
public:
    struct Settings {
        uint32_t reach = 2;     ///< In doors.
        uint32_t transfers = 4; ///< At once, for each distance.
        Time first_wait = FetchingShelf::usual_first_wait;
    };

    explicit Loaders(const Settings& settings) : settings_(settings) {}
    /// Cancels what is under way, and waits for that to end.
    ~Loaders();
    Loaders(const Loaders&) = delete;
    Loaders& operator=(const Loaders&) = delete;

    /// Does nothing the second time.
    void start();
    void list_contexts(Vector<ThreadContext*>& contexts) const;
    /// Whether an attempt has ended since this was last asked.
    [[nodiscard]] bool take_news() { return has_news_.exchange(false); }

    /// Is never held during a fetch. The next two need it.
    [[nodiscard]] std::unique_lock<std::mutex> lock() const { return std::unique_lock(mutex_); }
    /// Replaces the loads to do, the most pressing first, and cancels those that are left out.
    void set_queue(Vector<std::shared_ptr<Load>> queue);
    /// Until it is done or has failed.
    void wait_for(const Load& load, std::unique_lock<std::mutex>& held);

private:
    struct Loader {
        Loader(std::string_view name, uint32_t doors) : context(name, ContextKind::loader, doors) {}
        ThreadContext context;
        std::thread thread;
    };

    void serve(uint32_t doors) noexcept;
    void attempt(Load& load, std::unique_lock<std::mutex>& held) noexcept;

    Settings settings_;
    Vector<Owned<Loader>> loaders_;
    std::atomic<bool> has_news_ = false;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    Vector<std::shared_ptr<Load>> queue_;
    bool stopping_ = false;
};

} // namespace thorp
