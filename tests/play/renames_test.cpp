// A patch gives things other keys, and says what they were. Nothing that play has made is lost.
#include "support/play.hpp"

#include <regex>

namespace thorp::testing {
namespace {

/// Each key that a patch renames is written `<key>`, and `WAS(key)` is where its entry says so.
constexpr const char* harbour = R"toml(
[variables]
<storm> = { value = 0 WAS(storm) }
[level]
floor = [[[0, 0], [90, 0], [90, 60], [0, 60]]]
lane = [{ key = "<row>", points = [[5, 40], [85, 40]], buildings = { home = 1 } WAS(row) }]
[[zone]]
key = "<cellar>"
floor = [[[0, 0], [10, 0], [10, 10], [0, 10]]]
WAS(cellar)
)toml";

constexpr const char* harbour_entries = R"toml(
link = [{ key = "<hatch>", from = [2, 2], to = [1, 1], to_zone = "<cellar>" WAS(hatch) }]
need = [{ key = "<salt>", hours = 90 WAS(salt) }]
good = [{ key = "<tar>", price = 2 WAS(tar) }]
activity = [{ key = "<whittle>", at = "here", appeal = -9 WAS(whittle) }]
place_kind = [{ key = "<shed>", capacity = 5 WAS(shed) }]
job = [{ key = "<caulker>", activity = "work", place = "<shed>", share = 0 WAS(caulker) }]
trait = [{ key = "<briny>", chance = 0 WAS(briny) }]
skill = [{ key = "<knots>" WAS(knots) }]
reason = [{ key = "<rescue>", amount = 20, most = 90, half_life = 1000 WAS(rescue) }]
memory = [{ key = "<wreck>", text = "wrecked off {}", chance = 0 WAS(wreck) }]
faction = [{ key = "<crew>", share = 0 WAS(crew) }]
incident_kind = [{ key = "<mutiny>" WAS(mutiny) }]
incident = [{ key = "<rising>", kind = "<mutiny>", who = "<ulf>", known_to = ["tora"] WAS(rising) }]
gathering = [{ key = "<launch>", place = "<yard>", who = ["nobody"], minutes = 600 WAS(launch) }]
place = [{ key = "<yard>", kind = "<shed>", at = [20, 10] WAS(yard) }]
thing_kind = [
  { key = "<stool>", slots = [{}], verbs = [{ key = "<perch>", occupies = true WAS(perch) }] WAS(stool) },
]
thing = [
  { key = "<seat>", kind = "<stool>", at = [6, 6] WAS(seat) },
  { key = "<spare>", kind = "<stool>", at = [9, 9] WAS(spare) },
]
person = [
  { key = "<ulf>", name = "Ulf", at = [6, 5], job = "<caulker>", workplace = "<yard>", faction = "<crew>", traits = ["<briny>"], skills = { <knots> = 0.2 } WAS(ulf) },
  { key = "tora", at = [4, 4], opinions = [{ of = "<ulf>", reason = "<rescue>" }], history = [{ kind = "<wreck>", about = "<yard>" }] },
]
)toml";

/// `suffix` ends each key, and `was` is what follows `was =`, with `$1` for the first key.
std::string harbour_town(const std::string& suffix = "", const std::string& was = "") {
    std::string toml = std::string(harbour_entries) + harbour;
    toml = std::regex_replace(toml, std::regex(R"(<(\w+)>)"), "$1" + suffix);
    toml = std::regex_replace(toml, std::regex(R"(\nWAS\((\w+)\))"),
                              was.empty() ? "" : "\nwas = " + was);
    return std::regex_replace(toml, std::regex(R"( WAS\((\w+)\))"),
                              was.empty() ? "" : ", was = " + was);
}

thorp_status make_layered_town(Town& town, const std::vector<std::string>& layers) {
    std::vector<thorp_file> files;
    files.reserve(layers.size());
    for (const std::string& layer : layers) {
        files.push_back({text(files.empty() ? "town.toml" : "mod.toml"), text(layer)});
    }
    TownDef def;
    def.files = files.data();
    def.file_count = static_cast<uint32_t>(files.size());
    return town.create(def);
}

/// Reloads, and gives the report's entries as "change what key".
std::set<std::string> patch_with(Play& play, const std::vector<std::string>& layers) {
    Town town;
    check(make_layered_town(town, layers));
    check(play.world().reload(town));
    play.run(0.2);
    Reader reader = play.read();
    thorp_text json{};
    check(reader.patch_report(json));
    const Json report = Json::parse(view_of(json));
    std::set<std::string> changes;
    for (const Json& entry : report["changes"]) {
        changes.insert(entry["change"].get<std::string>() + " " + entry["what"].get<std::string>() +
                       " " + entry["key"].get<std::string>());
    }
    return changes;
}

std::string refusal_of_layers(const std::vector<std::string>& layers) {
    Town town;
    return make_layered_town(town, layers) == THORP_OK ? "" : thorp_last_error();
}

std::string dump_of(Play& play) {
    Reader reader = play.read();
    thorp_text json{};
    check(reader.dump(json));
    return std::string(view_of(json));
}

/// In the first keys, and without what must differ: the fingerprint of the files, and the lexicon,
/// which keeps the words that nobody uses any more.
Json state_of(Play& play) {
    Json state = Json::parse(dump_of(play));
    state.erase("town");
    const std::regex words(R"("words":\[[^\]]*\]|"subject":\d+)");
    return Json::parse(std::regex_replace(std::regex_replace(state.dump(), words, R"("word":0)"),
                                          std::regex("_new"), ""));
}

