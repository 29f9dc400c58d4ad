#include "api/answers.hpp"
#include "api/handles.hpp"

using namespace thorp;

namespace {

/// `search` calls its second argument with the slot of each person found.
thorp_status ask_for_people(thorp_reader* reader, thorp_people* people,
                            FunctionRef<void(const World&, FunctionRef<void(uint32_t)>)> search) {
    return ask(reader, [&](const World& world) {
        not_null(people, "people") = {};
        reader->people.clear();
        search(world, [&](uint32_t slot) {
            reader->people.push_back({world.life().people().id_of(slot).bits()});
        });
        *people = {reader->people.data(), count_of(reader->people), 0};
        return THORP_OK;
    });
}

/// Lowers the case of A to Z, and of À to Þ, whose second bytes in UTF-8 lie just as far apart.
void fold_case(std::string_view text, String& folded) {
    constexpr char case_bit = 0x20;
    folded = text;
    for (size_t index = 0; index < folded.size(); ++index) {
        const auto byte = static_cast<uint8_t>(folded[index]);
        const bool accented =
            index > 0 && static_cast<uint8_t>(folded[index - 1]) == 0xC3 && byte <= 0x9E;
        if (accented || (byte >= 'A' && byte <= 'Z')) {
            folded[index] |= case_bit;
        }
    }
}

} // namespace

void thorp_where_init(thorp_where* where, uint32_t size) { initialise(where, size); }

thorp_status thorp_reader_where(thorp_reader* reader, thorp_person_id person, thorp_where* where) {
    return ask_about(reader, person, [&](const World& world, uint32_t slot) {
        const Person& record = world.life().people()[slot];
        const Journeys& journeys = world.life().journeys();
        const bool travels = record.stage != Stage::staying && record.began_at == never;
        const uint32_t flags = (travels ? THORP_WHERE_TRAVELLING : 0) |
                               (journeys.is_indoors(record) ? THORP_WHERE_INDOORS : 0);
        initialise(where, checked_size(where, "where"),
                   {0, flags,
                    reader->driver.world_space().to_global(
                        journeys.position_of(slot, world.clock().now())),
                    static_cast<int32_t>(record.detail), record.activity, record.present_at,
                    travels ? record.place : no_index});
    });
}

thorp_status thorp_reader_people_near(thorp_reader* reader, const thorp_position* centre,
                                      double radius, thorp_people* people) {
    return ask_for_people(
        reader, people, [&](const World& world, FunctionRef<void(uint32_t)> found) {
            const Position middle =
                reader->driver.world_space().to_local(not_null(centre, "centre"));
            const float radius_m = checked_reach(reader->driver.world_space(), radius, "radius");
            const Journeys& journeys = world.life().journeys();
            // Bodies stray from the routes that they are indexed by, and a rough position may be a
            // chunk out.
            constexpr float slack_m = 2 * chunk_size_m;
            for (const uint32_t slot : world.life().people().whereabouts().find(
                     middle.zone, Box::around(middle.at, radius_m + slack_m))) {
                const Position rough = journeys.rough_position_of(slot, world.clock().now());
                const float outside_m = distance(rough.at, middle.at) - radius_m;
                if (rough.zone == middle.zone && outside_m <= slack_m &&
                    (outside_m < -slack_m ||
                     distance(journeys.position_of(slot, world.clock().now()).at, middle.at) <=
                         radius_m)) {
                    found(slot);
                }
            }
        });
}

thorp_status thorp_reader_people_at(thorp_reader* reader, uint32_t place, thorp_people* people) {
    return ask_for_people(
        reader, people, [&](const World& world, FunctionRef<void(uint32_t)> found) {
            require(place < world.places().count(), "there is no place ", place);
            const Position& middle = world.places()[place].position;
            const People& everyone = world.life().people();
            for (const uint32_t slot : everyone.whereabouts().find(
                     middle.zone,
                     Box::around(middle.at, world.places()[place].radius_m + chunk_size_m))) {
                if (everyone[slot].present_at == place) {
                    found(slot);
                }
            }
        });
}

thorp_status thorp_reader_people_named(thorp_reader* reader, thorp_text part, uint32_t most,
                                       thorp_people* people) {
    return ask_for_people(
        reader, people, [&](const World& world, FunctionRef<void(uint32_t)> found) {
            String wanted;
            String folded;
            fold_case(checked_text(part, "part"), wanted);
            const auto matches = [&](std::string_view text) {
                fold_case(text, folded);
                return folded.find(wanted) != String::npos;
            };
            const People& everyone = world.life().people();
            for (uint32_t slot = 0; slot < everyone.slot_count() && reader->people.size() < most;
                 ++slot) {
                if (everyone[slot].alive &&
                    (matches(everyone.name_of(slot)) || matches(everyone[slot].key))) {
                    found(slot);
                }
            }
        });
}

thorp_status thorp_reader_people_tagged(thorp_reader* reader, thorp_text tag,
                                        thorp_people* people) {
    return ask_for_people(
        reader, people, [&](const World& world, FunctionRef<void(uint32_t)> found) {
            const std::string_view wanted = checked_text(tag, "tag");
            const People& everyone = world.life().people();
            for (uint32_t slot = 0; slot < everyone.slot_count(); ++slot) {
                if (everyone[slot].alive && has_tag(everyone[slot].labels(), wanted)) {
                    found(slot);
                }
            }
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
        writer.text("key", world.life().people()[slot].key);
        writer.text("name", world.life().people().name_of(slot));
        writer.end_object();
        not_null(json, "json") = text_of(reader->text = writer.take());
    });
}

thorp_status thorp_reader_explain(thorp_reader* reader, thorp_person_id person, thorp_text* json) {
    return ask_about(reader, person, [&](const World& world, uint32_t slot) {
        not_null(json, "json") =
            text_of(reader->text = explanation_of(world, reader->driver.world_space(), slot));
    });
}
