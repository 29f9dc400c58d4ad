/* Observers, people, obstacles and time. Everything that changes a world is a command; types.h says
 * what they all share. They run before the next tick, in the order in which they were sent. */
#ifndef THORP_COMMANDS_H
#define THORP_COMMANDS_H

#include "thorp/world.h"

THORP_BEGIN_C

/* Everyone within `radius` of an observer has a body, unless they are indoors. */
typedef struct thorp_observe_def {
    uint32_t struct_size;
    uint32_t reserved;
    thorp_text key;
    thorp_position position;
    double radius; /* 0 removes the observer. */
    /* So that a game can call this every frame: nothing is sent, and the ticket is 0, until the
     * observer is this far from where it was last sent. Negative, the default, means 2 m. */
    double resend_distance;
} thorp_observe_def;

/* An initialiser. */
THORP_API void thorp_observe_def_init(thorp_observe_def* def, uint32_t size);

/* A command. Adds, moves or removes an observer, of which there may be 256. */
THORP_API thorp_status thorp_world_observe(thorp_world* world, const thorp_observe_def* def,
                                           thorp_ticket* ticket);

enum {
    THORP_PERSON_HELD = 1, /* As by thorp_world_hold, with the empty owner. */
    /* A player, whom only thorp_world_pose moves. They have a body wherever the zone is awake, and
     * others give way to it. They observe nothing by themselves. */
    THORP_PERSON_AVATAR = 2
};

typedef struct thorp_person_def {
    uint32_t struct_size;
    uint32_t flags;
    thorp_text key;
    thorp_position position; /* On the floor, or within 0.75 m of it. */
    double speed;            /* When walking alone: 0.1 to 20 m/s. 0 draws one from the rules. */
    double facing;
    thorp_text culture; /* The key of a [[culture]]. Empty draws one from the rules. */
    thorp_labels labels;
} thorp_person_def;

/* An initialiser. */
THORP_API void thorp_person_def_init(thorp_person_def* def, uint32_t size);

/* A command. THORP_EVENT_PERSON_ADDED gives their id. Unless held, they are soon found a home and
 * work. */
THORP_API thorp_status thorp_world_add_person(thorp_world* world, const thorp_person_def* def,
                                              thorp_ticket* ticket);

/* A command. They vanish, without having died. */
THORP_API thorp_status thorp_world_remove_person(thorp_world* world, thorp_person_ref who,
                                                 thorp_ticket* ticket);

/* A command. Replaces someone's tags and number. */
THORP_API thorp_status thorp_world_set_labels(thorp_world* world, thorp_person_ref who,
                                              const thorp_labels* labels, thorp_ticket* ticket);

enum {
    THORP_MANNERS_SOCIAL = 1,   /* They glance, greet, give way, remark and go round circles. */
    THORP_MANNERS_AVOIDANCE = 2 /* They steer round others, and can be pushed by them. */
};

/* A command. Says which of these someone has. Everyone begins with both. */
THORP_API thorp_status thorp_world_set_manners(thorp_world* world, thorp_person_ref who,
                                               uint32_t manners, thorp_ticket* ticket);

/* With this flag, an obstacle hides what is behind it if it reaches the eyes, which are 1.6 m above
 * the floor. Without it, people see through the obstacle, as through bars or a crowd. */
enum { THORP_OBSTACLE_BLOCKS_SIGHT = 1 };

typedef struct thorp_obstacle_def {
    uint32_t struct_size;
    uint32_t flags;
    thorp_text key;
    /* Its outline, concave or not. The first gives the height of its foot. */
    const thorp_vec3* points;
    uint32_t point_count; /* 3 to 256. */
    uint32_t zone;
    double height; /* Floors above its top are left alone. Negative, the default, means 2 m. */
} thorp_obstacle_def;

/* An initialiser. */
THORP_API void thorp_obstacle_def_init(thorp_obstacle_def* def, uint32_t size);

