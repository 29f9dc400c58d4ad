#include "support/scene.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

std::string refusal_of(const std::string& toml) {
    try {
        static_cast<void>(town_of(toml));
    } catch (const InputError& error) {
        return error.what();
    }
    return "nothing";
}

TEST(TownFile, ErrorsNameTheFileTheLineAndTheCause) {
    const std::string yard = level(box(0, 0, 20, 20)); // Three lines.
    std::string deep = "a";
    for (int part = 0; part < 100000; ++part) {
        deep += ".a";
    }
    const std::vector<std::pair<std::string, std::string>> cases{
        {"[level]\nflor = []", "test.toml:2: unknown key 'flor'; did you mean 'floor'?"},
        {"people = -1\n" + yard, "test.toml:1: 'people' must be a whole number"},
        {"name = 'x'", "test.toml: a town needs a [level]"},
        {"\n\nname = ", "test.toml:3: "},
        {deep + " = 1", "test.toml:1: a key has more than 32 parts"},
        {level("[[0, 0], [9, 9], [9, 0], [0, 9]]"), "test.toml:2: an outline crosses itself"},
        {level("[[0, 0], [1, 1], [2, 2]]"), "test.toml:2: an outline needs three points"},
        {level("[[0, 0], [nan, 1], [2, 0]]"), "test.toml:2: 'floor' is nan"},
        {level(box(0, 0, 0.3, 9)), "test.toml: there is no floor wide enough"},
        {level(box(0, 0, 17000, 9)), "but the limit is 16000 m"},
        {level(box(0, 0, 15000, 15000)), "the level is too large"},
        {yard + "[[place]]\nkey = 'a'\nat = [50, 50]",
         "test.toml:4: place 'a' is not on the floor"},
        {yard + "[[place]]\nkey = 'a'\nat = [5, 5]\nkind = 'tavren'",
         "test.toml:7: unknown kind of place 'tavren'; did you mean 'tavern'?"},
        {yard + "[[place]]\nkey = 'a'\nat = [5, 5]\n[[place]]\nkey = 'a'\nat = [6, 6]",
         "test.toml:7: there is already a place 'a'"},
        {yard + "[[activity]]\nkey = 'a'\nmeets = { fod = 1 }",
         "test.toml:6: unknown key 'fod'; did you mean 'food'?"},
        {yard + "[[activity]]\nkey = 'a'\nhours = ['7', '9:00']",
         "test.toml:6: '7' is not a time of day"},
        {yard + "[[job]]\nkey = 'a'", "test.toml:4: this 'job' needs 'activity'"},
        {yard + "[walking]\nspeed = 99", "test.toml:5: 'speed' is 99 but must be from 0.1 to 10"},
    };
    for (const auto& [toml, expected] : cases) {
        EXPECT_NE(refusal_of(toml).find(expected), std::string::npos)
            << refusal_of(toml) << "\nis not\n"
            << expected;
    }
}

TEST(TownFile, OverridesBuiltInRulesFieldByField) {
    const Shared<Town> plain = town_of(level(box(0, 0, 9, 9)));
    const Shared<Town> town = town_of(level(box(0, 0, 9, 9)) +
                                      "[[need]]\nkey = 'food'\nhours = 3\n[[need]]\nkey = 'air'");
    const Vector<NeedRule>& needs = town->content.rules.needs;
    ASSERT_EQ(needs.size(), plain->content.rules.needs.size() + 1);
    EXPECT_EQ(needs[1].hours, 3);
    EXPECT_EQ(needs[1].weight, plain->content.rules.needs[1].weight);
    EXPECT_NE(town->content.fingerprint, plain->content.fingerprint);
}

TEST(TownFile, LayoutAndNameDoNotChangeTheTown) {
    const Shared<Town> clean = town_of("name = 'a'\n[level]\nfloor = [[[0, 0], [9, 0], [9, 9]]]");
    const Shared<Town> typed = town_of("\xEF\xBB\xBFname = 'b'\r\n\r\n[level] # here\r\nfloor = "
                                       "[[[0.0, 0], [9, 0], [9, 9],]]\r\n");
    EXPECT_EQ(clean->content.fingerprint, typed->content.fingerprint);
}

// toml++ cannot be asked whether these are white space: see syntax/toml_letters.hpp.
constexpr std::array<std::string_view, 7> awkward_letters{"\u00A1", "\u00E9", "\u0499", "\u2C5E",
                                                          "\u3042", "\uFB26", "\uFEFC"};

std::string with_letter(std::string text, std::string_view letter) {
    return text.replace(text.find('@'), 1, letter);
}

TEST(TownFile, ALetterOutsideQuotesIsRefusedAndNamed) {
    for (const std::string_view letter : awkward_letters) {
        for (const char* text : {"\n@ = 1", "\ncaf@ = 1", "\na = 1 @", "\n[@]", "\na = '' @"}) {
            const std::string refusal = refusal_of(with_letter(text, letter));
            EXPECT_TRUE(refusal.starts_with("test.toml:2: ")) << refusal;
            EXPECT_NE(refusal.find(letter), std::string::npos) << refusal;
        }
        // The last three only look as if they were in a string.
        for (const char* text : {"a = @", R"(a = 1"@")", "a = 1.'@'", R"(a = """\@""")"}) {
            EXPECT_TRUE(refusal_of(with_letter(text, letter)).starts_with("test.toml:1: ")) << text;
        }
    }
}

TEST(TownFile, ALetterInQuotesIsKept) {
    const std::vector<std::pair<std::string, std::string>> cases{{"a = '@'", "@"},
                                                                 {R"(a = "@")", "@"},
                                                                 {"a = '''@'''", "@"},
                                                                 {R"(a = """@""")", "@"},
                                                                 {"a = \"\"\"b\\\n  @\"\"\"", "b@"},
                                                                 {R"(a = """\\@""")", R"(\@)"},
                                                                 {R"(a = '"""@')", R"("""@)"}};
    for (const std::string_view letter : awkward_letters) {
        for (const auto& [text, meant] : cases) {
            const Node document = parse_document({"test.toml", with_letter(text, letter)});
            EXPECT_EQ(std::string(document.need("a").string), with_letter(meant, letter));
        }
    }
}

TEST(TownFile, LanesAreLinedWithBuildingsThatCanBeReached) {
    const Shared<Town> town = birka();
    EXPECT_GT(town->content.places.size(), 250U);
    EXPECT_EQ(town->survey.island_count, 1U);
    EXPECT_EQ(Scene(town, Scene::with_people(800)).world().places().count(),
              town->content.places.size());
}

} // namespace
} // namespace thorp::testing
