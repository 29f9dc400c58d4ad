// A murder that nobody wrote, and a detective who has only questions to solve it with.
// Usage: thorp-example-detective [SEEDS [FIRST_SEED]]
#include "thorp/thorp.hpp"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace {

// The mod names no murderer, victim, place or time. Those come of who hates whom.
constexpr std::string_view murder_mod = R"(
[variables]
murders = 0

[[deed]]
key = "murder"
actor = { is = "adult" }
motive = { opinion = { max = -15 } }
target = { is = "adult" }
when = { murders = { max = 0 } }
per_day = 0.2
seeks = true
secret = true # They wait until the two are alone, but a passer-by may still see it.
grave = true
effects = [{ kill = true }, { variable = "murders", amount = 1 }]
incident = "murder"

[[incident_kind]]
key = "murder"
lasts = 900 # Five hours, in which the body can be found.

# Neither the guards nor the victim's kin get there first.
[[deed]]
key = "arrest_murderer"
remove = true

[[deed]]
key = "avenge"
remove = true
)";

constexpr uint32_t townspeople = 250;
constexpr int64_t hour_milliseconds = 180000; // In Birka.
constexpr int most_hours_to_wait = 30 * 24;
constexpr int hours_of_rumour = 36;
constexpr std::string_view detective = "detective";
/// Whoever is less sure than this is guessing.
constexpr double least_sureness = 0.45;
/// An opinion below this is enmity.
constexpr double enmity = -10;

void check(thorp_status status) {
    if (status != THORP_OK) {
        std::fprintf(stderr, "thorp: %s\n", thorp_last_error());
        std::_Exit(1);
    }
}

std::string copy_of(thorp_text text) { return std::string(thorp::view_of(text)); }

template <class Visit> void take_events(thorp::World& world, const Visit& visit) {
    for (const int32_t lane : {THORP_LANE_CRUCIAL, THORP_LANE_BACKGROUND}) {
        thorp_event event{};
        for (uint32_t count = 0;
             world.take_events(lane, &event, 1, count) == THORP_OK && count > 0;) {
            visit(event);
        }
    }
}

// The town ----------------------------------------------------------------------------------------

/// What really happened. The detective is given only `incident`, to ask about.
struct Murder {
    std::string incident;
    std::string murderer;
    std::string victim;
    bool was_seen = false; ///< By someone who knew the murderer.
};

thorp::Town make_town() {
    std::vector<thorp_file> files{{}, {thorp::text("murder.toml"), thorp::text(murder_mod)}};
    check(thorp_built_in_file(thorp::text("birka"), files.data()));
    thorp::TownDef def;
    def.files = files.data();
    def.file_count = static_cast<uint32_t>(files.size());
    thorp::Town town;
    check(town.create(def));
    return town;
}

thorp::World make_world(const thorp::Town& town, uint64_t seed) {
    thorp::WorldDef def;
    def.town = town.get();
    def.seed = seed;
    def.people = townspeople;
    def.flags = THORP_WORLD_KEEP_EVERY_EVENT;
    thorp::World world;
    check(world.create(def));
    return world;
}

std::optional<Murder> wait_for_a_murder(thorp::World& world) {
    std::optional<Murder> murder;
    std::set<std::pair<std::string, std::string>> seen; // Incidents, and who was seen to do them.
    const auto pass_an_hour = [&] {
        check(world.step(hour_milliseconds));
        take_events(world, [&](const thorp_event& event) {
            if (event.kind == THORP_EVENT_DEED && thorp::view_of(event.text) == "murder") {
                murder = {copy_of(event.subject), copy_of(event.person_key),
                          copy_of(event.other_key)};
            } else if (event.kind == THORP_EVENT_LEARNED && thorp::view_of(event.text) == "saw") {
                seen.emplace(copy_of(event.subject), copy_of(event.about_key));
            }
        });
    };
    for (int hour = 0; hour < most_hours_to_wait && !murder; ++hour) {
        pass_an_hour();
    }
    for (int hour = 0; hour < hours_of_rumour; ++hour) {
        pass_an_hour();
    }
    if (murder) {
        murder->was_seen = seen.contains({murder->incident, murder->murderer});
    }
    return murder;
}

