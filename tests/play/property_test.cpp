#include "support/dealings.hpp"

namespace thorp::testing {
namespace {

class Property : public WatchedOrNot {};
INSTANTIATE_TEST_SUITE_P(Watched, Property, ::testing::Bool());

std::string bakery_with(std::string_view shop) {
    return square_field +
           fmt::format(R"(
[[good]]
key = "flour"
[[good]]
key = "loaf"
price = 2
[[thing_kind]]
key = "oven"
slots = [{{ ahead = 0.6, animation = "bake" }}]
verbs = [{{ key = "bake", occupies = true }}]
[[thing]]
key = "oven"
kind = "oven"
at = [42, 10]
[[recipe]]
key = "bake"
takes = {{ flour = 1 }}
makes = {{ loaf = 4 }}
steps = [{{ minutes = 20, animation = "knead", carries = "flour" }}, {{ minutes = 40, uses = "bake" }}]
[[job]]
key = "baker"
activity = "work"
place = "yard"
share = 0
recipes = ["bake"]
[[place]]
key = "bakery"
kind = "yard"
at = [40, 10]
radius = 3
owner = "astrid"
sells = ["loaf"]
{}
[[person]]
key = "astrid"
job = "baker"
workplace = "bakery"
money = 0
heir = "guest"
opinions = [{{ of = "foe", reason = "murderer" }}]
schedule = [{{ from = "06:00", place = "bakery", activity = "work" }}, {{ from = "12:30", at = [45, 10] }}]
)",
                       shop) +
           loiterer("guest", "money = 7") + loiterer("foe");
}

std::string outcome_of_buying(Play& play, std::string_view who, double amount) {
    play.act("trade", fmt::format(R"("who": "{}", "place": "bakery", "good": "loaf", "amount": {})",
                                  who, amount));
    play.run(0.2);
    return play.heard(THORP_EVENT_TRADED).back().text;
}

TEST_P(Property, ARecipeUsesUpWhatThereIsAndGoesOnTheNextDay) {
    Play play = begin(bakery_with("stock = { flour = 8 }"));
    play.run_to_hour(20);
    EXPECT_EQ(property_of(play, "bakery")["stock"], Json({{"flour", 2}, {"loaf", 24}}));
    play.save_and_load();
    play.run_to_hour(24 + 6.7); // The seventh batch was half done.
    EXPECT_EQ(play.heard(THORP_EVENT_MADE).size(), 7U);
    play.run(day_s);
    EXPECT_EQ(property_of(play, "bakery")["stock"], Json({{"loaf", 32}}));
}

TEST(WatchedWork, EachStepHasItsThingItsAnimationAndItsLoad) {
    Play play(bakery_with("stock = { flour = 8 }"));
    play.watch();
    for (const double hour : {7.0, 8.0}) {
        play.run_to_hour(hour + 0.25);
        EXPECT_EQ(animation_of(play, "astrid"), "knead");
        EXPECT_EQ(play.body_of("astrid").value_or(thorp_body{}).animation, THORP_NO_INDEX)
            << "she is in no slot";
        EXPECT_EQ(play.body_of("astrid").value_or(thorp_body{}).carries, 0U);
        play.run_to_hour(hour + 0.7);
        EXPECT_EQ(animation_of(play, "astrid"), "bake");
        EXPECT_EQ(play.body_of("astrid").value_or(thorp_body{}).carries, THORP_NO_INDEX);
        EXPECT_LT(play.at("astrid").metres_to({42.6, 10}), 0.5);
    }
}

TEST_P(Property, AShopSellsAllOrNothingAndPaysItsOwner) {
    Play play = begin(bakery_with("stock = { loaf = 5 }"));
    play.run_to_hour(8);
    EXPECT_EQ(outcome_of_buying(play, "foe", 1), "refused");
    EXPECT_EQ(outcome_of_buying(play, "guest", 6), "sold_out");
    EXPECT_EQ(outcome_of_buying(play, "guest", 4), "cannot_pay");
    EXPECT_EQ(outcome_of_buying(play, "guest", 3), "done");
    EXPECT_EQ(play.life("guest")["owns"], Json({{"loaf", 3}}));
    EXPECT_EQ(play.life("astrid")["money"], 6);
    play.run_to_hour(14);
    EXPECT_EQ(outcome_of_buying(play, "guest", 0.5), "closed");
}

TEST_P(Property, AnHeirGetsThePlaceAndTheGoods) {
    Play play = begin(bakery_with(""));
    play.act("add_goods", R"("who": "astrid", "good": "flour", "amount": 2.5)");
    play.act("kill", R"("who": "astrid")");
    play.run(1);
    play.save_and_load();
    EXPECT_EQ(property_of(play, "bakery")["owner"], "guest");
    EXPECT_EQ(play.life("guest")["owns"], Json({{"flour", 2.5}}));
}

TEST(PatchedProperty, PlayStandsAndWhatTheFilesChangeIsAdded) {
    Play play(bakery_with("stock = { flour = 2 }"));
    play.act("set_owner", R"("place": "bakery", "who": "foe")");
    play.run_to_hour(14);
    patch_to(play, "[[good]]\nkey = 'salt'\n" + bakery_with("stock = { flour = 2, salt = 3 }"));
    const Json bakery = property_of(play, "bakery");
    EXPECT_EQ(bakery["stock"], Json({{"salt", 3}, {"loaf", 8}}));
    EXPECT_EQ(bakery["owner"], "foe");
}

TEST(Goods, ATownMayHave256) {
    std::string goods;
    for (int number = 0; number < 256; ++number) {
        goods += fmt::format("[[good]]\nkey = 'ware{}'\nuse = 0.001\n", number);
    }
    Play play(field(80, 80) + goods, {.people = 20});
    play.act("add_goods", R"("who": "citizen-1", "good": "ware255", "amount": 3)");
    play.run(3 * day_s);
    play.save_and_load();
    EXPECT_EQ(play.life("citizen-1")["owns"]["ware255"], 3);
    EXPECT_NE(
        refusal_of(field(80, 80) + goods + "[[good]]\nkey = 'more'\n").find("the limit is 256"),
        std::string::npos);
}

TEST(BirkasBread, ItRunsShortWhenTheMillerDies) {
    Play play("[systems]\njob_changes = false\n", {.people = 800, .built_in = "birka"});
    const auto price = [&] {
        return property_of(play, "bakehouse")["sells"]["bread"].get<double>();
    };
    play.run(12 * day_s);
    const double usual = price();
    const std::vector<Heard> ground = heard_of(play, THORP_EVENT_MADE, "grind");
    ASSERT_FALSE(ground.empty());
    play.act("kill", fmt::format(R"("who": "{}")", ground.back().who));
    play.run(14 * day_s);
    EXPECT_LT(heard_of(play, THORP_EVENT_MADE, "bake").back().seconds, 18 * day_s);
    EXPECT_GT(price(), 1.5 * usual);
}

} // namespace
} // namespace thorp::testing
