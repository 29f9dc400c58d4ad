#include "testbed/game.hpp"

#include "common/calendar.hpp"

namespace testbed {
namespace {

constexpr std::chrono::microseconds background_budget(500);
constexpr double morning_hour = 6.5;
constexpr double widest_observer_m = 600;

thorp::World create_threaded_world(const thorp::Town& town, const app::WorldOptions& options,
                                   const app::Network& network, bool records) {
    constexpr int64_t hash_milliseconds = 60000;
    thorp::WorldDef def;
    def.flags = THORP_WORLD_THREADED | (records ? THORP_WORLD_RECORDS : 0);
    def.hash_milliseconds = hash_milliseconds;
    def.worker_count = options.workers;
    network.prepare(def);
    return network.is_guest() ? network.join(def) : app::create_world(town, options, def);
}

app::TownMap read_map(thorp::World& world) {
    thorp::Reader reader;
    app::check(world.begin_read(UINT32_MAX, reader));
    return app::TownMap(reader);
}

} // namespace

Game::Game(const app::TownOptions& town_options, const app::WorldOptions& world_options,
           const app::NetworkOptions& network_options, bool records)
    : network(network_options),
      town(network.is_guest() ? app::LoadedTown() : app::load_town(town_options)),
      world(create_threaded_world(town.town, world_options, network, records)),
      map(read_map(world)) {
    app::check(world.set_profiling(true));
    if (network.is_guest()) {
        town = app::town_of_world(world);
        avatar_key_ = "player-" + asker.ask(app::session_of).get().at("player").dump();
        return;
    }
    avatar = asker
                 .ask([this](thorp::Reader& reader) {
                     thorp_person_id saved{};
                     return reader.find_person(avatar_key_, saved) == THORP_OK ? saved
                                                                               : thorp_person_id{};
                 })
                 .get();
}

void Game::update(double seconds, const std::function<void(const thorp_event&)>& on_event) {
    drain_lanes(on_event);
    actors.update(world, view, speed, seconds);
    constexpr int where_interval_milliseconds = 50;
    if (selected.bits != 0) {
        selected_where.refresh(
            asker, where_interval_milliseconds, [person = selected](thorp::Reader& reader) {
                thorp::Where where;
                return reader.where(person, where) == THORP_OK ? std::optional<thorp_where>(where)
                                                               : std::nullopt;
            });
    }
    constexpr int zones_interval_milliseconds = 100;
    zones.refresh(asker, zones_interval_milliseconds,
                  [](thorp::Reader& reader) { return app::ask(reader, &thorp::Reader::zones); });
    follow(seconds);
    move_observer();
    follow_buildings();
}

void Game::follow_buildings() {
    if (new_places_.valid() &&
        new_places_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        map.places = new_places_.get();
    }
    if (!new_places_.valid() && std::exchange(places_have_changed_, false)) {
        new_places_ = asker.ask([](thorp::Reader& reader) { return app::TownMap(reader).places; });
    }
}

void Game::drain_lanes(const std::function<void(const thorp_event&)>& on_event) {
    std::array<thorp_event, 64> page{};
    const auto take_page = [&](int32_t lane) {
        uint32_t count = 0;
        app::check(world.take_events(lane, page.data(), page.size(), count));
        for (const thorp_event& event : std::span(page).first(count)) {
            if (event.kind == THORP_EVENT_PERSON_ADDED &&
                thorp::view_of(event.person_key) == avatar_key_) {
                followed = avatar = event.person;
            } else if (event.kind == THORP_EVENT_COMMAND_FAILED) {
                avatar_is_asked_for_ = false;
            } else if (event.kind == THORP_EVENT_PERSON_REMOVED &&
                       event.person.bits == avatar.bits) {
                avatar = {};
                avatar_is_asked_for_ = false;
            }
            places_have_changed_ = places_have_changed_ || event.kind == THORP_EVENT_RESYNCED ||
                                   event.kind == THORP_EVENT_BUILT ||
                                   event.kind == THORP_EVENT_BUILDING_CHANGED;
            on_event(event);
        }
        return count > 0;
    };
    while (take_page(THORP_LANE_CRUCIAL)) {
    }
    const Clock::time_point deadline = Clock::now() + background_budget;
    while (take_page(THORP_LANE_BACKGROUND) && Clock::now() < deadline) {
    }
}

void Game::follow(double seconds) {
    constexpr double lag_s = 0.15;
    std::optional<thorp_position> target;
    if (const Actor* actor = actors.find(followed)) {
        target = app::position_at(actor->shown.at, actor->body.zone, actor->body.at.z);
    } else if (const std::optional<thorp_where>& where = *selected_where;
               where && followed.bits != 0 && followed.bits == selected.bits) {
        target = where->position;
    }
    if (target) {
        const bool same_zone = std::exchange(camera.zone, target->zone) == target->zone;
        camera.centre += (app::spot_of(target->at) - camera.centre) *
                         (same_zone ? seconds / (seconds + lag_s) : 1);
        camera.storey = camera.shows(target->zone, target->at.z) ? camera.storey : std::nullopt;
    }
}

void Game::move_observer() {
    // In steps, so that a smooth zoom is not a command every frame.
    constexpr double step = 1.25;
    thorp::ObserveDef def;
    def.key = thorp::text("testbed");
    def.position = app::position_at(camera.centre, camera.zone);
    def.radius =
        std::min(widest_observer_m,
                 std::pow(step, std::ceil(std::log(camera.reach_m() + 2) / std::log(step))));
    // A reload may have taken the zone away a moment ago.
    if (const thorp_status status = world.observe(def); status != THORP_ERROR_BAD_ARGUMENT) {
        sent(status);
    }
}

void Game::set_speed(double new_speed) {
    speed = std::clamp(new_speed, 0.25, 256.0);
    app::check(world.set_speed(paused ? 0 : speed));
}

void Game::toggle_pause() {
    paused = !paused;
    set_speed(speed);
}

void Game::step() {
    if (!paused) {
        toggle_pause();
    }
    app::check(world.request_tick());
}

void Game::sleep_till_morning() {
    sent(world.skip_to_hour(morning_hour * app::Calendar(town.facts).clock_scale));
    if (paused) {
        toggle_pause();
    }
    say("you sleep till morning");
}

void Game::drop_avatar(Spot at) {
    avatar_target_ = at;
    if (avatar.bits != 0) {
        pose_avatar(at, 0, camera.storey.value_or(0));
    } else {
        add_avatar(app::position_at(at, camera.zone, camera.storey.value_or(0)), 0);
    }
}

void Game::bring_avatar(const thorp_position& position, double facing) {
    avatar_target_ = app::spot_of(position.at);
    camera.zone = position.zone;
    followed = avatar;
    if (avatar.bits != 0) {
        sent(world.warp(thorp::by_id(avatar), position));
    } else {
        add_avatar(position, facing);
    }
}

void Game::add_avatar(const thorp_position& position, double facing) {
    if (!std::exchange(avatar_is_asked_for_, true)) {
        thorp::PersonDef def;
        def.key = thorp::text(avatar_key_);
        def.flags = THORP_PERSON_AVATAR;
        def.position = position;
        def.facing = facing;
        sent(world.add_person(def));
    }
}

void Game::walk_avatar(Spot velocity, double seconds) {
    const Actor* actor = actors.find(avatar);
    if (actor == nullptr) {
        if (avatar.bits == 0) {
            drop_avatar(camera.centre);
        }
        return;
    }
    followed = avatar;
    camera.zone = actor->body.zone;
    // The view lags by up to a tick. Beyond that, a wall has stopped the avatar, and so us too.
    const double most_lead_m =
        std::min(2.5, std::abs(velocity) * (view.tick_milliseconds / 1000.0 + 2 * seconds));
    const Spot lead = avatar_target_ + velocity * seconds - actor->to.at;
    avatar_target_ =
        actor->to.at + lead * std::min(1.0, most_lead_m / std::max(std::abs(lead), 1e-9));
    pose_avatar(avatar_target_, std::arg(velocity), actor->body.at.z);
}

void Game::pose_avatar(Spot at, double facing, double z) {
    thorp::PoseDef def;
    def.who = thorp::by_id(avatar);
    def.flags = THORP_POSE_KEEP_ON_FLOOR;
    def.position = app::position_at(at, camera.zone, z);
    def.facing = facing;
    sent(world.pose(def));
}

void Game::sent(thorp_status status) {
    app::check(status == THORP_ERROR_BUSY || status == THORP_ERROR_STALE_ID ? THORP_OK : status);
}

void Game::order(thorp_person_id person, thorp_order_def def) {
    const thorp_person_ref who = thorp::by_id(person);
    def.who = &who;
    sent(world.order(def));
}

void Game::select(thorp_person_id person) {
    selected = person;
    selected_place.reset();
    selected_where = {};
}

void Game::show_zone(uint32_t zone) {
    followed = {};
    camera.zone = zone;
    camera.storey.reset();
    camera.fit(map.settled_part_of(zone));
}

void Game::say(std::string_view message) {
    thorp::LogDef def;
    def.slot = 1;
    def.text = thorp::text(message);
    app::check(world.log(def));
}

} // namespace testbed
