#include "api/answers.hpp"
#include "api/handles.hpp"
#include "base/json_writer.hpp"
#include "sim/content/town_source.hpp"
#include "sim/world/problems.hpp"
#include "sim/world/state.hpp"

using namespace thorp;

namespace {

void write_islands(JsonWriter& json, const Town& town) {

    json.begin_array("largest_islands");
    for (const Island& island : town.survey.largest_islands) {
        const Vec2 origin = to_metres(town.content.level.zones()[island.middle.zone].origin);
        json.begin_object();
        json.number("m2", island.area_m2);
        json.number("zone", island.middle.zone);
        json.begin_array("at");
        json.number({}, double{origin.x} + island.middle.at.x);
        json.number({}, double{origin.y} + island.middle.at.y);
        json.number({}, island.middle.z);
        json.end_array();
        json.end_object();
    }
    json.end_array();
}

void write_work_activities(JsonWriter& json, const Rules& rules) {
    Vector<uint8_t> is_work(rules.activities.size());
    for (const JobRule& job : rules.jobs) {
        is_work[job.activity] = 1;
    }
    json.begin_array("work_activities");
    for (size_t activity = 0; activity < is_work.size(); ++activity) {
        if (is_work[activity] != 0) {
            json.text({}, rules.activities[activity].key);
        }
    }
    json.end_array();
}

String facts_of(const Town& town) {
    const Content& content = town.content;

    JsonWriter json;
    json.begin_object();
    json.text("name", content.name);
    json.number("day_seconds", static_cast<double>(content.calendar.day) / milliseconds_per_second);
    json.number("days_per_year", content.calendar.days_per_year);
    json.number("hours", content.calendar.clock_hours);
    json.number("start_hour", content.calendar.on_the_clock(content.calendar.start_hour));
    json.number("cast", content.cast.size());
    json.number("people", town.usual_population());
    json.number("walkable_m2", town.survey.walkable_m2);
    json.number("polygons", town.survey.polygon_count);
    json.number("islands", town.survey.island_count);
    write_islands(json, town);
    json.number("places", content.places.size());
    json.number("links", content.level.links().size());
    json.number("things", content.things.size());
    write_texts(json, "zones", keys_of(content.level.zones()));
    write_texts(json, "activities", keys_of(content.rules.activities));
    json.begin_array("activity_names");
    for (const ActivityRule& activity : content.rules.activities) {
        json.text({}, activity.name);
    }
    json.end_array();
    write_work_activities(json, content.rules);
    write_texts(json, "factions", keys_of(content.rules.character.factions));
    write_texts(json, "goods", keys_of(content.rules.goods));
    write_texts(json, "statuses", keys_of(content.rules.statuses));
    write_texts(json, "deeds", keys_of(content.rules.deeds));
    write_texts(json, "clashes", content.clashes);
    write_texts(json, "animations", content.rules.animations);
    write_texts(json, "weekdays", content.calendar.weekdays);
    write_texts(json, "seasons", keys_of(content.calendar.seasons));
    write_texts(json, "variables", keys_of(content.variables.entries));
    json.begin_object("variable_ranges");
    for (const VariableRule& variable : content.variables.entries) {
        if (variable.range.low > -far_away && variable.range.high < far_away) {
            json.begin_array(variable.key);
            json.number({}, variable.range.low);
            json.number({}, variable.range.high);
            json.end_array();
        }
    }
    json.end_object();
    json.end_object();
    return json.take();
}

Vector<SourceFile> checked_files(const thorp_town_def& def) {
    require(def.file_count <= max_town_files, "too many files: the limit is ", max_town_files);
    const std::array origins{def.file_count > 0 || def.level != nullptr, def.save.data != nullptr,
                             def.manifest.data != nullptr};
    require(std::count(origins.begin(), origins.end(), true) == 1,
            "a town needs a file or a level, or else a save, or else a manifest");
    Vector<SourceFile> files;
    for (uint32_t index = 0; index < def.file_count; ++index) {
        const thorp_file& file = (&not_null(def.files, "files"))[index];
        files.push_back({checked_text(file.name, "name"), checked_text(file.contents, "contents")});
    }
    return files;
}

Town town_for(const thorp_town_def& def, std::span<const SourceFile> files,
              const PackSource& source) {
    if (def.save.data != nullptr) {
        return OpenSave(starting_save_of(checked_bytes(def.save, "save"))).town(source);
    }
    if (def.manifest.data != nullptr) {
        return open_manifest(checked_bytes(def.manifest, "manifest"), source);
    }
    return Town(def.level != nullptr ? compile_content(files, def.level->source, def.level->name)
                                     : compile_content(files));
}

template <class Row> const String* key_in(const Vector<Row>& rows, uint32_t number) {
    if constexpr (std::is_same_v<Row, String>) {
        return number < rows.size() ? &rows[number] : nullptr;
    } else {
        return number < rows.size() ? &rows[number].key : nullptr;
    }
}

const String* numbered_key(const thorp_town& town, int32_t list, uint32_t number) {
    const Content& content = town.town->content;
    switch (list) {
    case THORP_KEYS_PACK_FILES:
        return key_in(town.pack_files, number);
    case THORP_KEYS_ZONES:
        return key_in(content.level.zones(), number);
    case THORP_KEYS_ACTIVITIES:
        return key_in(content.rules.activities, number);
    case THORP_KEYS_ACTIVITY_NAMES:
        return number < content.rules.activities.size() ? &content.rules.activities[number].name
                                                        : nullptr;
    case THORP_KEYS_ANIMATIONS:
        return key_in(content.rules.animations, number);
    case THORP_KEYS_GOODS:
        return key_in(content.rules.goods, number);
    case THORP_KEYS_STATUSES:
        return key_in(content.rules.statuses, number);
    case THORP_KEYS_WEEKDAYS:
        return key_in(content.calendar.weekdays, number);
    case THORP_KEYS_SEASONS:
        return key_in(content.calendar.seasons, number);
    default:
        refuse("unknown list of keys ", list);
    }
}

} // namespace

