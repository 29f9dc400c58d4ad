#pragma once

#include "base/json_writer.hpp"

namespace thorp {

/// A part of an answer that has a line of JSON for each person.
struct Page {
    String lines;
    uint64_t next = 0; ///< The cursor for the next page; 0 after the last.
};

/// Calls `line_for(cursor)` from `cursor` up to `end`, until `most` of the lines were not empty.
template <class LineFor>
[[nodiscard]] Page fill_page(uint64_t cursor, uint64_t end, uint32_t most,
                             const LineFor& line_for) {
    Page page;
    for (uint32_t count = 0; cursor < end && count < most; ++cursor) {
        if (const String line = line_for(cursor); !line.empty()) {
            page.lines.append(line).push_back('\n');
            ++count;
        }
    }
    page.next = cursor < end ? cursor : 0;
    return page;
}

} // namespace thorp
