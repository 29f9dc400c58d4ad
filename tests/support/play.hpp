// A town played as a game plays it: through the public API alone, with commands as script lines.
#pragma once

#include "command/script.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace thorp::testing {

using app::check;
using app::Json;

/// On the usual calendar, whose first day begins at 06:00.
constexpr double hour_s = 180;
constexpr double day_s = 24 * hour_s;

/// A level that is one rectangle, from the origin.
inline std::string field(double width, double depth) {
    return fmt::format("[level]\nfloor = [[[0, 0], [{0}, 0], [{0}, {1}], [0, {1}]]]\n", width,
                       depth);
}

/// 20 m by 10 m. A wall at x = 10 parts it, and the door "gate" is in the middle of that.
constexpr const char* two_rooms = R"([level]
floor = [[[0, 0], [20, 0], [20, 10], [0, 10]]]
walls = [[[9.8, 0], [10.2, 0], [10.2, 4.5], [9.8, 4.5]], [[9.8, 5.5], [10.2, 5.5], [10.2, 10], [9.8, 10]]]
[[thing]]
key = "gate"
kind = "push_door"
span = [[10, 4.5], [10, 5.5]]
)";

struct Spot {
    double x = 0;
    double y = 0;

    [[nodiscard]] double metres_to(Spot other) const {
        return std::hypot(x - other.x, y - other.y);
    }
};

/// An event that owns its text.
struct Heard {
    int32_t kind = 0;
    double seconds = 0;
    std::string who;
    std::string text;
    std::string subject;
    std::string other;
    double value = 0;
    uint64_t question = 0;
    std::string place;
    std::string about;
};

struct PlayOptions {
    uint32_t people = 0;
    uint64_t seed = 1;
    std::string_view built_in{}; ///< A town that lies under the test's own file.
    uint32_t workers = 0;
    uint32_t flags = 0; ///< The world's.
};

class Play {
public:
    explicit Play(std::string_view toml, const PlayOptions& options = {}) {
        std::vector<thorp_file> files;
        if (!options.built_in.empty()) {
            check(thorp_built_in_file(text(options.built_in), &files.emplace_back()));
        }
        files.push_back({text("test.toml"), text(toml)});
        TownDef town;
        town.files = files.data();
        town.file_count = static_cast<uint32_t>(files.size());
        check(town_.create(town));
        WorldDef def;
        def.people = options.people;
        def.seed = options.seed;
        def.worker_count = options.workers;
        def.flags = options.flags;
        begin(def);
    }