/// The detective comes to town. Gives everyone whom he could ask.
std::vector<thorp_person_id> arrive(thorp::World& world) {
    constexpr thorp_position spot{{30, 30, 0}, 0, 0};
    constexpr double whole_town_m = 2000;
    std::vector<thorp_person_id> everyone;
    {
        thorp::Reader reader;
        thorp_people people{};
        check(world.begin_read(0, reader));
        check(reader.people_near(spot, whole_town_m, people));
        everyone.assign(people.ids, people.ids + people.count);
    }
    thorp::PersonDef def;
    def.key = thorp::text(detective);
    def.flags = THORP_PERSON_AVATAR;
    def.position = spot;
    check(world.add_person(def));
    return everyone;
}

// The detective: nothing here reads the world but through what people say -------------------------

struct Answer {
    std::string speaker;
    std::string text;
    std::string line;
    std::string blames; ///< A key, or empty.
    double value = 0;   ///< How sure they are; or their opinion.
};

Answer ask(thorp::World& world, thorp_person_ref who, std::string_view question,
           std::string_view about) {
    thorp::AskDef def;
    def.who = who;
    def.by = thorp::by_key(detective);
    def.question = thorp::text(question);
    def.about = thorp::text(about);
    thorp_ticket ticket = 0;
    check(world.ask(def, &ticket));
    check(world.step(0)); // It runs the command, and no time passes.
    Answer answer;
    take_events(world, [&](const thorp_event& event) {
        if (event.kind == THORP_EVENT_SAID && event.ticket == ticket) {
            answer = {copy_of(event.person_key), copy_of(event.text), copy_of(event.subject),
                      copy_of(event.about_key), event.value};
        }
    });
    return answer;
}

/// An accusation that he has looked into.
struct Lead {
    Answer accusation;
    Answer opinion; ///< The accuser's, of the accused.
    bool is_spite = false;
};

struct Inquiry {
    std::vector<Answer> accusations; ///< In the order in which he heard them.
    std::vector<Lead> leads;
    std::string culprit; ///< Empty, if he has no name.
};

/// Counting heads would only follow the rumour, so he listens to eyewitnesses alone, the surest
/// first, and tests each.
Inquiry investigate(thorp::World& world, const std::vector<thorp_person_id>& everyone,
                    std::string_view incident) {
    Inquiry inquiry;
    for (const thorp_person_id person : everyone) {
        if (Answer answer = ask(world, thorp::by_id(person), "incident", incident);
            !answer.blames.empty()) {
            inquiry.accusations.push_back(std::move(answer));
        }
    }
    std::vector<Answer> surest = inquiry.accusations;
    std::ranges::sort(surest, std::ranges::greater(),
                      [](const Answer& answer) { return std::tie(answer.value, answer.speaker); });
    for (const Answer& accusation : surest) {
        // The key of a line tells him what its words tell a player.
        if (!accusation.line.starts_with("saw-") || accusation.value < least_sureness) {
            continue;
        }
        // A witness hates the murderer too, but gives the murder as the reason. A liar does not
        // believe their own story, and so has only the old grudge to give.
        const Answer opinion =
            ask(world, thorp::by_key(accusation.speaker), "opinion", accusation.blames);
        const bool is_spite = opinion.value < enmity && opinion.blames != accusation.blames;
        inquiry.leads.push_back({accusation, opinion, is_spite});
        if (!is_spite) {
            inquiry.culprit = accusation.blames;
            return inquiry;
        }
    }
    // Nobody has more cause to make up a story than the murderer.
    if (inquiry.leads.size() == 1) {
        inquiry.culprit = inquiry.leads.front().accusation.speaker;
    }
    return inquiry;
}

// The score ---------------------------------------------------------------------------------------

