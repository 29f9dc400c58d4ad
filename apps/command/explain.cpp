#include "command/commands.hpp"
#include "command/prose.hpp"
#include "common/biography.hpp"
#include "common/failure.hpp"
#include "common/files.hpp"
#include "common/pages.hpp"

#include <map>

namespace app {

namespace {

/// By key, or else by a part of a name that only one person has. The living come first.
std::string key_of_person(thorp::Reader& reader, const ReadingOptions& options) {
    thorp_text text{};
    if (reader.biography(options.who, text) == THORP_OK) {
        return options.who;
    }
    thorp_people living{};
    check(reader.people_named(options.who, 2, living));
    std::vector<std::string> keys(living.count);
    if (living.count == 1) {
        check(reader.life(living.ids[0], text));
        return parse_answer(text).at("key");
    }
    if (living.count == 0) {
        for_records(reader, &thorp::Reader::census, [&](const Json& person) {
            if (person.at("name").get_ref<const std::string&>().find(options.who) !=
                std::string::npos) {
                keys.push_back(person.at("key"));
            }
        });
    }
    if (keys.size() != 1) {
        fail("{}: {} called '{}'", options.save, keys.empty() ? "nobody is" : "several people are",
             options.who);
    }
    return keys[0];
}

Json biography_called(thorp::Reader& reader, const ReadingOptions& options) {
    thorp_text text{};
    check(reader.biography(key_of_person(reader, options), text));
    return parse_answer(text);
}

std::string name_and_age(const Json& person) {
    const std::map<std::string, const char*> states{
        {"here", ""}, {"dead", "died at "}, {"left", "left at "}};
    return fmt::format("{} ({}{})", person.at("name").get<std::string>(),
                       states.at(person.at("state")), person.at("age").dump());
}

void print_branch(const Json& person, const char* field, size_t depth) {
    for (const Json& relative : person.value(field, Json::array())) {
        fmt::print("{:{}}{}\n", "", 2 * depth, name_and_age(relative));
        print_branch(relative, field, depth + 1);
    }
}

void print_tree(const Json& biography) {
    fmt::print("{}\n", name_and_age(biography));
    for (const auto& [field, heading] :
         {std::pair{"parents", "Parents, and theirs"},
          std::pair{"siblings", "Brothers and sisters"}, std::pair{"spouses", "Married to"},
          std::pair{"children", "Children, and theirs"}}) {
        if (!biography.at(field).empty()) {
            fmt::print("\n{}\n", heading);
            print_branch(biography, field, 1);
        }
    }
}

void explain_departed(const Json& biography) {
    print_tree(biography);
    std::string life;
    for (const Json& entry : biography.at("entries")) {
        life += entry.at("text").get<std::string>() + " ";
    }
    fmt::print("\n");
    print_wrapped(life);
}

/// False if there is no such place.
bool explain_place(thorp::Reader& reader, const std::string& key, bool json) {
    thorp_text text{};
    if (thorp_person_id person{};
        reader.find_person(key, person) == THORP_OK || reader.property(key, text) != THORP_OK) {
        return false;
    }
    if (json) {
        fmt::print("{}\n", thorp::view_of(text));
    } else {
        print_wrapped(account_of_place(parse_answer(text)));
    }
    return true;
}

} // namespace

void print_family(const ReadingOptions& options) {
    thorp::World world = open_save(options.save);
    thorp::Reader reader;
    check(world.begin_read(0, reader));
    const Json biography = biography_called(reader, options);
    options.json ? fmt::print("{}\n", biography.dump()) : print_tree(biography);
}

void explain_person(const ReadingOptions& options) {
    thorp::World world = open_save(options.save);
    thorp::Reader reader;
    check(world.begin_read(0, reader));
    const bool json = options.json;
    if (explain_place(reader, options.who, json)) {
        return;
    }
    const Json biography = biography_called(reader, options);
    thorp_person_id person{};
    if (reader.find_person(biography.at("key").get<std::string>(), person) != THORP_OK) {
        json ? fmt::print("{}\n", biography.dump()) : explain_departed(biography);
        return;
    }
    thorp_text text{};
    check(reader.life(person, text));
    if (json) {
        fmt::print("{}\n", thorp::view_of(text));
        return;
    }
    for (const std::string& paragraph : biography_of(parse_answer(text))) {
        print_wrapped(paragraph);
    }

    check(reader.explain(person, text));
    const Json now = parse_answer(text);
    const Json& choices = now.at("options");
    std::string line = "Just now: " + now.at("doing").get<std::string>() + ".";
    if (choices.size() > 1) {
        line += fmt::format(" The next best was to {}: {}.",
                            choices[1].at("activity_name").get<std::string>(),
                            choices[1].at("lost_because").get<std::string>());
    }
    print_wrapped(line);
}

} // namespace app
