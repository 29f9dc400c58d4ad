#include "common/files.hpp"
#include "support/play.hpp"

namespace thorp::testing {
namespace {

Play from_format_1() {
    const std::string save = app::read_file(THORP_SOURCE_DIR "/tests/play/format_1/town.save");
    EXPECT_EQ(save.at(8), 2); // After the magic, as a zigzag varint.
    return Play(thorp_bytes{save.data(), save.size()});
}

TEST(SaveOfFormat1, KeepsWhatPeopleKnowAndRemember) {
    Play play = from_format_1();
    play.save_and_load();
    const Json life = play.life("witness");
    EXPECT_EQ(life["knows"].size(), 9U);
    EXPECT_EQ(life["history"][0]["about"], "Orm");
    EXPECT_EQ(life["opinions"][0]["of"]["key"], "player");
    play.act("wait", R"("who": "victim")");
    play.run(1);
    EXPECT_EQ(play.ending_of("victim"), "dead");
}

TEST(SaveOfFormat1, IsJudgedByTheRulesOfToday) {
    Play play = from_format_1();
    const double opinion = play.opinion("witness", "player");
    EXPECT_LT(opinion, -20); // The release had let eight gifts make a friend of the murderer.
    play.act("remove_person", R"("who": "player")");
    play.run(10);
    play.add_avatar("player", {30, 5});
    play.run(1);
    EXPECT_NEAR(play.opinion("witness", "player"), opinion, 1);
}

} // namespace
} // namespace thorp::testing
