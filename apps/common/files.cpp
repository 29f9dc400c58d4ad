#include "common/files.hpp"

#include "common/failure.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>

namespace app {
namespace {

std::string last_system_error() { return std::generic_category().message(errno); }
std::string draft_of(const std::string& path) {
    return fmt::format("{}.{}.partial", path, getpid());
}

/// A rename lasts only once its folder has been written too.
void commit_folder_of(const std::filesystem::path& file) {
    if (const int folder = open((file.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC);
        folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

/// So that a link is written through, and not replaced.
std::string target_of(const std::string& path) {
    std::error_code error;
    const std::filesystem::path target = std::filesystem::is_symlink(path, error)
                                             ? std::filesystem::weakly_canonical(path, error)
                                             : "";
    return target.empty() ? path : target.string();
}

/// Such as /dev/null or a pipe, which a rename must not replace.
bool is_special(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored) &&
           !std::filesystem::is_regular_file(path, ignored);
}

} // namespace

std::string read_file(const std::string& path) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                               std::fclose);
    if (file == nullptr) {
        fail("{}: cannot be opened: {}", path, last_system_error());
    }
    std::error_code unknown;
    if (const uintmax_t size = std::filesystem::file_size(path, unknown);
        !unknown && size > max_file_bytes) {
        fail("{}: is larger than the limit of {} bytes", path, max_file_bytes);
    }
    std::string contents;
    std::array<char, 65536> piece{};
    while (std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
        const size_t size = std::fread(piece.data(), 1, piece.size(), file.get());
        if (contents.size() + size > max_file_bytes) {
            fail("{}: is larger than the limit of {} bytes", path, max_file_bytes);
        }
        contents.append(piece.data(), size);
    }
    if (std::ferror(file.get()) != 0) {
        fail("{}: cannot be read: {}", path, last_system_error());
    }
    return contents;
}

std::vector<Line> lines_of(std::string_view text, const std::string& path) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        fail("{}: the file is UTF-16; save it as UTF-8", path);
    }
    text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    std::vector<Line> lines;
    for (size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(line.size());
        text.remove_prefix(std::min<size_t>(text.size(), text.starts_with("\r\n") ? 2 : 1));
        if (line.find_first_not_of(" \t") != std::string_view::npos) {
            lines.push_back({number, line});
        }
    }
    return lines;
}

OutputFile::OutputFile(std::string path)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "wb"), std::fclose) {
    insist(file_ != nullptr);
}

void OutputFile::insist(bool has_worked) const {
    if (!has_worked) {
        fail("{}: cannot be written: {}", path_, last_system_error());
    }
}

void OutputFile::write(std::string_view text) {
    insist(std::fwrite(text.data(), 1, text.size(), file_.get()) == text.size());
}

void OutputFile::flush() { insist(std::fflush(file_.get()) == 0); }

void OutputFile::commit() {
    flush();
    insist(fsync(fileno(file_.get())) == 0);
}

void OutputFile::close() { insist(std::fclose(file_.release()) == 0); }

void check_can_replace(const std::string& path) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) {
        fail("{}: is a folder", path);
    }
    if (!is_special(path)) {
        OutputFile(draft_of(path)).close();
        std::filesystem::remove(draft_of(path), ignored);
    }
}

void replace_file(const std::string& path, std::string_view contents) {
    if (is_special(path)) {
        OutputFile file(path);
        file.write(contents);
        file.close();
        return;
    }
    const std::string target = target_of(path);
    std::error_code error;
    try {
        OutputFile file(draft_of(target));
        file.write(contents);
        file.commit();
        file.close();
        std::filesystem::rename(draft_of(target), target, error);
        if (error) {
            fail("{}: cannot be replaced: {}", path, error.message());
        }
    } catch (const Failure&) {
        std::filesystem::remove(draft_of(target), error);
        throw;
    }
    commit_folder_of(target);
}

} // namespace app
