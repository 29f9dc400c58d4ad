#include "support/scene.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

namespace thorp::testing {
namespace {

const std::string inn_town = level(box(0, 0, 60, 20)) + R"(
[[job]]
key = "cooper"
activity = "work"
place = "workshop"
[[place]]
key = "inn"
kind = "home"
at = [50, 10]
[[place]]
key = "shed"
kind = "workshop"
at = [5, 15]
[[person]]
key = "ada"
home = "inn"
job = "cooper"
ties = [{ with = "bo", kind = "spouse" }]
[[person]]
key = "bo"
home = "inn"
[[person]]
key = "cy"
home = "inn"
)";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (size_t at = text.find(from); at != std::string::npos;
         at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

bool reports(Scene& scene, std::string_view change, std::string_view what, std::string_view key) {
    return scene.driver().patch_report().json().find(concat(R"({"change":")", change,
                                                            R"(","what":")", what, R"(","key":")",
                                                            key, "\"")) != String::npos;
}

std::string refusal_of(const Bytes& save) {
    try {
        static_cast<void>(OpenSave(save));
    } catch (const InputError& error) {
        return error.what();
    }
    return "none";
}

TEST(Saves, AnHoursTaskEndsTwentyMinutesAfterASaveFortyMinutesIntoIt) {
    constexpr double minute_s = 3;
    const std::string town =
        "activity = [{ key = 'task', at = 'here', minutes = [60, 60], appeal = 50 }]\n" + inn_town;
    Scene scene(town);
    scene.run(40 * minute_s);
    for (const char* mod : {"", "place = [{ key = 'stall', at = [9, 9] }]"}) {
        Scene loaded = scene.loaded_in(town_of(town, {mod}));
        loaded.run(30 * minute_s);
        EXPECT_EQ(loaded.events(THORP_EVENT_ACTIVITY).at(0).seconds, 60 * minute_s);
    }
}

TEST(Saves, AKeptOneOfEveryReleaseRunsADayAndGivesOneHashHoweverOftenItIsLoaded) {
    uint32_t newest_format = 0;
    for (const auto& entry : std::filesystem::directory_iterator(THORP_SOURCE_DIR "/tests/kept")) {
        if (!entry.is_directory()) {
            continue;
        }
        std::ifstream file(entry.path() / "birka.save", std::ios::binary);
        const Bytes save(std::istreambuf_iterator<char>(file), {});
        ThreadContext context("baking", ContextKind::visiting);
        const auto own_town = [&] {
            const ThreadContext::Scope scope(context);
            return share(OpenSave(save).town());
        };
        std::vector<uint64_t> hashes;
        for (const Shared<Town>& town : {own_town(), own_town(), birka()}) {
            Driver::Settings settings;
            settings.save = save;
            Scene scene(town, settings);
            EXPECT_GT(scene.bodies().count(), 0U) << entry.path();
            EXPECT_TRUE(scene.person("guide").order().is_active());
            EXPECT_LT(scene.opinion("citizen-1", "player"), 0);
            scene.send(Skip{4320000});
            scene.run(4320);
            EXPECT_EQ(scene.endings(), std::vector<std::string>{"guide done"});
            EXPECT_GT(scene.events(THORP_EVENT_ACTIVITY).size(), 5 * scene.people().alive_count());
            hashes.push_back(scene.hash());
        }
        EXPECT_EQ(hashes[0], hashes[1]);
        // It follows the eight bytes of the magic, as a zigzag varint.
        newest_format = std::max<uint32_t>(newest_format, save.at(8) / 2);
    }
    // A format is frozen only by a release, and between two releases there is only one new one.
    EXPECT_TRUE(save_format == newest_format || save_format == newest_format + 1);
}

TEST(Saves, AnOlderFormatLacksWhatWasAddedSince) {
    struct Record {
        int old = 0;
        int added = 7;
    };
    const auto describe_record = [](Archive& archive, Record& record) {
        if (archive.has_format(2)) {
            archive.field("added", record.added);
        }
        archive.field("old", record.old);
    };
    const Bytes first_format{10};
    BinaryReader reader(first_format);
    reader.set_format(1);
    Record record;
    describe_record(reader, record);
    Bytes second_format;
    BinaryWriter writer(second_format);
    describe_record(writer, record);
    EXPECT_EQ(second_format, (Bytes{14, 10}));
}

