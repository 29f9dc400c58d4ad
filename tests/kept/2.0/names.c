/* Every constant and field of release 2.0, of which its client uses some. It need only compile. */
#include "thorp/handover.h"
#include "thorp/http.h"
#include "thorp/import.h"
#include "thorp/thorp.h"
#include "thorp/udp.h"

int takes(int, ...);
#define NAMED(...) _Static_assert(sizeof takes(0, __VA_ARGS__) == sizeof(int), "")
#define FIELDS(type, ...)                                                                          \
    void type##_has(const type* it);                                                               \
    void type##_has(const type* it) { NAMED(__VA_ARGS__); }

NAMED(THORP_ALLOW_FRIENDS, THORP_ALLOW_NEEDS);
NAMED(THORP_AXES_Y_UP, THORP_AXES_Y_UP_LEFT_HANDED, THORP_AXES_Z_UP, THORP_AXES_Z_UP_LEFT_HANDED);
NAMED(THORP_BODY_AVATAR, THORP_BODY_ENTERING, THORP_BODY_HANDED_OVER, THORP_BODY_IN_SLOT,
      THORP_BODY_JUMPED, THORP_BODY_KNOCKED_OUT, THORP_BODY_LEAVING, THORP_BODY_ON_LINK,
      THORP_BODY_QUEUEING, THORP_BODY_SPEAKING);
NAMED(THORP_DEED_IF_OPEN);
NAMED(THORP_DETAIL_ABSTRACT, THORP_DETAIL_EMBODIED, THORP_DETAIL_TRACKED);
NAMED(THORP_ERROR_BAD_ARGUMENT, THORP_ERROR_BAD_INPUT, THORP_ERROR_BUSY, THORP_ERROR_ENDED,
      THORP_ERROR_FAILED, THORP_ERROR_NOT_FOUND, THORP_ERROR_OUT_OF_MEMORY, THORP_ERROR_STALE_ID);
NAMED(THORP_EVENT_ACTIVITY, THORP_EVENT_ADMITTED, THORP_EVENT_APPOINTED,
      THORP_EVENT_BUILDING_CHANGED, THORP_EVENT_BUILT, THORP_EVENT_CHANGED, THORP_EVENT_CLAIMED,
      THORP_EVENT_CLAIM_HEARD, THORP_EVENT_COMMAND_FAILED, THORP_EVENT_CONFRONTED,
      THORP_EVENT_DECIDED, THORP_EVENT_DEED, THORP_EVENT_DEED_ASKED, THORP_EVENT_DEED_FAILED,
      THORP_EVENT_DEPARTED, THORP_EVENT_DIED, THORP_EVENT_DIVERGED, THORP_EVENT_DOING,
      THORP_EVENT_GATHERING_BEGAN, THORP_EVENT_GATHERING_ENDED, THORP_EVENT_GOSSIP,
      THORP_EVENT_HELD, THORP_EVENT_HIDDEN, THORP_EVENT_KNOCKED_OUT, THORP_EVENT_LEARNED,
      THORP_EVENT_LOG, THORP_EVENT_MADE, THORP_EVENT_MILESTONE, THORP_EVENT_ORDER_DONE,
      THORP_EVENT_ORDER_FAILED, THORP_EVENT_OWNER_CHANGED, THORP_EVENT_PERSON_ADDED,
      THORP_EVENT_PERSON_REMOVED, THORP_EVENT_PLANNER_FAILED, THORP_EVENT_PLAYER_JOINED,
      THORP_EVENT_PLAYER_LEFT, THORP_EVENT_QUESTION, THORP_EVENT_REACTED, THORP_EVENT_RELEASED,
      THORP_EVENT_RELOADED, THORP_EVENT_REMARK, THORP_EVENT_RESYNCED, THORP_EVENT_REVIVED,
      THORP_EVENT_SAID, THORP_EVENT_SESSION_CHANGED, THORP_EVENT_SHIP, THORP_EVENT_SHOWN,
      THORP_EVENT_STATUS_BEGAN, THORP_EVENT_STATUS_ENDED, THORP_EVENT_STORY,
      THORP_EVENT_THING_CHANGED, THORP_EVENT_TRADED, THORP_EVENT_USED, THORP_EVENT_WARPED,
      THORP_EVENT_ZONE_FAILED, THORP_EVENT_ZONE_LOADED, THORP_EVENT_ZONE_UNLOADED);
