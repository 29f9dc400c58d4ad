// thorp chronicle, thorp stories and thorp lines.
#include "command/commands.hpp"
#include "command/prose.hpp"
#include "common/pages.hpp"

namespace app {

void print_chronicle(const ReadingOptions& options) {
    thorp::World world = open_save(options.save);
    set_language(world, options.language);
    thorp::Reader reader;
    check(world.begin_read(0, reader));
    for_pages(reader, &thorp::Reader::chronicle,
              [](std::string_view lines) { fmt::print("{}", lines); });
}

void print_stories(const ReadingOptions& options) {
    thorp::World world = open_save(options.save);
    set_language(world, options.language);
    thorp::Reader reader;
    check(world.begin_read(0, reader));
    thorp_text text{};
    check(reader.stories(options.most, text));
    if (options.json) {
        fmt::print("{}\n", thorp::view_of(text));
        return;
    }
    const Json stories = parse_answer(text).at("stories");
    for (const Json& story : stories) {
        fmt::print("{}{}\n", story.at("title").get<std::string>(),
                   story.at("is_complete") == true ? "" : " (so far)");
        print_wrapped(story.at("text"));
    }
    if (stories.empty()) {
        fmt::print("Nothing has happened yet that makes a story.\n");
    }
}

void print_lines(const TownOptions& options) {
    const LoadedTown loaded = load_town(options);
    thorp_text pot{};
    check(loaded.town.texts(pot));
    fmt::print("{}", thorp::view_of(pot));
}

} // namespace app
