/* thorp: a living town for any game. This includes the whole C API. */
#ifndef THORP_THORP_H
#define THORP_THORP_H

#include "thorp/audience.h"
#include "thorp/commands.h"
#include "thorp/debug.h"
#include "thorp/deeds.h"
#include "thorp/events.h"
#include "thorp/growth.h"
#include "thorp/level.h"
#include "thorp/lives.h"
#include "thorp/orders.h"
#include "thorp/people.h"
#include "thorp/plans.h"
#include "thorp/reader.h"
#include "thorp/records.h"
#include "thorp/saves.h"
#include "thorp/session.h"
#include "thorp/speech.h"
#include "thorp/streaming.h"
#include "thorp/things.h"
#include "thorp/town.h"
#include "thorp/travellers.h"
#include "thorp/types.h"
#include "thorp/view.h"
#include "thorp/world.h"

#endif
