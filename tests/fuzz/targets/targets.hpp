// Each parser as a plain function of bytes. docs/fuzzing.md says what each one's input looks like.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace thorp::fuzz {

/// Why an input was refused; empty if it was taken. Anything else that happens to a target is a
/// fault: a crash, a hang or an exception.
using Objection = std::string;
/// By name.
using Inputs = std::map<std::string, std::string>;

enum class Form : uint8_t { binary, text };

struct Target {
    std::string_view name;
    Form form;
    Objection (*run)(std::string_view input);
    Inputs (*make_seeds)() = nullptr;
    /// A mutation that knows the input's fields. It may leave the input as it is.
    void (*alter_field)(std::string& input, uint64_t random_seed) = nullptr;

    /// Those that it makes, and those in tests/fuzz/seeds/. None of them is refused.
    [[nodiscard]] Inputs seeds() const;
    /// Those that once showed a fault, from tests/fuzz/kept/.
    [[nodiscard]] Inputs kept() const;
};

[[nodiscard]] std::span<const Target> targets();

Objection run_save(std::string_view input);
Inputs save_seeds();
void alter_saved_field(std::string& input, uint64_t random_seed);
Objection run_replay(std::string_view input);
Inputs replay_seeds();
Objection run_pack(std::string_view input);
Inputs pack_seeds();
void alter_packed_field(std::string& input, uint64_t random_seed);
Objection run_messages(std::string_view input);
Inputs message_seeds();
Objection run_script(std::string_view input);
Objection run_language(std::string_view input);
Objection run_passage(std::string_view input);
Inputs passage_seeds();
Objection run_town(std::string_view input);
Inputs town_seeds();
Objection run_level(std::string_view input);
Inputs scene_seeds();
Objection run_realm(std::string_view input);
Inputs realm_seeds();

} // namespace thorp::fuzz
