// Holds the #include lines to the architecture. To add an edge, add it here and to the picture in
// docs/architecture.md.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <set>

namespace thorp {
namespace {

using Layers = std::set<std::string>;

const std::map<std::string, Layers> allowed_edges{
    {"thorp", {}},
    {"base", {}},
    {"abi", {}},
    {"syntax", {}},
    {"sim/content", {"base", "syntax"}},
    {"sim/protocol", {"base", "sim/content"}},
    {"sim/nav", {"base", "sim/content", "sim/protocol"}},
    {"sim/things", {"base", "sim/content", "sim/protocol", "sim/nav"}},
    {"sim/crowd", {"base", "sim/content", "sim/protocol", "sim/nav"}},
    {"sim/manners", {"base", "sim/content", "sim/protocol", "sim/nav", "sim/crowd"}},
    {"sim/life", {"base", "sim/content", "sim/protocol", "sim/nav", "sim/things"}},
    {"sim/world",
     {"base", "sim/content", "sim/protocol", "sim/nav", "sim/things", "sim/crowd", "sim/manners",
      "sim/life"}},
    {"sim/overlays", {"sim/world"}},
    {"runtime/storage", {"thorp", "base", "sim/content", "sim/nav", "sim/world"}},
    {"runtime/session",
     {"thorp", "base", "sim/content", "sim/protocol", "sim/world", "runtime/storage"}},
    {"runtime/planning", {"thorp", "base", "sim/protocol", "runtime/session"}},
    {"runtime/streaming", {"base", "sim/world", "runtime/storage", "runtime/session"}},
    {"runtime/driver",
     {"thorp", "base", "sim/content", "sim/world", "runtime/session", "runtime/planning",
      "runtime/streaming", "runtime/storage"}},
    {"api",
     {"thorp", "abi", "base", "sim/content", "sim/protocol", "sim/world", "sim/overlays",
      "runtime/session", "runtime/driver"}},
    {"import", {"thorp", "abi", "syntax"}},
    {"net", {"thorp", "abi"}},
};

/// A layer may have folders of its own.
std::string layer_of(const std::string& folder) {
    if (folder.starts_with("import/") || folder.starts_with("net/")) {
        return folder.substr(0, folder.find('/'));
    }
    return folder.substr(0, folder.find('/', folder.find('/') + 1));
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

/// The folder of a header that the line includes in quotes; otherwise empty.
std::string included_layer(const std::string& line) {
    const std::string start = "#include \"";
    const size_t slash = line.rfind('/', line.find('"', start.size()));
    return line.starts_with(start) && slash != std::string::npos
               ? layer_of(line.substr(start.size(), slash - start.size()))
               : "";
}

TEST(Layering, EveryIncludeIsAnAllowedEdge) {
    size_t edges = 0;
    for (const char* root : {"src", "include"}) {
        for_lines(
            root, [&](const std::string& file, const std::string& layer, const std::string& line) {
                if (const std::string target = included_layer(line);
                    !target.empty() && target != layer) {
                    ++edges;
                    EXPECT_TRUE(allowed_edges.at(layer).contains(target)) << file << ": " << line;
                }
            });
    }
    EXPECT_GT(edges, 50U);
}

TEST(Layering, ProgramsUseOnlyThePublicApi) {
    for (const char* root : {"apps", "bench", "examples"}) {
        for_lines(root,
                  [&](const std::string& file, const std::string& layer, const std::string& line) {
                      const std::string target = included_layer(line);
                      // The benchmarks in this one folder measure parts that the library does not
                      // export.
                      const bool may_use_base = std::string(root) == "bench" && layer == "inside";
                      EXPECT_TRUE(target == "thorp" || (may_use_base && target == "base") ||
                                  !allowed_edges.contains(target))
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
