#include "thorp/plans.h"

#include "api/handles.hpp"
#include "sim/answers/totals.hpp"

using namespace thorp;

thorp_status thorp_reader_variable(thorp_reader* reader, thorp_text key, double* value) {
    return ask(reader, [&](const World& world) {
        const std::string_view wanted = checked_text(key, "key");
        double& answer = not_null(value, "value");
        const auto find = [&] {
            answer = variable_value(
                world,
                index_of(wanted, keys_of(world.town().content.variables.entries), "variable"));
            return THORP_OK;
        };
        return guarded(find, THORP_ERROR_NOT_FOUND);
    });
}
