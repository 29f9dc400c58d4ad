// A player's avatar is nobody in particular, until the game says who they are.
#include "support/play.hpp"

namespace thorp::testing {
namespace {

TEST(PlainAvatar, IsTheSameAdultWhateverTheSeedAndTheKey) {
    std::set<std::string> natures;
    for (const uint64_t seed : {1U, 2U, 3U, 4U}) {
        Play play(field(20, 20), {.seed = seed});
        const std::string key = fmt::format("player{}", seed);
        play.add_avatar(key, {5, 5});
        play.run(1);
        play.save_and_load();
        const Json life = play.life(key);
        EXPECT_EQ(life["sex"], "none");
        EXPECT_EQ(life["stage"], "adult");
        for (const char* list : {"traits", "interests", "likes", "dislikes"}) {
            EXPECT_TRUE(life[list].empty()) << list;
        }
        natures.insert(life["age"].dump() + life["abilities"].dump() + life["money"].dump());
    }
    EXPECT_EQ(natures.size(), 1U);
}

TEST(PlainAvatar, OthersWhoAreAddedStillHaveANature) {
    Play play(field(20, 20));
    play.add_held("guard", {5, 5});
    play.run(1);
    EXPECT_NE(play.life("guard")["sex"], "none");
}

} // namespace
} // namespace thorp::testing