NAMED(THORP_IMPORT_NAVIGATION_MESH, THORP_IMPORT_TOWN_FILE);
NAMED(THORP_INCIDENT_DISGUISED, THORP_INCIDENT_NAMES_WITNESSES);
NAMED(THORP_JOIN_BAKING, THORP_JOIN_CONNECTING, THORP_JOIN_READY, THORP_JOIN_RECEIVING);
NAMED(THORP_KEYS_ACTIVITIES, THORP_KEYS_ACTIVITY_NAMES, THORP_KEYS_ANIMATIONS, THORP_KEYS_GOODS,
      THORP_KEYS_PACK_FILES, THORP_KEYS_SEASONS, THORP_KEYS_STATUSES, THORP_KEYS_WEEKDAYS,
      THORP_KEYS_ZONES);
NAMED(THORP_LANE_BACKGROUND, THORP_LANE_CRUCIAL);
NAMED(THORP_LAYOUT_MINGLE, THORP_LAYOUT_RING, THORP_LAYOUT_ROWS);
NAMED(THORP_LINK_ONE_WAY);
NAMED(THORP_MANNERS_AVOIDANCE, THORP_MANNERS_SOCIAL);
NAMED(THORP_OBSTACLE_BLOCKS_SIGHT);
NAMED(THORP_OK);
NAMED(THORP_ORDER_FACE, THORP_ORDER_FLAG_APPROACH, THORP_ORDER_FLAG_RUN,
      THORP_ORDER_FLAG_THEN_LEAVE, THORP_ORDER_FLEE, THORP_ORDER_FOLLOW, THORP_ORDER_GO,
      THORP_ORDER_JOIN, THORP_ORDER_PATROL, THORP_ORDER_TALK, THORP_ORDER_USE, THORP_ORDER_WAIT);
NAMED(THORP_OUTLINE_AREA, THORP_OUTLINE_FLOOR, THORP_OUTLINE_WALL, THORP_OUTLINE_WATER);
NAMED(THORP_PACKET_CLOSED, THORP_PACKET_FLOODED, THORP_PACKET_GAVE_UP, THORP_PACKET_MESSAGE,
      THORP_PACKET_OPENED);
NAMED(THORP_PERSON_AVATAR, THORP_PERSON_HELD);
NAMED(THORP_POSE_KEEP_ON_FLOOR);
NAMED(THORP_REACTION_COWER, THORP_REACTION_FLEE, THORP_REACTION_INVESTIGATE, THORP_REACTION_LEAVE,
      THORP_REACTION_NONE, THORP_REACTION_PURSUE, THORP_REACTION_REPORT, THORP_REACTION_TALK,
      THORP_REACTION_WATCH);
NAMED(THORP_RIGHT_PEOPLE, THORP_RIGHT_TIME, THORP_RIGHT_TOWN);
NAMED(THORP_SEND_HOUSEHOLD);
NAMED(THORP_SHAPE_CIRCLE, THORP_SHAPE_DISC, THORP_SHAPE_LINE, THORP_SHAPE_TRIANGLE);
NAMED(THORP_TELL_WITHOUT_CULPRIT);
NAMED(THORP_THING_SPANS);
NAMED(THORP_VIEW_CUT_OFF, THORP_VIEW_CUT_SHORT, THORP_VIEW_PAUSED, THORP_VIEW_SKIPPING,
      THORP_VIEW_WAITING_FOR_GAME);
