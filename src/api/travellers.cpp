#include "thorp/travellers.h"

#include "api/handles.hpp"
#include "sim/answers/departures.hpp"

using namespace thorp;

thorp_status thorp_reader_departures(thorp_reader* reader, uint32_t most, thorp_text* json) {
    return ask_for_json(reader, json,
                        [&](const World& world) { return departures_from(world, most); });
}
