#include "api/answers.hpp"
#include "sim/answers/totals.hpp"

namespace thorp {
namespace {

double in_milliseconds(int64_t nanoseconds) { return static_cast<double>(nanoseconds) / 1e6; }

void write_context(JsonWriter& json, const ThreadContext& context) {
    constexpr std::array<std::string_view, 7> kinds{"game",     "simulation", "worker", "planner",
                                                    "visiting", "sync",       "loader"};
    const Profile::Report report = context.profile().report(false);
    json.begin_object();
    json.text("name", context.name());
    json.text("kind", kinds[static_cast<size_t>(context.kind())]);
    json.number("busy_ms", in_milliseconds(report.busy_ns));
    json.begin_object("phases_ms");
    for (const Profile::Span& total : report.totals) {
        json.number(total.name, in_milliseconds(total.length_ns));
    }
    json.end_object();
    json.end_object();
}

void write_levels(JsonWriter& json, const World& world) {
    const uint32_t tracked = tracked_count(world);
    const uint32_t embodied = world.crowd().bodies().count();
    json.begin_object("levels");
    json.number("embodied", embodied);
    json.number("tracked", tracked);
    json.number("abstract", living_count(world) - embodied - tracked);
    json.end_object();
}

void write_governor(JsonWriter& json, const World& world, const Governor& governor) {
    constexpr std::array<std::string_view, 4> stages{"full", "far_bodies_slower", "fewer_ticks",
                                                     "fewer_bodies"};
    json.begin_object("governor");
    json.number("load", governor.load());
    json.text("stage", stages[static_cast<size_t>(governor.stage())]);
    if (const float reach_m = world.detail().limit().reach_m; reach_m < far_away) {
        json.number("reach_m", reach_m);
    }
    json.end_object();
}

void begin_trace_event(JsonWriter& json, std::string_view name, std::string_view phase,
                       size_t thread) {
    json.begin_object();
    json.text("name", name);
    json.text("ph", phase);
    json.number("pid", 1);
    json.number("tid", thread);
}

} // namespace

String statistics_of(const World& world, const Driver& driver) {
    JsonWriter json;
    json.begin_object();
    json.number("clock_ms", in_milliseconds(system::now_nanoseconds()));
    json.number("ticks", world.ticks_run());
    json.number("alarms", alarms_rung(world));
    json.begin_array("contexts");
    for (const ThreadContext* context : driver.contexts()) {
        write_context(json, *context);
    }
    json.end_array();
    const auto write_channel = [&](std::string_view name, const Ring& ring) {
        json.number(name, static_cast<double>(ring.bytes_in_use()) /
                              static_cast<double>(ring.capacity()));
    };
    json.begin_object("lanes");
    write_channel("commands", driver.inbox().channel(ChannelKind::crucial));
    write_channel("observers and poses", driver.inbox().channel(ChannelKind::background));
    write_channel("crucial events", driver.outbox().channel(ChannelKind::crucial));
    write_channel("background events", driver.outbox().channel(ChannelKind::background));
    json.end_object();
    write_levels(json, world);
    write_governor(json, world, driver.governor());
    json.end_object();
    return json.take();
}

String trace_of(const Driver& driver) {
    JsonWriter json;
    json.begin_object();
    json.begin_array("traceEvents");
    size_t thread = 0;
    for (const ThreadContext* context : driver.contexts()) {
        begin_trace_event(json, "thread_name", "M", ++thread);
        json.begin_object("args");
        json.text("name", context->name());
        json.end_object();
        json.end_object();
        for (const Profile::Span& span : context->profile().report(true).recent) {
            begin_trace_event(json, span.name, "X", thread);
            json.number("ts", static_cast<double>(span.start_ns) /
                                  1000); // The format's unit is the microsecond.
            json.number("dur", static_cast<double>(span.length_ns) / 1000);
            json.end_object();
        }
    }
    json.end_array();
    json.end_object();
    return json.take();
}

} // namespace thorp