TEST(Saves, OneThatIsCutAlteredOversizedOrNewerIsRefusedWithTheCause) {
    const Bytes save = save_state(Scene(inn_town).world());
    const auto with_checksum = [](Bytes bytes) {
        uint64_t checksum = hash_bytes(bytes);
        BinaryWriter(bytes).field("checksum", checksum);
        return bytes;
    };
    Bytes altered = save;
    altered[altered.size() / 2] ^= 1U;
    Bytes newer(save.begin(), save.end() - 8);
    newer[8] += 2;
    Bytes swollen(save.begin(), save.begin() + 19);
    swollen.insert(swollen.end(), {0, 0xFE, 0xFF, 0xFF, 0xFF, 0x07, 1, 2, 3});
    for (const auto& [bytes, cause] : std::initializer_list<std::pair<Bytes, const char*>>{
             {save, "none"},
             {{}, "not a thorp save"},
             {Bytes(save.begin(), save.end() - 1), "cut short"},
             {altered, "damaged"},
             {with_checksum(newer), "from a newer thorp"},
             {with_checksum(swollen), "more than it can"}}) {
        EXPECT_NE(refusal_of(bytes).find(cause), std::string::npos) << refusal_of(bytes);
    }
}

TEST(Saves, OneWhoseAccountsCouldOverflowIsRefused) {
    const Scene scene(inn_town);
    auto& economy = const_cast<Economy&>(scene.world().life().economy());
    economy.market = economy.treasury = money_range.high;
    try {
        static_cast<void>(scene.reloaded());
        ADD_FAILURE();
    } catch (const InputError& error) {
        EXPECT_STREQ(error.what(), "the town holds more money than there can be");
    }
    static_assert(to_money(far_away) == money_range.high);
}

TEST(Saves, ASnapshotGivesTheSameBytesHoweverTheWorldGoesOn) {
    Scene scene(village(), 60);
    scene.watch(at(2, 2), 30);
    scene.run(300);
    const Bytes expected = write_state(scene.world());
    Snapshot snapshot;
    SerialJobs jobs;
    snapshot.make_room(7);
    snapshot.take(scene.world(), jobs);
    scene.run(300);
    EXPECT_EQ(snapshot.write(), expected);
}

TEST(Patches, OneRemovesAJobRenamesAnInnAndAddsACharacter) {
    Scene scene(inn_town, 20);
    scene.send(SetCondition{named("cy"), Condition::dead});
    scene.run(600);
    const Shared<Town> patched = town_of(
        replaced(replaced(replaced(inn_town, "\"inn\"", "\"boar\""), "kind = \"home\"",
                          "kind = \"home\"\nwas = \"inn\""),
                 "job = \"cooper\"", ""),
        {"job = [{ key = 'cooper', remove = true }]\nperson = [{ key = 'dag', home = 'boar' }]"});
    Scene once = scene.loaded_in(patched);
    EXPECT_TRUE(reports(once, "dropped", "job", "cooper"));
    EXPECT_TRUE(reports(once, "renamed", "place", "boar"));
    EXPECT_TRUE(reports(once, "added", "person", "dag"));
    once.run(600);
    Scene twice = once.reloaded();
    twice.run(4320);
    EXPECT_EQ(twice.people().alive_count(), scene.people().alive_count() + 1);
    EXPECT_EQ(twice.people().find("cy"), no_index);
    EXPECT_EQ(twice.person("ada").job, no_index);
    EXPECT_EQ(twice.world().places()[twice.person("bo").home].key, "boar");
    EXPECT_EQ(twice.person("bo").home, twice.person("dag").home);
}

