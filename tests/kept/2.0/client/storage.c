/* What was stored with this release, and storing more. */
#include "client.h"

#include <string.h>

static thorp_world* loaded(const thorp_town* town, thorp_bytes save, uint32_t flags) {
    DEFINE(thorp_world_def, def);
    def.flags = flags;
    def.town = town;
    def.save = save;
    thorp_world* world = NULL;
    OK(thorp_world_create(&def, &world));
    return world;
}

static void lead(thorp_world* world) {
    OK(thorp_world_pay_treasury(world, 10, NULL));
    OK(thorp_world_send_for_ship(world, text("frisian_cog"), NULL));
    OK(thorp_world_add_standing(world, text("guard"), named("player"), text("quarrel"), -40, NULL));
    OK(thorp_world_build(world, text("fish-lane-2"), THORP_WORK_IMPROVE, NULL));
    run_until(world, THORP_EVENT_BUILDING_CHANGED);
    thorp_reader* reader = open_reader(world);
    double standing = 0;
    OK(thorp_reader_standing(reader, text("guard"), id_of(reader, "player"), &standing));
    thorp_text json;
    OK(thorp_reader_ledger(reader, &json));
    EXPECT(standing < 0 && has(json, "\"treasury\""));
    thorp_reader_end(reader);
}

static void find_what_was_kept(thorp_world* world) {
    thorp_reader* reader = open_reader(world);
    thorp_text json;
    OK(thorp_reader_life(reader, id_of(reader, "player"), &json));
    EXPECT(has(json, "\"bruised\"") && has(json, "\"combs\"") && has(json, "\"compliment\""));
    EXPECT(thorp_reader_offices(reader, &json) == THORP_OK && has(json, "\"player\""));
    EXPECT(thorp_reader_property(reader, text("mill"), &json) == THORP_OK &&
           has(json, "\"player\"") && has(json, "\"ironware\"") && has(json, "\"burnt_out\""));
    OK(thorp_reader_belief_trace(reader, id_of(reader, "citizen-2"), text("purse"), &json));
    EXPECT(has(json, "\"guide\""));
    EXPECT(thorp_reader_biography(reader, text("citizen-3"), &json) == THORP_OK &&
           has(json, "\"left\""));
    thorp_reader_end(reader);

    thorp_world* hedeby = world_named("hedeby");
    carry(world, hedeby);
    EXPECT(is(run_until(hedeby, THORP_EVENT_ADMITTED).subject, "birka"));
    thorp_world_destroy(hedeby);
}

static void open_the_kept_save(void) {
    DEFINE(thorp_town_def, def);
    def.save = kept_file("birka.save");
    thorp_town* town = NULL;
    OK(thorp_town_create(&def, &town));
    thorp_world* world = loaded(town, def.save, 0);
    thorp_town_destroy(town);

    DEFINE(thorp_view, view);
    OK(thorp_world_copy_view(world, &view, NULL, 0, sizeof(thorp_body)));
    EXPECT(view.time_milliseconds == 56940600 && view.people >= 200 && view.body_count > 1);
    thorp_reader* reader = open_reader(world);
    double tax = 0;
    thorp_text json;
    EXPECT(thorp_reader_variable(reader, text("tax"), &tax) == THORP_OK && tax > 0.29);
    EXPECT(thorp_reader_incident(reader, text("purse"), &json) == THORP_OK &&
           has(json, "citizen-1"));
    thorp_reader_end(reader);
    find_what_was_kept(world);
    lead(world);
    EXPECT(has(run_until(world, THORP_EVENT_ORDER_DONE).person_key, "guide"));

    town = built_in_birka();
    OK(thorp_world_reload(world, town, NULL));
    run_until(world, THORP_EVENT_RELOADED);
    reader = open_reader(world);
    EXPECT(thorp_reader_patch_report(reader, &json) == THORP_OK && has(json, "\"changes\""));
    thorp_reader_end(reader);
    thorp_world_destroy(world);
    thorp_town_destroy(town);
}

