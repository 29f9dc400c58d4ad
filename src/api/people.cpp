#include "api/answers.hpp"
#include "api/handles.hpp"
#include "sim/answers/explanation.hpp"
#include "sim/answers/searches.hpp"

using namespace thorp;

namespace {

/// `search` calls its second argument with the slot of each person found.
thorp_status ask_for_people(thorp_reader* reader, thorp_people* people,
                            FunctionRef<void(const World&, FoundPerson)> search) {
    return ask(reader, [&](const World& world) {
        not_null(people, "people") = {};
        reader->people.clear();
        search(world,
               [&](uint32_t slot) { reader->people.push_back({person_id(world, slot).bits()}); });
        *people = {reader->people.data(), count_of(reader->people), 0};
        return THORP_OK;
    });
}

} // namespace

void thorp_where_init(thorp_where* where, uint32_t size) { initialise(where, size); }

thorp_status thorp_reader_where(thorp_reader* reader, thorp_person_id person, thorp_where* where) {
    return ask_about(reader, person, [&](const World& world, uint32_t slot) {
        const PersonLocation location = locate_person(world, slot);
        const uint32_t flags = (location.is_travelling ? THORP_WHERE_TRAVELLING : 0) |
                               (location.is_indoors ? THORP_WHERE_INDOORS : 0);
        check_struct(where, "where");
        *where = {sizeof *where,
                  flags,
                  reader->driver.world_space().to_global(location.position),
                  static_cast<int32_t>(location.detail),
                  location.activity,
                  location.place,
                  location.destination};
    });
}

thorp_status thorp_reader_people_near(thorp_reader* reader, const thorp_position* centre,
                                      double radius, thorp_people* people) {
    return ask_for_people(reader, people, [&](const World& world, FoundPerson found) {
        const Position middle = reader->driver.world_space().to_local(not_null(centre, "centre"));
        const float radius_m = checked_reach(reader->driver.world_space(), radius, "radius");
        find_people_near(world, middle, radius_m, found);
    });
}

thorp_status thorp_reader_people_at(thorp_reader* reader, uint32_t place, thorp_people* people) {
    return ask_for_people(reader, people, [&](const World& world, FoundPerson found) {
        require(place < world.places().count(), "there is no place ", place);
        find_people_at(world, place, found);
    });
}

thorp_status thorp_reader_people_named(thorp_reader* reader, thorp_text part, uint32_t most,
                                       thorp_people* people) {
    return ask_for_people(reader, people, [&](const World& world, FoundPerson found) {
        find_people_named(world, checked_text(part, "part"), most, found);
    });
}

thorp_status thorp_reader_people_tagged(thorp_reader* reader, thorp_text tag,
                                        thorp_people* people) {
    return ask_for_people(reader, people, [&](const World& world, FoundPerson found) {
        find_people_tagged(world, checked_text(tag, "tag"), found);
    });
}

thorp_status thorp_reader_find_place(thorp_reader* reader, thorp_text key, uint32_t* place) {
    return ask(reader, [&](const World& world) -> thorp_status {
        not_null(place, "place") = world.places().find(checked_text(key, "key"));
        return *place != no_index ? THORP_OK : fail(THORP_ERROR_NOT_FOUND, "no place has that key");
    });
}

thorp_status thorp_reader_identify(thorp_reader* reader, thorp_person_id person, thorp_text* json) {
    return ask_about(reader, person, [&](const World& world, uint32_t slot) {
        JsonWriter writer;
        writer.begin_object();
        writer.text("key", person_key(world, slot));
        writer.text("name", person_name(world, slot));
        writer.end_object();
        not_null(json, "json") = text_of(reader->text = writer.take());
    });
}

thorp_status thorp_reader_explain(thorp_reader* reader, thorp_person_id person, thorp_text* json) {
    return ask_about(reader, person, [&](const World& world, uint32_t slot) {
        not_null(json, "json") =
            text_of(reader->text = explanation_of(world, into(reader->driver.world_space()), slot));
    });
}
