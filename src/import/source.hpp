// What every importer shares: errors, options, and files that name other files.
#pragma once

#include "thorp/import.h"

#include <nlohmann/json.hpp>

#include <stdexcept>
#include <string>
#include <string_view>

namespace thorp::import {

/// As in the core's lines of sight.
constexpr double eye_height_m = 1.6;

using Json = nlohmann::json;

constexpr size_t max_file_bytes = size_t{256} << 20U;
constexpr uint64_t max_named_bytes = uint64_t{1} << 30U;
constexpr size_t max_nesting = 32;

/// A file is wrong. `line` is 0 if the fault is not on one.
struct FileError : std::runtime_error {
    FileError(size_t at_line, const std::string& cause)
        : std::runtime_error(cause), line(at_line) {}
    size_t line;
};

/// The same, with the file and line in its message.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

[[noreturn]] inline void refuse(const std::string& cause) { throw FileError(0, cause); }

/// Throws unless it is THORP_OK.
void check(thorp_status status);

struct File {
    std::string name;
    std::string contents;
};

/// Runs `read`, and names the file in whatever it throws.
template <class Read> auto blaming(const std::string& name, const Read& read) {
    try {
        return read();
    } catch (const FileError& error) {
        throw Refusal(name + (error.line != 0 ? ":" + std::to_string(error.line) : "") + ": " +
                      error.what());
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        throw Refusal(name + ": a value is missing or of the wrong type: " +
                      std::string(message.substr(message.find(']') + 2)));
    }
}

/// The game's way to the files that a level names.
class Files {
public:
    explicit Files(const thorp_file_reader& reader) : reader_(reader) {}

    /// `path` is as the file `beside` gives it. `what` it is, such as "tileset", is for messages.
    [[nodiscard]] File open(const std::string& beside, std::string path,
                            std::string_view what) const;

private:
    thorp_file_reader reader_;
    mutable uint64_t bytes_read_ = 0; // A small file can name a large one any number of times.
};

/// The body that a scene is baked for, and how finely.
struct Baking {
    double body_radius_m = 0.25;
    double body_height_m = 1.7;
    double step_m = 0.4;
    double slope_degrees = 50;
    double voxel_m = 0.125;
    uint32_t worker_count = 0;
};

/// How to read one level file.
struct Options {
    double cell_m = 1;
    std::string collision;
    double units_per_metre = 1;
    int32_t axes = THORP_AXES_Y_UP;
    bool is_navigation_mesh = false;
    Baking baking{};
};

[[nodiscard]] std::string lower_case(std::string_view text);
/// In lower case, with its dot.
[[nodiscard]] std::string ending_of(std::string_view name);
/// Without folders or ending.
[[nodiscard]] std::string stem_of(std::string_view name);
/// Without a byte-order mark. It refuses UTF-16.
[[nodiscard]] std::string_view plain_text(std::string_view contents);
[[nodiscard]] size_t line_at(std::string_view text, size_t offset);

} // namespace thorp::import