/// A game would use its JSON library. Birka's names have nothing in them that JSON escapes.
std::string name_of(thorp::World& world, std::string_view key) {
    constexpr std::string_view field = R"("name":")";
    thorp::Reader reader;
    thorp_text json{};
    check(world.begin_read(0, reader));
    check(reader.biography(key, json));
    const std::string_view all = thorp::view_of(json);
    const size_t start = all.find(field) + field.size();
    return std::string(all.substr(start, all.find('"', start) - start));
}

void print_case(thorp::World& world, const Murder& murder, const Inquiry& inquiry) {
    const auto print = [&](const Answer& answer) {
        std::printf("  %s: \"%s\"\n", name_of(world, answer.speaker).c_str(), answer.text.c_str());
    };
    std::printf("%s has been murdered. The detective asks everyone, and %zu give a name.\n",
                name_of(world, murder.victim).c_str(), inquiry.accusations.size());
    if (!inquiry.accusations.empty()) {
        std::puts("The first of them:");
        print(inquiry.accusations.front());
    }
    for (const Lead& lead : inquiry.leads) {
        std::printf("One who claims to have seen %s do it:\n",
                    name_of(world, lead.accusation.blames).c_str());
        print(lead.accusation);
        std::printf("  Detective: \"What do you think of %s?\"\n",
                    name_of(world, lead.accusation.blames).c_str());
        print(lead.opinion);
        std::puts(lead.is_spite ? "That is an old grudge, so he takes the story for a lie."
                                : "He believes that.");
    }
    std::printf("He names %s. It was %s.\n\n",
                inquiry.culprit.empty() ? "nobody" : name_of(world, inquiry.culprit).c_str(),
                name_of(world, murder.murderer).c_str());
}

struct Score {
    int right = 0;
    int wrong = 0;
    int no_name = 0;

    void add(const std::string& named, const Murder& murder) {
        if (named.empty()) {
            ++no_name;
        } else {
            ++(named == murder.murderer ? right : wrong);
        }
    }
    void print(const char* who) const {
        std::printf("%-26s %5d %5d %7d\n", who, right, wrong, no_name);
    }
};

bool read_number(std::string_view text, uint32_t& number) {
    const char* end = std::to_address(text.end());
    const std::from_chars_result result =
        std::from_chars(std::to_address(text.begin()), end, number);
    return result.ec == std::errc() && result.ptr == end;
}

} // namespace

int main(int count, char** arguments) {
    constexpr uint32_t usual_seeds = 40;
    uint32_t seeds = usual_seeds;
    uint32_t first_seed = 1;
    if (count > 3 || (count > 1 && !read_number(arguments[1], seeds)) ||
        (count > 2 && !read_number(arguments[2], first_seed)) || seeds == 0) {
        std::fputs("usage: thorp-example-detective [SEEDS [FIRST_SEED]]\n", stderr);
        return 2;
    }
    const thorp::Town town = make_town();
    Score score;
    Score baseline;
    int murders = 0;
    int seen = 0;
    for (uint64_t offset = 0; offset < seeds; ++offset) {
        thorp::World world = make_world(town, first_seed + offset);
        const std::optional<Murder> murder = wait_for_a_murder(world);
        if (!murder) {
            continue;
        }
        const Inquiry inquiry = investigate(world, arrive(world), murder->incident);
        if (++murders == 1) {
            print_case(world, *murder, inquiry);
        }
        seen += murder->was_seen ? 1 : 0;
        score.add(inquiry.culprit, *murder);
        baseline.add(inquiry.accusations.empty() ? "" : inquiry.accusations.front().blames,
                     *murder);
    }
    std::printf("Murders: %d in %u towns. Someone saw who did it in %d.\n", murders, seeds, seen);
    std::printf("%-26s right wrong no name\n", "");
    score.print("the detective");
    baseline.print("believing the first name");
    // So that it serves as a test: he must solve some, and with each wrong name counted against a
    // right one, do no worse than the baseline.
    return score.right > 0 && score.right - score.wrong >= baseline.right - baseline.wrong ? 0 : 1;
}
