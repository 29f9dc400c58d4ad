#include "command/commands.hpp"
#include "command/progress_bar.hpp"
#include "command/recorders.hpp"
#include "command/script.hpp"
#include "command/survey.hpp"
#include "command/tally.hpp"
#include "common/recording_file.hpp"

#include <numbers>
#include <sstream>

namespace app {
namespace {

/// A run is stepped in at least this many pieces, so that its progress can be shown.
constexpr int64_t progress_steps = 400;
constexpr double survey_samples = 600;
/// Each reads the whole state.
constexpr int64_t hashes_in_recording = 50;
constexpr uint32_t events_per_page = 1024;

int64_t to_milliseconds(double seconds) { return std::llround(seconds * 1000); }

void watch(thorp::World& world, const std::string& text) {
    thorp::ObserveDef def;
    def.key = thorp::text("watch");
    std::istringstream input(text);
    std::array<char, 2> commas{};
    input >> def.position.at.x >> commas[0] >> def.position.at.y >> commas[1] >> def.radius;
    if (input.fail() || !input.eof() || commas != std::array{',', ','}) {
        fail("--watch: '{}' is not three numbers X,Y,R", text);
    }
    check(world.observe(def), "--watch");
}

/// One lane's events, taken a page at a time.
class EventStream {
public:
    EventStream(thorp::World& world, int32_t lane)
        : world_(world), lane_(lane), page_(events_per_page) {}

    /// Null when the lane is empty.
    const thorp_event* front() {
        if (next_ == count_) {
            check(world_.take_events(lane_, page_.data(), events_per_page, count_));
            next_ = 0;
        }
        return next_ < count_ ? &page_[next_] : nullptr;
    }
    void pop() { ++next_; }

private:
    thorp::World& world_;
    int32_t lane_;
    std::vector<thorp_event> page_;
    uint32_t count_ = 0;
    uint32_t next_ = 0;
};

class Run {
public:
    explicit Run(const RunOptions& options)
        : options_(options),
          town_(options.replay.empty() ? load_town(options.town) : town_of_save(options.replay)),
          calendar_(town_.facts),
          script_(options.script.empty() ? Script() : Script(options.script, town_.town)),
          world_(make_world()), tally_(calendar_) {
        tell_of_patch();
        check(world_.copy_view(view_));
        script_.pass_over(view_.tick_start_milliseconds);
        if (options.world.load.empty()) {
            script_.check_incidents(world_);
        }
        start_ = view_.time_milliseconds;
        if (span_s() + static_cast<double>(start_) / 1000 > longest_run_s) {
            fail("a town can run for up to {} seconds in all", longest_run_s);
        }
        end_ = options.replay.empty() ? start_ + to_milliseconds(span_s())
                                      : to_milliseconds(options.until.value_or(longest_run_s));
        if (!options.watch.empty()) {
            watch(world_, options.watch);
        }
        open_outputs();
    }

    void run() {
        if (start_ < end_) {
            script_.send_due(start_, world_);
        }
        step(0);
        trace_if_due(true);
        survey_if_due();
        while (view_.time_milliseconds < end_) {
            const int64_t now = view_.time_milliseconds;
            script_.send_due(now, world_);
            const int64_t piece = std::clamp<int64_t>((end_ - start_) / progress_steps, 1000,
                                                      to_milliseconds(calendar_.day_seconds));
            step(std::min({end_, script_.next_due(), next_trace_, next_survey_, now + piece}) -
                 now);
            trace_if_due(view_.time_milliseconds >= end_);
            survey_if_due();
            progress_.show(
                std::min(1.0, static_cast<double>(now - start_) /
                                  static_cast<double>(std::max<int64_t>(1, end_ - start_))),
                view_.day, view_.hour);
        }
        progress_.clear();
    }

    void finish() {
        if (events_) {
            events_->close();
        }
        if (trace_) {
            trace_->close();
        }
        thorp::Reader reader;
        check(world_.begin_read(0, reader));
        if (recording_) {
            recording_->finish(world_, reader);
        }
        thorp_text text{};
        if (!options_.save.empty()) {
            thorp_bytes save{};
            check(reader.save(save));
            replace_file(options_.save, view_of(save));
        }
        if (!options_.dump.empty()) {
            check(reader.dump(text));
            replace_file(options_.dump, thorp::view_of(text));
        }
        if (!options_.ledger.empty()) {
            check(reader.ledger(text));
            replace_file(options_.ledger, thorp::view_of(text));
        }
        if (survey_) {
            replace_file(options_.report, report_page(*survey_, town_.facts, reader));
        }
        check(reader.summary(text));
        print_summary(text);
    }

private:
    [[nodiscard]] double span_s() const {
        return options_.seconds.value_or(options_.days * calendar_.day_seconds);
    }

    void tell_of_patch() {
        thorp::Reader reader;
        check(world_.begin_read(0, reader));
        for (const std::string& line : patch_lines(reader)) {
            fmt::print(stderr, "thorp: {} is patched: {}\n", options_.world.load, line);
        }
    }

    [[nodiscard]] thorp::World make_world() const {
        WorldOptions world = options_.world;
        world.load = options_.replay.empty() ? world.load : options_.replay;
        thorp::WorldDef def;
        def.flags = THORP_WORLD_KEEP_EVERY_EVENT |
                    (options_.record.empty() ? 0 : THORP_WORLD_RECORDS) |
                    (options_.replay.empty() ? 0 : THORP_WORLD_REPLAYS);
        def.hash_milliseconds =
            to_milliseconds(std::min(span_s(), longest_run_s)) / hashes_in_recording;
        const auto bit = [](int kind) { return uint64_t{1} << static_cast<unsigned>(kind); };
        if (options_.events.empty()) {
            def.muted_events = bit(THORP_EVENT_GOSSIP) |
                               (options_.report.empty() ? bit(THORP_EVENT_MILESTONE) : 0) |
                               bit(THORP_EVENT_CHANGED) |
                               (options_.json ? bit(THORP_EVENT_ACTIVITY) : 0);
        }
        return create_world(town_.town, world, def);
    }

