#include "sim/things/things.hpp"

#include "base/hash.hpp"
#include "base/sorted.hpp"
#include "sim/protocol/command_table.hpp"

#include <algorithm>

namespace thorp {
namespace {

constexpr float reach_up_m = 1.5F;
/// So that even the furthest slot, and whoever is about to reach a door, is in a listed chunk.
constexpr float listed_within_m = 2 * thing_reach_m;

} // namespace

void Things::populate() {
    Vector<Ground::LockedDoor> locked;
    for (const ThingSource& source : content_.things) {
        const uint32_t row =
            add({source.key, source.kind, content_.level.position_of(source.location),
                 direction_at(source.facing), source.half_span, source.labels});
        if (source.locked_to) {
            locked.push_back({door_of(row), *source.locked_to});
        }
    }
    ground_.lock_doors(locked);
}

void Things::handle(const AddThing& command, Ticket /*ticket*/) {
    ground_.check_zone(command.position.zone);
    const uint32_t kind =
        index_of(command.thing_kind, keys_of(content_.rules.thing_kinds), "kind of thing");
    require(ground_.terrain().anchor(command.position, thing_reach_m).has_value(), "'", command.key,
            "' cannot be added off the floor");
    add({command.key, kind, command.position, direction_at(command.facing), command.half_span,
         command.labels});
}

uint32_t Things::add(Thing thing) {
    require(find(thing.key) == no_index, "there is already a thing '", thing.key, "'");
    require(row_count() - free_rows_.size() < max_things, "too many things: the limit is ",
            max_things);
    for_chunks_near(thing, [&](const Vector<uint32_t>& rows) {
        require(rows.size() < max_things_per_chunk, "too many things near '", thing.key,
                "': the limit is ", max_things_per_chunk, " to a square of ", chunk_size_m, " m");
    });
    thing.facing = thing.is_door() ? left_of(direction_of(thing.half_span, {1, 0})) : thing.facing;
    thing.occupants.assign(content_.rules.thing_kinds[thing.kind].slots.size(), no_index);
    uint32_t row = row_count();
    if (free_rows_.empty()) {
        things_.emplace_back();
    } else {
        row = free_rows_.take_lowest();
    }
    things_[row] = std::move(thing);
    index(row);
    keep_as_it_is(row);
    return row;
}

void Things::for_chunks_near(const Thing& thing, FunctionRef<void(Vector<uint32_t>&)> visit) {
    const ChunkGrid& grid = ground_.mesh().grid;
    by_chunk_.resize(grid.chunk_count());
    grid.for_chunks_in(thing.position.zone,
                       Box::around(thing.position.at, length(thing.half_span) + listed_within_m),
                       [&](uint32_t chunk) { visit(by_chunk_[chunk]); });
}

void Things::index(uint32_t thing) {
    by_key_.insert(hash_text(things_[thing].key), thing);
    for_chunks_near(things_[thing], [&](Vector<uint32_t>& rows) { insert_sorted(rows, thing); });
}

void Things::remove(uint32_t thing) {
    if (ground_.keyholders_of_door(thing) != nullptr) {
        lock(thing, nullptr);
    }
    by_key_.erase(hash_text(things_[thing].key), thing);
    for_chunks_near(things_[thing], [&](Vector<uint32_t>& rows) { std::erase(rows, thing); });
    things_[thing] = {};
    free_rows_.add(thing);
}

uint32_t Things::find(std::string_view key) const {
    return by_key_.find(hash_text(key), [&](uint32_t row) { return things_[row].key == key; });
}

void Things::lock(uint32_t thing, const Vector<String>* locked_to) {
    ground_.lock_door(door_of(thing), locked_to);
}

void Things::handle(const SetLock& command, Ticket /*ticket*/) {
    const Vector<String>* locked_to = command.is_locked ? &command.locked_to : nullptr;
    if (const uint32_t thing = find(command.key); thing != no_index && things_[thing].is_door()) {
        lock(thing, locked_to);
    } else {
        ground_.lock_link(index_of(command.key, keys_of(content_.level.links()), "door or link"),
                          locked_to);
    }
}

Position Things::position_of_slot(uint32_t thing, uint32_t slot) const {
    Position position = things_[thing].position;
    position.at += rotated(kind_of(thing).slots[slot].at, things_[thing].facing);
    return position;
}

uint32_t Things::nearest_free_slot(uint32_t thing, Vec2 from) const {
    std::pair nearest{far_away, no_index};
    for (uint32_t slot = 0; slot < things_[thing].occupants.size(); ++slot) {
        if (things_[thing].occupants[slot] == no_index) {
            nearest = std::min(nearest, {distance(position_of_slot(thing, slot).at, from), slot});
        }
    }
    return nearest.second;
}

bool Things::is_within_reach(uint32_t thing, const Position& from) const {
    const Thing& it = things_[thing];
    Position nearest = it.position;
    nearest.at =
        nearest_on_segment(it.position.at - it.half_span, it.position.at + it.half_span, from.at);
    for (uint32_t slot = 0; slot < it.occupants.size(); ++slot) {
        const Position spot = position_of_slot(thing, slot);
        nearest = distance(spot.at, from.at) < distance(nearest.at, from.at) ? spot : nearest;
    }
    if (from.zone != nearest.zone || std::abs(from.z - nearest.z) > reach_up_m ||
        distance(nearest.at, from.at) > thing_reach_m) {
        return false;
    }
    // Not through a wall. A door is in one, and can be reached from both sides.
    const std::optional<Footing> beside =
        it.is_door() ? std::nullopt : ground_.mesh().locate(nearest, thing_reach_m);
    const std::optional<Footing> under =
        beside ? ground_.mesh().locate(from, thing_reach_m) : std::nullopt;
    if (!beside || !under) {
        return true;
    }
    // Nor through a door that is shut, or is locked though it stands open.
    const auto bars = [&](uint32_t door) {
        return ground_.keyholders_of_door(door) != nullptr &&
               crossing(door, under->position, beside->position.at);
    };
    const std::span<const uint32_t> nearby = near_chunk(under->polygon.chunk());
    return can_see(under->position, beside->position) &&
           std::none_of(nearby.begin(), nearby.end(), bars);
}

bool Things::blocks(uint32_t thing) const {
    return things_[thing].is_door() && (kind_of(thing).states[things_[thing].state].blocks ||
                                        clock_.now() < things_[thing].settles_at);
}

std::optional<float> Things::crossing(uint32_t thing, const Position& from, Vec2 to) const {
    const Thing& door = things_[thing];
    const float before = dot(from.at - door.position.at, door.facing);
    const float after = dot(to - door.position.at, door.facing);
    if (!door.is_door() || (before > 0) == (after > 0) || from.zone != door.position.zone ||
        std::abs(from.z - door.position.z) > reach_up_m) {
        return std::nullopt;
    }
    const float share = before / (before - after);
    return distance(mix(from.at, to, share), door.position.at) <= length(door.half_span)
               ? std::optional(share)
               : std::nullopt;
}

bool Things::is_door_shut_between(const Position& from, Vec2 to) const {
    Box box;
    box.include(from.at);
    box.include(to);
    bool is_shut = false;
    ground_.mesh().grid.for_chunks_in(from.zone, box, [&](uint32_t chunk) {
        for (const uint32_t thing : near_chunk(chunk)) {
            is_shut = is_shut || (kind_of(thing).states[things_[thing].state].blocks &&
                                  crossing(thing, from, to));
        }
    });
    return is_shut;
}

bool Things::claim(uint32_t thing, Claim claim) {
    Thing& it = things_[thing];
    if (it.claims.size() == max_claims_per_thing) {
        return false;
    }
    claim.is_behind = dot(claim.from - it.position.at, it.facing) < 0;
    if (it.claims.empty()) {
        it.guard_ends =
            round_up(clock_.life_now() +
                         std::max(Time{1}, from_seconds(kind_of(thing).verbs[claim.verb].guard_s)),
                     life_step);
    }
    it.claims.push_back(claim);
    note_timers(thing);
    return true;
}

void Things::drop_claims_of(uint32_t person) {
    for (const uint32_t thing : timed_) {
        let_go(thing, person);
    }
}

void Things::let_go(uint32_t thing, uint32_t person) {
    Thing& it = things_[thing];
    std::erase_if(it.claims, [&](const Claim& claim) { return claim.person == person; });
    it.guard_ends = it.claims.empty() ? never : it.guard_ends;
    if (const auto held = std::find(it.occupants.begin(), it.occupants.end(), person);
        held != it.occupants.end()) {
        *held = no_index;
        keep_as_it_is(thing);
    }
}

void Things::keep_as_it_is(uint32_t thing) {
    Thing& it = things_[thing];
    const StateRule& state = kind_of(thing).states[it.state];
    const bool is_empty = std::all_of(it.occupants.begin(), it.occupants.end(),
                                      [](uint32_t person) { return person == no_index; });
    const Time from = std::max(clock_.life_now(), it.settles_at);
    it.falls_at = state.then != no_index && is_empty
                      ? round_up(from + std::max(Time{1}, from_seconds(state.after_s)), life_step)
                      : never;
    note_timers(thing);
}

void Things::note_timers(uint32_t thing) {
    if (std::min(things_[thing].falls_at, things_[thing].guard_ends) != never) {
        insert_sorted(timed_, thing);
    }
}

void Things::enter_state(uint32_t thing, uint32_t state, float seconds) {
    Thing& it = things_[thing];
    if (state != no_index && std::exchange(it.state, state) != state) {
        it.settles_at = clock_.now() + from_seconds(seconds);
        events_.emit(clock_.now(), {.kind = EventKind::thing_changed,
                                    .text = kind_of(thing).states[state].key,
                                    .subject = it.key,
                                    .position = &it.position});
    }
    keep_as_it_is(thing);
}

void Things::settle(uint32_t thing) {
    Thing& it = things_[thing];
    const ThingKindRule& kind = kind_of(thing);
    // So that even who gets the last slot does not depend on who was heard of first.
    const auto draw = [&](const Claim& claim) {
        return std::pair(hash_combine(claim.random_seed, static_cast<uint64_t>(clock_.now())),
                         claim.person);
    };
    std::sort(it.claims.begin(), it.claims.end(),
              [&](const Claim& a, const Claim& b) { return draw(a) < draw(b); });
    settle_claims(kind, it.state, it.claims, clock_.now(), outcomes_);
    const VerbRule* done = nullptr;
    for (size_t index = 0; index < it.claims.size(); ++index) {
        Verdict& verdict =
            verdicts_.emplace_back(Verdict{thing, it.claims[index], outcomes_[index]});
        const VerbRule& verb = kind.verbs[verdict.claim.verb];
        if (verdict.outcome == Outcome::done && verb.occupies) {
            verdict.slot = nearest_free_slot(thing, verdict.claim.from);
            if (verdict.slot != no_index) {
                it.occupants[verdict.slot] = verdict.claim.person;
            } else {
                verdict.outcome = Outcome::refused;
            }
        }
        done = verdict.outcome == Outcome::done ? &verb : done;
    }
    it.claims.clear();
    it.guard_ends = never;
    if (done != nullptr) {
        enter_state(thing, done->to_state, done->seconds);
    }
}

std::span<const Things::Verdict> Things::step() {
    verdicts_.clear();
    std::erase_if(timed_, [&](uint32_t row) {
        return std::min(things_[row].falls_at, things_[row].guard_ends) == never;
    });
    for (const uint32_t row : timed_) { // Nothing in here adds another row.
        if (things_[row].guard_ends <= clock_.now()) {
            settle(row);
        }
        if (things_[row].falls_at <= clock_.now()) {
            enter_state(row, kind_of(row).states[things_[row].state].then, 0);
        }
    }
    return verdicts_;
}

Time Things::quiet_until(Time from) const {
    Time until = never;
    for (const uint32_t row : timed_) {
        until = std::min({until, things_[row].falls_at, things_[row].guard_ends});
    }
    return until == never ? never : round_up(std::max(from, until), life_step);
}

void Things::describe_state(Archive& archive) {
    archive.list("things", things_, max_things, [&](Thing& thing) {
        archive.begin_record({});
        archive.optional_index("kind", thing.kind, content_.rules.thing_kinds.size());
        if (thing.kind != no_index) {
            const ThingKindRule& kind = content_.rules.thing_kinds[thing.kind];
            archive.key("key", thing.key);
            archive.record("position", thing.position, ground_.zone_count());
            archive.record("facing", thing.facing);
            archive.record("half_span", thing.half_span);
            archive.shared("labels", thing.labels);
            archive.index("state", thing.state, kind.states.size());
            archive.field("settles_at", thing.settles_at, {0, 2 * latest_time});
            archive.optional_time("falls_at", thing.falls_at);
            archive.optional_time("guard_ends", thing.guard_ends);
            archive.list("claims", thing.claims, max_claims_per_thing, [&](Claim& claim) {
                archive.begin_record({});
                archive.index("person", claim.person, max_people);
                archive.index("verb", claim.verb, kind.verbs.size());
                archive.field("is_behind", claim.is_behind);
                archive.field("is_passing", claim.is_passing);
                archive.record("from", claim.from);
                archive.field("random_seed", claim.random_seed);
                archive.end_record();
            });
            archive.list("occupants", thing.occupants, max_thing_slots,
                         [&](uint32_t& person) { archive.optional_index({}, person, max_people); });
            require(thing.occupants.size() == kind.slots.size(), "thing '", thing.key,
                    "' has the wrong number of slots");
        }
        archive.end_record();
    });
}

void Things::reset_caches() {
    by_key_.clear();
    by_chunk_.clear();
    free_rows_.clear();
    timed_.clear();
    for (uint32_t row = 0; row < row_count(); ++row) {
        if (things_[row].kind == no_index) {
            free_rows_.add(row);
        } else {
            require(find(things_[row].key) == no_index, "there are two things '", things_[row].key,
                    "'");
            index(row);
            note_timers(row);
        }
    }
}

void Things::add_handlers(CommandTable& table) {
    table.add<AddThing>(*this);
    table.add<SetLock>(*this);
}

} // namespace thorp