NAMED(THORP_WHERE_INDOORS, THORP_WHERE_TRAVELLING);
NAMED(THORP_WORK_BUILD, THORP_WORK_IMPROVE, THORP_WORK_PULL_DOWN);
NAMED(THORP_WORLD_KEEPS_DIARY, THORP_WORLD_KEEP_EVERY_EVENT, THORP_WORLD_RECORDS,
      THORP_WORLD_REPLAYS, THORP_WORLD_THREADED);
NAMED(THORP_MAX_MESSAGE_BYTES);
NAMED(THORP_NO_INDEX);
NAMED(THORP_USUAL_PEOPLE);
NAMED(THORP_VERSION_MAJOR, THORP_VERSION_MINOR, THORP_VERSION_PATCH, THORP_VERSION_STRING);

FIELDS(thorp_allocator, it->allocate, it->release, it->user)
FIELDS(thorp_ask_def, it->struct_size, it->who, it->by, it->question, it->about)
FIELDS(thorp_bake_def, it->struct_size, it->file_count, it->files, it->write, it->user)
FIELDS(thorp_body, it->person, it->at, it->zone, it->flags, it->velocity, it->facing,
       it->head_facing, it->radius, it->gaze, it->circle, it->party, it->activity, it->animation,
       it->activity_began_milliseconds, it->spot, it->suggested_velocity, it->suggested_facing,
       it->number, it->reaction, it->carries, it->statuses, it->action)
FIELDS(thorp_bytes, it->data, it->size)
FIELDS(thorp_deed_def, it->struct_size, it->flags, it->who, it->deed, it->target, it->place)
FIELDS(thorp_draw_def, it->struct_size, it->overlay, it->centre, it->reach)
FIELDS(thorp_event, it->kind, it->place, it->time_milliseconds, it->sequence, it->ticket,
       it->person, it->other, it->person_number, it->person_key, it->text, it->subject,
       it->other_key, it->value, it->question, it->position, it->log_slot, it->log_colour,
       it->log_seconds, it->place_key, it->about, it->about_key)
FIELDS(thorp_fact_def, it->struct_size, it->who, it->topic, it->key, it->about, it->other,
       it->value)
FIELDS(thorp_fetch, it->struct_size, it->attempt, it->path, it->sha256, it->most_bytes, it->sink,
       it->write, it->explain)
FIELDS(thorp_file, it->name, it->contents)
FIELDS(thorp_file_reader, it->read, it->user)
FIELDS(thorp_gathering_def, it->struct_size, it->layout, it->key, it->delay_milliseconds,
       it->milliseconds, it->activity, it->place, it->names, it->name_count, it->most, it->share,
       it->facing)
FIELDS(thorp_hold_def, it->struct_size, it->interruptions, it->who, it->owner, it->priority)
FIELDS(thorp_http_counts, it->struct_size, it->requests, it->bytes_downloaded, it->cache_hits,
       it->damaged_cache_files, it->cache_bytes)
FIELDS(thorp_http_def, it->struct_size, it->url, it->cache_folder, it->cache_bytes,
       it->timeout_milliseconds, it->transfers, it->certificates)
FIELDS(thorp_import_def, it->struct_size, it->flags, it->name, it->contents, it->cell_metres,
       it->collision, it->space, it->reader, it->body_radius_metres, it->body_height_metres,
       it->step_metres, it->slope_degrees, it->voxel_metres, it->worker_count)
FIELDS(thorp_incident_def, it->struct_size, it->flags, it->key, it->kind, it->who, it->victim,
       it->position, it->witnesses, it->witness_count)
FIELDS(thorp_interest, it->bodies, it->entered, it->left, it->body_count, it->entered_count,
       it->left_count)
FIELDS(thorp_join_def, it->struct_size, it->transport, it->name, it->space, it->allocator,
       it->source, it->secret)
FIELDS(thorp_join_progress, it->struct_size, it->stage, it->received_bytes, it->total_bytes)
FIELDS(thorp_labels, it->tags, it->tag_count, it->number)
FIELDS(thorp_level_def, it->struct_size, it->name, it->space, it->allocator)
FIELDS(thorp_link_def, it->struct_size, it->flags, it->key, it->from, it->to, it->seconds)
FIELDS(thorp_log_def, it->struct_size, it->slot, it->text, it->seconds, it->colour)
FIELDS(thorp_observe_def, it->struct_size, it->key, it->position, it->radius, it->resend_distance)
FIELDS(thorp_obstacle_def, it->struct_size, it->flags, it->key, it->points, it->point_count,
       it->zone, it->height)