TEST(Patches, EverySavedReferenceMeansTheSameAfterEntriesAreReorderedOrDeleted) {
    const auto town = [](const std::vector<const char*>& keys) {
        std::string toml = level(box(0, 0, 60, 20));
        for (const char* key : keys) {
            toml += concat("[[place]]\nkey = 'hut-", key, "'\nkind = 'home'\nat = [",
                           (key[0] - 'a') * 9 + 3, ", 5]\n[[person]]\nkey = '", key,
                           "'\nhome = 'hut-", key, "'\n[[reason]]\nkey = 'for-", key, "'\n");
        }
        return toml;
    };
    Scene scene(town({"a", "b", "c", "d"}));
    scene.set("b", {Topic::opinion, "for-d", {}, 30}, "d");
    scene.set("b", {Topic::opinion, "for-a", {}, 5}, "d");
    scene.order_about(OrderKind::follow, "c", "d");
    scene.run(5);
    Scene loaded = scene.loaded_in(town_of(town({"d", "c", "b"})));
    loaded.run(1);
    EXPECT_EQ(loaded.people().find("a"), no_index);
    EXPECT_EQ(loaded.opinion("b", "d"), 30);
    EXPECT_EQ(loaded.person("c").order().target, scene.people().id_of(scene.slot("d")));
    for (const char* key : {"b", "c", "d"}) {
        EXPECT_EQ(loaded.people().id_of(loaded.slot(key)), scene.people().id_of(scene.slot(key)));
        EXPECT_EQ(loaded.world().places()[loaded.person(key).home].key, concat("hut-", key));
        EXPECT_EQ(loaded.world().town().content.cast[loaded.person(key).cast].key, key);
    }
}

TEST(Patches, SomeoneInsideANewWallIsMovedOutAndKeepsTheirOrder) {
    for (const float radius : {0.0F, 1000.0F}) {
        Scene scene(level(box(0, 0, 60, 20)));
        scene.watch({}, radius);
        scene.walker("a", at(2, 5), at(58, 5));
        scene.run(12);
        Scene loaded = scene.loaded_in(town_of(level(box(0, 0, 60, 20), box(12, 0, 30, 12))));
        EXPECT_TRUE(reports(loaded, "moved", "person", "a"));
        loaded.run(60, 0.5, [&] {
            const Vec2 now = loaded.where("a").at;
            ASSERT_FALSE(now.x > 12 && now.x < 30 && now.y < 12);
        });
        EXPECT_EQ(loaded.endings(), std::vector<std::string>{"a done"});
    }
}

TEST(Patches, WhenAZoneGoesSoDoesWhatWasInItButNobodyIsLost) {
    Scene scene(village(), 30);
    scene.watch(at(5, 5, 1));
    scene.walker("in", at(5, 5, 1), at(35, 4, 1));
    scene.send(Block{"crate", 1, box_outline(8, 8, 9, 9)});
    scene.send(AddThing{"stool", "seat", at(3, 3, 1)});
    scene.run(2);
    Scene loaded = scene.loaded_in(town_of(level(box(0, 0, 60, 30), box(10, 4, 50, 26))));
    for (const auto& [what, key] : {std::pair{"zone", "hall"},
                                    {"obstacle", "crate"},
                                    {"thing", "stool"},
                                    {"observer", "camera"},
                                    {"place", "hearth"}}) {
        EXPECT_TRUE(reports(loaded, "dropped", what, key)) << key;
    }
    loaded.watch();
    loaded.run(60);
    EXPECT_EQ(loaded.people().alive_count(), 31U);
    EXPECT_EQ(loaded.endings(), std::vector<std::string>{"in off_floor"});
    EXPECT_TRUE(loaded.is_everyone_on_the_floor());
}

