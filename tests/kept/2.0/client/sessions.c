/* A threaded host and a stepped guest, over loopback; and a handover. */
#include "client.h"

#include <stdio.h>

enum { MOST_TRIES = 12000 };

static thorp_world* host_of(thorp_udp* udp) {
    thorp_town* town = kept_village();
    DEFINE(thorp_world_def, def);
    def.flags = THORP_WORLD_THREADED | THORP_WORLD_RECORDS;
    def.town = town;
    def.host = thorp_udp_transport(udp);
    thorp_world* world = NULL;
    OK(thorp_world_create(&def, &world));
    thorp_town_destroy(town);
    OK(thorp_world_set_speed(world, 2));
    OK(thorp_world_set_budget(world, 0.5));
    OK(thorp_world_request_tick(world));
    DEFINE(thorp_log_def, message);
    message.text = text("The gates are open.");
    OK(thorp_world_log(world, &message));
    DEFINE(thorp_person_def, avatar);
    avatar.flags = THORP_PERSON_AVATAR;
    avatar.key = text("visitor");
    avatar.position = at(5, 25);
    OK(thorp_world_add_person(world, &avatar, NULL));
    return world;
}

static thorp_udp* connection_to(const thorp_udp* host) {
    char address[sizeof "127.0.0.1:4294967295"];
    snprintf(address, sizeof address, "127.0.0.1:%u", thorp_udp_port(host));
    DEFINE(thorp_udp_def, def);
    def.host = text(address);
    def.invitation = thorp_udp_invitation(host);
    thorp_udp* udp = NULL;
    OK(thorp_udp_join(&def, &udp));
    return udp;
}

static thorp_world* guest_of(thorp_udp* udp) {
    DEFINE(thorp_join_def, join_def);
    join_def.transport = thorp_udp_transport(udp);
    join_def.name = text("wanderer");
    join_def.secret = text("only the wanderer knows this");
    DEFINE(thorp_world_def, def);
    OK(thorp_join_create(&join_def, &def.join));
    DEFINE(thorp_join_progress, progress);
    for (int tries = 0; thorp_join_update(def.join, &progress) == THORP_ERROR_BUSY; ++tries) {
        EXPECT(tries < MOST_TRIES);
        pause_briefly();
    }
    EXPECT(progress.stage == THORP_JOIN_READY);
    thorp_world* world = NULL;
    OK(thorp_world_create(&def, &world));
    thorp_join_destroy(def.join);
    return world;
}

/* Another host takes up the town, and waits for the guest. */
static void hand_over(thorp_world* host) {
    thorp_udp* udp = NULL;
    DEFINE(thorp_udp_def, udp_def);
    OK(thorp_udp_host(&udp_def, &udp));
    thorp_town* town = kept_village();
    DEFINE(thorp_world_def, def);
    def.town = town;
    def.host = thorp_udp_transport(udp);

    thorp_reader* reader = open_reader(host);
    OK(thorp_reader_restart_recording(reader));
    OK(thorp_reader_save(reader, &def.save));
    thorp_world* successor = NULL;
    OK(thorp_world_create(&def, &successor));
    thorp_bytes guests;
    EXPECT(thorp_reader_guest_list(reader, &guests) == THORP_OK && guests.size > 0);
    OK(thorp_world_expect_guests(successor, guests));
    thorp_reader_end(reader);

    OK(thorp_world_step(successor, 50));
    reader = open_reader(successor);
    thorp_text json;
    EXPECT(thorp_reader_session(reader, &json) == THORP_OK && has(json, "wanderer"));
    EXPECT(thorp_reader_restart_recording(reader) == THORP_ERROR_NOT_FOUND);
    thorp_reader_end(reader);
    thorp_world_destroy(successor);
    thorp_town_destroy(town);
    thorp_udp_destroy(udp);
}

static void play(thorp_world* host, thorp_world* guest) {
    OK(thorp_world_grant(host, 1, THORP_RIGHT_TOWN));
    OK(thorp_world_give_avatar(host, 1, named("visitor")));
    thorp_town* town = NULL;
    OK(thorp_world_copy_town(guest, &town));
    thorp_text json;
    EXPECT(thorp_town_facts(town, &json) == THORP_OK && has(json, "Millbrook"));
    thorp_town_destroy(town);

    thorp_reader* reader = open_reader(guest);
    EXPECT(thorp_reader_session(reader, &json) == THORP_OK && has(json, "\"guest\""));
    thorp_bytes own;
    thorp_bytes hosts;
    EXPECT(thorp_reader_divergence(reader, &own, &hosts) == THORP_ERROR_NOT_FOUND);
    thorp_reader_end(reader);

    hand_over(host);
    OK(thorp_world_send_away(host, 1, text("closing-time")));
    for (int tries = 0; thorp_world_step(guest, 50) != THORP_ERROR_ENDED; ++tries) {
        EXPECT(tries < MOST_TRIES);
        pause_briefly();
    }
    EXPECT(has(text(thorp_last_error()), "closing-time"));
    OK(thorp_world_end_session(host));
}

void use_sessions(void) {
    DEFINE(thorp_udp_def, def);
    thorp_udp* listener = NULL;
    OK(thorp_udp_host(&def, &listener));
    thorp_world* host = host_of(listener);
    thorp_udp* connection = connection_to(listener);
    thorp_world* guest = guest_of(connection);
    play(host, guest);
    DEFINE(thorp_udp_counts, counts);
    EXPECT(thorp_udp_copy_counts(connection, &counts) == THORP_OK && counts.received_bytes > 0);
    thorp_world_destroy(guest);
    thorp_world_destroy(host);
    thorp_udp_destroy(connection);
    thorp_udp_destroy(listener);
}
