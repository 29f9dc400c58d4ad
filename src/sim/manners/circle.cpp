#include "sim/manners/circle.hpp"

#include "sim/manners/attention.hpp"
#include "sim/manners/stepping.hpp"
#include "sim/manners/tile_circle.hpp"

#include <algorithm>

namespace thorp {
namespace {

constexpr float elbow_room_m = 0.18F;
/// Life is told when the middle has moved this far, and followed when it has moved the middle more.
constexpr float report_move_m = 0.3F;
constexpr float moved_by_life_m = 1;
constexpr float wall_fitting_s = 0.7F;
constexpr float player_weight = 8; // A player cannot be led, so the circle turns to suit them.
constexpr float player_slack_m = 0.2F;
constexpr float following_s = 0.4F;
constexpr float following_mps = 1;
constexpr float forgetting_mps = 0.1F;
constexpr float standing_mps = 0.55F;
constexpr float facing_in_cosine = -0.1F;
constexpr float calling_cosine = 0.7F;
constexpr Time calling_for = 600;
constexpr float out_of_talk_m = 2.5F; // Beyond the ring.
constexpr Time gone_after = 2000;
constexpr float watch_walkers_m = 4.5F; // Beyond the ring.
constexpr float presses_on_s = 1.5F;
constexpr float drift_mps = 0.05F;
constexpr float most_drift_m = 1.5F;

} // namespace

float circle_radius_m(const MannersMoment& moment, std::span<const uint32_t> members) {
    const auto count = static_cast<float>(members.size());
    float space = 0;
    float girth_m = 0;
    for (const uint32_t body : members) {
        space += moment.manners[body].role.space / count;
        girth_m += 2 * moment.bodies.radius[body] + elbow_room_m;
    }
    const float tightest_m = girth_m / count / 2 / direction_at(pi / count).y;
    const Tiling& tiling = moment.crowd.tiling();
    return tiling.is_on() ? tiling.cell_m(moment.bodies.zone[members[0]])
                          : std::max(moment.tuning.circle_radius_m.at(count) * space, tightest_m);
}

class CircleDirector::Step {
public:
    Step(CircleDirector& director, const MannersMoment& moment, Formation& formation,
         std::span<const uint32_t> members, Vector<Report>& reports)
        : moment_(moment), bodies_(moment.bodies), circle_(formation), members_(members),
          seats_(director.seats_), detour_m_(director.detour_m_), reports_(reports),
          radius_m_(circle_radius_m(moment, members)) {}

    void run() {
        const Vec2 pitch = moment_.manners[members_[0]].role.spot.at;
        circle_.middle = distance(circle_.middle, pitch) > moved_by_life_m ? pitch : circle_.middle;
        circle_.carried_m = std::max(0.0F, circle_.carried_m - forgetting_mps * moment_.seconds *
                                                                   (has_player() ? 1 : 0));
        find_middle();
        if (moment_.is_on_tiles()) {
            stand_on_tiles();
        } else {
            lay_out_seats();
            turn_seats_to_members();
            fit_to_walls();
            for (const Seat& seat : seats_) {
                moment_.is_player(seat.body) ? follow_player(seat) : lead_to_seat(seat);
            }
        }
        mind_outsiders();
        if (distance(circle_.middle, pitch) > report_move_m) {
            reports_.push_back(
                {ReportKind::circle_moved, moment_.person(host_), no_index, circle_.middle});
        }
    }

private:
    [[nodiscard]] bool has_player() const {
        return std::any_of(members_.begin(), members_.end(),
                           [&](uint32_t body) { return moment_.is_player(body); });
    }

    /// From its nearest member, so that the middle is always on their floor and outside obstacles.
    void find_middle() {
        host_ = *std::min_element(members_.begin(), members_.end(), [&](uint32_t a, uint32_t b) {
            return std::pair(moment_.is_player(a), length_squared(bodies_.at[a] - circle_.middle)) <
                   std::pair(moment_.is_player(b), length_squared(bodies_.at[b] - circle_.middle));
        });
        const Trace way =
            moment_.mesh.trace(bodies_.polygon[host_], bodies_.at[host_], circle_.middle);
        circle_.middle = way.reached;
        polygon_ = way.polygon;
    }