TEST(Patches, WhatPlayHasChangedStandsUnlessThePatchChangesItToo) {
    const std::string town = "variables = { rain = 0, stage = 1 }\nthing = [{ key = 'gate', kind = "
                             "'push_door', span = [[30, 0], [30, 2]] }]\n" +
                             inn_town;
    Scene scene(town);
    scene.send(SetVariable{"rain", 1});
    scene.send(SetLock{"gate", true, {"bo"}});
    scene.set("bo", {Topic::money, {}, {}, 99});
    scene.set("cy", {Topic::home, {}, ""});
    scene.run(0);
    scene.driver().reload(town_of(town, {"variables = { rain = 0.5, stage = 2 }\nperson = [{ key = "
                                         "'bo', traits = ['brave'], home = 'shed' }]"}));
    scene.run(0);
    EXPECT_EQ(scene.world().life().circumstances().variables, (Vector<float>{1, 2}));
    EXPECT_EQ(*scene.world().ground().keyholders_of_door(0), Vector<String>{"bo"});
    EXPECT_GE(scene.person("bo").character.money, to_money(99));
    EXPECT_NE(scene.person("bo").character.traits, 0U);
    EXPECT_EQ(scene.world().places()[scene.person("bo").home].key, "shed");
    EXPECT_EQ(scene.person("cy").home, no_index);
}

TEST(Patches, APlaceThatIsRemovedCanBeBroughtBack) {
    const char* mill = "place = [{ key = 'mill', kind = 'workshop', at = [9, 9] }]";
    Scene scene(town_of(inn_town, {mill}), {});
    Scene without = scene.loaded_in(town_of(inn_town));
    EXPECT_EQ(without.world().places().find("mill"), no_index);
    Scene with = without.loaded_in(town_of(inn_town, {mill}));
    EXPECT_NE(with.world().places().find("mill"), no_index);
}

TEST(Patches, ANewKindOfPlaceIsLaidOut) {
    Scene scene(inn_town, 17);
    Scene loaded =
        scene.loaded_in(town_of(inn_town, {"place_kind = [{ key = 'shrine', one_per = 10 }]"}));
    loaded.run(60);
    EXPECT_TRUE(reports(loaded, "added", "place", "shrine-2"));
    EXPECT_EQ(loaded.world().places().count(), scene.world().places().count() + 2);
}

TEST(Patches, FactsThatAreNoLongerWrittenAreTakenBack) {
    const auto town = [](const char* facts) {
        return town_of(inn_town,
                       {concat("reason = [{ key = 'debt' }]\n[[person]]\nkey = 'ada'\n", facts)});
    };
    Scene scene(town("interests = []\nlikes = ['stroll']\nopinions = [{ of = 'cy', reason = "
                     "'debt', amount = 30 }, "
                     "{ of = 'dag', reason = 'debt', amount = 9 }]"),
                {});
    Scene loaded = scene.loaded_in(town(
        "ties = []\nopinions = [{ of = 'cy', reason = 'debt', amount = -30 }, "
        "{ of = 'dag', reason = 'debt', amount = 9 }]\n[[person]]\nkey = 'dag'\nhome = 'inn'"));
    EXPECT_NE(scene.person("ada").character.likes, loaded.person("ada").character.likes);
    EXPECT_EQ(loaded.opinion("ada", "cy"), scene.opinion("ada", "cy") - 60);
    EXPECT_LT(loaded.opinion("ada", "bo"), scene.opinion("ada", "bo"));
    EXPECT_EQ(loaded.opinion("ada", "dag"), 9);
}

TEST(Patches, SomeoneWhoIsRenamedKeepsTheirKeysAndWhatOthersThinkOfThem) {
    const std::string town =
        "thing = [{ key = 'gate', kind = 'push_door', span = [[30, 0], [30, 2]] }]\n" + inn_town;
    Scene scene(town);
    scene.send(SetLock{"gate", true, {"bo"}});
    scene.set("ada", {Topic::tie, "spouse", {}, 0}, "bo");
    scene.run(0);
    Scene loaded = scene.loaded_in(town_of(
        replaced(replaced(town, "\"bo\"", "'bob'"), "key = 'bob'", "key = 'bob'\nwas = 'bo'")));
    EXPECT_EQ(*loaded.world().ground().keyholders_of_door(0), Vector<String>{"bob"});
    EXPECT_EQ(loaded.opinion("ada", "bob"), scene.opinion("ada", "bo"));
}

