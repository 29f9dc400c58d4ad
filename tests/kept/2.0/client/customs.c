/* A mod for the village, so that the checks depend little on the built-in rules. */
#include "client.h"

static const char customs[] =
    "good = [{ key = 'turnip', price = 0.5 }, { key = 'spade', price = 2 }]\n"
    "status = [{ key = 'cough' }, { key = 'marked' }]\n"
    "office = [{ key = 'reeve', holder = 'farmer' }]\n"
    "job = [{ key = 'labourer', recipes = ['dig'] }]\n"
    "place = [{ key = 'field', owner = 'farmer', sells = ['turnip'] }]\n"
    "question = [{ key = 'bread', text = 'Have you any bread?' }]\n"
    "line = [{ key = 'fresh', on = 'bread', text = 'Fresh this morning.' }]\n"
    "entry_kind = [\n"
    "  { key = 'lend', text = '{who} lent {other} five coins', weight = 2 },\n"
    "  { key = 'repay', text = '{who} paid {other} back', after = ['lend'] },\n"
    "]\n"
    "[[recipe]]\n"
    "key = 'dig'\n"
    "makes = { turnip = 3 }\n"
    "steps = [{ minutes = 10, animation = 'delve', carries = 'spade' }]\n"
    "[[deed]]\n"
    "key = 'lend'\n"
    "effects = [{ coins = 5, from = 'actor', to = 'target' }]\n"
    "[[deed]]\n"
    "key = 'repay'\n"
    "effects = [{ coins = 5, from = 'actor', to = 'target' }]\n"
    "[[deed]]\n"
    "key = 'sweep'\n"
    "on = 'place'\n"
    "effects = [{ on = 'actor', contentment = 0.1 }]\n"
    "[[deed]]\n"
    "key = 'curse'\n"
    "motive = { is = 'elder', opinion = { max = -1 } }\n"
    "target = { is = 'marked' }\n"
    "grave = true\n"
    "seeks = true\n"
    "per_day = 200\n"
    "effects = [{ status = 'cough' }]\n"
    "[[story]]\n"
    "key = 'debt'\n"
    "title = 'A debt'\n"
    "steps = [\n"
    "  { kinds = ['lend'], who = 'lender', other = 'debtor' },\n"
    "  { kinds = ['repay'], who = 'debtor', other = 'lender' },\n"
    "]\n"
    "[[person]]\n"
    "key = 'watchman'\n"
    "tags = ['guard']\n"
    "systems = { deeds = true }\n"
    "schedule = [{ from = '00:00', at = [36, 25] }]\n";

thorp_town* village_with_customs(void) {
    const thorp_bytes village = kept_file("village.toml");
    const thorp_file files[] = {{text("village.toml"), {village.data, village.size}},
                                {text("customs.toml"), text(customs)}};
    DEFINE(thorp_town_def, def);
    def.files = files;
    def.file_count = 2;
    thorp_town* town = NULL;
    OK(thorp_town_create(&def, &town));
    return town;
}

thorp_world* watched_world(const thorp_town* town) {
    thorp_world* world = stepped_world(town);
    OK(thorp_world_skip_to_hour(world, 9, NULL));
    DEFINE(thorp_view, view);
    for (int steps = 0; view.hour < 9 || (view.flags & THORP_VIEW_SKIPPING) != 0; ++steps) {
        EXPECT(steps < MOST_STEPS);
        OK(thorp_world_step(world, 1000));
        OK(thorp_world_copy_view(world, &view, NULL, 0, sizeof(thorp_body)));
    }
    DEFINE(thorp_observe_def, camera);
    camera.key = text("camera");
    camera.radius = 200;
    OK(thorp_world_observe(world, &camera, NULL));
    DEFINE(thorp_person_def, player);
    player.flags = THORP_PERSON_AVATAR;
    player.key = text("player");
    player.name = text("Sigrid");
    player.radius = 0.5;
    player.position = at(60, 45);
    OK(thorp_world_add_person(world, &player, NULL));
    OK(thorp_world_step(world, 2000));
    EXPECT(body_of(world, "player").radius == 0.5F);
    return world;
}
