#pragma once

#include "command/csv.hpp"
#include "common/diary.hpp"
#include "common/files.hpp"

#include <fmt/core.h>

namespace app {

/// --diary: a diary's rows as CSV.
class DiaryFile {
public:
    DiaryFile(const std::string& path, thorp::World& world)
        : file_(path), diary_(std::bind_front(&DiaryFile::write_row, this)) {
        file_.write("who,start_s,end_s,activity,place\n");
        diary_.keep_up(world);
    }
    DiaryFile(const DiaryFile&) = delete;
    DiaryFile& operator=(const DiaryFile&) = delete;

    [[nodiscard]] Diary& diary() { return diary_; }

    void close(int64_t milliseconds) {
        diary_.close(milliseconds);
        file_.close();
    }

private:
    void write_row(const std::string& who, int64_t start, int64_t end, const Diary::Doing& doing) {
        file_.write(fmt::format("{},{}.{:03},{}.{:03},{},{}\n", csv_field(who), start / 1000,
                                start % 1000, end / 1000, end % 1000, csv_field(doing.activity),
                                csv_field(doing.place)));
    }

    OutputFile file_;
    Diary diary_;
};

} // namespace app
