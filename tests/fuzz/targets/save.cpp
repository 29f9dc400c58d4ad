// A tag, and then either a state of the village or a whole save without its checksum.
#include "fuzz/targets/field_alterer.hpp"
#include "fuzz/targets/parts.hpp"
#include "fuzz/targets/trial.hpp"
#include "fuzz/targets/village.hpp"
#include "fuzz/targets/worlds.hpp"

namespace thorp::fuzz {
namespace {

constexpr char state_tag = 's';
constexpr char patched_state_tag = 'p';
constexpr char save_file_tag = 'f';
constexpr uint64_t saved_field_names = 300;

void try_save(const Shared<Town>& town, const Bytes& save, bool is_patched) {
    Driver::Settings settings = small_settings();
    settings.save = save;
    const Owned<thorp_world> world = make_world(town, settings);
    if (is_patched) {
        world->driver.reload(patched_village_town());
    }
    try_living(*world);
}

} // namespace

Objection run_save(std::string_view input) {
    const char tag = take_tag(input);
    const Shared<Town>& town = village_town();
    return objection_to([&] {
        if (tag != save_file_tag) {
            try_save(town, pack_save(*town, {}, as_bytes(input), Packing::none),
                     tag == patched_state_tag);
            return;
        }
        Bytes save(input.begin(), input.end());
        append_checksum(save);
        try_save(make_small_town([&] { return OpenSave(save).town(); }), save, false);
    });
}

void alter_saved_field(std::string& input, uint64_t random_seed) {
    struct Silence final : EventSink {
        void emit(Time /*time*/, const Event& /*event*/) override {}
    } silence;
    SerialJobs jobs;
    const Shared<Town>& town = village_town();
    std::string_view state = input;
    const char tag = take_tag(state);
    static_cast<void>(objection_to([&] {
        World world(town, {jobs, silence});
        BinaryReader reader(as_bytes(state));
        read_state(world, reader);
        Bytes altered;
        FieldAlterer alterer(altered, random_seed, saved_field_names);
        for (Subsystem* subsystem : world.subsystems()) {
            subsystem->describe_state(alterer);
        }
        input = tag + as_text(altered);
    }));
}

Inputs save_seeds() {
    Inputs seeds;
    for (uint64_t seed = 1; seed <= 16; ++seed) {
        const char tag = seed % 4 == 0 ? patched_state_tag : state_tag;
        seeds["village-" + std::to_string(seed)] = tag + as_text(village_state(seed));
    }
    Bytes file = pack_save(*village_town(), {}, village_state(0));
    file.resize(file.size() - sizeof(uint64_t));
    seeds["file"] = save_file_tag + as_text(file);
    return seeds;
}

} // namespace thorp::fuzz
