#include "api/answers.hpp"
#include "sim/answers/explanation.hpp"
#include "support/eventually.hpp"
#include "support/packed.hpp"
#include "support/random_commands.hpp"
#include "support/simulated_network.hpp"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <clocale>
#include <set>

namespace thorp::testing {
namespace {

using Texts = std::vector<std::string>;

/// Two rooms with a door between them at x = 10, and a bed for one at (3, 3).
Shared<Town> two_rooms_with(const std::string& door, const std::string& more = "") {
    return town_of(
        "people = 0\n" +
        level(box(0, 0, 20, 10), box(9.9, 0, 10.1, 4.5) + "," + box(9.9, 5.5, 10.1, 10)) +
        "[[thing]]\nkey = 'gate'\nkind = '" + door + "'\nspan = [[10, 4.5], [10, 5.5]]\n" + R"(
[[thing]]
key = "bed"
kind = "bed"
at = [3, 3]
)" + more);
}

void add_avatar(Scene& scene, std::string_view key, Position position) {
    scene.send(AddPerson{String(key), position, 0, 0, true, true});
}

Texts texts_in(const Scene& scene, int32_t kind) {
    Texts texts;
    for (const Happening& event : scene.events(kind)) {
        texts.push_back(event.who + (event.who.empty() ? "" : " ") + event.text);
    }
    return texts;
}

bool mentions(const Texts& texts, std::string_view part) {
    return std::any_of(texts.begin(), texts.end(), [&](const std::string& text) {
        return text.find(part) != std::string::npos;
    });
}

class SeededSessions : public ::testing::TestWithParam<uint64_t> {};

/// Three players go for a door and a bed at about the same time, while links break.
void play_seeded_session(const Shared<Town>& town, uint64_t seed) {
    Random random(seed, Purpose::claim);
    Table table(town, 0, seed);
    const std::array<Scene*, 3> players{&table.host, table.join(random.below(200)).scene.get(),
                                        table.join(random.below(200)).scene.get()};
    const bool is_for_bed = random.below(3) == 0;
    std::array<uint32_t, 3> frames{};
    for (size_t player = 0; player < players.size(); ++player) {
        const float side = random.below(2) == 0 ? -0.8F : 0.8F;
        add_avatar(*players[player], concat("player-", player),
                   is_for_bed ? at(3 + side, 3) : at(10 + side, 5));
        frames[player] = 12 + random.below(10);
    }
    for (uint32_t frame = 0; frame < 40; ++frame) {
        for (size_t player = 0; player < players.size(); ++player) {
            if (frame == frames[player]) {
                players[player]->use(concat("player-", player), is_for_bed ? "bed" : "gate",
                                     is_for_bed ? "lie" : "open");
            }
        }
        for (Table::Seat& seat : table.seats) {
            random.below(25) == 0 ? table.network.cut(seat.node) : table.network.connect(seat.node);
        }
        table.run_frame();
    }
    table.network.connect(table.seats[0].node);
    table.network.connect(table.seats[1].node);
    table.run(3);
    table.settle();
    const Texts used = texts_in(table.host, THORP_EVENT_USED);
    ASSERT_EQ(used.size(), 3U);
    for (Table::Seat& seat : table.seats) {
        ASSERT_TRUE(table.agrees(seat));
        ASSERT_EQ(texts_in(*seat.scene, THORP_EVENT_USED), used);
        ASSERT_TRUE(seat->events(THORP_EVENT_RESYNCED).empty());
    }
    ASSERT_TRUE(table.host.events(THORP_EVENT_COMMAND_FAILED).empty());
    const auto winners = std::count_if(
        used.begin(), used.end(), [](const std::string& text) { return text.ends_with("done"); });
    ASSERT_TRUE(!is_for_bed || winners == 1);
    ASSERT_TRUE(mentions(used, "player-0") && mentions(used, "player-1") &&
                mentions(used, "player-2"));
}

TEST_P(SeededSessions, EachPlayerGetsOneAnswerAndAllSeeTheSame) {
    const std::array towns{two_rooms_with("push_door"), two_rooms_with("pull_door"),
                           two_rooms_with("sliding_door")};
    for (uint64_t seed = GetParam(); seed < GetParam() + 250; ++seed) {
        ASSERT_NO_FATAL_FAILURE(play_seeded_session(towns[seed % towns.size()], seed))
            << "seed " << seed;
    }
}

INSTANTIATE_TEST_SUITE_P(AThousand, SeededSessions, ::testing::Values(0, 250, 500, 750));

TEST(Coop, AnyCommandsFromAnyoneKeepAllInStepThoughTheyLookAtDifferentThings) {
    Table table(town_of(village() + only_adults), 30, 1, all_rights);
    Table::Seat& first = table.join(30);
    Table::Seat& second = table.join(150, true);
    std::array commands{RandomCommands(table.host, 1), RandomCommands(*first.scene, 2),
                        RandomCommands(*second.scene, 3)};
    second->driver().set_profiling(true);
    std::setlocale(LC_ALL, "C.UTF-8"); // NOLINT(concurrency-mt-unsafe)
    for (int frame = 0; frame < 1500; ++frame) {
        commands[frame % commands.size()].send_some();
        table.run_frame();
        if (frame % 100 == 0) {
            const ThreadContext::Scope scope(first->driver().reading_context());
            EXPECT_FALSE(explanation_of(first->world(), into(first->driver().world_space()),
                                        first->slot("citizen-20"))
                             .empty());
        }
    }
    std::setlocale(LC_ALL, "C"); // NOLINT(concurrency-mt-unsafe)
    table.settle();
    EXPECT_TRUE(table.agrees(first) && table.agrees(second));
    EXPECT_TRUE(table.host.events(THORP_EVENT_DIVERGED).empty());
    EXPECT_TRUE(table.host.events(THORP_EVENT_PLAYER_LEFT).empty());
}

TEST(Coop, PeersHearOfAClaimOnceAndBeforeItIsLogged) {
    Table table(two_rooms_with("push_door"));
    Table::Seat& actor = table.join(200);
    Table::Seat& onlooker = table.join(200);
    add_avatar(*actor.scene, "ulf", at(9.2F, 5));
    table.run(1.5);
    actor->use("ulf", "gate", "open");
    table.run(0.25);
    for (const Scene* scene : {actor.scene.get(), onlooker.scene.get()}) {
        EXPECT_EQ(texts_in(*scene, THORP_EVENT_CLAIM_HEARD), Texts{"ulf open"});
        EXPECT_TRUE(scene->events(THORP_EVENT_CLAIMED).empty());
    }
    table.run(2);
    ASSERT_EQ(onlooker->events(THORP_EVENT_CLAIM_HEARD).size(), 1U);
    EXPECT_EQ(onlooker->events(THORP_EVENT_CLAIMED).at(0).ticket,
              onlooker->events(THORP_EVENT_CLAIM_HEARD)[0].ticket);
    EXPECT_EQ(player_of(onlooker->events(THORP_EVENT_USED).at(0).ticket), 1U);
}

void alter_an_opinion(Scene& scene) {
    const ThreadContext::Scope scope(scene.driver().reading_context());
    const_cast<Opinions&>(scene.world().life().opinions())
        .add(scene.slot("citizen-3"), scene.slot("citizen-4"),
             {row_of(scene.world().town().content.rules.character.reasons, "test_grudge"), -20});
}

TEST(Coop, AnAlteredOpinionIsFoundNamedAndRepairedAndRepeatsEndInAReport) {
    Table table(town_of(village() + only_adults + "[[reason]]\nkey = 'test_grudge'\n"), 20);
    Table::Seat& guest = table.join();
    Table::Seat& other = table.join();
    table.host.watch();
    table.run(1);
    for (size_t repair = 1; repair <= 3; ++repair) {
        alter_an_opinion(*guest.scene);
        table.run(1.25);
        ASSERT_EQ(texts_in(*guest.scene, THORP_EVENT_DIVERGED), Texts(repair, "life"));
        table.run(2);
        table.settle();
        ASSERT_EQ(texts_in(*guest.scene, THORP_EVENT_RESYNCED), Texts(repair, "repaired"));
        ASSERT_TRUE(table.agrees(guest));
    }
    const auto opened = [&](const Bytes& save) {
        Driver::Settings settings;
        settings.save = save;
        return Scene(table.host.world().shared_town(), settings);
    };
    const Scene own = opened(guest->driver().guest()->divergence().own);
    const Scene hosts = opened(guest->driver().guest()->divergence().hosts);
    EXPECT_EQ(own.hash("clock"), hosts.hash("clock"));
    EXPECT_NE(own.hash("life"), hosts.hash("life"));
    EXPECT_EQ(guest->events(THORP_EVENT_SHOWN).size() - guest->events(THORP_EVENT_HIDDEN).size(),
              guest->bodies().count());

    alter_an_opinion(*guest.scene);
    table.run(3);
    EXPECT_TRUE(mentions(texts_in(table.host, THORP_EVENT_PLAYER_LEFT),
                         "keeps differing from the host's, last in 'life'"));
    EXPECT_TRUE(mentions(texts_in(*guest.scene, THORP_EVENT_SESSION_CHANGED), "keeps differing"));
    EXPECT_TRUE(other->events(THORP_EVENT_RESYNCED).empty());
}

TEST(Coop, TheSmithIsAsDeadForSomeoneWhoJoinsLater) {
    Table table(two_rooms_with("push_door", "[[person]]\nkey = 'smith'\nat = [5, 5]\n"));
    table.host.send(SetCondition{named("smith"), Condition::dead});
    table.run(1);
    Table::Seat& guest = table.join(100, true);
    table.settle();
    EXPECT_TRUE(table.agrees(guest));
    EXPECT_EQ(guest->people().why_missing(named("smith")), "dead");
    EXPECT_EQ(guest->people().alive_count(), 0U);
}

TEST(Coop, AGuestAtHalfSpeedThroughASleepStaysInWithABoundedBacklog) {
    Table table(town_of(village() + only_adults), 10);
    Table::Seat& guest = table.join();
    constexpr Time eight_hours = 1440000;
    constexpr Time per_frame = 2000;
    guest.most_per_frame = per_frame / 2;
    table.host.send(Skip{eight_hours});
    Time most_behind = 0;
    for (Time slept = 0; slept < eight_hours; slept += per_frame) {
        table.run_frame(per_frame);
        most_behind =
            std::max(most_behind, table.host.world().clock().now() - guest->world().clock().now());
    }
    EXPECT_LT(most_behind, eight_hours / 3);
    EXPECT_TRUE(mentions(texts_in(*guest.scene, THORP_EVENT_RESYNCED), "caught_up"));
    table.run(25, 0);
    EXPECT_TRUE(table.agrees(guest));
    EXPECT_LT(nlohmann::json::parse(table.report()).at("log_bytes"), 1000);
    EXPECT_TRUE(table.host.events(THORP_EVENT_PLAYER_LEFT).empty());
}

TEST(Coop, AReloadLandsOnOneTickForAll) {
    Table table(two_rooms_with("push_door"));
    Table::Seat& guest = table.join(180);
    table.host.watch();
    table.run(1);
    table.host.driver().reload(
        two_rooms_with("push_door", "[[person]]\nkey = 'newcomer'\nat = [5, 5]\n"));
    table.run(2);
    table.settle();
    EXPECT_EQ(guest->events(THORP_EVENT_RELOADED).at(0).seconds,
              table.host.events(THORP_EVENT_RELOADED).at(0).seconds);
    EXPECT_TRUE(table.agrees(guest));
    EXPECT_THROW(guest->driver().reload(two_rooms_with("pull_door")), InputError);
}

TEST(Coop, APacksZonesComeFromTheHostWhateverBecomesOfAGuestsOwnSource) {
    const Shared<Town> town = town_of(row_of_rooms(4));
    MemoryPack hosts(*town);
    MemoryPack own(*town);
    own.inject(3, MemoryPack::Fault::error);
    Table table(hosts.open(), 10);
    Table::Seat& without = table.join(50, true);
    Table::Seat& with = table.join(50, true, own.open()->pack->source);
    for (const uint32_t zone : {1U, 3U, 1U}) {
        without->watch(at(5, 5, zone));
        table.run(2);
        EXPECT_TRUE(without->world().ground().is_awake(zone));
    }
    table.settle();
    EXPECT_TRUE(table.agrees(without) && table.agrees(with));
    EXPECT_TRUE(table.host.events(THORP_EVENT_DIVERGED).empty());
    EXPECT_TRUE(without->events(THORP_EVENT_ZONE_FAILED).empty());
    EXPECT_TRUE(eventually([&] { return own.requests(2) > 0; })); // It has looked ahead.
}

TEST(Coop, AGuestMayMoveOnlyItsOwnUntilItIsGrantedMore) {
    Table table(two_rooms_with("push_door"));
    add_avatar(table.host, "host", at(2, 2));
    table.host.add("astrid", at(5, 5));
    table.host.watch();
    Table::Seat& guest = table.join();
    add_avatar(*guest.scene, "host", at(4, 4)); // The key is taken, and stays the host's.
    add_avatar(*guest.scene, "ulf", at(4, 4));
    guest->watch(at(1, 1), 5);
    guest->send(Pose{named("ulf"), at(4, 6)});
    guest->send(Pose{named("host"), at(8, 8)});
    guest->send(SetCondition{named("astrid"), Condition::dead});
    guest->send(Skip{1000});
    guest->block("cart", box_outline(1, 1, 2, 2));
    guest->send(SetZoneAwake{0, true});
    table.run(1);
    const Texts refusals = texts_in(*guest.scene, THORP_EVENT_COMMAND_FAILED);
    EXPECT_EQ(refusals.size(), 6U);
    EXPECT_TRUE(mentions(refusals, "right over time") && mentions(refusals, "only the host"));
    EXPECT_EQ(table.host.where("ulf").at, (Vec2{4, 6}));
    EXPECT_EQ(table.host.where("host").at, (Vec2{2, 2}));
    EXPECT_EQ(table.host.world().detail().observers().size(), 2U);

    ASSERT_TRUE(
        table.host.driver().host()->ask({Host::Request::Kind::grant, 1, right_over_people}));
    guest->send(SetCondition{named("astrid"), Condition::dead});
    table.run(1);
    EXPECT_EQ(guest->events(THORP_EVENT_DIED).size(), 1U);
}

TEST(Coop, AGuestDoesOnlyTheDeedsThatAreOpenToItsOwnAvatar) {
    Table table(two_rooms_with("push_door", R"(
[[deed]]
key = "bow"
on = "self"
[[deed]]
key = "pardon"
on = "self"
actor = { is = "reeve" }
)"));
    Table::Seat& guest = table.join();
    guest->send(AddPerson{.key = "reeve", .position = at(4, 6), .avatar = true});
    guest->send(AddPerson{.key = "ulf", .position = at(4, 6), .avatar = true});
    table.run(1);
    guest->send(DoDeed{.who = named("ulf"), .deed = "pardon"});
    guest->send(DoDeed{.who = named("ulf"), .deed = "pardon", .if_open = true});
    guest->send(DoDeed{.who = named("ulf"), .deed = "bow", .if_open = true});
    table.run(1);
    const Texts refusals = texts_in(*guest.scene, THORP_EVENT_COMMAND_FAILED);
    EXPECT_EQ(refusals.size(), 2U);
    EXPECT_TRUE(mentions(refusals, "opens a lock or a deed"));
    EXPECT_EQ(texts_in(table.host, THORP_EVENT_DEED), Texts{"ulf bow"});
}

TEST(Coop, EachPlayerHearsAnAnswerInTheirOwnLanguageAndAGuestAsksOnlyAsItself) {
    Table table(
        two_rooms_with("push_door", "[[line]]\nkey = 'hi'\non = 'greet'\ntext = 'Hello'\n"));
    Table::Seat& guest = table.join();
    guest->driver().set_language(share(Language("sv.po", "msgid \"Hello\"\nmsgstr \"Hej\"\n")));
    table.host.send(AddPerson{.key = "bo", .position = at(5, 5), .held = true});
    table.host.send(AddPerson{.key = "host", .position = at(2, 2), .avatar = true});
    guest->send(AddPerson{.key = "ulf", .position = at(4, 6), .avatar = true});
    table.run(1);
    guest->send(Ask{.who = named("bo"), .by = named("host"), .question = "greet"});
    guest->send(Ask{.who = named("bo"), .by = named("ulf"), .question = "greet"});
    table.run(1);
    table.settle();
    EXPECT_EQ(texts_in(*guest.scene, THORP_EVENT_COMMAND_FAILED).size(), 1U);
    EXPECT_EQ(texts_in(*guest.scene, THORP_EVENT_SAID), Texts{"bo Hej"});
    EXPECT_EQ(texts_in(table.host, THORP_EVENT_SAID), Texts{"bo Hello"});
    EXPECT_TRUE(table.agrees(guest));
}

TEST(Coop, EveryCrucialEventOfTheTownCanBeSentToAGuestThatMissedIt) {
    for (auto number = static_cast<uint8_t>(EventKind::deed);
         number <= static_cast<uint8_t>(last_event_kind); ++number) {
        const Event event{.kind = static_cast<EventKind>(number), .ticket = 1, .place_key = "mill"};
        if (!event.is_crucial()) {
            continue;
        }
        OwnedEvent sent(0, event);
        Bytes bytes;
        BinaryWriter writer(bytes);
        describe(writer, sent);
        OwnedEvent taken;
        BinaryReader reader(bytes);
        describe(reader, taken);
        EXPECT_EQ(taken.get().kind, event.kind);
        EXPECT_EQ(taken.get().place_key, "mill");
    }
}

TEST(Coop, NoRightLetsAGuestSetTheCalendarsPace) {
    Table table(two_rooms_with("push_door"));
    Table::Seat& guest = table.join();
    ASSERT_TRUE(table.host.driver().host()->ask({Host::Request::Kind::grant, 1, all_rights}));
    guest->send(SetCalendarPace{0});
    table.run(1);
    EXPECT_TRUE(mentions(texts_in(*guest.scene, THORP_EVENT_COMMAND_FAILED), "only the host"));
    EXPECT_EQ(table.host.world().clock().calendar_pace(), 1);
}

TEST(Coop, AGuestCanNeitherHoardObserversNorNameItsWayThroughALock) {
    Table table(two_rooms_with("push_door"));
    table.host.send(SetLock{"gate", true, {"guard"}});
    Table::Seat& guest = table.join();
    for (int index = 0; index < 10; ++index) {
        guest->watch(at(1, 1), 5, concat("eye-", index));
        guest->watch(at(1, 1, 9), 0, concat("eye-", index));
    }
    add_avatar(*guest.scene, "guard", at(4, 4));
    table.run(1);
    EXPECT_EQ(table.host.world().detail().observers().size(), GuestPermissions::max_avatars);
    EXPECT_EQ(table.host.people().alive_count(), 0U);

    // Nor do its observers outlast the session, in a save.
    SimulatedNetwork network(1);
    const Bytes save = save_state(guest->world());
    Driver::Settings settings;
    settings.save = save;
    settings.host = {SimulatedNetwork::transport_of(network.host())};
    Scene heir(table.host.world().shared_town(), settings);
    heir.run(0);
    EXPECT_TRUE(heir.world().detail().observers().empty());
}

TEST(Coop, ThoseWhoKnockAndGoKeepNobodyOut) {
    Table table(two_rooms_with("push_door"));
    for (uint32_t guest = 1; guest < max_players; ++guest) {
        Table::Seat& seat = table.knock(0);
        seat.link->receive([](std::span<const uint8_t> /*hint*/) {});
        seat.link->send();
        table.run_frame();
        table.network.cut(seat.node);
    }
    table.run(2.5);
    EXPECT_NO_THROW(table.join());
}

TEST(Coop, AGuestThatLeavesWhileBehindHasNothingLeftToRun) {
    Table table(two_rooms_with("push_door"));
    Table::Seat& guest = table.join();
    guest.most_per_frame = 0;
    table.run(1);
    guest->driver().guest()->leave();
    table.run_frame();
    EXPECT_EQ(guest->driver().guest()->horizon(), guest->world().clock().now());
}

TEST(Coop, AGuestWhoLeavesOrTimesOutFreesWhatTheyHeld) {
    for (const bool says_goodbye : {true, false}) {
        Table table(two_rooms_with("push_door", "[[person]]\nkey = 'astrid'\nat = [5, 5]\n"), 0, 1,
                    right_over_people);
        Table::Seat& guest = table.join();
        add_avatar(table.host, "from_a_save", at(15, 5));
        ASSERT_TRUE(table.host.driver().host()->ask(
            {Host::Request::Kind::give_avatar, 1, 0, named("from_a_save")}));
        add_avatar(*guest.scene, "ulf", at(3.5F, 3));
        guest->watch();
        guest->use("ulf", "bed", "lie");
        guest->send(TakeHold{named("astrid"), {"quest"}});
        guest->send(HandOver{named("astrid")});
        table.run(3);
        const Things& things = table.host.world().things();
        ASSERT_NE(things[things.find("bed")].occupants[0], no_index);
        ASSERT_TRUE(table.host.person("astrid").is_held());
        says_goodbye ? guest->driver().guest()->leave() : table.network.cut(guest.node);
        table.run(says_goodbye ? 1 : 63);
        EXPECT_EQ(texts_in(table.host, THORP_EVENT_PLAYER_LEFT),
                  Texts{says_goodbye ? "left" : "timed out"});
        EXPECT_EQ(things[things.find("bed")].occupants[0], no_index);
        EXPECT_FALSE(table.host.person("astrid").is_held() ||
                     table.host.person("astrid").is_handed_over);
        EXPECT_EQ(table.host.people().find("ulf"), no_index);
        EXPECT_NE(table.host.people().find("from_a_save"), no_index);
        EXPECT_TRUE(table.host.world().detail().observers().empty());
        table.network.connect(guest.node);
        table.run(1);
        EXPECT_EQ(guest.link->cause(),
                  says_goodbye ? "this player has left" : "the host no longer knows this guest");
    }
}

TEST(Coop, AGuestThatIsCutOffHoldsStillAndLosesNoCommand) {
    Table table(two_rooms_with("push_door"), 0, 1, right_over_people);
    Table::Seat& guest = table.join(150);
    for (int frame = 0; frame < 300; ++frame) {
        guest->add(concat("person-", frame), at(5, 5));
        if (frame % 50 == 7) {
            table.network.cut(guest.node);
        } else if (frame % 50 == 30) {
            EXPECT_TRUE(guest->driver().guest()->is_cut_off());
            EXPECT_LT(guest->world().clock().now() + 1000, table.host.world().clock().now());
            table.network.connect(guest.node);
        }
        table.run_frame();
    }
    table.settle();
    const std::vector<Happening> added = guest->events(THORP_EVENT_PERSON_ADDED);
    ASSERT_EQ(added.size(), 300U);
    EXPECT_EQ(added.back().who, "person-299");
    EXPECT_TRUE(guest->events(THORP_EVENT_COMMAND_FAILED).empty());
    EXPECT_TRUE(table.agrees(guest));
}

TEST(Coop, SixteenPlayAndThenAllEndOnOneHash) {
    Table table(two_rooms_with("push_door"));
    for (uint32_t guest = 1; guest < max_players; ++guest) {
        add_avatar(*table.join(20).scene, concat("player-", guest),
                   at(static_cast<float>(guest) / 2, 8));
    }
    EXPECT_THROW(table.join(), InputError);
    EXPECT_EQ(table.seats.back().link->cause(), "the session is full: the limit is 16 players");
    table.seats.pop_back();
    ASSERT_TRUE(table.host.driver().host()->ask({}));
    table.settle();
    for (Table::Seat& seat : table.seats) {
        EXPECT_EQ(seat.link->state(), HostLink::State::ended);
        EXPECT_TRUE(table.agrees(seat));
    }
    EXPECT_EQ(table.host.people().alive_count(), 15U);
    EXPECT_TRUE(nlohmann::json::parse(table.report()).at("guests").empty());
}

void send_raw(SimulatedNetwork::Node& node, const Bytes& message) {
    Bytes frame{0};
    frame.insert(frame.end(), message.begin(), message.end());
    SimulatedNetwork::send(&node, node.link, {frame.data(), frame.size()});
}

TEST(Coop, AnotherVersionIsRefusedByName) {
    Table table(two_rooms_with("push_door"));
    for (const auto& [hello, cause] :
         {std::pair{Hello{protocol_version, 77, "old"}, "version 77 of the simulation"},
          {Hello{78, simulation_version, "new"}, "version 78 of the protocol"}}) {
        Table::Seat& seat = table.knock(10);
        send_raw(seat.node, *encode(hello));
        table.run(1);
        seat.link->receive([](std::span<const uint8_t> /*hint*/) {});
        EXPECT_NE(seat.link->cause().find(cause), std::string::npos) << seat.link->cause();
    }
    EXPECT_TRUE(table.host.events(THORP_EVENT_PLAYER_JOINED).empty());
}

TEST(Coop, APeerThatBreaksARuleIsDroppedAndDisturbsNobody) {
    Table table(two_rooms_with("push_door"));
    Table::Seat& bystander = table.join();
    const auto command = [](Ticket ticket) {
        return *encode(Commands{{command_bytes(Observe{"camera", {}, 5}, ticket)}});
    };
    Bytes cut_short = command_bytes(Observe{"camera", {}, 5}, first_ticket_of(2) + 900);
    cut_short.pop_back();
    const std::vector<std::pair<std::vector<Bytes>, std::string>> offences{
        {{{99, 1, 2}}, "no known kind"},
        {{*encode(Commands{{cut_short}})}, "ends in the middle"},
        {{command(first_ticket_of(2) + 1000), command(first_ticket_of(2) + 1000)}, "sent twice"},
        {{command(first_ticket_of(1) + 5000)}, "another player's"},
        {{command(first_ticket_of(3) - 1)}, "out of turn"},
        {{Bytes(THORP_MAX_MESSAGE_BYTES, 1)}, "too long"},
        {{*encode(SealEntry{})}, "out of place"},
        {{*encode(Headway{1 << 30})}, "not been logged"},
        {std::vector<Bytes>(10000, *encode(Headway{})), "too much"}};
    for (const auto& [messages, cause] : offences) {
        Table::Seat& rogue = table.join(0);
        for (const Bytes& message : messages) {
            send_raw(rogue.node, message);
        }
        table.run(0.5);
        EXPECT_NE(table.host.events(THORP_EVENT_PLAYER_LEFT).back().text.find(cause),
                  std::string::npos)
            << cause;
    }
    table.settle();
    EXPECT_EQ(table.host.events(THORP_EVENT_PLAYER_LEFT).size(), offences.size());
    EXPECT_TRUE(table.agrees(bystander));
    EXPECT_TRUE(bystander->events(THORP_EVENT_SESSION_CHANGED).empty());
}

TEST(Coop, AlteredMessagesFromEitherSideStopNoWorld) {
    const Shared<Town> town = two_rooms_with("push_door");
    for (uint64_t seed = 0; seed < 150; ++seed) {
        Random random(seed, Purpose::claim);
        Table table(town, 0, seed, all_rights);
        Table::Seat& guest = table.join(0);
        add_avatar(*guest.scene, "ulf", at(9.2F, 5));
        guest->use("ulf", "gate", "open");
        guest.most_per_frame = 1000;
        table.run(1.5);
        SimulatedNetwork::Node& sender = seed % 2 == 0 ? guest.node : table.network.host();
        Bytes frame = sender.sent[random.below(count_of(sender.sent))];
        frame[random.below(count_of(frame))] ^= static_cast<uint8_t>(1U << random.below(8));
        SimulatedNetwork::send(&sender, guest.node.link, {frame.data(), frame.size()});
        ASSERT_NO_THROW(table.run(1)) << seed;
    }
}

TEST(Coop, AGuestThatSendsWithoutPauseIsSlowedAndNotDropped) {
    Table table(two_rooms_with("push_door"));
    Table::Seat& guest = table.join(20);
    int refused = 0;
    for (int frame = 0; frame < 100; ++frame) {
        for (int index = 0; index < 400; ++index) {
            refused +=
                guest->driver().send(ChannelKind::crucial, Observe{"camera", at(1, 1), 1}) == 0 ? 1
                                                                                                : 0;
        }
        table.run_frame();
    }
    EXPECT_GT(refused, 0);
    EXPECT_TRUE(table.host.events(THORP_EVENT_PLAYER_LEFT).empty());
}

} // namespace
} // namespace thorp::testing