FIELDS(thorp_order_def, it->struct_size, it->flags, it->kind, it->who_count, it->who, it->owner,
       it->goal, it->target, it->distance, it->milliseconds, it->points, it->point_count, it->laps,
       it->thing, it->verb)
FIELDS(thorp_outline_def, it->struct_size, it->zone, it->points, it->point_count, it->kind,
       it->area)
FIELDS(thorp_packet, it->kind, it->link, it->contents)
FIELDS(thorp_people, it->ids, it->count)
FIELDS(thorp_person_def, it->struct_size, it->flags, it->key, it->position, it->speed, it->facing,
       it->culture, it->labels, it->name, it->radius)
FIELDS(thorp_person_id, it->bits)
FIELDS(thorp_person_ref, it->id, it->key)
FIELDS(thorp_place_def, it->struct_size, it->capacity, it->key, it->kind, it->position, it->radius,
       it->labels, it->name)
FIELDS(thorp_planner_hook, it->key, it->plan, it->user)
FIELDS(thorp_polygon_def, it->struct_size, it->zone, it->corners, it->corner_count, it->open_edges,
       it->area)
FIELDS(thorp_pose_def, it->struct_size, it->flags, it->who, it->position, it->facing)
FIELDS(thorp_position, it->at, it->zone)
FIELDS(thorp_route, it->points, it->point_count, it->length, it->seconds)
FIELDS(thorp_shape, it->kind, it->colour, it->points, it->radius)
FIELDS(thorp_source, it->fetch, it->user, it->folder)
FIELDS(thorp_space, it->units_per_metre, it->axes)
FIELDS(thorp_task_hooks, it->start, it->finish, it->user)
FIELDS(thorp_text, it->data, it->size)
FIELDS(thorp_thing_def, it->struct_size, it->flags, it->key, it->kind, it->position, it->facing,
       it->span_end, it->labels)
FIELDS(thorp_town_def, it->struct_size, it->file_count, it->files, it->level, it->space,
       it->allocator, it->save, it->manifest, it->source)
FIELDS(thorp_transport, it->send, it->receive, it->close, it->flood, it->now, it->user)
FIELDS(thorp_udp_counts, it->struct_size, it->is_relayed, it->sent_bytes, it->received_bytes,
       it->refused, it->dropped, it->floods_passed_on, it->flood_duplicates)
FIELDS(thorp_udp_def, it->struct_size, it->listen, it->host, it->relays, it->relay_count,
       it->patience_milliseconds, it->rejoin_milliseconds, it->silence_milliseconds, it->invitation)
FIELDS(thorp_vec3, it->x, it->y, it->z)
FIELDS(thorp_view, it->struct_size, it->flags, it->time_milliseconds, it->tick_start_milliseconds,
       it->skip_start_milliseconds, it->skip_end_milliseconds, it->day, it->dropped_events,
       it->year, it->season, it->day_of_season, it->weekday, it->hour, it->tick_milliseconds,
       it->body_count, it->people, it->calendar_milliseconds, it->calendar_pace)
FIELDS(thorp_where, it->struct_size, it->flags, it->position, it->detail, it->activity, it->place,
       it->destination)
FIELDS(thorp_world_def, it->struct_size, it->flags, it->town, it->seed, it->people,
       it->worker_count, it->save, it->muted_events, it->lane_bytes, it->backlog_bytes,
       it->allocator, it->tasks, it->planners, it->planner_count, it->hash_milliseconds,
       it->zone_budget_bytes, it->zone_reach, it->transfers, it->retry_milliseconds,
       it->guest_rights, it->host, it->join)
FIELDS(thorp_zone_file, it->zone, it->name, it->contents)
