#include "command/commands.hpp"
#include "command/diary_file.hpp"
#include "command/pacer.hpp"
#include "command/progress_bar.hpp"
#include "command/recorders.hpp"
#include "command/report/page.hpp"
#include "command/script.hpp"
#include "command/steward.hpp"
#include "command/survey.hpp"
#include "command/tally.hpp"
#include "common/event_stream.hpp"
#include "common/news.hpp"
#include "common/recording_file.hpp"
#include "common/words.hpp"

#include <numbers>
#include <sstream>

namespace app {
namespace {

/// A run is stepped in at least this many pieces, so that its progress can be shown.
constexpr int64_t progress_steps = 400;
constexpr double survey_samples = 600;
/// Each reads the whole state.
constexpr int64_t hashes_in_recording = 50;
/// How long a host that has ended waits for its guests to get there too.
constexpr std::chrono::seconds ending_patience(30);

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

class Run {
public:
    Run(const RunOptions& options, Steward* steward)
        : options_(options), steward_(steward), network_(options.network),
          joined_(network_.is_guest() ? network_.join(world_def()) : thorp::World()),
          town_(find_town()), calendar_(town_.facts),
          script_(options.script.empty()
                      ? Script()
                      : Script(options.script, read_file(options.script), town_.town)),
          world_(make_world()), tally_(calendar_) {
        tell_of_patch();
        set_language(world_, options.language);
        check(world_.copy_view(view_));
        if (options.world.load.empty() && !network_.is_guest() && !resumes()) {
            script_.check_incidents(world_);
        }
        sent_until_ = network_.is_guest() ? -1 : view_.tick_start_milliseconds;
        start_ = view_.time_milliseconds;
        calendar_start_ = view_.calendar_milliseconds;
        if (span_s() + static_cast<double>(start_) / 1000 > longest_run_s) {
            fail("a town can run for up to {} seconds in all", longest_run_s);
        }
        end_ = options.replay.empty() && !network_.is_guest() && !options.until
                   ? start_ + to_milliseconds(span_s())
                   : to_milliseconds(options.until.value_or(longest_run_s));
        if (!options.watch.empty()) {
            watch(world_, options.watch);
        }
        open_outputs();
        if (steward_ != nullptr) {
            steward_->begin(world_, sent_until_);
        }
        script_.pass_over(sent_until_);
    }

    void run() {
        if (start_ < end_) {
            send_due(start_);
        }
        step(0);
        trace_if_due(true);
        survey_if_due();
        while (view_.time_milliseconds < end_ && !hands_over()) {
            const int64_t now = view_.time_milliseconds;
            send_due(now);
            const int64_t piece = std::clamp<int64_t>((end_ - start_) / progress_steps, 1000,
                                                      to_milliseconds(calendar_.day_seconds));
            const int64_t wanted =
                std::min({end_, script_.next_due(), next_trace_, next_survey_, now + piece}) - now;
            step(network_.is_host() ? pacer_.allow(view_, wanted) : wanted);
            if (network_.is_guest() && view_.time_milliseconds < now + wanted) {
                Pacer::rest();
            }
            trace_if_due(view_.time_milliseconds >= end_);
            survey_if_due();
            show_progress(now);
        }
        progress_.clear();
        if (network_.is_host() && !hands_over()) {
            see_guests_out();
        }
        if (steward_ != nullptr) {
            steward_->release(world_, sent_until_);
        }
    }