    void open_outputs() {
        for (const std::string& path :
             {options_.save, options_.dump, options_.ledger, options_.report}) {
            if (!path.empty()) {
                check_can_replace(path);
            }
        }
        if (!options_.events.empty()) {
            events_.emplace(options_.events);
        }
        if (!options_.record.empty()) {
            recording_.emplace(options_.record);
        }
        if (!options_.trace.empty()) {
            trace_.emplace(options_.trace, town_.facts);
        }
    }

    /// It may stop short, if there are very many events to take first.
    void step(int64_t milliseconds) {
        const thorp_status status = world_.step(milliseconds);
        const bool has_ended = status == THORP_ERROR_NOT_FOUND; // A recording has.
        if (has_ended && std::string_view(thorp_last_error()).ends_with("cut short")) {
            fmt::print(stderr, "thorp: {}: {}, and was played up to its last whole tick\n",
                       options_.replay, thorp_last_error());
        }
        check(has_ended || status == THORP_ERROR_BUSY ? THORP_OK : status, options_.replay);
        check(world_.copy_view(view_));
        end_ = has_ended ? view_.time_milliseconds : end_;
        if (recording_) {
            recording_->append(world_);
        }
        while (true) {
            const thorp_event* crucial = crucial_.front();
            const thorp_event* background = background_.front();
            if (crucial == nullptr && background == nullptr) {
                return;
            }
            const bool crucial_first =
                background == nullptr ||
                (crucial != nullptr && crucial->sequence < background->sequence);
            note(crucial_first ? *crucial : *background);
            (crucial_first ? crucial_ : background_).pop();
        }
    }

    void note(const thorp_event& event) {
        if (event.kind == THORP_EVENT_COMMAND_FAILED) {
            progress_.clear();
            fmt::print(stderr, "thorp: {}: refused: {}\n", script_.where(event.ticket),
                       thorp::view_of(event.text));
        }
        if (event.kind == THORP_EVENT_ZONE_FAILED) {
            progress_.clear();
            fmt::print(stderr, "thorp: could not load {}\n", thorp::view_of(event.text));
        }
        if (events_) {
            events_->write(event);
        }
        if (trace_) {
            trace_->note(event);
        }
        if (!options_.json) {
            tally_.note(event);
        }
        if (survey_) {
            survey_->chronicle.note(event);
        }
    }

    void trace_if_due(bool is_first_or_last) {
        const int64_t now = view_.time_milliseconds;
        if (!trace_ || (now < next_trace_ && !is_first_or_last)) {
            return;
        }
        const int64_t interval = std::max<int64_t>(1, to_milliseconds(options_.trace_every_s));
        next_trace_ = (now / interval + 1) * interval;
        if (now != start_ || now % interval == 0 || now >= end_) {
            bodies_.resize(view_.body_count);
            check(world_.copy_view(view_, bodies_.data(), view_.body_count));
            trace_->write(now, bodies_);
        }
    }

    void survey_if_due() {
        const int64_t now = view_.time_milliseconds;
        if (options_.report.empty() || (survey_ && now < next_survey_ && now < end_)) {
            return;
        }
        thorp::Reader reader;
        check(world_.begin_read(0, reader));
        Survey& survey = survey_ ? *survey_
                                 : survey_.emplace(town_.facts, calendar_, reader,
                                                   static_cast<double>(end_ - start_) / 1000 /
                                                       calendar_.day_seconds);
        survey.sample(reader, view_);
        // At uneven steps, so that a long run is not always seen at the same hours.
        const double unevenness =
            0.5 + std::fmod(static_cast<double>(survey.heads.size()) * std::numbers::phi, 1);
        next_survey_ =
            now + 1 +
            std::llround(static_cast<double>(end_ - start_) / survey_samples * unevenness);
    }

    void print_summary(thorp_text json) const {
        if (options_.json) {
            fmt::print("{}\n", thorp::view_of(json));
            return;
        }
        const Json summary = parse_answer(json);
        fmt::print("{}: {} people in {} houses, from day {} at {} to day {} at {}.\n",
                   town_.facts.at("name").get<std::string>(), summary.at("people").dump(),
                   summary.at("houses").dump(),
                   1 + static_cast<int64_t>(calendar_.hours_at(start_)) / hours_per_day,
                   calendar_.clock_at(start_), view_.day + 1, time_of_day(view_.hour));
        tally_.print();
        fmt::print("\n  Hash {}\n", summary.at("hash").get<std::string>());
    }

    const RunOptions& options_;
    LoadedTown town_;
    Calendar calendar_;
    Script script_;
    thorp::World world_;
    EventStream crucial_{world_, THORP_LANE_CRUCIAL};
    EventStream background_{world_, THORP_LANE_BACKGROUND};
    thorp::View view_;
    std::vector<thorp_body> bodies_;
    int64_t start_ = 0;
    int64_t end_ = 0;
    int64_t next_trace_ = INT64_MAX;
    int64_t next_survey_ = INT64_MAX;
    std::optional<Survey> survey_;
    Tally tally_;
    std::optional<EventLog> events_;
    std::optional<Trace> trace_;
    std::optional<RecordingFile> recording_;
    ProgressBar progress_;
};

} // namespace

void run_town(const RunOptions& options) {
    Run run(options);
    run.run();
    run.finish();
}

} // namespace app
