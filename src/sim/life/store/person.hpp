#pragma once

#include "base/short_text.hpp"
#include "base/sparse.hpp"
#include "sim/life/store/belongings.hpp"
#include "sim/life/store/character.hpp"
#include "sim/life/store/disposition.hpp"
#include "sim/life/store/timeline.hpp"
#include "sim/nav/distance_table.hpp"
#include "sim/nav/path.hpp"
#include "sim/protocol/control_commands.hpp"
#include "sim/protocol/roles.hpp"

namespace thorp {

/// The numbers are those of the public API.
enum class Detail : uint8_t { abstract, tracked, embodied };

/// What someone is doing. Only `Transitions` changes it.
enum class Doing : uint8_t {
    staying,  ///< At an activity, in a conversation, or with nothing to do.
    planning, ///< About to travel, once they have a route.
    travelling,
    queueing,
    using_thing, ///< From their claim on it until they let go.
    down,        ///< Knocked out.
};

/// Who decides what someone does. Each outranks those before it, which go on when it has ended.
enum class Decider : uint8_t {
    own_life,
    duty,     ///< A schedule or a gathering.
    reaction, ///< An order that they gave themselves.
    game,     ///< By a hold or an order.
    player,
};

/// Why someone chose when they did.
enum class Occasion : uint8_t {
    finished,
    given_back,
    place_removed,
    place_changed,
    urgent_need,
    fright,
    need_set,
    plan_changed,
    taken_along ///< A small child, by whoever minds them.
};

/// What a schedule or a gathering asks of someone just now.
struct Appointment {
    uint32_t entry = no_index;    ///< Of their schedule,
    uint32_t gathering = 0;       ///< or else this one's serial number.
    Time from = 0;                ///< It may lie ahead, since they set off early.
    uint32_t activity = no_index; ///< `no_index` if the time is their own.
    uint32_t place = no_index;
    std::optional<Position> spot{};
    std::optional<float> facing{};
    bool is_strict = true;
    bool mingles = false;
};

/// How a small child ties someone to where they are.
enum class Charge : uint8_t {
    none,
    minded,          ///< They are the child, and one who can mind them is there.
    minding,         ///< They are the last who can, and may go only home.
    minding_walkers, ///< Likewise, but the children can come along to a place in the open.
};

/// What narrows a choice. Most choices have none of it.
struct Constraints {
    ActivitySet unreachable = 0;     ///< Chosen, but there was no way there.
    uint32_t urgent_need = no_index; ///< Only what meets it is an option.
    float hours_to_spare = far_away; ///< Until they must set off for the next appointment.
    bool is_confined = false;        ///< By a status,
    uint32_t confined_to = no_index; ///< to this place or else to where they stand.
    Shared<Appointment> appointment{};

    friend bool operator==(const Constraints&, const Constraints&) = default;
};

/// All that went into the last choice. Choosing is a pure function of this and the person, so it
/// can be done side by side, and done again later to explain it.
struct Situation {
    Time time = 0; ///< On the calendar.
    Position position;
    std::array<float, max_needs> needs{}; ///< From 0, sated, to 1.
    uint32_t number = 0;                  ///< Of choices made so far.
    float coins = 0;                      ///< That they could spend.
    uint32_t place = no_index;            ///< That they are at. The next four are places too.
    uint32_t friend_at = no_index;
    uint32_t rival_at = no_index;
    uint32_t parent_at = no_index;  ///< At work, for a minor.
    uint32_t invited_at = no_index; ///< Where someone asked them along to,
    uint8_t invited_to = no_row;    ///< and for which activity.
    uint8_t previous_activity = no_row;
    Occasion occasion = Occasion::finished;
    bool is_friend_at_home : 1 = false;
    Charge charge : 2 = Charge::none; ///< Found out, like the next, only as they try to go.
    ActivitySet full = 0;             ///< Chosen, but there was no room.
    Sparse<Constraints> constraints{};

