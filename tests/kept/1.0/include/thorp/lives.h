/* Who people are, what they think, and what they know. docs/lives.md explains them, and lists the
 * fields of the JSON answers. */
#ifndef THORP_LIVES_H
#define THORP_LIVES_H

#include "thorp/people.h"

THORP_BEGIN_C

/* topic       key            about              other   value
 * "name"      given name     family name
 * "age"                                                 years
 * "sex"       "female", "male" or "none"
 * "need"      need                                      0 to 1
 * "money"                                               coins
 * "contentment"                                         0 to 1
 * "trait"     trait                                     1 gives it, 0 takes it away
 * "interest"  interest                                  likewise
 * "like"      activity                                  1 likes, -1 dislikes, 0 neither
 * "ability"   ability                                   0 to 1
 * "skill"     skill                                     0 to 1
 * "job"       job, or none   workplace, or the nearest
 * "home"                     place, or none
 * "faction"   faction, or none
 * "tie"       reason                            whom    1 makes it, 0 breaks it
 * "opinion"   reason                            whom    -100 to 100 is added; 0 drops the reason
 * "memory"    memory         its subject                years ago */
typedef struct thorp_fact_def {
    uint32_t struct_size;
    uint32_t reserved;
    thorp_person_ref who;
    thorp_text topic;
    thorp_text key;
    thorp_text about;
    thorp_person_ref other;
    double value;
} thorp_fact_def;

/* An initialiser. */
THORP_API void thorp_fact_def_init(thorp_fact_def* def, uint32_t size);

/* A command. Changes one thing about someone, and is answered by THORP_EVENT_CHANGED. A key that
 * the town's rules lack fails at once. */
THORP_API thorp_status thorp_world_set_fact(thorp_world* world, const thorp_fact_def* def,
                                            thorp_ticket* ticket);

/* A command. Adds a reason that all of a faction's members share, from -100 to 100. With 0 it drops
 * it. */
THORP_API thorp_status thorp_world_add_standing(thorp_world* world, thorp_text faction,
                                                thorp_person_ref about, thorp_text reason,
                                                double amount, thorp_ticket* ticket);

enum {
    THORP_INCIDENT_DISGUISED = 1, /* No witness can tell who did it. */
    /* Just those in `witnesses` see it, however few, wherever they are. */
    THORP_INCIDENT_NAMES_WITNESSES = 2
};

typedef struct thorp_incident_def {
    uint32_t struct_size;
    uint32_t flags;
    thorp_text key; /* Of this one incident. It must be new. */
    thorp_text kind;
    thorp_person_ref who;
    thorp_person_ref victim; /* May be nobody, or someone who has lately died. */
    thorp_position position;
    const thorp_person_ref* witnesses;
    uint32_t witness_count; /* Up to 64. */
    uint32_t reserved;
} thorp_incident_def;

/* An initialiser. */
THORP_API void thorp_incident_def_init(thorp_incident_def* def, uint32_t size);

/* A command. Raises THORP_EVENT_LEARNED for each who notices. An unknown kind fails at once. */
THORP_API thorp_status thorp_world_raise_incident(thorp_world* world, const thorp_incident_def* def,
                                                  thorp_ticket* ticket);

/* A command. There is nothing left to find: the corpse has been taken away. Those who know go on
 * knowing. */
THORP_API thorp_status thorp_world_end_incident(thorp_world* world, thorp_text key,
                                                thorp_ticket* ticket);

enum { THORP_TELL_WITHOUT_CULPRIT = 1 };

/* A command. Makes someone know of an incident, as if `from`, which may be null, had told them. */
THORP_API thorp_status thorp_world_tell(thorp_world* world, thorp_person_ref who,
                                        thorp_text incident, const thorp_person_ref* from,
                                        uint32_t flags, thorp_ticket* ticket);

/* A command. Makes someone forget an incident. What they held against anyone for it goes too. */
THORP_API thorp_status thorp_world_forget(thorp_world* world, thorp_person_ref who,
                                          thorp_text incident, thorp_ticket* ticket);

/* For thorp_body.reaction. */
enum {
    THORP_REACTION_NONE = 0,
    THORP_REACTION_FLEE = 1,
    THORP_REACTION_COWER = 2,
    THORP_REACTION_WATCH = 3,
    THORP_REACTION_REPORT = 4,
    THORP_REACTION_INVESTIGATE = 5, /* Also a faction's patrol. */
    THORP_REACTION_LEAVE = 8        /* They are on their way out of the town. */
};

/* A question. JSON of all that someone is, feels, knows and remembers. */
THORP_API thorp_status thorp_reader_life(thorp_reader* reader, thorp_person_id person,
                                         thorp_text* json);

/* A question. The sum of their reasons, which thorp_reader_life names. */
THORP_API thorp_status thorp_reader_opinion(thorp_reader* reader, thorp_person_id person,
                                            thorp_person_id of, double* opinion);

/* A question. The mean opinion of a faction's members. It visits everyone. THORP_ERROR_NOT_FOUND
 * for an unknown faction. */
THORP_API thorp_status thorp_reader_standing(thorp_reader* reader, thorp_text faction,
                                             thorp_person_id of, double* standing);

/* A question. JSON of an incident, and of who knows it and from whom. It visits everyone.
 * THORP_ERROR_NOT_FOUND for an unknown key. */
THORP_API thorp_status thorp_reader_incident(thorp_reader* reader, thorp_text key,
                                             thorp_text* json);

THORP_END_C

#endif
