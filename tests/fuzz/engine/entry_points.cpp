// What libFuzzer calls. THORP_FUZZ_TARGET names the target; without it, the program lists them.
// With THORP_FUZZ_SEEDS too, it only writes the target's seeds into that folder.
#include "fuzz/engine/mutations.hpp"

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

// NOLINTBEGIN(concurrency-mt-unsafe, readability-identifier-naming): there is one thread at the
// start, and libFuzzer names the functions.
namespace {

using thorp::fuzz::Target;

const Target* chosen_target = nullptr;
bool tells_objections = false;

const Target& find_target(const char* name) {
    for (const Target& target : thorp::fuzz::targets()) {
        if (name == nullptr) {
            std::puts(std::string(target.name).c_str());
        } else if (target.name == name) {
            return target;
        }
    }
    if (name != nullptr) {
        std::fprintf(stderr, "there is no target '%s'\n", name);
    }
    std::exit(name != nullptr ? 2 : 0);
}

void write_seeds(const Target& target, const std::filesystem::path& folder) {
    for (const thorp::fuzz::Inputs& inputs : {target.seeds(), target.kept()}) {
        for (const auto& [name, contents] : inputs) {
            std::ofstream(folder / name, std::ios::binary) << contents;
        }
    }
}

} // namespace

extern "C" {

size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most_bytes);

int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    chosen_target = &find_target(std::getenv("THORP_FUZZ_TARGET"));
    tells_objections = std::getenv("THORP_FUZZ_TELL") != nullptr;
    if (const char* folder = std::getenv("THORP_FUZZ_SEEDS")) {
        write_seeds(*chosen_target, folder);
        std::exit(0);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const std::string objection = chosen_target->run({reinterpret_cast<const char*>(data), size});
    if (tells_objections) {
        std::fprintf(stderr, "%s\n", objection.empty() ? "taken" : objection.c_str());
    }
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most_bytes, unsigned seed) {
    std::minstd_rand random(seed);
    std::string input(data, data + size);
    if (chosen_target->alter_field != nullptr && random() % 3 != 0) {
        chosen_target->alter_field(input, random());
    } else if (random() % 4 != 0) {
        thorp::fuzz::mutate(input, chosen_target->form, random);
    } else {
        return LLVMFuzzerMutate(data, size, most_bytes);
    }
    return input.copy(reinterpret_cast<char*>(data), most_bytes);
}
}
// NOLINTEND(concurrency-mt-unsafe, readability-identifier-naming)
