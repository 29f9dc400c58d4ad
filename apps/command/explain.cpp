#include "command/commands.hpp"
#include "common/biography.hpp"
#include "common/failure.hpp"
#include "common/files.hpp"

#include <sstream>

namespace app {

namespace {

void print_wrapped(const std::string& paragraph) {
    constexpr size_t width = 96;
    std::istringstream words(paragraph);
    size_t column = 0;
    for (std::string word; words >> word; column += word.size() + 1) {
        const bool breaks = column > 0 && column + word.size() > width;
        const char* space = column > 0 ? " " : "";
        fmt::print("{}{}", breaks ? "\n" : space, word);
        column = breaks ? 0 : column;
    }
    fmt::print("\n\n");
}

/// By key, or else by a part of a name that only one person has.
thorp_person_id find_person(thorp::Reader& reader, const std::string& path,
                            const std::string& who) {
    thorp_person_id person{};
    thorp_people people{};
    if (reader.find_person(who, person) == THORP_OK) {
        return person;
    }
    check(reader.people_named(who, 2, people));
    if (people.count != 1) {
        fail("{}: {} called '{}'", path,
             people.count == 0 ? "nobody alive is" : "several people are", who);
    }
    return people.ids[0];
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

void explain_person(const std::string& save_path, const std::string& who, bool json) {
    thorp::World world = open_save(save_path);
    thorp::Reader reader;
    check(world.begin_read(0, reader));
    if (explain_place(reader, who, json)) {
        return;
    }
    const thorp_person_id person = find_person(reader, save_path, who);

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
    const Json& options = now.at("options");
    std::string line = "Just now: " + now.at("doing").get<std::string>() + ".";
    if (options.size() > 1) {
        line += fmt::format(" The next best was to {}: {}.",
                            options[1].at("activity_name").get<std::string>(),
                            options[1].at("lost_because").get<std::string>());
    }
    print_wrapped(line);
}

} // namespace app
