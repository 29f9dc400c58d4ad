#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace app {

constexpr size_t max_file_bytes = size_t{2} << 30U;

[[nodiscard]] std::string read_file(const std::string& path);

struct Line {
    size_t number = 0;
    std::string_view text;
};

/// The lines that are not blank, without a byte-order mark or their endings. `path` is for errors.
[[nodiscard]] std::vector<Line> lines_of(std::string_view text, const std::string& path);

/// A file that is written as a run goes. Every failure to write, a full disk included, is reported.
class OutputFile {
public:
    explicit OutputFile(std::string path);
    void write(std::string_view text);
    /// So that what is written outlasts this process.
    void flush();
    /// Likewise, the machine.
    void commit();
    void close();

private:
    void insist(bool has_worked) const;

    std::string path_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

/// Fails now if `replace_file` could not work later, so that a long run is not lost.
void check_can_replace(const std::string& path);

/// Writes beside the file and then renames, so whatever happens, the old file or the new is whole.
void replace_file(const std::string& path, std::string_view contents);

} // namespace app
