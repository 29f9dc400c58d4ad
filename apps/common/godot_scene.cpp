#include "common/godot_scene.hpp"

#include "common/failure.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <vector>

namespace app {
namespace {

std::filesystem::path project_of(const std::filesystem::path& scene) {
    for (std::filesystem::path folder = scene; folder.has_relative_path();) {
        folder = folder.parent_path();
        if (std::filesystem::exists(folder / "project.godot")) {
            return folder;
        }
    }
    fail("{}: there is no project.godot in its folder, or in any above", scene.string());
}

/// True if it ends well. What it prints goes to our errors, so that our own output stays ours.
bool run_godot(const std::filesystem::path& project, std::vector<std::string> words) {
    const char* named = std::getenv("GODOT"); // NOLINT(concurrency-mt-unsafe): nothing sets it.
    words.insert(words.begin(), {named != nullptr ? named : "godot", "--headless", "--no-header",
                                 "--path", project.string()});
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) {
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    pid_t process = 0;
    const int error =
        posix_spawnp(&process, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        fail("a scene is read by Godot, and '{}' cannot be started: {}. Set GODOT to its path",
             words[0], std::generic_category().message(error));
    }
    int status = 0;
    return waitpid(process, &status, 0) == process && status == 0;
}

} // namespace

bool is_godot_scene(std::string_view name) {
    return name.ends_with(".tscn") || name.ends_with(".scn");
}

std::string bake_godot_scene(const std::string& scene, bool is_strict) {
    constexpr const char* script = "addons/thorp/editor/bake.gd";
    if (!std::filesystem::is_regular_file(scene)) {
        fail("{}: there is no such file", scene);
    }
    const std::filesystem::path path = std::filesystem::canonical(scene);
    const std::filesystem::path project = project_of(path);
    if (!std::filesystem::exists(project / script)) {
        fail("{}: its project does not have this version of the thorp add-on", scene);
    }
    if (!std::filesystem::exists(project / ".godot/global_script_class_cache.cfg") &&
        !run_godot(project, {"--quiet", "--import"})) {
        fail("{}: Godot could not import its project", scene);
    }
    const std::filesystem::path within = path.lexically_relative(project);
    const std::filesystem::path folder = project / ".godot/thorp/packs" / within;
    std::filesystem::remove_all(folder);
    const bool is_sound = run_godot(project, {"--script", script, "--quit-after", "2", "--",
                                              "res://" + within.string(), folder.string(),
                                              is_strict ? "strict" : "lenient"});
    if (!is_sound || !std::filesystem::exists(folder / "town.pack")) {
        fail("{} is not sound", scene);
    }
    return (folder / "town.pack").string();
}

} // namespace app