    void stand_on_tiles() {
        for (const TileSeat& seat :
             seat_on_tiles(moment_, members_, moment_.mesh.footing(polygon_, circle_.middle))) {
            if (moment_.is_player(seat.body)) {
                follow_player({0, seat.body, seat.at - circle_.middle});
            } else if (const std::optional<Report> report =
                           step_to(moment_, seat.body, seat.at, seat.facing)) {
                reports_.push_back(*report);
            }
        }
    }

    void change_stance(uint32_t body) const {
        const MannersTuning& tuning = moment_.tuning;
        Stance& stance = moment_.manners[body].stance;
        Random random = moment_.random_for(body, Purpose::stance);
        if (stance.changes_at == 0) {
            stance.gap_share = std::max(0.01F, 1 + tuning.unevenness * random.between(-1, 1));
        }
        stance.changes_at = moment_.some_time_after(tuning.shift_interval_s, random);
        stance.shift = random.in_disc(tuning.shift_m);
        stance.turn = random.between(0.4F, 1.6F) * (random.below(2) == 0 ? 1.0F : -1.0F);
    }

    /// Each gap is what two bodies need, and a share of what room is left over.
    void lay_out_seats() {
        seats_.clear();
        float shares = 0;
        for (const uint32_t body : members_) {
            if (moment_.now >= moment_.manners[body].stance.changes_at) {
                change_stance(body);
            }
            seats_.push_back({angle_of(bodies_.at[body] - circle_.middle), body, {}});
            shares += moment_.manners[body].stance.gap_share;
        }
        std::sort(seats_.begin(), seats_.end(), [](const Seat& a, const Seat& b) {
            return std::tie(a.angle, a.body) < std::tie(b.angle, b.body);
        });
        const auto count = static_cast<float>(seats_.size());
        const float least_gap =
            seats_.size() == 2 ? pi
                               : std::min(full_turn / count, 2 * bodies_.radius[host_] / radius_m_);
        float angle = 0;
        Vec2 mean;
        for (Seat& seat : seats_) {
            seat.offset = direction_at(angle);
            mean += seat.offset / count;
            angle += least_gap + (full_turn - count * least_gap) *
                                     moment_.manners[seat.body].stance.gap_share / shares;
        }
        float spread = 0;
        for (Seat& seat : seats_) {
            seat.offset = seat.offset - mean;
            spread += length(seat.offset) / count;
        }
        for (Seat& seat : seats_) {
            seat.offset = seat.offset * (radius_m_ / spread);
        }
    }

    [[nodiscard]] Vec2 shift_of(const Seat& seat) const {
        return moment_.is_player(seat.body) ? Vec2{} : moment_.manners[seat.body].stance.shift;
    }

    /// By least squares, so that a circle at rest stays at rest.
    void turn_seats_to_members() {
        Vec2 turn;
        for (const Seat& seat : seats_) {
            turn +=
                relative_to(seat.offset, bodies_.at[seat.body] - shift_of(seat) - circle_.middle) *
                (moment_.is_player(seat.body) ? player_weight : 1);
        }
        for (Seat& seat : seats_) {
            seat.offset = rotated(seat.offset, direction_of(turn, {1, 0})) + shift_of(seat);
        }
        for (size_t index = 0; index < seats_.size(); ++index) {
            Seat& seat = seats_[index];
            Seat& next = seats_[(index + 1) % seats_.size()];
            const float needed_m =
                bodies_.radius[seat.body] + bodies_.radius[next.body] + elbow_room_m;
            const Vec2 apart = next.offset - seat.offset;
            const Vec2 push = direction_of(apart) * (std::max(0.0F, needed_m - length(apart)) / 2);
            seat.offset = seat.offset - push;
            next.offset += push;
        }
    }

