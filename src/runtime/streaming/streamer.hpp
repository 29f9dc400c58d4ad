#pragma once

#include "runtime/streaming/loaders.hpp"
#include "runtime/streaming/zone_needs.hpp"

namespace thorp {

/// Decides which zones of a packed town are in memory. That is a cache: the simulation sees only
/// which are awake.
class Streamer final : public ZoneShelf {
public:
    struct Settings {
        Loaders::Settings loaders;
        uint64_t budget_bytes = uint64_t{256} << 20U;
    };

    struct Report {
        uint32_t zone = 0;
        uint32_t doors = no_index; ///< `no_index` if it is only kept in case.
        uint32_t files = 0;
        uint32_t files_done = 0;
        uint32_t files_running = 0;
        uint64_t resident_bytes = 0;
        String failure;
    };

    explicit Streamer(const Settings& settings) : settings_(settings), loaders_(settings.loaders) {}

    // For the simulation.
    /// From now on it loads for this town, and forgets any other.
    void follow(Shared<Town> town, Time now, EventSink& events);
    /// Loads what the world needs, and lets go of what does not fit in the budget.
    void plan(const World& world, EventSink& events, std::span<const uint32_t> about_to_wake = {});
    /// Tells of the zones that have been loaded, or have failed. False if nothing has happened.
    bool take_news(Time now, EventSink& events);
    /// Whether a zone's ground is in memory. It can wait for that, unless the loading fails.
    [[nodiscard]] bool holds(uint32_t zone, bool waits);
    /// Null unless it has been loaded.
    [[nodiscard]] Shared<ZoneDetail> find_detail(const Town& town, uint32_t zone) const;
    [[nodiscard]] Shared<ZoneDetail> take(const Town& town, uint32_t zone) override;
    void list_contexts(Vector<ThreadContext*>& contexts) const { loaders_.list_contexts(contexts); }

    // For any thread.
    /// Null unless it is in memory. Throws InputError if the pack has no such file.
    [[nodiscard]] Shared<Bytes> find_file(uint32_t zone, std::string_view name) const;
    [[nodiscard]] Vector<Report> report() const;
    [[nodiscard]] const Settings& settings() const { return settings_; }

private:
    enum class Told : uint8_t { nothing, loaded, failed };

    struct Entry {
        uint32_t zone = 0;
        uint32_t doors = 0;
        Vector<std::shared_ptr<Load>> loads{}; ///< One for each of its files.
        Told told = Told::nothing;

        [[nodiscard]] bool is_loaded() const;
    };

    [[nodiscard]] const Entry* find(uint32_t zone) const;
    [[nodiscard]] Entry take_entry(const World& world, const ZoneNeed& need);
    void queue_loads();
    void tell(EventKind kind, const Entry& entry, std::string_view text, Time now,
              EventSink& events) const;

    Settings settings_;
    // The loaders' mutex guards these.
    Shared<Town> town_;
    Vector<Entry>
        entries_; // Those that are needed, in order; then the rest, the latest needed first.
    bool has_planned_ = false;
    Loaders loaders_;
};

} // namespace thorp