void play_in_the_harbour(Play& play) {
    play.act("set_variable", R"("key": "storm", "value": 7)");
    play.act("add_thing", R"("key": "crate", "kind": "stool", "at": [5, 5], "zone": "cellar")");
    play.act("remove_thing", R"("key": "spare")");
    play.act("lock", R"("key": "hatch", "except": ["caulker", "briny", "crew", "yard", "ulf"])");
    play.act("gather", R"("key": "launch")");
    play.act("set_fact", R"("who": "ulf", "topic": "skill", "key": "knots", "value": 0.9)");
    play.act("set_fact", R"("who": "ulf", "topic": "trait", "key": "briny", "value": 0)");
    play.act("use",
             R"("who": "ulf", "thing": "seat", "verb": "perch", "approach": true, "seconds": 100)");
    play.run(10);
    EXPECT_EQ(play.ending_of("ulf"), "done"); // He has sat down.
}

using Renaming = WatchedOrNot;

TEST_P(Renaming, EverythingLeavesTheTownAsAPatchThatRenamesNothingDoes) {
    for (const char* was : {"'$1'", "['$1', '$1_between']"}) {
        Play renamed = begin(harbour_town());
        Play same = begin(harbour_town());
        play_in_the_harbour(renamed);
        play_in_the_harbour(same);
        patch_with(same, {harbour_town()});
        const std::set<std::string> changes = patch_with(renamed, {harbour_town("_new", was)});
        for (const std::string& change : changes) {
            EXPECT_TRUE(change.starts_with("renamed") || change.starts_with("changed level"))
                << change;
        }
        for (const char* change : {"renamed zone cellar_new", "renamed place row_new-1",
                                   "renamed variable storm_new", "renamed incident rising_new"}) {
            EXPECT_TRUE(changes.contains(change)) << change;
        }
        EXPECT_EQ(Json::diff(state_of(same), state_of(renamed)).dump(), "[]");
        const std::string dump = dump_of(renamed);
        for (const char* key : {"caulker", "briny", "crew", "ulf", "launch", "rising", "seat"}) {
            EXPECT_EQ(dump.find(fmt::format("\"{}\"", key)), std::string::npos) << key;
        }
        renamed.save_and_load();
        renamed.run(120);
    }
}

INSTANTIATE_TEST_SUITE_P(Patches, Renaming, ::testing::Bool());

TEST(Renames, ASaveFromBetweenTwoOfThemIsFoundByTheList) {
    Play play(harbour_town("_between", "'$1'"));
    for (const std::string& change :
         patch_with(play, {harbour_town("_new", "['$1', '$1_between']")})) {
        EXPECT_TRUE(change.starts_with("renamed") || change.starts_with("changed level")) << change;
    }
}

TEST(Renames, ALockStillAdmitsATagThatWasAlsoAJobsKey) {
    Play play(harbour_town());
    play.act("add_person", R"("key": "lad", "at": [3, 3], "held": true, "tags": ["caulker"])");
    play.act("lock", R"("key": "hatch", "except": ["caulker"])");
    play.run(1);
    patch_with(play, {harbour_town("_new", "'$1'")});
    for (const char* who : {"lad", "ulf_new", "tora"}) {
        const thorp_person_ref walker{play.id_of(who), {}};
        OrderDef order;
        order.who = &walker;
        order.goal.at = {5, 5, 0};
        order.goal.zone = 1;
        check(thorp_world_order(play.world().get(), &order, nullptr));
    }
    play.run(60);
    EXPECT_EQ(play.ending_of("lad"), "done");
    EXPECT_EQ(play.ending_of("ulf_new"), "done");
    EXPECT_NE(play.ending_of("tora"), "done");
}

TEST(Renames, AModThatKnowsOnlyTheOldKeysStillWorks) {
    Play play(harbour_town());
    const std::set<std::string> changes =
        patch_with(play, {harbour_town("_new", "'$1'"),
                          "thing = [{ key = 'spare', remove = true }]\n"
                          "place = [{ key = 'yard', indoors = true }]\n"
                          "job = [{ key = 'caulker', wage = 3 }]\nvariables = { storm = 2 }"});
    EXPECT_TRUE(changes.contains("dropped thing spare"));
    EXPECT_TRUE(changes.contains("changed place yard_new"));
    EXPECT_FALSE(changes.contains("added variable storm"));
}

TEST(Renames, AModCanMakeOne) {
    Play play(harbour_town());
    EXPECT_TRUE(
        patch_with(play, {harbour_town(),
                          "good = [{ key = 'tar', remove = true }, { key = 'pitch', was = 'tar' }]",
                          "good = [{ key = 'tar', price = 9 }]"})
            .contains("renamed good pitch"));
}

TEST(Renames, OneThatIsAmbiguousOrMalformedIsRefusedWithItsLine) {
    const auto expect_refusal = [](const std::string& mod, const char* words) {
        const std::string error = refusal_of_layers({harbour_town(), mod});
        EXPECT_NE(error.find("mod.toml:1: "), std::string::npos) << error;
        EXPECT_NE(error.find(words), std::string::npos) << error;
    };
    expect_refusal("good = [{ key = 'a', was = 'x' }, { key = 'b', was = ['y', 'x'] }]",
                   "both say that they were 'x'");
    expect_refusal("good = [{ key = 'pitch', was = 'tar' }]", "still has");
    EXPECT_EQ(refusal_of_layers({harbour_town(), "person = [{ key = 'a', at = [1, 1], was = 'x' }, "
                                                 "{ key = 'b', at = [1, 2], was = 'x' }]"}),
              "");
    expect_refusal("good = [{ key = 'pitch', was = 3 }]", "a key in quotes, or a list");
    expect_refusal("good = [{ key = 'pitch', was = [''] }]", "'was' must be");
    EXPECT_EQ(refusal_of_layers({harbour_town(), "good = [{ key = 'pitch', was = 'cellar' }]"}),
              "");
}

} // namespace
} // namespace thorp::testing