    [[nodiscard]] const Shared<Appointment>& appointment() const {
        return constraints->appointment;
    }
};

enum class Errand : uint8_t {
    place, ///< To where their activity is.
    order,
    company, ///< To a circle or a queue, or away from a counter. They stay at the place meanwhile.
    thing,   ///< Likewise, to use one.
};

/// One who travels has either a path, or a trip: only its two ends, its length and its times. A
/// trip is for someone unwatched on an open way, and its path is found if anyone asks where they
/// are.
struct Journey {
    Position goal;
    Time departed_at = 0;
    Shared<Path> path;
    float trip_m = 0;
    float pace_mps = 1; ///< For the next route that they get.
    float speed_mps = 1;
    uint32_t spot_seed = 0; ///< Picks their spot at a place. A party shares it.
    Errand errand = Errand::place;
    bool is_to_spot = false; ///< To `goal` itself, and not just anywhere in its place.
    /// `goal` is that of someone in their party. They go on from there.
    bool is_by_the_way = false;
    bool exact = false;
    bool replan_after_link = false; ///< Nobody turns round on a ladder or a ferry.
    std::array<bool, 2> queued{};   ///< For a search: urgently, and ordinarily.
    uint16_t trip_doubt_m = 0;

    [[nodiscard]] float longest_trip_m() const { return longest_way_m(trip_m, trip_doubt_m); }
};

struct Order {
    OrderKind kind = OrderKind::none;
    Shared<OrderTerms> terms{};
    Ticket ticket = 0;
    PersonId target{};
    uint32_t leader = 0; ///< The first of those who were given it together.
    uint32_t points_passed = 0;
    Time ends_at = never;
    Reaction reaction = Reaction::none; ///< If it is their own, and not the game's.
    IncidentId incident = IncidentId::none;

    [[nodiscard]] bool is_active() const { return kind != OrderKind::none; }
    [[nodiscard]] bool is_the_games() const { return is_active() && reaction == Reaction::none; }
};

/// Someone's dealings with a thing.
struct Use {
    UsePhase phase = UsePhase::none;
    uint32_t thing = no_index;
    uint32_t verb = 0;
    uint32_t slot = no_index;
    Time span = 0; ///< For which they mean to hold it; 0 for as long as they may.
};

/// What someone counts as, against the capacity of their activity's place.
enum class Attendance : uint8_t { none, guest, worker };

/// Someone's part in a conversation, a party or a queue.
struct Membership {
    uint32_t group = no_index; ///< A cache of the groups' lists.
    bool has_arrived = false;  ///< At the circle or the queue, or at the party's goal.
    bool has_met = false;      ///< They have exchanged a word with those who were there.
    bool is_bound = false;     ///< By an order: they stay, whatever the hour.
    Time until = never;        ///< Their turn at the counter is over, or the chat.
};

/// Somewhere that someone keeps away from.
struct Fear {
    Position position;
    float radius_m = 0;
    Time until = 0; ///< On the calendar.
};

/// For a traveller, or for someone who has had enough of the town.
struct Departure {
    Time time = never;         ///< On the calendar.
    uint32_t place = no_index; ///< `no_index` for the nearest gateway.
    uint32_t attempts = 0;
};

/// A seat that someone was ordered into, and gave up only because they lost their body.
struct LeftSeat {
    String thing;
    String verb;
};

/// Where someone has got to in a recipe.
struct Craft {
    uint32_t recipe = no_index;
    uint32_t step = 0;
    Time due_at = never; ///< On the calendar, while they are at it.
    Time left = 0;       ///< Of the step, while they are not.
};

/// Someone's part in a deed that is being acted out.
struct Posture {
    bool is_held = false;
    uint32_t animation = no_index;
};

/// What the game asks of someone, or attaches to them. Most people never have any of it.
struct Duties {
    Time remind_at = never; ///< A second alarm: for an order, a thing, or coming round.
    Order order;
    Vector<Hold> holds; ///< The last is in effect.
    Position post;
    Use use;
    Fear fear;
    Departure departure;
    Time fell_at = 0; ///< When they were last knocked out.
    LeftSeat left_seat;
    Shared<Labels> labels;
    Craft craft;
    Posture pose;
    float radius_m = 0; ///< 0 unless the game has given one.
    bool is_protected = false;
};

/// One person, but for their lists. What a wake-up reads comes first, and what is seldom read last.
struct Person {
    Doing doing = Doing::staying;
    Detail detail = Detail::abstract;
    Attendance attendance = Attendance::none;
    Occasion next_occasion = Occasion::finished;
    bool alive = false;
    bool wakes_by_calendar = false; ///< `wake_at` is a calendar time.
    bool keeps_appointment = false; ///< Their activity is that of their situation's.
    bool has_spot = false;          ///< `position` is their own spot, not the middle of the place.
    bool is_avatar = false;         ///< Held for good: only the game moves them.
    bool is_handed_over = false;    ///< The engine moves their body.
    bool is_interrupted = false;    ///< They are held, but have left `post` for a need or a friend.
    bool keeps_facing = false;      ///< `facing` was ordered.
    PersonTag tag = PersonTag::nobody;
    Time wake_at = never;
    Time began_at = never; ///< The activity. This and the next are on the calendar.
    Time chooses_at = never;
    Time tries_at = never;    ///< When they think of the deed `tempted_to`, or look again.
    Time stirs_at = never;    ///< A cache of the first time that a status, a recipe or that is due.
    uint64_t random_seed = 0; ///< From the town's and their key. All their draws come from it.
    Membership membership;
    Sparse<Duties> duties;

