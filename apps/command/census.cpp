#include "command/commands.hpp"
#include "common/pages.hpp"

namespace app {

void print_census(const std::string& save_path) {
    thorp::World world = open_save(save_path);
    thorp::Reader reader;
    check(world.begin_read(0, reader));
    for_pages(reader, &thorp::Reader::census, [](std::string_view lines) {
        if (std::fwrite(lines.data(), 1, lines.size(), stdout) != lines.size()) {
            throw Failure("the output could not be written", 1);
        }
    });
}

} // namespace app
