// Small towns and worlds for the targets, made from the inside so that they are quick to make.
#pragma once

#include "api/handles.hpp"
#include "fuzz/targets/targets.hpp"

namespace thorp::fuzz {

/// Runs `work` as the API would. Gives the message of an InputError that it throws.
[[nodiscard]] Objection objection_to(FunctionRef<void()> work);

/// Throws InputError as soon as `make` holds more memory than a small town needs. A town may be
/// far larger than that, but then one input would take the time of thousands.
[[nodiscard]] Shared<Town> make_small_town(FunctionRef<Town()> make);
/// As `compile_content` and baking, with the built-in rules parsed only once.
[[nodiscard]] Shared<Town> compile_small_town(std::span<const SourceFile> files,
                                              const LevelSource& level = {});

[[nodiscard]] Driver::Settings small_settings();
[[nodiscard]] Owned<thorp_world> make_world(Shared<Town> town, const Driver::Settings& settings);

/// Gives a town a few people and an observer, and tries how they live.
void try_town(const Shared<Town>& town);

} // namespace thorp::fuzz