thorp_status thorp_built_in_file(thorp_text name, thorp_file* file) {
    return guarded([&]() -> thorp_status {
        const SourceFile found = built_in_file(checked_text(name, "name"));
        if (found.text.empty()) {
            return fail(
                THORP_ERROR_NOT_FOUND,
                "no such file is built in; there are birka, station, starter, rules and schema");
        }
        not_null(file, "file") = {text_of(found.name), text_of(found.text)};
        return THORP_OK;
    });
}

void thorp_town_def_init(thorp_town_def* def, uint32_t size) {
    thorp_town_def defaults{};
    defaults.space = default_space;
    initialise(def, size, defaults);
}

thorp_status thorp_town_create(const thorp_town_def* given_def, thorp_town** town) {
    return guarded([&] {
        not_null(town, "town") = nullptr;
        const thorp_town_def def = checked_def(given_def);
        const AllocatorScope allocator(checked_allocator(def.allocator));
        const Space space(def.space);
        const Vector<SourceFile> files = checked_files(def);
        const PackSource source = checked_source(def.source);
        require(def.manifest.data == nullptr || source.is_given(), "a manifest needs a 'source'");
        ThreadContext context("thorp baking", ContextKind::visiting);
        const ThreadContext::Scope scope(context);
        const auto build = [&] {
            Shared<Town> built = share(town_for(def, files, source));
            String facts = facts_of(*built);
            *town = make_owned<thorp_town>(std::move(built), space, std::move(facts)).release();
            return THORP_OK;
        };
        return guarded(build, THORP_ERROR_BAD_INPUT);
    });
}

thorp_status thorp_world_copy_town(thorp_world* world, thorp_town** town) {
    return with_world(world, [&](Driver& driver) {
        not_null(town, "town") = nullptr;
        const Shared<Town> current = driver.town();
        *town = make_owned<thorp_town>(current, driver.space(), facts_of(*current)).release();
        return THORP_OK;
    });
}

void thorp_town_destroy(thorp_town* town) { destroy(town); }

thorp_status thorp_town_facts(const thorp_town* town, thorp_text* json) {
    return guarded([&] {
        not_null(json, "json") = text_of(not_null(town, "town").facts);
        return THORP_OK;
    });
}

thorp_status thorp_town_problems(const thorp_town* town, thorp_text* json) {
    return guarded([&] {
        const AllocatorScope allocator(not_null(town, "town").allocator);
        thorp_text& answer = not_null(json, "json");
        const std::scoped_lock lock(town->answers_mutex);
        if (town->problems.empty()) {
            ThreadContext context("thorp checking", ContextKind::visiting);
            const ThreadContext::Scope scope(context);
            JsonWriter writer;
            FetchingShelf shelf;
            write_texts(writer, {}, find_problems(*town->town, &shelf));
            town->problems = writer.take();
        }
        answer = text_of(town->problems);
        return THORP_OK;
    });
}

thorp_status thorp_town_key(const thorp_town* town, int32_t list, uint32_t number,
                            thorp_text* key) {
    return guarded([&]() -> thorp_status {
        thorp_text& answer = not_null(key, "key");
        const String* found = numbered_key(not_null(town, "town"), list, number);
        if (found == nullptr) {
            return fail(THORP_ERROR_NOT_FOUND, "the list has no key of that number");
        }
        answer = text_of(*found);
        return THORP_OK;
    });
}

thorp_status thorp_town_find_zone(const thorp_town* town, thorp_text key, uint32_t* zone) {
    return guarded([&] {
        const Vector<std::string_view> keys =
            keys_of(not_null(town, "town").town->content.level.zones());
        const std::string_view wanted = checked_text(key, "key");
        uint32_t& number = not_null(zone, "zone");
        const auto find = [&] {
            number = index_of(wanted, keys, "zone");
            return THORP_OK;
        };
        return guarded(find, THORP_ERROR_NOT_FOUND);
    });
}
