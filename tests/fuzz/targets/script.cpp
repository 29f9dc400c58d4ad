// A script of `thorp run`, of which the first seconds are played in the village.
#include "command/script.hpp"

#include "fuzz/targets/targets.hpp"
#include "fuzz/targets/trial.hpp"
#include "fuzz/targets/village_text.hpp"

namespace thorp::fuzz {
namespace {

constexpr int64_t scripted_ms = 3000;
constexpr int64_t script_step_ms = 500;
constexpr uint32_t script_lane_bytes = 64U << 10U;

const Town& script_town() {
    static const app::LoadedTown loaded = [] {
        const std::string contents = village_text();
        const thorp_file file{text("village.toml"), text(contents)};
        TownDef def;
        def.files = &file;
        def.file_count = 1;
        return app::make_town(def, {});
    }();
    return loaded.town;
}

} // namespace

Objection run_script(std::string_view input) {
    try {
        app::Script script("script", input, script_town());
        WorldDef def;
        def.lane_bytes = script_lane_bytes;
        World world =
            app::create_world(script_town(), {.people = 6, .workers = 0, .load = {}}, def);
        script.check_incidents(world);
        for (int64_t now = 0; now < scripted_ms; now += script_step_ms) {
            script.send_due(now, world);
            try_step(*world.get(), script_step_ms);
        }
        try_questions(*world.get());
        try_saving(*world.get());
    } catch (const app::Failure& failure) {
        expect(failure.exit_status == app::exit_bad_input, "the script to be blamed");
        return failure.what();
    }
    return {};
}

} // namespace thorp::fuzz