TEST(Patches, SomeoneWhoSitsForAMinuteDoesNotBeginAgain) {
    const std::string town =
        "thing = [{ key = 'seat', kind = 'seat', at = [10, 10] }]\n" + inn_town;
    Scene scene(town);
    scene.add("a", at(10.5F, 10));
    scene.use("a", "seat", "sit", {.span = 60000});
    scene.run(40);
    Scene loaded = scene.loaded_in(town_of(town, {"place = [{ key = 'stall', at = [9, 9] }]"}));
    loaded.run(15);
    EXPECT_EQ(loaded.person("a").use().phase, UsePhase::holding);
    loaded.run(15);
    EXPECT_EQ(loaded.person("a").use().phase, UsePhase::none);
}

TEST(Patches, AReloadThatIsRefusedChangesNothing) {
    Scene scene(inn_town, 10);
    Scene untouched(inn_town, 10);
    std::string benches;
    for (uint32_t index = 0; index < max_things_per_chunk; ++index) {
        benches += concat("[[thing]]\nkey = 'bench-", index, "'\nkind = 'bench'\nat = [5, 5]\n");
    }
    for (Scene* one : {&scene, &untouched}) {
        one->watch();
        one->send(AddThing{"stool", "seat", at(5, 5)});
        one->run(100);
    }
    scene.driver().reload(town_of(inn_town, {benches}));
    scene.run(100);
    untouched.run(100);
    EXPECT_EQ(scene.events(THORP_EVENT_COMMAND_FAILED).size(), 1U);
    EXPECT_EQ(scene.events(THORP_EVENT_HIDDEN).size(), untouched.events(THORP_EVENT_HIDDEN).size());
    EXPECT_EQ(scene.hash(), untouched.hash());
}

TEST(Mods, TheyAddChangeAndRemoveByKeyAndTheirClashesAreNamed) {
    const Shared<Town> town =
        town_of(inn_town, {"[[place]]\nkey = 'inn'\ncapacity = 3\n[[person]]\nkey = 'bo'\nremove = "
                           "true\n[walking]\nspeed = 1",
                           "[walking]\nspeed = 1\n[[place]]\nkey = 'inn'\ncapacity = "
                           "4\n[[activity]]\nkey = 'stroll'\nremove = true"});
    const Content& content = town->content;
    EXPECT_EQ(content.places[0].capacity, 4U);
    EXPECT_NE(content.places[0].kind, no_index);
    EXPECT_EQ(keys_of(content.cast), (Vector<std::string_view>{"ada", "cy"}));
    EXPECT_EQ(row_of(content.rules.activities, "stroll"), no_index);
    EXPECT_EQ(content.clashes,
              Vector<String>{"place 'inn': capacity is set by later.toml:5, over mod.toml:3"});
}

TEST(Mods, TwoMayRemoveOneEntryAndARemovalClashesWithAChange) {
    const char* removal = "person = [{ key = 'cy', remove = true }]";
    EXPECT_TRUE(town_of(inn_town, {removal, removal})->content.clashes.empty());
    EXPECT_EQ(town_of(inn_town, {"person = [{ key = 'cy', speed = 1 }]", removal})->content.clashes,
              Vector<String>{"person 'cy' is removed by later.toml:1, over mod.toml:1"});
}

TEST(Mods, RemovingWhatIsNotThereOrIsStillNeededIsRefusedByName) {
    for (const auto& [mod, message] :
         {std::pair{"place = [{ key = 'in', remove = true }]",
                    "mod.toml:1: there is no place 'in' to remove"},
          {"place = [{ key = 'inn', remove = true }]", "unknown place 'inn'"},
          {"memory = [{ key = 'born', remove = true }]", "mod.toml: an entry that life relies on"},
          {"incident_kind = [{ key = 'birth', remove = true }]", "'birth' cannot be removed"},
          {"culture = [{ key = 'common', remove = true }]", "at least one culture"}}) {
        try {
            static_cast<void>(town_of(inn_town, {mod}));
            ADD_FAILURE() << mod;
        } catch (const InputError& error) {
            EXPECT_NE(std::string_view(error.what()).find(message), std::string::npos)
                << error.what();
        }
    }
}

} // namespace
} // namespace thorp::testing