    /// Seats stop at walls, and the middle gives way by what they lose.
    void fit_to_walls() {
        Vec2 lost;
        for (Seat& seat : seats_) {
            const Vec2 fitted =
                moment_.mesh.slide(polygon_, circle_.middle, circle_.middle + seat.offset).reached -
                circle_.middle;
            lost += fitted - std::exchange(seat.offset, fitted);
        }
        move_middle(lost * std::min(1.0F, moment_.seconds / wall_fitting_s));
    }

    void move_middle(Vec2 step) {
        if (length_squared(step) > square(weld_m / 4)) {
            const Trace way = moment_.mesh.slide(
                polygon_, circle_.middle,
                circle_.middle + limit_length(step, following_mps * moment_.seconds));
            circle_.middle = way.reached;
            polygon_ = way.polygon;
        }
    }

    void lead_to_seat(const Seat& seat) {
        const Manner& manner = moment_.manners[seat.body];
        const Vec2 inwards =
            direction_of(circle_.middle - bodies_.at[seat.body], bodies_.facing[seat.body]);
        float turn = manner.stance.turn * moment_.tuning.group_turn_degrees;
        if (seats_.size() == 2) {
            // A pair opens to one side, like a V.
            const bool to_left = (seat.body == members_[0]) == (circle_.group % 2 == 0);
            turn = mix(1, std::abs(manner.stance.turn), 0.5F) * moment_.tuning.pair_turn_degrees *
                   (to_left ? 1.0F : -1.0F);
        }
        if (const std::optional<Report> report =
                step_to(moment_, seat.body, circle_.middle + seat.offset,
                        rotated(inwards, direction_at(turn * radians_per_degree)))) {
            reports_.push_back(*report);
        }
    }

    /// The others follow a player who backs off a few steps, and let go one who turns and walks.
    void follow_player(const Seat& seat) {
        const uint32_t body = seat.body;
        const Vec2 outwards = direction_of(bodies_.at[body] - circle_.middle);
        const float beyond_m = distance(bodies_.at[body], circle_.middle) - length(seat.offset);
        const bool faces_in = dot(bodies_.facing[body], -outwards) > facing_in_cosine;
        const bool is_off = (!faces_in && beyond_m > moment_.tuning.joining_m) ||
                            std::abs(bodies_.z[body] - bodies_.z[host_]) > same_storey_m ||
                            !moment_.can_walk_to(body, circle_.middle);
        if (has_lasted(is_off, gone_after, moment_.now, moment_.manners[body].away_since) ||
            beyond_m > out_of_talk_m || bodies_.zone[body] != bodies_.zone[host_]) {
            reports_.push_back({ReportKind::strayed, moment_.person(body)});
            return;
        }
        const bool has_stopped = length_squared(bodies_.velocity[body]) < square(standing_mps / 2);
        const float off_m =
            beyond_m -
            std::clamp(beyond_m, has_stopped ? -player_slack_m : -far_away, player_slack_m);
        if (faces_in && !is_off && !moment_.is_on_tiles() &&
            circle_.carried_m < moment_.tuning.following_m) {
            const Vec2 before = circle_.middle;
            move_middle(outwards * (off_m * std::min(1.0F, moment_.seconds / following_s)));
            circle_.carried_m += distance(before, circle_.middle);
        }
    }

    void mind_outsiders() {
        uint32_t caller = no_index;
        const float reach_m = std::min(NeighbourGrid::max_reach_m, radius_m_ + watch_walkers_m);
        moment_.crowd.grid().for_bodies_near(
            host_, circle_.middle, reach_m, [&](uint32_t body, float /*metres_left*/) {
                if (!bodies_.stands(body)) {
                    send_round(body);
                } else if (is_calling(body) &&
                           (caller == no_index || moment_.person(body) == circle_.caller)) {
                    caller = body;
                }
            });
        const uint32_t person = caller != no_index ? moment_.person(caller) : no_index;
        if (std::exchange(circle_.caller, person) != person) {
            circle_.calls_since = moment_.now;
        } else if (caller != no_index && moment_.now - circle_.calls_since >= calling_for) {
            circle_.caller = no_index;
            reports_.push_back({ReportKind::faces_circle, person, moment_.person(host_)});
        }
    }

