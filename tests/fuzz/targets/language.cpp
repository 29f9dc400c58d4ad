// A translation, in which the village then talks.
#include "command/script.hpp"
#include "fuzz/targets/targets.hpp"
#include "fuzz/targets/trial.hpp"
#include "fuzz/targets/village_text.hpp"

namespace thorp::fuzz {
namespace {

constexpr std::string_view talk =
    R"({"t": 0, "do": "add_avatar", "key": "you", "name": "{Ulf}", "at": [5, 5]}
{"t": 0, "do": "incident", "key": "it", "kind": "theft", "who": "citizen-1", "victim": "citizen-2", "at": [5, 5], "witnesses": ["citizen-3"]}
{"t": 0, "do": "ask", "who": ["citizen-1", "citizen-3"], "by": "you", "question": "incident", "about": "it"}
{"t": 0, "do": "ask", "who": ["citizen-2", "citizen-3"], "by": "you", "question": "greet"}
{"t": 0, "do": "ask", "who": "citizen-2", "by": "you", "question": "opinion", "about": "citizen-3"}
)";

const Town& talking_town() {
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

Objection run_language(std::string_view input) {
    WorldDef def;
    def.lane_bytes = 64U << 10U;
    World world = app::create_world(talking_town(), {.people = 6, .workers = 0, .load = {}}, def);
    if (const thorp_status status = world.set_language("some.po", input); status != THORP_OK) {
        expect(std::string_view(thorp_last_error()).starts_with("some.po"),
               "the file to be blamed");
        return thorp_last_error();
    }
    app::Script("talk", talk, talking_town()).send_due(0, world);
    try_step(*world.get(), 200);
    Reader reader;
    expect(world.begin_read(0, reader) == THORP_OK, "a window");
    thorp_text lines{};
    uint64_t cursor = 0;
    expect(reader.chronicle(cursor, 100, lines) == THORP_OK, "a chronicle");
    for (std::string_view rest = view_of(lines); !rest.empty();
         rest.remove_prefix(rest.find('\n') + 1)) {
        expect(app::Json::accept(rest.substr(0, rest.find('\n'))), "JSON, and so UTF-8");
    }
    return {};
}

} // namespace thorp::fuzz
