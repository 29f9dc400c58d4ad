#include "client.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>

enum { LARGEST_FILE_BYTES = 1 << 20, LONGEST_PATH_BYTES = 4096 };

static const char* kept_folder;

void expect(int holds, const char* what, const char* file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\nLast errors: %s; %s; %s\n", file, line, what,
                thorp_last_error(), thorp_import_last_error(), thorp_net_last_error());
        _Exit(1);
    }
}

thorp_text text(const char* string) { return thorp_c_text(string); }
thorp_person_ref named(const char* key) { return (thorp_person_ref){{0}, text(key)}; }
thorp_position at(double x, double y) { return (thorp_position){{x, y, 0}, 0, 0}; }
int has(thorp_text whole, const char* part) { return strstr(whole.data, part) != NULL; }
int is(thorp_text found, const char* wanted) {
    return found.size == strlen(wanted) && has(found, wanted);
}
void pause_briefly(void) { thrd_sleep(&(struct timespec){.tv_nsec = 5000000}, NULL); }

thorp_text kept_path(const char* name) {
    static char path[LONGEST_PATH_BYTES];
    snprintf(path, sizeof path, "%s/%s", kept_folder, name);
    return text(path);
}

thorp_bytes kept_file(const char* name) {
    static char contents[LARGEST_FILE_BYTES];
    FILE* file = fopen(kept_path(name).data, "rb");
    if (file == NULL) {
        perror(name);
        _Exit(1);
    }
    const size_t size = fread(contents, 1, sizeof contents, file);
    fclose(file);
    return (thorp_bytes){contents, size};
}

static thorp_town* town_of(thorp_file file) {
    DEFINE(thorp_town_def, def);
    def.files = &file;
    def.file_count = 1;
    thorp_town* town = NULL;
    OK(thorp_town_create(&def, &town));
    return town;
}

thorp_town* kept_village(void) {
    const thorp_bytes contents = kept_file("village.toml");
    return town_of((thorp_file){text("village.toml"), {contents.data, contents.size}});
}

thorp_town* built_in_birka(void) {
    thorp_file file;
    OK(thorp_built_in_file(text("birka"), &file));
    return town_of(file);
}

thorp_world* stepped_world(const thorp_town* town) {
    DEFINE(thorp_world_def, def);
    def.town = town;
    thorp_world* world = NULL;
    OK(thorp_world_create(&def, &world));
    return world;
}

thorp_reader* open_reader(thorp_world* world) {
    thorp_reader* reader = NULL;
    OK(thorp_world_begin_read(world, 60000, &reader));
    return reader;
}

thorp_person_id id_of(thorp_reader* reader, const char* key) {
    thorp_person_id id;
    OK(thorp_reader_find_person(reader, text(key), &id));
    return id;
}

static thorp_event next_in(thorp_world* world, int32_t lane, int32_t kind) {
    thorp_event event = {0};
    for (int steps = 0; event.kind != kind;) {
        uint32_t count = 0;
        OK(thorp_world_take_events(world, lane, &event, 1, sizeof event, &count));
        if (count == 0) {
            EXPECT(++steps < MOST_STEPS);
            OK(thorp_world_step(world, 50));
        } else if (event.kind == THORP_EVENT_COMMAND_FAILED && kind != event.kind) {
            expect(0, event.text.data, __FILE__, __LINE__);
        }
    }
    return event;
}

thorp_event run_until(thorp_world* world, int32_t kind) {
    return next_in(world, THORP_LANE_CRUCIAL, kind);
}

thorp_event overhear(thorp_world* world, int32_t kind) {
    return next_in(world, THORP_LANE_BACKGROUND, kind);
}

int main(int count, char** arguments) {
    EXPECT(count == 2);
    kept_folder = arguments[1];
    EXPECT(strtol(thorp_version_string(), NULL, 10) >= THORP_VERSION_MAJOR);
    OK(thorp_self_test(0));
    use_levels();
    use_people();
    use_deeds();
    use_speech();
    use_travellers();
    use_storage();
    use_sessions();
    return 0;
}
