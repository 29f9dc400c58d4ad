#include "api/handles.hpp"
#include "sim/answers/census.hpp"
#include "sim/answers/diary.hpp"

using namespace thorp;

namespace {

thorp_status ask_for_page(thorp_reader* reader, uint64_t* cursor, uint32_t most, thorp_text* lines,
                          Page (*question)(const World&, uint64_t, uint32_t)) {
    return ask_for_json(reader, lines, [&](const World& world) {
        require(most > 0, "'most' must not be 0");
        Page page = question(world, not_null(cursor, "cursor"), most);
        *cursor = page.next;
        return std::move(page.lines);
    });
}

} // namespace

thorp_status thorp_reader_census(thorp_reader* reader, uint64_t* cursor, uint32_t most,
                                 thorp_text* lines) {
    return ask_for_page(reader, cursor, most, lines, census_of);
}

thorp_status thorp_reader_doings(thorp_reader* reader, uint64_t* cursor, uint32_t most,
                                 thorp_text* lines) {
    return ask_for_page(reader, cursor, most, lines, doings_of);
}
