// Holds the #include lines to the architecture, and follows them through other headers. To add an
// edge, add it here and to the picture in docs/architecture.md.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <deque>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>

namespace thorp {
namespace {

using Layers = std::set<std::string>;

/// In both sets, a name also stands for the folders inside it.
struct LayerRule {
    Layers includes;
    Layers never_reaches{}; ///< Not even through other headers.
};

/// Each may reach only those before it. The files directly in sim/life come after them all.
constexpr std::array life_folders{"store",  "rules",   "travel",  "economy",  "population",
                                  "venues", "routine", "control", "society",  "speech",
                                  "abroad", "growth",  "patch",   "migration"};

void add_life_layers(std::map<std::string, LayerRule>& rules) {
    LayerRule rule{{"base", "sim/wording", "sim/content", "sim/protocol", "sim/nav", "sim/things"},
                   {"sim/crowd", "sim/manners", "sim/world", "sim/answers", "sim/overlays",
                    "runtime", "api", "thorp"}};
    for (const std::string folder : life_folders) {
        // All else in sim/life is out of bounds for includes, and therefore out of reach.
        rules["sim/life/" + folder] = rule;
        rule.includes.insert("sim/life/" + folder);
    }
    rules["sim/life"] = rule;
}

std::map<std::string, LayerRule> make_layer_rules() {
    const Layers beyond_bodies{"sim/life", "sim/things", "sim/world", "runtime", "api", "thorp"};
    const Layers outside_the_simulation{"runtime", "api", "thorp"};
    const Layers life_and_api{"sim/life", "api"};
    std::map<std::string, LayerRule> rules{
        {"thorp", {}},
        {"base", {}},
        {"abi", {}},
        {"syntax", {}},
        {"sim/wording", {{"base"}, {"sim/content"}}},
        {"sim/content", {{"base", "syntax", "sim/wording"}, beyond_bodies}},
        {"sim/protocol", {{"base", "sim/content"}, beyond_bodies}},
        {"sim/nav", {{"base", "sim/content", "sim/protocol"}, beyond_bodies}},
        {"sim/things",
         {{"base", "sim/content", "sim/protocol", "sim/nav"},
          {"sim/life", "sim/crowd", "sim/manners", "sim/world"}}},
        {"sim/crowd", {{"base", "sim/content", "sim/protocol", "sim/nav"}, beyond_bodies}},
        {"sim/manners",
         {{"base", "sim/content", "sim/protocol", "sim/nav", "sim/crowd"}, beyond_bodies}},
        {"sim/world",
         {{"base", "sim/content", "sim/protocol", "sim/nav", "sim/things", "sim/crowd",
           "sim/manners", "sim/life"},
          outside_the_simulation}},
        {"sim/answers",
         {{"base", "sim/wording", "sim/content", "sim/life", "sim/world"}, outside_the_simulation}},
        {"sim/overlays", {{"sim/life", "sim/world"}, outside_the_simulation}},
        {"runtime/storage",
         {{"thorp", "base", "sim/content", "sim/nav", "sim/world", "sim/answers"}, life_and_api}},
        {"runtime/session",
         {{"thorp", "base", "sim/wording", "sim/content", "sim/protocol", "sim/world",
           "sim/answers", "runtime/storage"},
          life_and_api}},
        {"runtime/planning", {{"thorp", "base", "sim/protocol", "runtime/session"}, life_and_api}},
        {"runtime/streaming",
         {{"base", "sim/world", "runtime/storage", "runtime/session"}, life_and_api}},
        {"runtime/driver",
         {{"thorp", "base", "sim/wording", "sim/content", "sim/world", "sim/answers",
           "runtime/session", "runtime/planning", "runtime/streaming", "runtime/storage"},
          life_and_api}},
        {"api",
         {{"thorp", "abi", "base", "sim/wording", "sim/content", "sim/protocol", "sim/world",
           "sim/answers", "sim/overlays", "runtime/session", "runtime/driver"},
          {"sim/life"}}},
        {"import", {{"thorp", "abi", "syntax"}, {"base", "sim", "runtime", "api"}}},
        {"realm", {{"thorp", "abi"}, {"base", "sim", "runtime", "api"}}},
        {"net", {{"thorp", "abi"}, {"base", "sim", "runtime", "api"}}},
    };
    add_life_layers(rules);
    return rules;
}

const std::map<std::string, LayerRule> layer_rules = make_layer_rules();

/// A layer may have folders of its own. Only those of sim/life are layers themselves.
std::string layer_of(const std::string& folder) {
    if (folder.starts_with("import/") || folder.starts_with("net/")) {
        return folder.substr(0, folder.find('/'));
    }
    const size_t second_slash = folder.find('/', folder.find('/') + 1);
    return folder.substr(0, folder.starts_with("sim/life/") ? folder.find('/', second_slash + 1)
                                                            : second_slash);
}

std::string layer_of_file(const std::string& file) {
    return layer_of(file.substr(0, file.rfind('/')));
}

bool is_among(const std::string& layer, const Layers& layers) {
    return std::ranges::any_of(layers, [&](const std::string& name) {
        return layer == name || layer.starts_with(name + "/");
    });
}

/// Calls `visit(file, its layer, line)` for every line of every source file.
template <class Visit> void for_lines(const std::string& root, const Visit& visit) {
    const std::filesystem::path top = std::filesystem::path(THORP_SOURCE_DIR) / root;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(top)) {
        std::ifstream file(entry.path());
        const std::string folder =
            entry.path().parent_path().lexically_relative(top).generic_string();
        const bool is_source = entry.is_regular_file() && entry.path().extension() != ".txt";
        for (std::string line; is_source && std::getline(file, line);) {
            visit(entry.path().string(), layer_of(folder), line);
        }
    }
}

/// The header that the line includes in quotes, if that is in a folder; otherwise empty.
std::string included_file(const std::string& line) {
    const std::string start = "#include \"";
    if (!line.starts_with(start)) {
        return {};
    }
    const std::string file = line.substr(start.size(), line.find('"', start.size()) - start.size());
    return file.find('/') != std::string::npos ? file : "";
}

/// What each file includes. Files are named as an #include names them.
using IncludeGraph = std::map<std::string, Layers>;

IncludeGraph read_includes() {
    IncludeGraph graph;
    for (const char* root : {"src", "include"}) {
        const std::filesystem::path top = std::filesystem::path(THORP_SOURCE_DIR) / root;
        for_lines(root, [&](const std::string& file, const std::string& /*layer*/,
                            const std::string& line) {
            if (const std::string header = included_file(line); !header.empty()) {
                graph[std::filesystem::path(file).lexically_relative(top).generic_string()].insert(
                    header);
            }
        });
    }
    return graph;
}

/// The shortest chain of includes from a file into one of these layers; empty if there is none.
std::string chain_into(const IncludeGraph& graph, const std::string& start, const Layers& layers) {
    std::map<std::string, std::string> chains{{start, start}};
    for (std::deque<std::string> left{start}; !left.empty(); left.pop_front()) {
        const auto includes = graph.find(left.front());
        if (includes == graph.end()) {
            continue;
        }
        for (const std::string& header : includes->second) {
            std::string chain = chains[left.front()] + " -> " + header;
            if (is_among(layer_of_file(header), layers)) {
                return chain;
            }
            if (chains.emplace(header, std::move(chain)).second) {
                left.push_back(header);
            }
        }
    }
    return {};
}

TEST(Layering, EveryIncludeIsAnAllowedEdge) {
    size_t edges = 0;
    for (const auto& [file, headers] : read_includes()) {
        const std::string layer = layer_of_file(file);
        ASSERT_TRUE(layer_rules.contains(layer)) << file << " is in no layer";
        for (const std::string& header : headers) {
            if (const std::string target = layer_of_file(header); target != layer) {
                ++edges;
                EXPECT_TRUE(is_among(target, layer_rules.at(layer).includes))
                    << file << " -> " << header;
            }
        }
    }
    EXPECT_GT(edges, 50U);
}

TEST(Layering, NoChainOfIncludesReachesAForbiddenLayer) {
    const IncludeGraph graph = read_includes();
    for (const auto& [file, headers] : graph) {
        EXPECT_EQ(chain_into(graph, file, layer_rules.at(layer_of_file(file)).never_reaches), "");
    }
}

TEST(Layering, AChainThroughOtherHeadersIsFoundAndNamed) {
    const IncludeGraph graph{{"api/a.cpp", {"base/b.hpp", "sim/world/c.hpp"}},
                             {"sim/world/c.hpp", {"sim/world/d.hpp"}},
                             {"sim/world/d.hpp", {"sim/world/c.hpp", "sim/life/store/e.hpp"}}};
    EXPECT_EQ(chain_into(graph, "api/a.cpp", {"sim/life"}),
              "api/a.cpp -> sim/world/c.hpp -> sim/world/d.hpp -> sim/life/store/e.hpp");
    EXPECT_EQ(chain_into(graph, "api/a.cpp", {"sim/crowd"}), "");
}

TEST(Layering, ProgramsUseOnlyThePublicApi) {
    for (const char* root : {"apps", "bench", "examples"}) {
        for_lines(root,
                  [&](const std::string& file, const std::string& layer, const std::string& line) {
                      const std::string target = layer_of_file(included_file(line));
                      // The benchmarks in this one folder measure parts that the library does not
                      // export.
                      const bool may_use_base = std::string(root) == "bench" && layer == "inside";
                      EXPECT_TRUE(target == "thorp" || (may_use_base && target == "base") ||
                                  !layer_rules.contains(target))
                          << file << ": " << line;
                  });
    }
}

TEST(Layering, TheSimulationUsesNothingThatDiffersBetweenMachines) {
    for_lines("src/sim", [](const std::string& file, const std::string& /*layer*/,
                            const std::string& line) {
        for (const char* word : {"<chrono>", "<thread>", "<random>", "<fstream>", "<cstdio>",
                                 "std::unordered_", "std::sin(", "std::cos(", "std::atan",
                                 "std::exp(", "std::log(", "std::pow(", "std::hypot(", "std::fma(",
                                 "MulAdd", "std::vector<", "thread_local ", "now_nanoseconds"}) {
            EXPECT_EQ(line.find(word), std::string::npos) << file << ": " << line;
        }
    });
}

} // namespace
} // namespace thorp
