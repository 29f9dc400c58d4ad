/* Levels, towns, and looking at them. */
#include "client.h"

static thorp_level* yard_and_cellar(void) {
    DEFINE(thorp_level_def, def);
    thorp_level* level = NULL;
    OK(thorp_level_create(&def, &level));
    const thorp_vec3 square[] = {{0, 0, 0}, {20, 0, 0}, {20, 20, 0}, {0, 20, 0}};

    DEFINE(thorp_outline_def, floor);
    OK(thorp_level_add_zone(level, text("yard"), 0, &floor.zone));
    floor.points = square;
    floor.point_count = 4;
    OK(thorp_level_add_outline(level, &floor));

    DEFINE(thorp_polygon_def, polygon);
    OK(thorp_level_add_zone(level, text("cellar"), 0, &polygon.zone));
    polygon.corners = square;
    polygon.corner_count = 4;
    OK(thorp_level_add_polygon(level, &polygon));

    DEFINE(thorp_link_def, chute);
    chute.flags = THORP_LINK_ONE_WAY;
    chute.key = text("chute");
    chute.from = at(10, 2);
    chute.to = (thorp_position){{2, 2, 0}, polygon.zone, 0};
    chute.seconds = 1;
    OK(thorp_level_add_link(level, &chute));
    return level;
}

static void look_at(thorp_world* world, uint32_t cellar) {
    thorp_reader* reader = open_reader(world);
    const thorp_position above = at(2, 2);
    const thorp_position across = at(18, 18);
    const thorp_position below = {{6, 2, 0}, cellar, 0};
    thorp_route route;
    OK(thorp_reader_find_route(reader, &above, &below, &route));
    EXPECT(route.length > 11 && route.points[route.point_count - 1].zone == cellar);
    EXPECT(thorp_reader_find_route(reader, &below, &above, &route) == THORP_ERROR_NOT_FOUND);
    uint32_t visible = 0;
    OK(thorp_reader_can_see(reader, &above, &across, &visible));
    EXPECT(visible == 1);

    DEFINE(thorp_draw_def, draw);
    draw.overlay = text("walk_mesh");
    draw.reach = 100;
    thorp_shape shape;
    uint32_t count = 0;
    OK(thorp_reader_draw(reader, &draw, &shape, 1, sizeof shape, &count));
    EXPECT(count > 0 && thorp_overlay_name(0) != NULL);

    thorp_text json;
    EXPECT(thorp_reader_map(reader, &json) == THORP_OK && has(json, "\"shapes\""));
    EXPECT(thorp_reader_dump(reader, &json) == THORP_OK && json.size > 0);
    EXPECT(thorp_reader_statistics(reader, &json) == THORP_OK && has(json, "\"contexts\""));
    EXPECT(thorp_reader_trace(reader, &json) == THORP_OK && has(json, "\"traceEvents\""));
    thorp_reader_end(reader);
}

static void build_a_level(void) {
    thorp_level* level = yard_and_cellar();
    DEFINE(thorp_town_def, def);
    def.level = level;
    thorp_town* town = NULL;
    OK(thorp_town_create(&def, &town));
    thorp_level_destroy(level);
    uint32_t cellar = 0;
    thorp_text answer;
    OK(thorp_town_find_zone(town, text("cellar"), &cellar));
    EXPECT(thorp_town_key(town, THORP_KEYS_ZONES, cellar, &answer) == THORP_OK &&
           has(answer, "cellar"));
    EXPECT(thorp_town_facts(town, &answer) == THORP_OK && has(answer, "\"walkable_m2\""));
    EXPECT(thorp_town_problems(town, &answer) == THORP_OK && answer.data[0] == '[');

    thorp_world* world = stepped_world(town);
    thorp_town_destroy(town);
    OK(thorp_world_set_profiling(world, 1));
    OK(thorp_world_pin_zone(world, 0, 1, NULL));
    OK(thorp_world_step(world, 100));
    look_at(world, cellar);
    thorp_world_destroy(world);
}

static void import_a_grid(void) {
    const thorp_text grid = text("type octile\nheight 2\nwidth 3\nmap\n..@\n...\n");
    DEFINE(thorp_import_def, def);
    def.name = text("yard.map");
    def.contents = (thorp_bytes){grid.data, grid.size};
    EXPECT(thorp_import_knows(def.name) == 1);
    thorp_import* import = NULL;
    OK(thorp_import_create(&def, &import));
    uint32_t objects = 1;
    thorp_import_objects(import, &objects);
    EXPECT(objects == 0 && thorp_import_level(import) != NULL);
    EXPECT(has(thorp_import_report(import), "\"levels\""));
    thorp_import_destroy(import);

    def.contents.size = 5;
    EXPECT(thorp_import_create(&def, &import) == THORP_ERROR_BAD_INPUT && import == NULL);
    EXPECT(has(text(thorp_import_last_error()), "yard.map"));
}

void use_levels(void) {
    build_a_level();
    import_a_grid();
}
