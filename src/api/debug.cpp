#include "api/answers.hpp"
#include "api/handles.hpp"
#include "sim/overlays/overlay.hpp"

using namespace thorp;

thorp_status thorp_reader_map(thorp_reader* reader, thorp_text* json) {
    return ask_for_json(reader, json, [&](const World& world) {
        return map_of(world, reader->driver.world_space());
    });
}

const char* thorp_overlay_name(uint32_t index) {
    const Overlay* overlay = Overlay::first();
    for (; overlay != nullptr && index > 0; --index) {
        overlay = overlay->next();
    }
    return overlay != nullptr ? overlay->name : nullptr;
}

void thorp_draw_def_init(thorp_draw_def* def, uint32_t size) { initialise(def, size); }

thorp_status thorp_reader_draw(thorp_reader* reader, const thorp_draw_def* given_def,
                               thorp_shape* shapes, uint32_t capacity, uint32_t shape_size,
                               uint32_t* count) {
    return ask(reader, [&](const World& world) -> thorp_status {
        not_null(count, "count") = 0;
        check_array(shapes, capacity, shape_size, "shapes");
        const ZoneSpace& space = reader->driver.world_space();
        const thorp_draw_def def = checked_def(given_def);
        const std::string_view name = checked_text(def.overlay, "overlay");
        const Overlay* overlay = Overlay::first();
        while (overlay != nullptr && overlay->name != name) {
            overlay = overlay->next();
        }
        if (overlay == nullptr) {
            return fail(THORP_ERROR_NOT_FOUND, "there is no overlay of that name");
        }
        const Position centre = space.to_local(def.centre);
        Vector<Mark> marks;
        Canvas canvas(centre.zone, Box::around(centre.at, checked_reach(space, def.reach, "reach")),
                      marks);
        overlay->draw(world, canvas);
        *count = count_of(marks);
        for (size_t index = 0; index < std::min(capacity, *count); ++index) {
            const Mark& mark = marks[index];
            const auto point = [&](size_t which) { return space.to_global(mark.points[which]).at; };
            shapes[index] = {static_cast<int32_t>(mark.kind),
                             mark.colour,
                             {point(0), point(1), point(2)},
                             space.to_game(mark.radius_m)};
        }
        return THORP_OK;
    });
}

thorp_status thorp_world_set_profiling(thorp_world* world, uint32_t enabled) {
    return with_world(world, [&](Driver& driver) {
        check_flags(enabled, 1);
        driver.set_profiling(enabled != 0);
        return THORP_OK;
    });
}

thorp_status thorp_reader_statistics(thorp_reader* reader, thorp_text* json) {
    return ask_for_json(reader, json,
                        [&](const World& world) { return statistics_of(world, reader->driver); });
}

thorp_status thorp_reader_trace(thorp_reader* reader, thorp_text* json) {
    return ask_for_json(reader, json,
                        [&](const World& /*world*/) { return trace_of(reader->driver); });
}

void thorp_log_def_init(thorp_log_def* def, uint32_t size) {
    const LogStyle usual;
    initialise(def, size, {0, usual.slot, {}, usual.seconds, usual.colour});
}

thorp_status thorp_world_log(thorp_world* world, const thorp_log_def* given_def) {
    return with_world(world, [&](Driver& driver) {
        const thorp_log_def def = checked_def(given_def);
        const std::string_view text = checked_text(def.text, "text");
        require(is_utf8(text), "'text' is not UTF-8");
        require(def.slot < static_cast<uint32_t>(LogSlot::planner), "'slot' must be below 2^31");
        driver.log_from_game({def.slot, checked_float(def.seconds, "seconds"), def.colour}, text);
        return THORP_OK;
    });
}