    [[nodiscard]] bool is_calling(uint32_t body) const {
        const Vec2 inwards = circle_.middle - bodies_.at[body];
        return length_squared(inwards) < square(radius_m_ + moment_.tuning.joining_m) &&
               moment_.manners[body].role.may_join &&
               length_squared(bodies_.velocity[body]) < square(standing_mps) &&
               dot(bodies_.facing[body], direction_of(inwards)) > calling_cosine &&
               moment_.can_walk_to(body, circle_.middle);
    }

    /// Turns a walker onto the tangent that clears the circle, on a side that has room.
    void send_round(uint32_t body) {
        const Walk& walk = bodies_.walk[body];
        const Vec2 at = bodies_.at[body];
        const Vec2 heading = direction_of(walk.aim - at);
        const Vec2 inwards = circle_.middle - at;
        const auto [ahead_m, left_m] = relative_to(heading, inwards);
        // A party keeps to one side, and those on its outside swing wider.
        const Vec2 off_party = moment_.manners[body].off_party;
        const float party_left_m = left_m + cross(heading, off_party);
        const float clear_m = radius_m_ + bodies_.radius[body] + moment_.tuning.berth_m +
                              length(off_party) -
                              cross(heading, off_party) * (party_left_m >= 0 ? 1.0F : -1.0F);
        const float metres = length(inwards);
        if (moment_.is_on_tiles() || ahead_m <= 0 || std::abs(left_m) >= clear_m ||
            ahead_m > distance(at, walk.aim) || metres >= detour_m_[body] ||
            distance(walk.aim, circle_.middle) < clear_m || walk.stalled_s > presses_on_s ||
            !moment_.manners[body].role.has_manners || !bodies_.yields(body) ||
            !moment_.can_walk_to(body, circle_.middle)) {
            return;
        }
        const float sine = std::min(1.0F, clear_m / std::max(metres, weld_m));
        const float usual_side = party_left_m >= 0 ? -1 : 1;
        for (const float side : {usual_side, -usual_side}) {
            const Vec2 beside =
                circle_.middle + left_of(heading) * (side * (radius_m_ + 2 * bodies_.radius[body]));
            if (moment_.mesh.trace(polygon_, circle_.middle, beside).wall == nullptr) {
                const Vec2 tangent =
                    rotated(direction_of(inwards), {std::sqrt(1 - square(sine)), side * sine});
                detour_m_[body] = metres;
                bodies_.guide[body].pull = (tangent - heading) * walk.speed_mps;
                drift(left_of(heading) * -side);
                return;
            }
        }
    }

    /// A circle that people keep having to go round edges out of their way.
    void drift(Vec2 way) {
        if (moment_.manners[host_].role.may_drift && circle_.carried_m < most_drift_m) {
            move_middle(way * (drift_mps * moment_.seconds));
            circle_.carried_m += drift_mps * moment_.seconds;
        }
    }

    const MannersMoment& moment_;
    Bodies& bodies_;
    Formation& circle_;
    std::span<const uint32_t> members_;
    Vector<Seat>& seats_;
    Vector<float>& detour_m_;
    Vector<Report>& reports_;
    float radius_m_;
    uint32_t host_ = 0; // The member nearest the middle.
    PolygonRef polygon_;
};

void CircleDirector::direct(const MannersMoment& moment, Formation& formation,
                            std::span<const uint32_t> members, Vector<Report>& reports) {
    Step(*this, moment, formation, members, reports).run();
}

} // namespace thorp
