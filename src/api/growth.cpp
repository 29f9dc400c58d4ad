#include "thorp/growth.h"

#include "api/handles.hpp"
#include "sim/answers/totals.hpp"

using namespace thorp;

thorp_status thorp_reader_ledger(thorp_reader* reader, thorp_text* json) {
    return ask_for_json(reader, json, [](const World& world) { return town_ledger(world); });
}
