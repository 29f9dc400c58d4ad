// The files that a run writes as it goes.
#pragma once

#include "common/files.hpp"
#include "common/town_loader.hpp"

#include <span>
#include <unordered_map>

namespace app {

/// --events: JSON Lines.
class EventLog {
public:
    explicit EventLog(const std::string& path) : file_(path) {}
    void write(const thorp_event& event);
    void close() { file_.close(); }

private:
    OutputFile file_;
};

/// --trace: CSV.
class Trace {
public:
    Trace(const std::string& path, const Json& town_facts);

    /// Bodies have only ids. Their keys come with the events that show them.
    void note(const thorp_event& event);
    void write(int64_t milliseconds, std::span<const thorp_body> bodies);
    void close() { file_.close(); }

private:
    OutputFile file_;
    std::vector<std::string> zones_;
    std::unordered_map<uint64_t, std::string> keys_;
};

} // namespace app