    uint32_t activity = no_index;
    uint32_t place = no_index;      ///< Where the activity is. Only `People::set_place` changes it.
    uint32_t present_at = no_index; ///< The place that they are at now.
    uint32_t home = no_index;
    uint32_t job = no_index;
    uint32_t workplace = no_index;
    uint32_t cast = no_index; ///< Who they are written as.
    uint32_t gathering = 0;   ///< The serial number of the one that they are called to.
    SystemSet systems;
    float speed_mps = 1;
    float clock_offset_hours = 0; ///< Early birds and night owls.
    /// Where they stand, or set off from. While they have a body, it knows better.
    Position position;
    Leanings leanings;         ///< A cache, which `People::refresh` keeps.
    uint16_t guest_number = 0; ///< Which of their gathering's spots is theirs.
    uint8_t tempted_to = no_row;
    uint8_t heard_decrees = 0; ///< As `Circumstances::decrees` was when they last took it in.
    /// Not `alive`, but may come back under the same key, so the slot is kept.
    bool is_away = false;
    bool is_noted = false; ///< The game, or an incident, has given someone cause to remember them.
    bool is_traveller = false;  ///< They came by ship, and never lived here.
    bool needs_minding = false; ///< Only `Population::update_minding` changes it.
    bool is_chronicled = false; ///< So their name is kept when they go.
    bool has_manners = true;
    Situation situation;
    Journey journey;
    Character character;

    Timeline timeline;
    ShortText key;
    uint32_t generation = 0;
    uint32_t culture = 0;
    uint32_t gives_birth_on = no_index; ///< A day.
    float status_pace = 1; ///< The factor that their statuses have put into `speed_mps`.
    float facing = 0;
    bool avoids = true;

    [[nodiscard]] bool is_on_the_way() const {
        return doing == Doing::planning || doing == Doing::travelling;
    }
    [[nodiscard]] bool is_at_rest() const { return !is_on_the_way(); }
    [[nodiscard]] bool is_on_a_trip() const {
        return doing == Doing::travelling && journey.path == nullptr;
    }
    [[nodiscard]] bool is_down() const { return doing == Doing::down; }
    [[nodiscard]] Decider decider() const {
        if (is_avatar) {
            return Decider::player;
        }
        if (!holds().empty() || order().is_the_games() || membership.is_bound) {
            return Decider::game;
        }
        if (order().is_active()) {
            return Decider::reaction;
        }
        return keeps_appointment ? Decider::duty : Decider::own_life;
    }

