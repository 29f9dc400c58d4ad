/* Leading a town: its ledger, buildings, ships and planners. Policies are variables; see plans.h.
 * docs/growth.md explains them. */
#ifndef THORP_GROWTH_H
#define THORP_GROWTH_H

#include "thorp/reader.h"

THORP_BEGIN_C

/* A question. JSON of how the town is faring: people, houses, prices, and where every coin is. It
 * visits everyone. */
THORP_API thorp_status thorp_reader_ledger(thorp_reader* reader, thorp_text* json);

enum { THORP_WORK_BUILD = 0, THORP_WORK_IMPROVE = 1, THORP_WORK_PULL_DOWN = 2 };

/* A command. Changes what stands on a plot, at once and at no cost. Answered by THORP_EVENT_BUILT
 * or THORP_EVENT_BUILDING_CHANGED. Whoever lives or works in what is pulled down loses that. */
THORP_API thorp_status thorp_world_build(thorp_world* world, thorp_text plot, int32_t work,
                                         thorp_ticket* ticket);

/* A command. The ship docks in the next hour of daylight. */
THORP_API thorp_status thorp_world_send_for_ship(thorp_world* world, thorp_text ship,
                                                 thorp_ticket* ticket);

/* A command. Adds coins to the treasury or, if negative, takes them. The command fails if there are
 * too few. */
THORP_API thorp_status thorp_world_pay_treasury(thorp_world* world, double coins,
                                                thorp_ticket* ticket);

THORP_END_C

#endif
