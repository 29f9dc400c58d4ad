#include "sim/content/hours.hpp"

#include "sim/content/common_keys.hpp"

namespace thorp {
namespace {

ValueType hours_type() {
    return types::list_of(time_type, 2, 2)
        .named(
            "hours",
            R"(From one time of day to another, such as `["07:00", "19:00"]`. It may run past midnight.)");
}

Hours hours_from(const Node& times) {
    if (times.as_list().size() != 2) {
        times.fail("'", times.key, "' must be a list of two");
    }
    const float from = read_time_of_day(times.children[0]);
    const float length = read_time_of_day(times.children[1]) - from;
    return {from, length <= 0 ? length + hours_per_day : length};
}

} // namespace

void Conditions::read(KeyReader key, When& when) const {
    read_when(key, calendar, variables, when);
}

void read_hours(KeyReader key, Hours& hours) {
    if (const Given times = key.by_default("all day").of(hours_type())) {
        hours = hours_from(*times);
    }
}

void read_spells(KeyReader key, Spells& spells) {
    const ValueType one = hours_type();
    const ValueType several = types::list_of(one, 1, Spells::most);
    const Given given = key.by_default("all day").of(types::either(one, several));
    if (!given) {
        return;
    }
    const bool is_one = given.items().empty() || given.items()[0].type != Node::Type::list;
    const std::span<const Node> parts = is_one ? std::span(&*given, 1) : given.items();
    if (parts.size() > Spells::most) {
        given->fail("'", given->key, "' may have up to ", Spells::most, " parts of the day");
    }
    spells.count = 0;
    for (const Node& part : parts) {
        spells.parts[spells.count++] = hours_from(part);
    }
}

} // namespace thorp
