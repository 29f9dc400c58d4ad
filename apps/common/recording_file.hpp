#pragma once

#include "common/files.hpp"
#include "common/town_loader.hpp"

namespace app {

/// Appends a world's recording to a file as it goes, so that a crash loses only its last moment.
class RecordingFile {
public:
    explicit RecordingFile(const std::string& path) : file_(path) {}

    void append(thorp::World& world) {
        thorp_bytes bytes{};
        check(world.take_recording(bytes));
        if (bytes.size > 0) {
            file_.write(view_of(bytes));
            file_.flush();
        }
    }

    /// While the window stays open, no more can be added.
    void finish(thorp::World& world, thorp::Reader& reader) {
        check(reader.mark_recording());
        append(world);
        file_.close();
    }

private:
    OutputFile file_;
};

} // namespace app
