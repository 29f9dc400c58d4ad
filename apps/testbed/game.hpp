// The testbed uses thorp as a game would. In a frame it only sends commands, drains the lanes under
// a time budget, and copies the view.
#pragma once

#include "common/network.hpp"
#include "testbed/actors.hpp"
#include "testbed/asker.hpp"
#include "testbed/camera.hpp"

#include <set>

namespace testbed {

using app::Json;

class Game {
public:
    Game(const app::TownOptions& town_options, const app::WorldOptions& world_options,
         const app::NetworkOptions& network_options, bool records);

    /// Does the frame's traffic with thorp, and passes each event to `on_event`.
    void update(double seconds, const std::function<void(const thorp_event&)>& on_event);

    void set_speed(double new_speed);
    void toggle_pause();
    void step();
    void sleep_till_morning();
    /// Adds the avatar, or moves it there at once.
    void drop_avatar(Spot at);
    /// The same, but through walls and to any zone, and the camera goes with it. Only an avatar
    /// that is new takes the `facing`.
    void bring_avatar(const thorp_position& position, double facing);
    /// `velocity` is in metres a second. The first step adds the avatar in the middle of the
    /// screen.
    void walk_avatar(Spot velocity, double seconds);
    /// Gives one person an order. They must not be held by another owner than the empty one.
    void order(thorp_person_id person, thorp_order_def def);
    /// A full lane is no error, nor is a person who has just gone.
    static void sent(thorp_status status);
    void select(thorp_person_id person);
    void show_zone(uint32_t zone);
    void say(std::string_view message);

    app::Network network;
    app::LoadedTown town;
    thorp::World world;
    app::TownMap map;
    Asker asker{world};
    thorp::View view;
    Actors actors;
    Camera camera;

    double speed = 1;
    bool paused = false;
    thorp_person_id avatar{};
    thorp_person_id selected{};
    std::optional<uint32_t> selected_place;
    thorp_person_id followed{};
    Answer<std::optional<thorp_where>> selected_where;
    Answer<Json> zones; ///< thorp_reader_zones.
    std::set<std::string> overlays;
    double frame_milliseconds = 0; ///< This thread's work, smoothed.

private:
    void drain_lanes(const std::function<void(const thorp_event&)>& on_event);
    void follow(double seconds);
    void follow_buildings();
    void move_observer();
    void add_avatar(const thorp_position& position, double facing);
    void pose_avatar(Spot at, double facing, double z);

    std::string avatar_key_ = "you";
    bool avatar_is_asked_for_ = false;
    bool places_have_changed_ = false;
    std::future<std::vector<app::MapPlace>> new_places_;
    Spot avatar_target_;
};

} // namespace testbed