    [[nodiscard]] const Appointment* kept_appointment() const {
        return keeps_appointment ? situation.appointment().get() : nullptr;
    }
    [[nodiscard]] const Order& order() const { return duties->order; }
    [[nodiscard]] const Vector<Hold>& holds() const { return duties->holds; }
    [[nodiscard]] const Use& use() const { return duties->use; }
    [[nodiscard]] const Shared<Labels>& labels() const { return duties->labels; }

    void scale_speed(float factor) {
        speed_mps = std::clamp(speed_mps * factor, speed_range_mps.low, speed_range_mps.high);
    }
    [[nodiscard]] bool is_leaving() const { return duties->departure.time != never; }
    [[nodiscard]] bool is_held() const { return is_avatar || !holds().empty(); }
};

[[nodiscard]] inline bool is_confined(const Rules& rules, const Person& person) {
    return (person.character.statuses & rules.status_sets.confining) != 0;
}

[[nodiscard]] inline float radius_of(const Content& content, const Person& person) {
    const float written_m = person.cast != no_index ? content.cast[person.cast].radius_m : 0;
    if (const float own_m = person.duties->radius_m > 0 ? person.duties->radius_m : written_m;
        own_m > 0) {
        return own_m;
    }
    const float cultures_m = content.rules.cultures[person.culture].radius_m;
    return (cultures_m > 0 ? cultures_m : content.rules.tuning.walking.radius_m) *
           content.rules.character.ages[person.character.age_stage].girth;
}

/// How much further from walls they must keep than the mesh does.
[[nodiscard]] inline float clearance_of(const Content& content, const Person& person) {
    return std::max(0.0F, radius_of(content, person) - content.rules.tuning.walking.radius_m);
}

/// The step of a recipe that they are at just now, or null.
[[nodiscard]] inline const RecipeStep* step_of(const Rules& rules, const Person& person) {
    const Craft& craft = person.duties->craft;
    return craft.due_at != never && craft.recipe != no_index
               ? &rules.recipes[craft.recipe].steps[craft.step]
               : nullptr;
}

/// Of the thing that they would use for what they are at. It is empty if there is none.
[[nodiscard]] inline std::string_view verb_wanted_by(const Rules& rules, const Person& person) {
    if (const RecipeStep* step = step_of(rules, person); step != nullptr && !step->uses.empty()) {
        return step->uses;
    }
    return person.activity != no_index ? std::string_view(rules.activities[person.activity].uses)
                                       : "";
}

/// The sizes of the tables that a person's indices point into.
struct PersonLimits {
    const Rules& rules;
    uint32_t zones = 0;
    uint32_t places = 0;
    uint32_t cast = 0;
    uint32_t words = 0;
};

void describe(Archive& archive, std::optional<float>& facing);
void describe(Archive& archive, Appointment& appointment, const PersonLimits& limits);

void describe(Archive& archive, Constraints& constraints, const PersonLimits& limits);
void describe(Archive& archive, Situation& situation, const PersonLimits& limits);
void describe(Archive& archive, Journey& journey, const PersonLimits& limits);
void describe(Archive& archive, Membership& membership);
void describe(Archive& archive, Order& order, const PersonLimits& limits);
void describe(Archive& archive, Use& use);
void describe(Archive& archive, Craft& craft, const Rules& rules);
void describe(Archive& archive, Duties& duties, const PersonLimits& limits);
void describe(Archive& archive, Person& person, const PersonLimits& limits);

/// For someone alive who has just been read. Throws InputError unless their parts agree.
void check_hangs_together(const Person& person);

} // namespace thorp
