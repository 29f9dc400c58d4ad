// `thorp host` and `thorp join` as real processes on loopback, over bad lines.

#include "support/bad_line.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>
#include <filesystem>
#include <fstream>

namespace thorp {
namespace {

using Json = nlohmann::json;
using Texts = std::vector<std::string>;

constexpr const char* secret = "00112233445566778899aabbccddeeff";
constexpr support::BadLine::Settings bad{200, 0.2, 0.05, 1};

std::string contents_of(const std::string& path) {
    std::ifstream file(path);
    return {std::istreambuf_iterator<char>(file), {}};
}

/// Waits for something that is sure to come. The limit only keeps a fault from hanging the tests.
bool comes_to_hold(const std::string& path, std::string_view part) {
    for (int tries = 0; tries < 12000 && contents_of(path).find(part) == std::string::npos;
         ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return contents_of(path).find(part) != std::string::npos;
}

class Process {
public:
    /// Its output goes to `name` and ".out" or ".err".
    Process(std::string name, Texts arguments, const std::string& invitation = secret)
        : name_(std::move(name)) {
        arguments.insert(arguments.begin(), THORP_COMMAND);
        arguments.insert(arguments.end(),
                         {"--json", "--workers", "0", "--events", name_ + ".jsonl"});
        std::vector<char*> pointers(arguments.size() + 1);
        std::transform(arguments.begin(), arguments.end(), pointers.begin(),
                       [](std::string& text) { return text.data(); });
        std::string variable = "THORP_INVITE=" + invitation;
        std::array<char*, 2> environment{variable.data(), nullptr};
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, 1, (name_ + ".out").c_str(), O_WRONLY | O_CREAT,
                                         0600);
        posix_spawn_file_actions_addopen(&actions, 2, errors().c_str(), O_WRONLY | O_CREAT, 0600);
        EXPECT_EQ(posix_spawn(&id_, THORP_COMMAND, &actions, nullptr, pointers.data(),
                              environment.data()),
                  0);
        posix_spawn_file_actions_destroy(&actions);
    }
    ~Process() { end(); }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    void end() {
        if (id_ > 0) {
            kill(id_, SIGKILL);
            wait();
        }
    }

    void signal(int number) const { kill(id_, number); }
    int wait() {
        int status = 0;
        waitpid(std::exchange(id_, 0), &status, 0);
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    Json summary() {
        EXPECT_EQ(wait(), 0) << contents_of(errors());
        return Json::parse(contents_of(name_ + ".out"), nullptr, false);
    }

    [[nodiscard]] std::string errors() const { return name_ + ".err"; }

    /// What follows `lead` in a host's greeting.
    [[nodiscard]] std::string word_after(const std::string& lead) const {
        EXPECT_TRUE(comes_to_hold(errors(), "\n"));
        const std::string text = contents_of(errors());
        const size_t start = text.find(lead) + lead.size();
        return text.substr(start, text.find_first_of(".\n", start) - start);
    }
    [[nodiscard]] uint32_t port() const {
        return static_cast<uint32_t>(std::stoul(word_after("port ")));
    }

    [[nodiscard]] Texts uses() const {
        Texts found;
        std::ifstream file(name_ + ".jsonl");
        for (std::string line; std::getline(file, line);) {
            if (const Json event = Json::parse(line); event.at("kind") == "used") {
                found.push_back(event.at("who").get<std::string>() + " " +
                                event.at("outcome").get<std::string>());
            }
        }
        return found;
    }

private:
    std::string name_;
    pid_t id_ = 0;
};

class Processes : public ::testing::Test {
protected:
    void SetUp() override {
        std::filesystem::create_directories(folder);
        std::ofstream(folder + "town.toml")
            << "people = 30\nlevel = { floor = [[[0, 0], [30, 0], [30, 30], [0, 30]]] }\nthing = "
               "[{ key = 'bed', kind = 'bed', at = [5, 5] }]\n";
    }
    void TearDown() override { std::filesystem::remove_all(folder); }

    /// A player who goes to bed at 16 s.
    [[nodiscard]] std::string script_for(const std::string& key, double x) const {
        const Json add{{"t", 0}, {"do", "add_avatar"}, {"key", key}, {"at", {x, 5}}};
        const Json use{{"t", 16}, {"do", "use"}, {"who", key}, {"thing", "bed"}, {"verb", "lie"}};
        std::ofstream(folder + key + ".script") << add.dump() << "\n" << use.dump() << "\n";
        return folder + key + ".script";
    }

    std::string folder = ::testing::TempDir() + "thorp-processes-" + std::to_string(getpid()) + "/";
};

TEST_F(Processes, OneGetsTheBedOverBadLinesAndThroughAPartition) {
    Process host(folder + "host", {"host", folder + "town.toml", "--seconds", "45", "--watch",
                                   "0,0,100", "--script", script_for("host", 5.8)});
    support::BadLine steady(host.port(), bad);
    support::BadLine parted(host.port(), bad);
    Process first(folder + "first",
                  {"join", steady.address(), "--script", script_for("first", 4.2)});
    Process second(folder + "second", {"join", parted.address(), "--name", "parted", "--script",
                                       script_for("second", 5)});
    ASSERT_TRUE(comes_to_hold(second.errors(), "(parted) has joined"));
    parted.cut(true);
    ASSERT_TRUE(comes_to_hold(second.errors(), "cut off"));
    parted.cut(false);

    const Json summary = host.summary();
    EXPECT_EQ(summary.at("repairs"), 0);
    EXPECT_EQ(first.summary(), summary);
    EXPECT_EQ(second.summary(), summary);
    const Texts uses = host.uses();
    EXPECT_EQ(uses.size(), 3U);
    EXPECT_EQ(std::count_if(uses.begin(), uses.end(),
                            [](const std::string& use) { return use.ends_with("done"); }),
              1);
    EXPECT_EQ(first.uses(), uses);
    EXPECT_EQ(second.uses(), uses);
}

TEST_F(Processes, AGuestThatIsKilledJoinsAgainAsTheSamePlayer) {
    Process host(folder + "host", {"host", folder + "town.toml", "--seconds", "22"});
    const Texts joining{"join",     "127.0.0.1:" + std::to_string(host.port()),
                        "--name",   "ada",
                        "--script", script_for("ulf", 5.8)};
    Process first(folder + "first", joining);
    ASSERT_TRUE(comes_to_hold(folder + "first.err", "has joined"));
    std::this_thread::sleep_for(std::chrono::seconds(2));
    first.end();
    Process again(folder + "again", joining);
    EXPECT_EQ(again.summary(), host.summary());
    EXPECT_EQ(again.uses(), Texts{"ulf done"});
    EXPECT_EQ(contents_of(host.errors()).find("player 2"), std::string::npos);
}

TEST_F(Processes, AGuestThatIsFrozenPastTheSilenceMissesNothing) {
    Process host(folder + "host", {"host", folder + "town.toml", "--seconds", "24", "--script",
                                   script_for("host", 5.8)});
    Process guest(folder + "guest", {"join", "127.0.0.1:" + std::to_string(host.port())});
    ASSERT_TRUE(comes_to_hold(guest.errors(), "has joined"));
    guest.signal(SIGSTOP);
    std::this_thread::sleep_for(std::chrono::seconds(18));
    guest.signal(SIGCONT);
    EXPECT_EQ(guest.summary(), host.summary());
    EXPECT_EQ(guest.uses(), Texts{"host done"});
}

TEST_F(Processes, AGuestOutOfReachPlaysThroughAnother) {
    Process host(folder + "host",
                 {"host", folder + "town.toml", "--seconds", "15", "--watch", "0,0,100"});
    const std::string invitation = host.word_after("THORP_INVITE=");
    support::BadLine dead(host.port(), {});
    dead.cut(true);
    const std::string relay_address = support::BadLine(host.port(), {}).address(); // A free port.
    Process relay(folder + "relay",
                  {"join", "127.0.0.1:" + std::to_string(host.port()), "--listen", relay_address},
                  invitation);
    Process far(folder + "far", {"join", dead.address(), "--relay", relay_address}, invitation);
    const Json summary = host.summary();
    EXPECT_EQ(far.summary(), summary);
    EXPECT_EQ(relay.summary(), summary);
    EXPECT_TRUE(comes_to_hold(host.errors(), "player 1 (guest) has gone: left") &&
                comes_to_hold(host.errors(), "player 2 (guest) has gone: left"));
}

TEST_F(Processes, WhenTheHostIsKilledAGuestSavesAndCanHostAnew) {
    Process host(folder + "host", {"host", folder + "town.toml", "--seconds", "600"});
    const support::BadLine line(host.port(), bad);
    Process guest(folder + "guest",
                  {"join", line.address(), "--rejoin", "1", "--save", folder + "last.save"});
    Process stranger(folder + "stranger", {"join", "127.0.0.1:" + std::to_string(host.port())},
                     std::string(32, '0'));
    EXPECT_EQ(stranger.wait(), 2);
    ASSERT_TRUE(comes_to_hold(guest.errors(), "has joined"));
    host.end();
    EXPECT_EQ(guest.wait(), 2);
    EXPECT_TRUE(comes_to_hold(guest.errors(), "cut off"));

    Process heir(folder + "heir",
                 {"host", folder + "town.toml", "--load", folder + "last.save", "--seconds", "5"});
    Process next(folder + "next", {"join", "127.0.0.1:" + std::to_string(heir.port())});
    const Json summary = heir.summary();
    EXPECT_EQ(summary.at("people"), 30);
    EXPECT_EQ(next.summary(), summary);
}

} // namespace
} // namespace thorp
