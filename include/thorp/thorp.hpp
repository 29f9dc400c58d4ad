// The C API for C++17 and later: owning handles, and definitions that start out valid. It adds no
// behaviour, and needs neither exceptions nor RTTI. The C headers say what each call does.
#pragma once

#include "thorp/thorp.h"

#include <string_view>
#include <utility>

namespace thorp { // NOLINT(modernize-concat-nested-namespaces): C++17 cannot, with `inline`.

// An inline namespace keeps these apart from the library's own classes in a static build.
inline namespace v1 {

using Status = thorp_status;

inline thorp_text text(std::string_view string) noexcept { return {string.data(), string.size()}; }
inline std::string_view view_of(thorp_text string) noexcept {
    return {string.data, static_cast<size_t>(string.size)};
}
inline thorp_person_ref by_key(std::string_view key) noexcept { return {{0}, text(key)}; }
inline thorp_person_ref by_id(thorp_person_id id) noexcept { return {id, {nullptr, 0}}; }

/// A C struct that its `_init` function has filled.
template <class Struct, void (*Initialise)(Struct*, uint32_t)> struct Initialised : Struct {
    Initialised() noexcept : Struct() { Initialise(this, sizeof(Struct)); }
};

using LevelDef = Initialised<thorp_level_def, thorp_level_def_init>;
using OutlineDef = Initialised<thorp_outline_def, thorp_outline_def_init>;
using PolygonDef = Initialised<thorp_polygon_def, thorp_polygon_def_init>;
using LinkDef = Initialised<thorp_link_def, thorp_link_def_init>;
using TownDef = Initialised<thorp_town_def, thorp_town_def_init>;
using WorldDef = Initialised<thorp_world_def, thorp_world_def_init>;
using ObserveDef = Initialised<thorp_observe_def, thorp_observe_def_init>;
using PersonDef = Initialised<thorp_person_def, thorp_person_def_init>;
using OrderDef = Initialised<thorp_order_def, thorp_order_def_init>;
using GatheringDef = Initialised<thorp_gathering_def, thorp_gathering_def_init>;
using FactDef = Initialised<thorp_fact_def, thorp_fact_def_init>;
using IncidentDef = Initialised<thorp_incident_def, thorp_incident_def_init>;
using HoldDef = Initialised<thorp_hold_def, thorp_hold_def_init>;
using PlaceDef = Initialised<thorp_place_def, thorp_place_def_init>;
using ThingDef = Initialised<thorp_thing_def, thorp_thing_def_init>;
using ObstacleDef = Initialised<thorp_obstacle_def, thorp_obstacle_def_init>;
using PoseDef = Initialised<thorp_pose_def, thorp_pose_def_init>;
using DrawDef = Initialised<thorp_draw_def, thorp_draw_def_init>;
using BakeDef = Initialised<thorp_bake_def, thorp_bake_def_init>;
using JoinDef = Initialised<thorp_join_def, thorp_join_def_init>;
using JoinProgress = Initialised<thorp_join_progress, thorp_join_progress_init>;
using LogDef = Initialised<thorp_log_def, thorp_log_def_init>;
using Where = Initialised<thorp_where, thorp_where_init>;
using View = Initialised<thorp_view, thorp_view_init>;

/// Owns a C handle, or nothing.
template <class Object, void (*Destroy)(Object*)> class Handle {
public:
    Handle() = default;
    explicit Handle(Object* adopted) noexcept : handle_(adopted) {}
    Handle(Handle&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() { Destroy(handle_); }

    [[nodiscard]] Object* get() const noexcept { return handle_; }
    explicit operator bool() const noexcept { return handle_ != nullptr; }

    /// Destroys what it holds, and gives the place for a C call to put another.
    [[nodiscard]] Object** put() noexcept {
        Destroy(std::exchange(handle_, nullptr));
        return &handle_;
    }

private:
    Object* handle_ = nullptr;
};

class Level : public Handle<thorp_level, thorp_level_destroy> {
public:
    using Handle::Handle;
    [[nodiscard]] Status create(const thorp_level_def& def) noexcept {
        return thorp_level_create(&def, put());
    }
    [[nodiscard]] Status add_zone(std::string_view key, double widest_margin,
                                  uint32_t& zone) noexcept {
        return thorp_level_add_zone(get(), text(key), widest_margin, &zone);
    }
    [[nodiscard]] Status add_outline(const thorp_outline_def& def) noexcept {
        return thorp_level_add_outline(get(), &def);
    }
    [[nodiscard]] Status add_polygon(const thorp_polygon_def& def) noexcept {
        return thorp_level_add_polygon(get(), &def);
    }
    [[nodiscard]] Status add_link(const thorp_link_def& def) noexcept {
        return thorp_level_add_link(get(), &def);
    }
};

class Town : public Handle<thorp_town, thorp_town_destroy> {
public:
    using Handle::Handle;
    [[nodiscard]] Status create(const thorp_town_def& def) noexcept {
        return thorp_town_create(&def, put());
    }
    [[nodiscard]] Status facts(thorp_text& json) const noexcept {
        return thorp_town_facts(get(), &json);
    }
    [[nodiscard]] Status problems(thorp_text& json) const noexcept {
        return thorp_town_problems(get(), &json);
    }
    [[nodiscard]] Status bake(const thorp_bake_def& def) const noexcept {
        return thorp_town_bake(get(), &def);
    }
    [[nodiscard]] Status key(int32_t list, uint32_t number, thorp_text& key) const noexcept {
        return thorp_town_key(get(), list, number, &key);
    }
    [[nodiscard]] Status find_zone(std::string_view key, uint32_t& zone) const noexcept {
        return thorp_town_find_zone(get(), text(key), &zone);
    }
};

class Join : public Handle<thorp_join, thorp_join_destroy> {
public:
    using Handle::Handle;
    [[nodiscard]] Status create(const thorp_join_def& def) noexcept {
        return thorp_join_create(&def, put());
    }
    [[nodiscard]] Status update(thorp_join_progress* progress = nullptr) noexcept {
        return thorp_join_update(get(), progress);
    }
};

class Audience : public Handle<thorp_audience, thorp_audience_destroy> {
public:
    using Handle::Handle;
    [[nodiscard]] Status create(const thorp_allocator* allocator = nullptr) noexcept {
        return thorp_audience_create(allocator, put());
    }
    [[nodiscard]] Status update(const thorp_position& centre, double radius,
                                const thorp_body* bodies, uint32_t count,
                                thorp_interest& interest) noexcept {
        return thorp_audience_update(get(), &centre, radius, bodies, count, sizeof *bodies,
                                     &interest);
    }
    [[nodiscard]] bool hears(const thorp_event& event) const noexcept {
        return thorp_audience_hears(get(), &event) != 0;
    }
};

using OpenFile = Handle<thorp_open_file, thorp_open_file_close>;

/// A read window, which ends with this object.
class Reader : public Handle<thorp_reader, thorp_reader_end> {
public:
    using Handle::Handle;
    [[nodiscard]] Status summary(thorp_text& json) noexcept {
        return thorp_reader_summary(get(), &json);
    }
    [[nodiscard]] Status dump(thorp_text& json) noexcept { return thorp_reader_dump(get(), &json); }
    [[nodiscard]] Status save(thorp_bytes& bytes) noexcept {
        return thorp_reader_save(get(), &bytes);
    }
    [[nodiscard]] Status find_person(std::string_view key, thorp_person_id& person) noexcept {
        return thorp_reader_find_person(get(), text(key), &person);
    }
    [[nodiscard]] Status find_route(const thorp_position& from, const thorp_position& to,
                                    thorp_route& route) noexcept {
        return thorp_reader_find_route(get(), &from, &to, &route);
    }
    [[nodiscard]] Status find_place(std::string_view key, uint32_t& place) noexcept {
        return thorp_reader_find_place(get(), text(key), &place);
    }
    [[nodiscard]] Status where(thorp_person_id person, thorp_where& answer) noexcept {
        return thorp_reader_where(get(), person, &answer);
    }
    [[nodiscard]] Status people_near(const thorp_position& centre, double radius,
                                     thorp_people& people) noexcept {
        return thorp_reader_people_near(get(), &centre, radius, &people);
    }
    [[nodiscard]] Status people_at(uint32_t place, thorp_people& people) noexcept {
        return thorp_reader_people_at(get(), place, &people);
    }
    [[nodiscard]] Status people_named(std::string_view part, uint32_t most,
                                      thorp_people& people) noexcept {
        return thorp_reader_people_named(get(), text(part), most, &people);
    }
    [[nodiscard]] Status people_tagged(std::string_view tag, thorp_people& people) noexcept {
        return thorp_reader_people_tagged(get(), text(tag), &people);
    }
    [[nodiscard]] Status things(const thorp_position& centre, double radius,
                                thorp_text& json) noexcept {
        return thorp_reader_things(get(), &centre, radius, &json);
    }
    [[nodiscard]] Status variable(std::string_view key, double& value) noexcept {
        return thorp_reader_variable(get(), text(key), &value);
    }
    [[nodiscard]] Status identify(thorp_person_id person, thorp_text& json) noexcept {
        return thorp_reader_identify(get(), person, &json);
    }
    [[nodiscard]] Status explain(thorp_person_id person, thorp_text& json) noexcept {
        return thorp_reader_explain(get(), person, &json);
    }
    [[nodiscard]] Status life(thorp_person_id person, thorp_text& json) noexcept {
        return thorp_reader_life(get(), person, &json);
    }
    [[nodiscard]] Status opinion(thorp_person_id person, thorp_person_id of,
                                 double& opinion) noexcept {
        return thorp_reader_opinion(get(), person, of, &opinion);
    }
    [[nodiscard]] Status standing(std::string_view faction, thorp_person_id of,
                                  double& standing) noexcept {
        return thorp_reader_standing(get(), text(faction), of, &standing);
    }
    [[nodiscard]] Status incident(std::string_view key, thorp_text& json) noexcept {
        return thorp_reader_incident(get(), text(key), &json);
    }
    [[nodiscard]] Status ledger(thorp_text& json) noexcept {
        return thorp_reader_ledger(get(), &json);
    }
    [[nodiscard]] Status census(uint64_t& cursor, uint32_t most, thorp_text& lines) noexcept {
        return thorp_reader_census(get(), &cursor, most, &lines);
    }
    [[nodiscard]] Status doings(uint64_t& cursor, uint32_t most, thorp_text& lines) noexcept {
        return thorp_reader_doings(get(), &cursor, most, &lines);
    }
    [[nodiscard]] Status patch_report(thorp_text& json) noexcept {
        return thorp_reader_patch_report(get(), &json);
    }
    [[nodiscard]] Status mark_recording() noexcept { return thorp_reader_mark_recording(get()); }
    [[nodiscard]] Status zones(thorp_text& json) noexcept {
        return thorp_reader_zones(get(), &json);
    }
    [[nodiscard]] Status session(thorp_text& json) noexcept {
        return thorp_reader_session(get(), &json);
    }
    [[nodiscard]] Status divergence(thorp_bytes& own, thorp_bytes& hosts) noexcept {
        return thorp_reader_divergence(get(), &own, &hosts);
    }
    [[nodiscard]] Status map(thorp_text& json) noexcept { return thorp_reader_map(get(), &json); }
    [[nodiscard]] Status statistics(thorp_text& json) noexcept {
        return thorp_reader_statistics(get(), &json);
    }
    [[nodiscard]] Status trace(thorp_text& json) noexcept {
        return thorp_reader_trace(get(), &json);
    }
    [[nodiscard]] Status draw(const thorp_draw_def& def, thorp_shape* shapes, uint32_t capacity,
                              uint32_t& count) noexcept {
        return thorp_reader_draw(get(), &def, shapes, capacity, sizeof *shapes, &count);
    }
    [[nodiscard]] Status can_see(const thorp_position& from, const thorp_position& to,
                                 uint32_t& visible) noexcept {
        return thorp_reader_can_see(get(), &from, &to, &visible);
    }
};

class World : public Handle<thorp_world, thorp_world_destroy> {
public:
    using Handle::Handle;
    [[nodiscard]] Status create(const thorp_world_def& def) noexcept {
        return thorp_world_create(&def, put());
    }
    [[nodiscard]] Status step(int64_t milliseconds) noexcept {
        return thorp_world_step(get(), milliseconds);
    }
    [[nodiscard]] Status set_speed(double speed) noexcept {
        return thorp_world_set_speed(get(), speed);
    }
    [[nodiscard]] Status set_budget(double share_of_core) noexcept {
        return thorp_world_set_budget(get(), share_of_core);
    }
    [[nodiscard]] Status request_tick() noexcept { return thorp_world_request_tick(get()); }
    [[nodiscard]] Status set_profiling(bool enabled) noexcept {
        return thorp_world_set_profiling(get(), enabled ? 1 : 0);
    }
    [[nodiscard]] Status log(const thorp_log_def& def) noexcept {
        return thorp_world_log(get(), &def);
    }
    [[nodiscard]] Status observe(const thorp_observe_def& def,
                                 thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_observe(get(), &def, ticket);
    }
    [[nodiscard]] Status add_person(const thorp_person_def& def,
                                    thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_add_person(get(), &def, ticket);
    }
    [[nodiscard]] Status order(const thorp_order_def& def,
                               thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_order(get(), &def, ticket);
    }
    [[nodiscard]] Status set_manners(thorp_person_ref who, uint32_t manners,
                                     thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_set_manners(get(), who, manners, ticket);
    }
    [[nodiscard]] Status remove_person(thorp_person_ref who,
                                       thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_remove_person(get(), who, ticket);
    }
    [[nodiscard]] Status set_labels(thorp_person_ref who, const thorp_labels& labels,
                                    thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_set_labels(get(), who, &labels, ticket);
    }
    [[nodiscard]] Status hold(const thorp_hold_def& def, thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_hold(get(), &def, ticket);
    }
    [[nodiscard]] Status release(thorp_person_ref who, std::string_view owner = {},
                                 thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_release(get(), who, text(owner), ticket);
    }
    [[nodiscard]] Status warp(thorp_person_ref who, const thorp_position& position,
                              thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_warp(get(), who, &position, ticket);
    }
    [[nodiscard]] Status knock_out(thorp_person_ref who, int64_t milliseconds = 0,
                                   thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_knock_out(get(), who, milliseconds, ticket);
    }
    [[nodiscard]] Status revive(thorp_person_ref who, thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_revive(get(), who, ticket);
    }
    [[nodiscard]] Status kill(thorp_person_ref who, thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_kill(get(), who, ticket);
    }
    [[nodiscard]] Status hand_over(thorp_person_ref who, bool to_engine,
                                   thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_hand_over(get(), who, to_engine ? 1 : 0, ticket);
    }
    [[nodiscard]] Status set_asking(int64_t milliseconds, bool usual_answer,
                                    thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_set_asking(get(), milliseconds, usual_answer ? 1 : 0, ticket);
    }
    [[nodiscard]] Status reply(uint64_t question, bool yes,
                               thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_reply(get(), question, yes ? 1 : 0, ticket);
    }
    [[nodiscard]] Status add_place(const thorp_place_def& def,
                                   thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_add_place(get(), &def, ticket);
    }
    [[nodiscard]] Status remove_place(std::string_view key,
                                      thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_remove_place(get(), text(key), ticket);
    }
    [[nodiscard]] Status add_thing(const thorp_thing_def& def,
                                   thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_add_thing(get(), &def, ticket);
    }
    [[nodiscard]] Status remove_thing(std::string_view key,
                                      thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_remove_thing(get(), text(key), ticket);
    }
    [[nodiscard]] Status lock(std::string_view key, const thorp_text* names, uint32_t name_count,
                              thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_lock(get(), text(key), names, name_count, ticket);
    }
    [[nodiscard]] Status unlock(std::string_view key, thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_unlock(get(), text(key), ticket);
    }
    [[nodiscard]] Status stop_skip(thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_stop_skip(get(), ticket);
    }
    [[nodiscard]] Status set_variable(std::string_view key, double value,
                                      thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_set_variable(get(), text(key), value, ticket);
    }
    [[nodiscard]] Status set_system(const thorp_person_ref* who, std::string_view system,
                                    bool is_on, thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_set_system(get(), who, text(system), is_on ? 1 : 0, ticket);
    }
    [[nodiscard]] Status gather(const thorp_gathering_def& def,
                                thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_gather(get(), &def, ticket);
    }
    [[nodiscard]] Status dismiss(std::string_view key, thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_dismiss(get(), text(key), ticket);
    }
    [[nodiscard]] Status set_fact(const thorp_fact_def& def,
                                  thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_set_fact(get(), &def, ticket);
    }
    [[nodiscard]] Status add_standing(std::string_view faction, thorp_person_ref about,
                                      std::string_view reason, double amount,
                                      thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_add_standing(get(), text(faction), about, text(reason), amount, ticket);
    }
    [[nodiscard]] Status raise_incident(const thorp_incident_def& def,
                                        thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_raise_incident(get(), &def, ticket);
    }
    [[nodiscard]] Status end_incident(std::string_view key,
                                      thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_end_incident(get(), text(key), ticket);
    }
    [[nodiscard]] Status tell(thorp_person_ref who, std::string_view incident,
                              const thorp_person_ref* from = nullptr, uint32_t flags = 0,
                              thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_tell(get(), who, text(incident), from, flags, ticket);
    }
    [[nodiscard]] Status forget(thorp_person_ref who, std::string_view incident,
                                thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_forget(get(), who, text(incident), ticket);
    }
    [[nodiscard]] Status build(std::string_view plot, int32_t work,
                               thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_build(get(), text(plot), work, ticket);
    }
    [[nodiscard]] Status send_for_ship(std::string_view ship,
                                       thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_send_for_ship(get(), text(ship), ticket);
    }
    [[nodiscard]] Status pay_treasury(double coins, thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_pay_treasury(get(), coins, ticket);
    }
    [[nodiscard]] Status pin_zone(uint32_t zone, bool is_pinned,
                                  thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_pin_zone(get(), zone, is_pinned ? 1 : 0, ticket);
    }
    [[nodiscard]] Status open_file(uint32_t zone, std::string_view name, OpenFile& file,
                                   thorp_bytes& contents) noexcept {
        return thorp_world_open_file(get(), zone, text(name), file.put(), &contents);
    }
    [[nodiscard]] Status copy_town(Town& town) noexcept {
        return thorp_world_copy_town(get(), town.put());
    }
    [[nodiscard]] Status grant(uint32_t player, uint32_t rights) noexcept {
        return thorp_world_grant(get(), player, rights);
    }
    [[nodiscard]] Status give_avatar(uint32_t player, thorp_person_ref avatar) noexcept {
        return thorp_world_give_avatar(get(), player, avatar);
    }
    [[nodiscard]] Status send_away(uint32_t player, std::string_view reason) noexcept {
        return thorp_world_send_away(get(), player, text(reason));
    }
    [[nodiscard]] Status end_session() noexcept { return thorp_world_end_session(get()); }
    [[nodiscard]] Status begin_save() noexcept { return thorp_world_begin_save(get()); }
    [[nodiscard]] Status take_save(thorp_bytes& save) noexcept {
        return thorp_world_take_save(get(), &save);
    }
    [[nodiscard]] Status take_recording(thorp_bytes& bytes) noexcept {
        return thorp_world_take_recording(get(), &bytes);
    }
    [[nodiscard]] Status reload(const Town& town, thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_reload(get(), town.get(), ticket);
    }
    [[nodiscard]] Status block(const thorp_obstacle_def& def,
                               thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_block(get(), &def, ticket);
    }
    [[nodiscard]] Status unblock(std::string_view key, thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_unblock(get(), text(key), ticket);
    }
    [[nodiscard]] Status skip(int64_t milliseconds, thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_skip(get(), milliseconds, ticket);
    }
    [[nodiscard]] Status skip_to_hour(double hour, thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_skip_to_hour(get(), hour, ticket);
    }
    [[nodiscard]] Status set_calendar_pace(double pace, thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_set_calendar_pace(get(), pace, ticket);
    }
    [[nodiscard]] Status pose(const thorp_pose_def& def, thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_pose(get(), &def, ticket);
    }
    [[nodiscard]] Status set_rate(uint32_t ticks_per_second,
                                  thorp_ticket* ticket = nullptr) noexcept {
        return thorp_world_set_rate(get(), ticks_per_second, ticket);
    }
    [[nodiscard]] Status take_events(int32_t lane, thorp_event* events, uint32_t capacity,
                                     uint32_t& count) noexcept {
        return thorp_world_take_events(get(), lane, events, capacity, sizeof *events, &count);
    }
    [[nodiscard]] Status copy_view(thorp_view& view, thorp_body* bodies = nullptr,
                                   uint32_t capacity = 0) noexcept {
        return thorp_world_copy_view(get(), &view, bodies, capacity, sizeof *bodies);
    }
    [[nodiscard]] Status begin_read(uint32_t wait_milliseconds, Reader& reader) noexcept {
        return thorp_world_begin_read(get(), wait_milliseconds, reader.put());
    }
};

} // namespace v1
} // namespace thorp
