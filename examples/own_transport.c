/* Co-op over a transport of the game's own. Here that is two queues in memory; with Steam, `send`
 * is SendMessageToConnection with the reliable flag, and `receive` polls for messages and for
 * changes of connection. Both worlds are stepped, so one thread does everything. */
#include "thorp/thorp.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { THE_LINK = 1, FRAMES = 200, FRAME_MILLISECONDS = 50 };

typedef struct Letter {
    struct Letter* next;
    thorp_packet packet;
    unsigned char bytes[];
} Letter;

typedef struct Mailbox {
    struct Mailbox* other;
    Letter* first;
    Letter* being_read;
} Mailbox;

static void post(Mailbox* box, int32_t kind, thorp_bytes contents) {
    Letter** end = &box->first;
    while (*end != NULL) {
        end = &(*end)->next;
    }
    *end = calloc(1, sizeof(Letter) + contents.size);
    if (*end == NULL) {
        abort();
    }
    memcpy((*end)->bytes, contents.data, contents.size);
    (*end)->packet = (thorp_packet){kind, 0, THE_LINK, {(*end)->bytes, contents.size}};
}

static void send_message(void* user, uint64_t link, thorp_bytes message) {
    (void)link;
    post(((Mailbox*)user)->other, THORP_PACKET_MESSAGE, message);
}

static void close_link(void* user, uint64_t link) {
    (void)link;
    post(((Mailbox*)user)->other, THORP_PACKET_CLOSED, (thorp_bytes){"", 0});
}

static uint32_t receive_packet(void* user, thorp_packet* packet) {
    Mailbox* box = user;
    free(box->being_read);
    box->being_read = box->first;
    if (box->first == NULL) {
        return 0;
    }
    *packet = box->first->packet;
    box->first = box->first->next;
    return 1;
}

static thorp_transport open_transport(Mailbox* box) {
    post(box, THORP_PACKET_OPENED, (thorp_bytes){"", 0});
    return (thorp_transport){
        .send = send_message, .receive = receive_packet, .close = close_link, .user = box};
}

static void check(thorp_status status) {
    if (status != THORP_OK) {
        fprintf(stderr, "thorp: %s\n", thorp_last_error());
        _Exit(1);
    }
}

static thorp_world* host_birka(thorp_transport transport) {
    thorp_file file;
    thorp_town* town = NULL;
    thorp_town_def town_def;
    thorp_town_def_init(&town_def, sizeof town_def);
    town_def.files = &file;
    town_def.file_count = 1;
    check(thorp_built_in_file(thorp_c_text("birka"), &file));
    check(thorp_town_create(&town_def, &town));

    thorp_world* world = NULL;
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.town = town;
    def.host = transport;
    check(thorp_world_create(&def, &world));
    thorp_town_destroy(town);
    return world;
}

static thorp_world* join_host(thorp_transport transport, thorp_world* host) {
    thorp_join* join = NULL;
    thorp_join_def join_def;
    thorp_join_def_init(&join_def, sizeof join_def);
    join_def.transport = transport;
    check(thorp_join_create(&join_def, &join));
    thorp_status status = THORP_OK;
    while ((status = thorp_join_update(join, NULL)) == THORP_ERROR_BUSY) {
        check(thorp_world_step(host, 0)); /* On another machine, it would be running anyway. */
    }
    check(status);

    thorp_world* world = NULL;
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.join = join;
    check(thorp_world_create(&def, &world));
    thorp_join_destroy(join);
    return world;
}

int main(void) {
    Mailbox boxes[2] = {{.other = &boxes[1]}, {.other = &boxes[0]}};
    thorp_world* host = host_birka(open_transport(&boxes[0]));
    thorp_world* guest = join_host(open_transport(&boxes[1]), host);

    thorp_observe_def camera;
    thorp_observe_def_init(&camera, sizeof camera);
    camera.key = thorp_c_text("camera");
    camera.radius = 200;
    check(thorp_world_observe(guest, &camera, NULL));
    for (int frame = 0; frame < FRAMES; ++frame) {
        check(thorp_world_step(host, FRAME_MILLISECONDS));
        check(thorp_world_step(guest, FRAME_MILLISECONDS));
    }

    thorp_reader* readers[2];
    thorp_text summaries[2];
    check(thorp_world_begin_read(host, 0, &readers[0]));
    check(thorp_world_begin_read(guest, 0, &readers[1]));
    check(thorp_reader_summary(readers[0], &summaries[0]));
    check(thorp_reader_summary(readers[1], &summaries[1]));
    printf("host:  %s\nguest: %s\n", summaries[0].data, summaries[1].data);
    const int differ = strcmp(summaries[0].data, summaries[1].data) != 0;
    thorp_reader_end(readers[0]);
    thorp_reader_end(readers[1]);
    thorp_world_destroy(guest);
    thorp_world_destroy(host);
    for (thorp_packet unread;
         receive_packet(&boxes[0], &unread) + receive_packet(&boxes[1], &unread) > 0;) {
    }
    return differ;
}