static void open_the_kept_pack(void) {
    DEFINE(thorp_town_def, def);
    def.manifest = kept_file("pack/town.pack");
    def.source.folder = kept_path("pack");
    thorp_town* town = NULL;
    OK(thorp_town_create(&def, &town));
    uint32_t inn = 0;
    OK(thorp_town_find_zone(town, text("inn"), &inn));
    thorp_text path;
    EXPECT(thorp_town_key(town, THORP_KEYS_PACK_FILES, 0, &path) == THORP_OK &&
           has(path, "files/"));
    thorp_world* world = loaded(town, kept_file("pack.save"), 0);
    OK(thorp_world_pin_zone(world, inn, 1, NULL));

    thorp_open_file* file = NULL;
    thorp_bytes sign = {NULL, 0};
    thorp_status status = THORP_ERROR_BUSY;
    for (int tries = 0; status == THORP_ERROR_BUSY && tries < 10000; ++tries) {
        OK(thorp_world_step(world, 50));
        pause_briefly();
        status = thorp_world_open_file(world, inn, text("sign.txt"), &file, &sign);
    }
    EXPECT(status == THORP_OK && sign.size == 20 && memcmp(sign.data, "Welcome", 7) == 0);
    thorp_open_file_close(file);
    thorp_reader* reader = open_reader(world);
    thorp_text json;
    EXPECT(thorp_reader_zones(reader, &json) == THORP_OK && has(json, "\"awake\""));
    EXPECT(thorp_reader_life(reader, id_of(reader, "baker"), &json) == THORP_OK &&
           has(json, "Ada the baker"));
    thorp_reader_end(reader);
    thorp_world_destroy(world);
    thorp_town_destroy(town);
}

static thorp_status count_file(void* user, thorp_text path, thorp_bytes contents) {
    *(int*)user += path.size > 0 && contents.size > 0;
    return THORP_OK;
}

static void bake(const thorp_town* town) {
    int files = 0;
    DEFINE(thorp_bake_def, def);
    def.write = count_file;
    def.user = &files;
    OK(thorp_town_bake(town, &def));
    EXPECT(files > 1);
}

static void record_and_save(const thorp_town* town) {
    thorp_world* world = loaded(town, (thorp_bytes){NULL, 0}, THORP_WORLD_RECORDS);
    OK(thorp_world_step(world, 100000));
    thorp_reader* reader = open_reader(world);
    OK(thorp_reader_mark_recording(reader));
    thorp_bytes bytes;
    OK(thorp_reader_save(reader, &bytes));
    thorp_world* from_reader = loaded(town, bytes, 0);
    thorp_reader_end(reader);
    OK(thorp_world_begin_save(world));
    OK(thorp_world_take_save(world, &bytes));
    thorp_world* from_saver = loaded(town, bytes, 0);
    OK(thorp_world_take_recording(world, &bytes));
    thorp_world* replay = loaded(town, bytes, THORP_WORLD_REPLAYS);
    EXPECT(thorp_world_step(replay, 200000) == THORP_ERROR_ENDED);

    reader = open_reader(world);
    thorp_text summary;
    OK(thorp_reader_summary(reader, &summary));
    thorp_world* copies[] = {from_reader, from_saver, replay};
    for (int copy = 0; copy < 3; ++copy) {
        thorp_reader* other = open_reader(copies[copy]);
        thorp_text json;
        EXPECT(thorp_reader_summary(other, &json) == THORP_OK && has(json, summary.data));
        thorp_reader_end(other);
        thorp_world_destroy(copies[copy]);
    }
    thorp_reader_end(reader);
    thorp_world_destroy(world);
}

/* It fetches nothing. */
static void make_an_http_source(void) {
    DEFINE(thorp_http_def, def);
    def.url = text("http://127.0.0.1/pack");
    thorp_http* http = NULL;
    OK(thorp_http_create(&def, &http));
    DEFINE(thorp_http_counts, counts);
    OK(thorp_http_copy_counts(http, &counts));
    EXPECT(thorp_http_source(http).fetch != NULL && counts.requests == 0);
    thorp_http_destroy(http);
}

void use_storage(void) {
    open_the_kept_save();
    open_the_kept_pack();
    thorp_town* town = kept_village();
    bake(town);
    record_and_save(town);
    thorp_town_destroy(town);
    make_an_http_source();
}