    void finish() {
        if (events_) {
            events_->close();
        }
        if (trace_) {
            trace_->close();
        }
        if (diary_) {
            diary_->close(view_.time_milliseconds);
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
        const Json session = session_of(reader);
        write_divergence(reader);
        if (session.at("state") == "lost") {
            fail("{}: {}", options_.network.join, session.at("cause").get<std::string>());
        }
        check(reader.summary(text));
        Json summary = parse_answer(text);
        if (session.at("role") != "alone") {
            summary["repairs"] = session.at("repairs");
        }
        print_summary(summary, session.at("role") == "alone" ? std::string(thorp::view_of(text))
                                                             : summary.dump());
    }

private:
    [[nodiscard]] bool resumes() const { return steward_ != nullptr && steward_->resumes(); }
    [[nodiscard]] bool hands_over() const { return steward_ != nullptr && steward_->hands_over(); }

    void send_due(int64_t now) {
        script_.send_due(now, world_);
        sent_until_ = now;
    }

    /// A served town has no end to speak of, and may share its terminal.
    void show_progress(int64_t now) {
        if (steward_ == nullptr) {
            progress_.show(
                std::min(1.0, static_cast<double>(now - start_) /
                                  static_cast<double>(std::max<int64_t>(1, end_ - start_))),
                view_.day, view_.hour);
        }
    }

    [[nodiscard]] LoadedTown find_town() {
        if (joined_) {
            return town_of_world(joined_);
        }
        return options_.replay.empty() ? load_town(options_.town) : town_of_save(options_.replay);
    }

    void see_guests_out() {
        check(world_.end_session());
        const auto has_guests = [&] {
            step(0);
            thorp::Reader reader;
            check(world_.begin_read(0, reader));
            return !session_of(reader).at("guests").empty();
        };
        const auto deadline = std::chrono::steady_clock::now() + ending_patience;
        while (has_guests() && std::chrono::steady_clock::now() < deadline) {
            Pacer::rest();
        }
    }

    void write_divergence(thorp::Reader& reader) const {
        thorp_bytes own{};
        thorp_bytes hosts{};
        if (!options_.divergence.empty() && reader.divergence(own, hosts) == THORP_OK) {
            replace_file(options_.divergence + "-guest.save", view_of(own));
            replace_file(options_.divergence + "-host.save", view_of(hosts));
        }
    }

    [[nodiscard]] double span_s() const {
        const double days = options_.years
                                ? *options_.years * town_.facts.at("days_per_year").get<double>()
                                : options_.days;
        return options_.seconds.value_or(days * calendar_.day_seconds);
    }

    void tell_of_patch() {
        thorp::Reader reader;
        check(world_.begin_read(0, reader));
        for (const std::string& line : patch_lines(reader)) {
            fmt::print(stderr, "thorp: {} is patched: {}\n", options_.world.load, line);
        }
    }

    [[nodiscard]] thorp_world_def world_def() const {
        thorp::WorldDef def;
        def.worker_count = options_.world.workers;
        def.flags = THORP_WORLD_KEEP_EVERY_EVENT |
                    (options_.record.empty() ? 0 : THORP_WORLD_RECORDS) |
                    (options_.diary.empty() ? 0 : THORP_WORLD_KEEPS_DIARY) |
                    (options_.replay.empty() ? 0 : THORP_WORLD_REPLAYS);

        const auto bit = [](int kind) { return uint64_t{1} << static_cast<unsigned>(kind); };
        if (options_.events.empty()) {
            def.muted_events = bit(THORP_EVENT_GOSSIP) |
                               (options_.report.empty() ? bit(THORP_EVENT_MILESTONE) : 0) |
                               bit(THORP_EVENT_CHANGED) | bit(THORP_EVENT_SAID) |
                               bit(THORP_EVENT_STORY) |
                               (options_.json ? bit(THORP_EVENT_ACTIVITY) : 0);
        }
        return def;
    }

    [[nodiscard]] thorp::World make_world() {
        if (joined_) {
            return std::move(joined_);
        }
        WorldOptions world = options_.world;
        world.load = options_.replay.empty() ? world.load : options_.replay;
        thorp_world_def def = world_def();
        def.hash_milliseconds =
            to_milliseconds(std::min(span_s(), longest_run_s)) / hashes_in_recording;
        network_.prepare(def);
        if (steward_ != nullptr) {
            steward_->prepare(def);
            world.load = resumes() ? "" : world.load;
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
        if (!options_.diary.empty()) {
            diary_.emplace(options_.diary, world_);
        }
    }

    /// It may stop short, if there are very many events to take first.
    void step(int64_t milliseconds) {
        const thorp_status status = world_.step(milliseconds);
        const bool has_ended = status == THORP_ERROR_ENDED; // A recording or a session has.
        check(has_ended || status == THORP_ERROR_BUSY ? THORP_OK : status, options_.replay);
        const int64_t calendar_before = view_.calendar_milliseconds;
        check(world_.copy_view(view_));
        if (has_ended && (view_.flags & THORP_VIEW_CUT_SHORT) != 0) {
            fmt::print(
                stderr,
                "thorp: {}: the recording is cut short, and was played up to its last whole tick\n",
                options_.replay);
        }
        end_ = has_ended ? view_.time_milliseconds : end_;
        if (recording_) {
            recording_->append(world_);
        }
        take_events(calendar_before);
        if (steward_ != nullptr) {
            steward_->keep(world_, sent_until_);
            take_events(calendar_before);
        }
        if (diary_) {
            diary_->diary().keep_up(world_);
        }
    }

    void take_events(int64_t calendar_before) {
        for_events(crucial_, background_, [&](const thorp_event& event) {
            note(event,
                 std::max(calendar_before, calendar_time_at(event.time_milliseconds, view_)));
        });
    }

    void note(const thorp_event& event, int64_t calendar_milliseconds) {
        if (steward_ != nullptr) {
            steward_->note(event);
        }
        if (event.kind == THORP_EVENT_COMMAND_FAILED &&
            (script_.has_sent(event.ticket) || network_.udp() == nullptr)) {
            progress_.clear();
            fmt::print(stderr, "thorp: {}: refused: {}\n", script_.where(event.ticket),
                       thorp::view_of(event.text));
        }
        if (const std::string news = news_of(event); !news.empty()) {
            progress_.clear();
            fmt::print(stderr, "thorp: {}\n", news);
        }
        if (events_) {
            events_->write(event);
        }
        if (trace_) {
            trace_->note(event);
        }
        if (diary_) {
            diary_->diary().note(event);
        }
        if (!options_.json) {
            tally_.note(event, calendar_milliseconds);
        }
        if (survey_) {
            survey_->chronicle.note(event, calendar_milliseconds);
        }
    }

    void trace_if_due(bool is_first_or_last) {
        const int64_t now = view_.time_milliseconds;
        if (!trace_ || (now < next_trace_ && !is_first_or_last) ||
            std::exchange(traced_at_, now) == now) {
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

    void print_summary(const Json& summary, const std::string& json) const {
        if (options_.json) {
            fmt::print("{}\n", json);
            return;
        }
        fmt::print("{}: {} in {}, from day {} at {} to day {} at {}.\n",
                   town_.facts.at("name").get<std::string>(),
                   counted(summary.at("people").get<uint64_t>(), "person", "people"),
                   counted(summary.at("houses").get<uint64_t>(), "house"),
                   1 + static_cast<int64_t>(calendar_.hours_at(calendar_start_)) / hours_per_day,
                   calendar_.clock_at(calendar_start_), view_.day + 1, time_of_day(view_.hour));
        tally_.print();
        fmt::print("\n  Hash {}\n", summary.at("hash").get<std::string>());
    }

    const RunOptions& options_;
    Steward* steward_; // Null unless the town is served.
    Network network_;
    thorp::World joined_; // A guest's world comes before its town.
    LoadedTown town_;
    Calendar calendar_;
    Script script_;
    thorp::World world_;
    EventStream crucial_{world_, THORP_LANE_CRUCIAL};
    EventStream background_{world_, THORP_LANE_BACKGROUND};
    thorp::View view_;
    std::vector<thorp_body> bodies_;
    int64_t sent_until_ = -1; // The script's lines.
    int64_t start_ = 0;
    int64_t end_ = 0;
    int64_t calendar_start_ = 0;
    Pacer pacer_{options_.speed};
    int64_t traced_at_ = -1;
    int64_t next_trace_ = INT64_MAX;
    int64_t next_survey_ = INT64_MAX;
    std::optional<Survey> survey_;
    Tally tally_;
    std::optional<EventLog> events_;
    std::optional<Trace> trace_;
    std::optional<DiaryFile> diary_;
    std::optional<RecordingFile> recording_;
    ProgressBar progress_;
};

} // namespace

void run_town(const RunOptions& options, Steward* steward) {
    Run run(options, steward);
    run.run();
    run.finish();
}

} // namespace app
