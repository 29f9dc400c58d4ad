#include "sim/answers/departures.hpp"

#include "sim/answers/json_fields.hpp"
#include "sim/life/life.hpp"

namespace thorp {

String departures_from(const World& world, uint32_t most) {
    const std::span<const PassageBook::Outgoing> all = world.life().travels().book().outgoing();
    JsonWriter json;
    json.begin_array();
    for (const PassageBook::Outgoing& outgoing : all.first(std::min<size_t>(most, all.size()))) {
        json.begin_object();
        json.number("number", outgoing.number);
        json.text("town", outgoing.town);
        write_texts(json, "who", outgoing.who);
        json.text("passage", outgoing.passage);
        json.end_object();
    }
    json.end_array();
    return json.take();
}

} // namespace thorp
