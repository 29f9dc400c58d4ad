#include "command/commands.hpp"
#include "common/failure.hpp"

#include <algorithm>

namespace app {

namespace {

Json state_of(const std::string& path) {
    thorp::World world = open_save(path);
    thorp::Reader reader;
    check(world.begin_read(0, reader));
    return ask(reader, &thorp::Reader::dump);
}

std::string in_short(const Json& value) {
    constexpr size_t longest = 60;
    if (value.is_structured()) {
        return fmt::format("{} {}", value.size(), value.is_array() ? "items" : "fields");
    }
    const std::string text = value.dump(-1, ' ', true);
    return text.size() > longest ? text.substr(0, longest) + "..." : text;
}

class Differ {
public:
    explicit Differ(size_t most) : most_(most) {}

    void compare(const std::string& path, const Json& first, const Json& second) {
        if (found > most_ || first == second) {
            return;
        }
        if (first.is_object() && second.is_object()) {
            compare_fields(path, first, second);
        } else if (first.is_array() && second.is_array()) {
            compare_items(path, first, second);
        } else {
            report(path, first, second);
        }
    }

    size_t found = 0;

private:
    void report(const std::string& path, const Json& first, const Json& second) {
        if (++found <= most_) {
            fmt::print("{}: {} and {}\n", path, in_short(first), in_short(second));
        }
    }

    void compare_fields(const std::string& path, const Json& first, const Json& second) {
        const std::string lead = path.empty() ? "" : path + ".";
        for (const auto& [name, value] : first.items()) {
            second.contains(name) ? compare(lead + name, value, second.at(name))
                                  : report(lead + name, value, nullptr);
        }
        for (const auto& [name, value] : second.items()) {
            if (!first.contains(name)) {
                report(lead + name, nullptr, value);
            }
        }
    }

    /// An item is named by its key, if it has one.
    void compare_items(const std::string& path, const Json& first, const Json& second) {
        if (first.size() != second.size()) {
            report(path, first, second);
        }
        for (size_t index = 0; index < std::min(first.size(), second.size()); ++index) {
            const std::string key = first[index].is_object() ? first[index].value("key", "") : "";
            compare(fmt::format("{}[{}]", path, key.empty() ? std::to_string(index) : key),
                    first[index], second[index]);
        }
    }

    size_t most_;
};

} // namespace

bool diff_saves(const std::string& first, const std::string& second, size_t most) {
    const Json one = state_of(first);
    const Json other = state_of(second);
    Differ differ(most);
    differ.compare("", one, other);
    if (differ.found == 0 || differ.found > most) {
        fmt::print("{}\n", differ.found == 0 ? "They hold the same town." : "There are more.");
    }
    return differ.found > 0;
}

} // namespace app
