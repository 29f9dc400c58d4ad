#include "testbed/keeper.hpp"

#include "common/pack_loader.hpp"
#include "testbed/panel.hpp"

#include <fmt/format.h>

namespace testbed {

namespace {

constexpr std::chrono::milliseconds look_interval(250);

template <class Value> bool has_come(const std::future<Value>& future) {
    return future.valid() && future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

} // namespace

Keeper::Keeper(Game& game, app::TownOptions town, std::string save_path,
               const std::string& record_path)
    : game_(game), town_options_(std::move(town)), save_path_(std::move(save_path)),
      stamps_(stamps_now()) {
    if (!record_path.empty()) {
        recording_.emplace(record_path);
    }
}

Keeper::Stamps Keeper::stamps_now() const {
    // A built-in town has no file, and an editor may take one away for a moment.
    std::error_code missing;
    Stamps stamps;
    for (const std::string& file : game_.town.files) {
        stamps.push_back(std::filesystem::last_write_time(file, missing));
    }
    return stamps;
}

template <class Action> void Keeper::try_to(const Action& action) {
    try {
        action();
    } catch (const app::Failure& failure) {
        fmt::print(stderr, "thorp-testbed: {}\n", failure.what());
        game_.say(failure.what());
    }
}

void Keeper::watch_files() {
    if (has_come(baking_)) {
        try_to([&] {
            app::LoadedTown loaded = baking_.get();
            app::check(game_.world.reload(loaded.town));
            if (loaded.files != game_.town.files) { // It may list other maps now.
                game_.town.files = std::move(loaded.files);
                stamps_ = stamps_now();
            }
        });
    }
    if (!baking_.valid() && Clock::now() >= next_look_) {
        next_look_ = Clock::now() + look_interval;
        if (const Stamps stamps = stamps_now(); std::exchange(stamps_, stamps) != stamps) {
            baking_ = std::async(std::launch::async, app::load_town, town_options_);
        }
    }
}

void Keeper::on_event(const thorp_event& event) {
    if (event.kind != THORP_EVENT_RELOADED && event.kind != THORP_EVENT_RESYNCED) {
        return;
    }
    // At once, since the next view is already of the new town.
    game_.town.facts = app::town_of_world(game_.world).facts;
    game_.selected_place.reset();
    game_.camera.zone =
        game_.camera.zone < game_.town.facts.at("zones").size() ? game_.camera.zone : 0;
    new_map_ = game_.asker.ask([](thorp::Reader& reader) {
        return NewMap{app::TownMap(reader), app::patch_lines(reader)};
    });
}

void Keeper::save() {
    if (has_come(writing_)) {
        try_to([&] {
            writing_.get();
            game_.say("saved to " + save_path_);
        });
    }
    if (is_key_struck(SDL_SCANCODE_F5) && !is_saving_ && !writing_.valid()) {
        is_saving_ = game_.world.begin_save() == THORP_OK;
    }
    thorp_bytes bytes{};
    if (const thorp_status status = is_saving_ ? game_.world.take_save(bytes) : THORP_ERROR_BUSY;
        status != THORP_ERROR_BUSY) {
        is_saving_ = false;
        try_to([&] {
            app::check(status);
            writing_ =
                std::async(std::launch::async, app::replace_file, save_path_, app::view_of(bytes));
        });
    }
}

/// The map of a pack shows only the zones that are awake.
void Keeper::follow_zones() {
    if ((app::is_pack(town_options_.name) || game_.network.is_guest()) && !new_map_.valid() &&
        game_.zones->is_object() &&
        std::exchange(awake_zones_, game_.zones->at("awake")) != awake_zones_) {
        new_map_ =
            game_.asker.ask([](thorp::Reader& reader) { return NewMap{app::TownMap(reader), {}}; });
    }
}

bool Keeper::update() {
    if (recording_) {
        recording_->append(game_.world);
    }
    save();
    watch_files();
    follow_zones();
    if (!has_come(new_map_)) {
        return false;
    }
    NewMap fresh = new_map_.get();
    const app::Spot middle = game_.map.extent_of(game_.camera.zone).middle();
    game_.map = std::move(fresh.map);
    if (fresh.changes) {
        game_.say(fmt::format("reloaded. {}", fmt::join(*fresh.changes, "; ")));
    } else if (game_.followed.bits == 0 &&
               game_.map.extent_of(game_.camera.zone).middle() != middle) {
        game_.show_zone(game_.camera.zone);
    }
    return true;
}

void Keeper::finish() {
    if (recording_) {
        thorp::Reader reader;
        app::check(game_.world.begin_read(UINT32_MAX, reader));
        recording_->finish(game_.world, reader);
    }
}

} // namespace testbed
