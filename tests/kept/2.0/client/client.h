/* A game that was written for release 2.0. It calls every function, and expects only what the
 * headers promise, so it must pass with every later thorp. */
#ifndef CLIENT_H
#define CLIENT_H

#include "thorp/handover.h"
#include "thorp/http.h"
#include "thorp/import.h"
#include "thorp/thorp.h"
#include "thorp/udp.h"

#include <stddef.h>

#define EXPECT(condition) expect((condition) != 0, #condition, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == THORP_OK)
#define DEFINE(type, name)                                                                         \
    type name;                                                                                     \
    type##_init(&(name), sizeof(name))

enum { MOST_STEPS = 20000 };

/* Ends the program unless it holds. */
void expect(int holds, const char* what, const char* file, int line);

thorp_text text(const char* string);
thorp_person_ref named(const char* key);
thorp_position at(double x, double y);
int has(thorp_text whole, const char* part);
int is(thorp_text found, const char* wanted);
void pause_briefly(void);

/* A file in the release's folder. Each is valid until the next call. */
thorp_text kept_path(const char* name);
thorp_bytes kept_file(const char* name);

thorp_town* kept_village(void);
thorp_town* village_with_customs(void);
thorp_town* built_in_birka(void);
thorp_world* stepped_world(const thorp_town* town);
thorp_reader* open_reader(thorp_world* world);
thorp_person_id id_of(thorp_reader* reader, const char* key);

/* Steps until an event of this kind comes. No command may fail meanwhile. Its text is valid until
 * the next call. */
thorp_event run_until(thorp_world* world, int32_t kind);
/* Likewise, for the background lane. */
thorp_event overhear(thorp_world* world, int32_t kind);

/* At nine in the morning, with a camera over it and an avatar, "player". */
thorp_world* watched_world(const thorp_town* town);
/* It is nobody's if they have none. */
thorp_body body_of(thorp_world* world, const char* key);
thorp_ticket do_deed(thorp_world* world, const char* who, const char* deed, const char* target);

/* A village that other towns know by this name. */
thorp_world* world_named(const char* name);
/* Delivers the only departure, and closes it. */
void carry(thorp_world* from, thorp_world* to);

void use_levels(void);
void use_people(void);
void use_deeds(void);
void use_speech(void);
void use_travellers(void);
void use_storage(void);
void use_sessions(void);

#endif
