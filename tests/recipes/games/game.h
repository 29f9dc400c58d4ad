/* The game that each recipe's C goes into: one stepped world, with a body for everyone outdoors. */
#ifndef THORP_TESTS_RECIPES_GAME_H
#define THORP_TESTS_RECIPES_GAME_H

#include "thorp/thorp.h"

THORP_BEGIN_C

#define REQUIRE(condition) require_at((condition), #condition, __LINE__)
#define SEND(command) REQUIRE((command) == THORP_OK)

extern thorp_town* town;
extern thorp_world* world;

void require_at(int holds, const char* condition, int line);
void start(const char* town_file);
void add_avatar(const char* key, double x, double y);
/* Steps the world a tick at a time. `on_event` may be null. A refused command fails the test. */
void play(double seconds, void (*on_event)(const thorp_event* event));
thorp_view view_now(void);
thorp_body body_of(const char* key);
double metres_from(const char* key, double x, double y);

THORP_END_C

#endif
