// The frames that follow the village's save in a recording, without their headings. The first part
// comes last and is left as it is, for what a crash leaves at the end of a file.
#include "base/hash.hpp"
#include "fuzz/targets/parts.hpp"
#include "fuzz/targets/trial.hpp"
#include "fuzz/targets/village.hpp"
#include "fuzz/targets/worlds.hpp"
#include "sim/content/town_source.hpp"

namespace thorp::fuzz {
namespace {

constexpr Time replayed_ms = 2000;
constexpr size_t heading_bytes = 16;

void append_frame(Bytes& recording, std::span<const uint8_t> contents) {
    uint64_t length = uint64_t{~count_of(contents)} << 32U | contents.size();
    uint64_t checksum = hash_bytes(contents);
    BinaryWriter writer(recording);
    writer.field("length", length);
    writer.field("checksum", checksum);
    recording.insert(recording.end(), contents.begin(), contents.end());
}

/// The input that gives this recording.
std::string input_for(std::span<const uint8_t> recording) {
    const std::span<const uint8_t> save = starting_save_of(recording);
    recording = recording.subspan(save.data() + save.size() - recording.data());
    std::string input(heading_bytes, '\0');
    while (!recording.empty()) {
        uint64_t length = 0;
        BinaryReader(recording).field("length", length);
        add_part(input, as_text(recording.subspan(heading_bytes, length & UINT32_MAX)));
        recording = recording.subspan(heading_bytes + (length & UINT32_MAX));
    }
    return input;
}

std::string recording_of(const std::vector<Seal>& seals) {
    Driver::Settings settings = small_settings();
    settings.save = village_save();
    const Owned<thorp_world> start = make_world(village_town(), settings);
    Recorder recorder(*start->driver.begin_read({}), 0);
    recorder.note_zone(*village_town(), *village_town()->zones[1]);
    for (Seal seal : seals) {
        Bytes bytes;
        BinaryWriter writer(bytes);
        describe(writer, seal);
        recorder.on_seal(bytes);
    }
    start->driver.end_read();
    seals.empty() ? recorder.mark(*start->driver.begin_read({}))
                  : recorder.flush(*start->driver.begin_read({}));
    Bytes recording;
    expect(recorder.take(recording), "a recording");
    return input_for(recording);
}

} // namespace

Objection run_replay(std::string_view input) {
    const std::vector<std::string_view> parts = parts_of(input);
    constexpr std::string_view magic = "thorprec";
    Bytes recording(magic.begin(), magic.end());
    append_frame(recording, village_save());
    for (const std::string_view frame : std::span(parts).subspan(1)) {
        append_frame(recording, as_bytes(frame));
    }
    recording.insert(recording.end(), parts[0].begin(), parts[0].end());
    Driver::Settings settings = small_settings();
    settings.save = recording;
    settings.replays = true;
    const Owned<thorp_world> world = make_world(village_town(), settings);
    try_step(*world, replayed_ms);
    try_questions(*world);
    try_saving(*world);
    return Objection(world->driver.replay_fault());
}

Inputs replay_seeds() {
    Inputs seeds{{"hashes", recording_of({})}};
    for (uint64_t seed = 1; seed <= 24; ++seed) {
        seeds["village-" + std::to_string(seed)] = recording_of(village_seals(seed));
    }
    std::vector<Seal> seals = village_seals(0);
    seals.back().commands.push_back(command_bytes(Reload{}));
    seals.back().towns.push_back(patched_village_town()->content.source);
    seeds["reload"] = recording_of(seals);
    return seeds;
}

} // namespace thorp::fuzz