/* A command. Adds an obstacle, or moves the one with this key. Whoever is inside it is moved out,
 * and whoever was to pass there finds another way, watched or not. */
THORP_API thorp_status thorp_world_block(thorp_world* world, const thorp_obstacle_def* def,
                                         thorp_ticket* ticket);

/* A command. Removes an obstacle. Those who are on a detour keep to it. */
THORP_API thorp_status thorp_world_unblock(thorp_world* world, thorp_text key,
                                           thorp_ticket* ticket);

/* A command. Takes all bodies away for the next `milliseconds` of simulation time; life goes on as
 * ever. A threaded world runs through that time as fast as it can. A stepped one still has to be
 * stepped. */
THORP_API thorp_status thorp_world_skip(thorp_world* world, int64_t milliseconds,
                                        thorp_ticket* ticket);

/* A command. Skips until the calendar next shows this hour of the town's clock: for sleeping till
 * morning. */
THORP_API thorp_status thorp_world_skip_to_hour(thorp_world* world, double hour,
                                                thorp_ticket* ticket);

/* A command. Ends a skip where it has got to. The view has its start and its end, for a progress
 * bar. */
THORP_API thorp_status thorp_world_stop_skip(thorp_world* world, thorp_ticket* ticket);

/* A command. Sets how fast the calendar runs, from 0 to 100; 1 is the town's own pace. At 0 it
 * stands still, and with it needs, stays, schedules, gatherings, ageing and opinions. Walks and
 * orders keep their speed. A skip runs the calendar at the town's own pace, whatever is set. It
 * takes effect within 200 ms, and is saved. In co-op, only the host may send it. */
THORP_API thorp_status thorp_world_set_calendar_pace(thorp_world* world, double pace,
                                                     thorp_ticket* ticket);

/* For a game with no collision of its own: the body slides along walls at the floor's height, and
 * stops at a door that is shut. */
enum { THORP_POSE_KEEP_ON_FLOOR = 1 };

typedef struct thorp_pose_def {
    uint32_t struct_size;
    uint32_t flags;
    thorp_person_ref who;
    thorp_position position; /* More than 3 m from the last is a jump, with no velocity. */
    double facing;
} thorp_pose_def;

/* An initialiser. */
THORP_API void thorp_pose_def_init(thorp_pose_def* def, uint32_t size);

/* A command. Moves an avatar, or a body that is handed over. Call it each frame in which that has
 * moved. */
THORP_API thorp_status thorp_world_pose(thorp_world* world, const thorp_pose_def* def,
                                        thorp_ticket* ticket);

/* A command. With 1, your physics or root motion moves their body, and reports it with
 * thorp_world_pose; thorp only suggests a velocity and a facing, in the view. Their life and orders
 * go on. Like an avatar, they keep their body far from any observer. Indoors, on a link and through
 * a skip, thorp moves them. With 0, it takes the body back. */
THORP_API thorp_status thorp_world_hand_over(thorp_world* world, thorp_person_ref who,
                                             uint32_t to_engine, thorp_ticket* ticket);

/* A command. From now on, thorp asks before a body appears: THORP_EVENT_QUESTION, with the text
 * "spot_free", a person and a position. If no reply has come after `milliseconds`, up to 60000,
 * `usual_answer` applies. After a no it waits out that time and asks again. 0 milliseconds stops
 * the asking. */
THORP_API thorp_status thorp_world_set_asking(thorp_world* world, int64_t milliseconds,
                                              uint32_t usual_answer, thorp_ticket* ticket);

/* A command. Answers an event's `question`, with 1 for yes. A reply that comes too late is passed
 * over. */
THORP_API thorp_status thorp_world_reply(thorp_world* world, uint64_t question, uint32_t yes,
                                         thorp_ticket* ticket);

/* A command. The rate is 5, 10, 20 or 40; a world begins at 20. */
THORP_API thorp_status thorp_world_set_rate(thorp_world* world, uint32_t ticks_per_second,
                                            thorp_ticket* ticket);

THORP_END_C

#endif