    /// Goes on from a save, in the town that it was made with.
    explicit Play(const thorp_bytes& save) {
        TownDef town;
        town.save = save;
        check(town_.create(town));
        load(save);
    }

    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] const Town& town() const { return town_; }
    [[nodiscard]] double seconds() const { return static_cast<double>(now_) / 1000; }

    /// Sends a line of a script. `fields` is its JSON, without the braces.
    void act(std::string_view verb, std::string_view fields = {}) {
        const std::string line =
            fmt::format(R"({{"t": 0, "do": "{}"{}{}}})", verb, fields.empty() ? "" : ", ", fields);
        app::Script("test", line, town_).send_due(0, world_);
    }

    /// Someone who stands there until they are ordered otherwise.
    void add_held(std::string_view key, Spot at, double facing = 0) {
        act("add_person", fmt::format(R"("key": "{}", "at": [{}, {}], "facing": {}, "held": true)",
                                      key, at.x, at.y, facing));
    }
    void add_avatar(std::string_view key, Spot at) {
        act("add_avatar", fmt::format(R"("key": "{}", "at": [{}, {}])", key, at.x, at.y));
    }
    /// Gives a body to everyone in the first zone.
    void watch() { act("observe", R"("key": "camera", "at": [0, 0], "radius": 1000)"); }

    /// A command that fails meanwhile fails the test, unless `expects_failures` is set.
    void run(double seconds) {
        constexpr int64_t longest_step = 600000; // So that no lane fills.
        for (int64_t left = std::llround(seconds * 1000); left > 0; left -= longest_step) {
            check(world_.step(std::min(left, longest_step)));
            take_events();
        }
        View view;
        check(world_.copy_view(view));
        now_ = view.time_milliseconds;
    }
    /// Runs the commands that have been sent, and lets no time pass.
    void settle() {
        check(world_.step(0));
        take_events();
    }
    /// Hours run on past 24.
    void run_to_hour(double hour) { run((hour - 6) * hour_s - seconds()); }

    /// Goes on in a new world, from a save of this one.
    void save_and_load() {
        std::string saved;
        {
            Reader reader = read();
            thorp_bytes bytes{};
            check(reader.save(bytes));
            saved.assign(static_cast<const char*>(bytes.data), bytes.size);
        }
        load({saved.data(), saved.size()});
    }

    /// All so far, or only those about one person.
    [[nodiscard]] std::vector<Heard> heard(int32_t kind, std::string_view who = {}) const {
        std::vector<Heard> some;
        std::copy_if(heard_.begin(), heard_.end(), std::back_inserter(some),
                     [&](const Heard& event) {
                         return event.kind == kind && (who.empty() || event.who == who);
                     });
        return some;
    }
    /// Everyone whom an event of this kind has been about.
    [[nodiscard]] std::set<std::string> who(int32_t kind) const {
        std::set<std::string> keys;
        for (const Heard& event : heard(kind)) {
            keys.insert(event.who);
        }
        return keys;
    }
    /// How their last order ended: "done" or the reason why not. Empty if none has.
    [[nodiscard]] std::string ending_of(std::string_view who) const {
        const auto last = std::find_if(heard_.rbegin(), heard_.rend(), [&](const Heard& event) {
            return event.who == who &&
                   (event.kind == THORP_EVENT_ORDER_DONE || event.kind == THORP_EVENT_ORDER_FAILED);
        });
        if (last == heard_.rend()) {
            return {};
        }
        return last->kind == THORP_EVENT_ORDER_DONE ? "done" : last->text;
    }

    [[nodiscard]] View view() {
        View latest;
        check(world_.copy_view(latest));
        return latest;
    }
    [[nodiscard]] Reader read() {
        Reader reader;
        check(world_.begin_read(0, reader));
        return reader;
    }
    [[nodiscard]] thorp_person_id id_of(std::string_view key) {
        thorp_person_id id{};
        check(read().find_person(key, id));
        return id;
    }
    [[nodiscard]] Where where(std::string_view key) {
        const thorp_person_id id = id_of(key);
        Where answer;
        check(read().where(id, answer));
        return answer;
    }
    [[nodiscard]] Spot at(std::string_view key) {
        const thorp_vec3 point = where(key).position.at;
        return {point.x, point.y};
    }
    [[nodiscard]] std::optional<thorp_body> body_of(std::string_view key) {
        const thorp_person_id id = id_of(key);
        View view;
        check(world_.copy_view(view));
        std::vector<thorp_body> bodies(view.body_count);
        check(world_.copy_view(view, bodies.data(), view.body_count));
        const auto found = std::find_if(bodies.begin(), bodies.end(), [&](const thorp_body& body) {
            return body.person.bits == id.bits;
        });
        return found != bodies.end() ? std::optional(*found) : std::nullopt;
    }
    [[nodiscard]] Json life(std::string_view key) {
        const thorp_person_id id = id_of(key);
        Reader reader = read();
        thorp_text json{};
        check(reader.life(id, json));
        return Json::parse(view_of(json));
    }
    [[nodiscard]] double opinion(std::string_view holder, std::string_view of) {
        const thorp_person_id first = id_of(holder);
        const thorp_person_id second = id_of(of);
        double value = 0;
        check(read().opinion(first, second, value));
        return value;
    }

    bool expects_failures = false;

private:
    void begin(WorldDef def) {
        def.town = town_.get();
        def.lane_bytes = 1U << 24U;
        check(world_.create(def));
        run(0);
    }

    void load(const thorp_bytes& save) {
        WorldDef def;
        def.save = save;
        begin(def);
    }

    void take_events() {
        for (const int32_t lane : {THORP_LANE_CRUCIAL, THORP_LANE_BACKGROUND}) {
            thorp_event event{};
            for (uint32_t count = 0;
                 world_.take_events(lane, &event, 1, count) == THORP_OK && count > 0;) {
                EXPECT_TRUE(expects_failures || event.kind != THORP_EVENT_COMMAND_FAILED)
                    << view_of(event.text);
                heard_.push_back(
                    {event.kind, static_cast<double>(event.time_milliseconds) / 1000,
                     std::string(view_of(event.person_key)), std::string(view_of(event.text)),
                     std::string(view_of(event.subject)), std::string(view_of(event.other_key)),
                     event.value, event.question, std::string(view_of(event.place_key)),
                     std::string(view_of(event.about_key))});
            }
        }
    }

    Town town_;
    World world_;
    int64_t now_ = 0;
    std::vector<Heard> heard_;
};

/// For a test that must hold with bodies and without.
class WatchedOrNot : public ::testing::TestWithParam<bool> {
protected:
    static Play begin(std::string_view toml, const PlayOptions& options = {}) {
        Play play(toml, options);
        if (GetParam()) {
            play.watch();
        }
        return play;
    }
};

} // namespace thorp::testing
