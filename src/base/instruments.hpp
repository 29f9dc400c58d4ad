// What a context tells of itself: where its time goes, and messages for the screen. Nothing here is
// ever read by the simulation, so none of it can reach a result.
#pragma once

#include "base/function_ref.hpp"
#include "base/ring.hpp"

#include <mutex>
#include <string_view>

namespace thorp {

/// How a game should show a message.
struct LogStyle {
    uint32_t slot = 0; ///< A message replaces the last one in its slot. 0 replaces none.
    float seconds = 5;
    uint32_t colour = 0xFFFFFFFF; ///< 0xRRGGBBAA.
};

constexpr uint32_t log_warning_colour = 0xFFC857FF;
constexpr uint32_t log_note_colour = 0xA8D8FFFF;

/// Our own slots. Games keep below these.
enum class LogSlot : uint32_t { planner = 0x80000000, routes = 0x80000001, backlog = 0x80000002 };

/// Messages from one writer at a time to the simulation's thread. When full, it drops them.
class MessageQueue {
public:
    static constexpr size_t max_message_bytes = 1024;

    void push(const LogStyle& style, std::string_view text);
    void drain(FunctionRef<void(const LogStyle&, std::string_view)> take);

private:
    Ring ring_{16 * max_message_bytes};
};

/// Timed stretches of one context's work.
class Profile {
public:
    struct Span {
        const char* name = nullptr; ///< A literal.
        int64_t start_ns = 0;
        int64_t length_ns = 0;
    };
    struct Report {
        int64_t busy_ns = 0;
        Vector<Span> totals; ///< By name, of the spans directly inside an outermost one.
        Vector<Span> recent;
    };

    /// From any thread.
    void set_enabled(bool enabled) { enabled_.store(enabled, std::memory_order_relaxed); }
    [[nodiscard]] Report report(bool with_recent) const;

private:
    friend class ProfileScope;
    void add(const Span& span);

    std::atomic<bool> enabled_ = false;
    int depth_ = 0;
    mutable std::mutex mutex_;
    Report report_;
    size_t oldest_ = 0;
};

/// Times the rest of a block, if the current context is being profiled.
class ProfileScope {
public:
    explicit ProfileScope(const char* name) noexcept;
    ~ProfileScope();
    ProfileScope(const ProfileScope&) = delete;
    ProfileScope& operator=(const ProfileScope&) = delete;

private:
    Profile* profile_ = nullptr;
    Profile::Span span_;
};

/// Sends a message from the current context to the game's background channel.
void log_message(const LogStyle& style, std::string_view text);

inline void log_message(LogSlot slot, uint32_t colour, std::string_view text) {
    log_message({.slot = static_cast<uint32_t>(slot), .colour = colour}, text);
}

} // namespace thorp
