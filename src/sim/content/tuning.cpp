#include "sim/content/tuning.hpp"

#include "sim/content/common_keys.hpp"

namespace thorp {
namespace {

constexpr TableInfo walking_table{"walking", "How bodies walk, steer and avoid each other."};

void read_walking(TableReader& keys, WalkingTuning& walking) {
    read_curve(keys.add("speed_by_density", "How crowding slows people. Each point is a density, "
                                            "and the share of their speed that they keep in it."),
               walking.speed_by_density, "people per square metre", {0.05F, 1}, "share");
    keys.add("radius", "The radius of the usual body. The navmesh is made for it, so nobody passes "
                       "a narrower gap than it does.")
        .number(walking.radius_m, {0.05F, 1}, "metres");
    keys.add("speed", "The mean speed of someone who walks alone.")
        .number(walking.speed_mps, {0.1F, 10}, "metres a second");
    keys.add("speed_deviation", "How much that speed varies from person to person.")
        .number(walking.speed_deviation_mps, {0, 3}, "metres a second");
    keys.add("running", "How many times their walking speed people run.")
        .number(walking.running, {1, 10});
    keys.add("sprinting", "Up to how many times their walking speed a follower goes, to keep up "
                          "with someone fast.")
        .number(walking.sprinting, {1, 20});
    if (const Given given =
            keys.add("directions", "With 4 or 8, people walk from the middle of one cell to the "
                                   "middle of the next. With 0 they walk freely.")
                .count(walking.directions, {0, 8});
        given && walking.directions % 4 != 0) {
        given->fail("'directions' must be 4 or 8, or 0 to walk freely");
    }
    keys.add("cell", "With `directions`, the width of a cell. One has its corner at (0, 0).")
        .by_default("that of the tile map or the grid, or else 1")
        .number(walking.cell_m, {0.1F, 100}, "metres");
    keys.add("relaxation", "How long it takes to take up a new velocity.")
        .number(walking.relaxation_s, {0.01F, 2}, "seconds");
    keys.add("cruising", "The time between the steering decisions of someone who has far to go. "
                         "Others decide every 0.1 s.")
        .number(walking.cruising_s, {0.1F, 0.5F}, "seconds");
    keys.add("turn_rate", "The fastest that a body turns.")
        .number(walking.turn_radians_per_s, {0.1F, 100}, "radians a second");
    keys.add("sight", "How far ahead people watch for others.")
        .number(walking.sight_m, {1, 10}, "metres");
    keys.add("anticipation", "How far ahead they foresee a meeting.")
        .number(walking.anticipation_s, {0.5F, 10}, "seconds");
    keys.add("clearance", "The gap between bodies that they try to pass with.")
        .number(walking.clearance_m, {0, 2}, "metres");
    keys.add("sidestep", "How hard they step aside. 1 would make just the `clearance`, if the "
                         "other did nothing.")
        .number(walking.sidestep, {0, 10});
    keys.add("keep_right", "The bias that settles a head-on meeting. A negative one keeps left.")
        .number(walking.keep_right_m, {-1, 1}, "metres");
    keys.add("oncoming_drift",
             "How fast they drift away from oncoming people, which sorts a crowd into streams.")
        .number(walking.oncoming_drift_mps, {0, 2}, "metres a second");
    keys.add("lane_bias",
             "That drift is to their own side, unless the others are this far over on it.")
        .number(walking.lane_bias_m, {0, 3}, "metres");
    keys.add("density_ahead", "Crowding is judged in a disc of this radius, just ahead.")
        .number(walking.density_ahead_m, {0.3F, 5}, "metres");
    keys.add("wall_distance", "Within this of touching a wall, people ease away from it.")
        .number(walking.wall_distance_m, {0.01F, 2}, "metres");
    keys.add("corner_distance", "How wide they take a corner, on average.")
        .number(walking.corner_distance_m, {0, 2}, "metres");
    keys.add("patience", "How long they keep trying for an ordered goal that others stand on.")
        .number(walking.patience_s, {0.5F, 600}, "seconds");
    keys.add("held_up", "How long they wait behind someone who will not move, before they look for "
                        "another way.")
        .number(walking.held_up_s, {0.5F, 600}, "seconds");
}

constexpr TableInfo manners_table{"manners",
                                  "Personal space, gaze, and how people stand in a conversation."};

void read_manners(TableReader& keys, MannersTuning& manners) {
    read_curve(keys.add("circle_radius", "The radius of a conversation, by the number in it."),
               manners.circle_radius_m, "people", {0.1F, 10}, "metres");
    keys.add("personal_circle", "Someone who stands gives way to any body that comes this near.")
        .number(manners.personal_circle_m, {0.05F, 1.5F}, "metres");
    keys.add("social_circle", "People notice whoever passes this near.")
        .number(manners.social_circle_m, {0.5F, 10}, "metres");
    keys.add("notice_player", "A player who comes their way is noticed from this far.")
        .number(manners.notice_player_m, {0.5F, 12}, "metres");
    keys.add("blind_near",
             "The width of the blind cone behind someone, within their social circle.")
        .number(manners.blind_near_degrees, {0, 360}, "degrees");
    keys.add("blind_far", "The width of the blind cone beyond their social circle.")
        .number(manners.blind_far_degrees, {0, 360}, "degrees");
    keys.add("head_turn", "How far the head turns to each side.")
        .number(manners.head_turn_degrees, {0, 180}, "degrees");
    keys.add("glance_chance", "The chance that someone who passes gets a glance.")
        .number(manners.glance_chance, {0, 1});
    keys.add("player_glance_chance", "The chance that a player who passes gets a glance.")
        .number(manners.player_glance_chance, {0, 1});
    keys.add("glance", "How long a glance lasts, on average.")
        .number(manners.glance_s, {0.2F, 60}, "seconds");
    keys.add("step_aside", "How fast people step out of the way.")
        .number(manners.step_aside_mps, {0.1F, 5}, "metres a second");
    keys.add("remark_interval", "The least time between two remarks by one person. For greetings "
                                "it is four times this.")
        .number(manners.remark_interval_s, {1, 3600}, "seconds");
    keys.add("pair_turn", "How far two who talk are turned away from each other.")
        .number(manners.pair_turn_degrees, {0, 90}, "degrees");
    keys.add("group_turn",
             "How far the members of a larger conversation are turned from its middle.")
        .number(manners.group_turn_degrees, {0, 90}, "degrees");
    keys.add("unevenness", "How uneven the gaps round a conversation are. With 0 they are equal.")
        .number(manners.unevenness, {0, 1});
    keys.add("speaking", "How long a turn to speak lasts, on average.")
        .number(manners.speaking_s, {0.5F, 600}, "seconds");
    keys.add("shift_interval", "The time between two shifts of the feet, on average.")
        .number(manners.shift_interval_s, {1, 3600}, "seconds");
    keys.add("shift", "The furthest that shifting their feet takes someone from their spot.")
        .number(manners.shift_m, {0, 1}, "metres");
    keys.add("joining", "Whoever stops this near to a conversation, facing in, joins it.")
        .number(manners.joining_m, {0, 2}, "metres");
    keys.add("following", "How far a conversation follows a player who backs away.")
        .number(manners.following_m, {0, 100}, "metres");
    keys.add("berth", "The gap that passers-by leave to the ring of a conversation.")
        .number(manners.berth_m, {0, 3}, "metres");
    keys.add("party_spacing", "The distance from side to side between people who walk together.")
        .number(manners.party_spacing_m, {0.1F, 3}, "metres");
}

constexpr TableInfo company_table{"company",
                                  "How conversations, parties of walkers and queues form."};

void read_company(TableReader& keys, CompanyTuning& company) {
    read_curve(
        keys.add("circle_sizes",
                 "The sizes that conversations aim for. Each point is a size and its weight."),
        company.circle_sizes, "people", {0, 1e6F}, "weight");
    keys.add("largest_circle", "A conversation that grows past this splits.")
        .number(company.largest_circle, {3, max_group_size}, "people");
    keys.add("door_distance", "Conversations try to form this far from any door.")
        .number(company.door_distance_m, {0, 10}, "metres");
    keys.add("stop_chance", "The chance that two who greet each other stop for a chat, if neither "
                            "is going to work.")
        .number(company.stop_chance, {0, 1});
    keys.add("chat", "How long such a chat lasts, on average.")
        .number(company.chat_s, {1, 3600}, "seconds");
    keys.add("party_pace", "A party walks at this share of its slowest member's speed.")
        .number(company.party_pace, {0.1F, 1});
    keys.add("come_along",
             "Added to the score of going along with someone who leaves the conversation.")
        .number(company.come_along_appeal, {0, 100});
    keys.add("leave_early", "Only those who have no more than this left of their stay come along.")
        .number(company.leave_early_minutes, {0, 1440}, "calendar minutes");
    keys.add("set_off_every", "People at one place end their stays together, this often, where "
                              "their hours allow it. 0 lets each go when they like.")
        .number(company.set_off_every_minutes, {0, 120}, "calendar minutes");
    keys.add("detour_share", "To walk with someone who goes elsewhere, people add up to this share "
                             "to their way, beside `detour`.")
        .number(company.longest_detour_share, {0, 10});
    keys.add("detour", "To walk with someone who goes elsewhere, people add up to this to their "
                       "way, beside `detour_share`.")
        .number(company.longest_detour_m, {0, 1000}, "metres");
    keys.add("queue_spacing", "The distance between two people in a queue.")
        .number(company.queue_spacing_m, {0.1F, 3}, "metres");
    keys.add("longest_queue", "Nobody joins a longer queue.")
        .number(company.longest_queue, {1, max_group_size}, "people");
}

constexpr TableInfo society_table{
    "society", "Friendship, rivalry, hearsay, and how character sways a choice."};

void read_society(TableReader& keys, SocietyTuning& society) {
    keys.add("friend_above", "The opinion at which someone becomes a friend.")
        .number(society.friend_above, {1, 1000});
    keys.add("rival_below", "The opinion at which someone becomes a rival.")
        .number(society.rival_below, {-1000, -1});
    keys.add("like_appeal", "Added to the score of an activity that someone likes, and taken from "
                            "one that they dislike.")
        .number(society.like_appeal, {0, 100});
    keys.add("skill_appeal", "Added to the score of an activity for perfect skill at it.")
        .number(society.skill_appeal, {0, 100});
    keys.add("friend_appeal", "Added to the score of going where today's companion is.")
        .number(society.friend_appeal, {0, 100});
    keys.add("rival_cost", "Taken from the score of going where their worst rival is.")
        .number(society.rival_cost, {0, 100});
    keys.add("price_cost", "Taken from the score of what would cost all the money that they have.")
        .number(society.price_cost, {0, 100});
    keys.add("quarrel_chance", "The chance of a quarrel in one meeting, between two of usual "
                               "temper who could hardly suit each other less.")
        .number(society.quarrel_chance, {0, 1});
    keys.add("old_wounds", "Multiplies that chance for two who have lately quarrelled. Their next "
                           "quarrel is a `long_quarrel`.")
        .number(society.old_wounds, {1, 1000});
    keys.add("making_peace",
             "How often someone makes up the quarrels that they have had with their worst rival.")
        .number(society.making_peace, {0, 1000}, "times a year");
    keys.add("introduction", "Added to how well two suit each other, from about -1 to 1, while a "
                             "friend of both is in the conversation.")
        .number(society.introduction, {0, 2});
    keys.add("hearsay", "The share of a reason that counts for someone who was only told.")
        .number(society.hearsay, {0, 1});
    keys.add("mastery", "The level of skill that is worth remembering.")
        .number(society.mastery, {0, 1});
    keys.add("report_reach", "How far a witness goes to find a guard.")
        .number(society.report_reach_m, {0, 2000}, "metres");
    keys.add("sleepers_hear",
             "A noise wakes people within this share of the distance at which it is heard.")
        .number(society.sleepers_hear, {0, 1});
    keys.add("atonement",
             "The share of a grave reason that gifts and other good turns can make up for.")
        .number(society.atonement, {0, 100});
    keys.add("deadly", "The built-in deeds and statuses may kill.").flag(society.is_deadly);
    keys.add("reach", "How near a player must be to someone, or to a place, for a deed to be open.")
        .number(society.reach_m, {0.5F, 100}, "metres");
    keys.add("near", "Someone who is at no place is with those who stand within this distance, for "
                     "deeds and for catching a status.")
        .number(society.near_m, {1, 100}, "metres");
    keys.add("confrontation", "How long someone who has confronted a player waits for the game's "
                              "answer. Without one, they let it be.")
        .number(society.confrontation_s, {0.2F, 600}, "seconds");
    keys.add("cold_below",
             "Whoever thinks less than this of an office's holder greets them coldly.")
        .number(society.cold_below, {-100, 100});
}

constexpr TableInfo upbringing_table{
    "upbringing", "What generated people are like when a town begins, and who counts as a minor."};

void read_upbringing(TableReader& keys, UpbringingTuning& upbringing) {
    read_curve(keys.add("adults_by_age", "How common each age is among generated adults."),
               upbringing.adults_by_age, "years", {0, 1000}, "weight");
    keys.add("married_share",
             "Of those who come second to a home, the share who are married to the first.")
        .number(upbringing.married_share, {0, 1});
    keys.add("child_share", "Of those who come to a couple's home, the share who are its children.")
        .number(upbringing.child_share, {0, 1});
    keys.add("likes", "How many pastimes someone likes, on average.")
        .number(upbringing.likes, {0, 8});
    keys.add("dislikes", "How many pastimes someone dislikes, on average.")
        .number(upbringing.dislikes, {0, 8});
    keys.add("old_friends", "The chance of beginning in a circle of friends among neighbours, and "
                            "in one among workmates. The sociable are in more.")
        .number(upbringing.old_friends, {0, 1});
    keys.add("old_grudges", "The chance of beginning as a workmate's rival.")
        .number(upbringing.old_grudges, {0, 1});
    keys.add("money", "What someone begins with, on average.")
        .number(upbringing.money, {0, 1e6F}, "coins");
    keys.add("grown", "Anyone younger is a minor, and does not marry.")
        .number(upbringing.grown_years, {0, 1000}, "years");
    keys.add("last_child", "The age after which nobody has a child.")
        .number(upbringing.last_child_years, {0, 1000}, "years");
    keys.add("evening", "A gathering that begins this soon before bedtime is too late for a minor.")
        .number(upbringing.evening_hours, {0, 12}, "calendar hours");
    keys.add("minded_until",
             "A younger child goes nowhere alone, and the last one who can mind them stays or "
             "takes them along. Their household gives someone a job at home.")
        .number(upbringing.minded_years, {0, 1000}, "years");
    keys.add("minds_from", "The age from which someone can be left with such a child.")
        .number(upbringing.minding_years, {0, 1000}, "years");
}

constexpr TableInfo market_table{"market", "Prices, wages and the town's money."};

void read_market(TableReader& keys, MarketTuning& market) {
    read_curve(keys.add("price_by_stock", "What a good's usual price is multiplied by, as its "
                                          "stock falls short of the market's aim or passes it."),
               market.price_by_stock, "stock over its aim", {0.01F, 100}, "factor");
    read_curve(keys.add("pay_by_till", "What all pay is multiplied by, as the market's till falls "
                                       "short of its aim or passes it."),
               market.pay_by_till, "till over its aim", {0, 100}, "factor");
    keys.add("treasury", "What the treasury begins with, and keeps back from tribute.")
        .number(market.treasury_coins, {0, 1e6F}, "coins for each person");
    keys.add("till", "What the market's till begins with, and aims for.")
        .number(market.till_coins, {0.001F, 1e6F}, "coins for each person");
    keys.add("margin",
             "The share that the market takes from makers, and that ships take from the market.")
        .number(market.margin, {0, 0.9F});
    keys.add("larder_days", "How far ahead a household buys.")
        .number(market.larder_days, {1, 1000}, "days");
    keys.add("price_speed", "The share of the way to its mark that a price moves each day.")
        .number(market.price_speed, {0, 1});
    keys.add("spending",
             "The share of their money that people and households spend on trifles each day.")
        .number(market.spending, {0, 1});
    keys.add("tribute", "Of what the treasury, the market and the factions do not keep back, the "
                        "share that leaves the town each day.")
        .number(market.tribute, {0, 1});
    keys.add("nest_egg", "The money of the old is made up to this each day. They keep half of it "
                         "for vital goods.")
        .number(market.nest_egg_coins, {0, 1e6F}, "coins");
    keys.add("pension", "The most that the treasury pays to someone old whom their household and "
                        "children cannot keep.")
        .number(market.pension_coins, {0, 1e6F}, "coins a day");
}

constexpr TableInfo contentment_table{"contentment",
                                      "What makes people content, from 0 to 1. Their contentment "
                                      "follows the sum of these. The discontented leave town."};

void read_contentment(TableReader& keys, ContentmentTuning& contentment) {
    keys.add("usual", "The contentment of someone to whom none of the rest applies.")
        .number(contentment.usual, {0, 1});
    keys.add("days", "About how long contentment takes to follow a change.")
        .number(contentment.days, {1, 10000}, "days");
    keys.add("hunger", "Added for lacking all vital goods.").number(contentment.hunger, {-10, 10});
    keys.add("want", "Added for lacking all other goods.").number(contentment.want, {-10, 10});
    keys.add("homeless", "Added for having no home.").number(contentment.homeless, {-10, 10});
    keys.add("idle", "Added for having no work.").number(contentment.idle, {-10, 10});
    keys.add("tax", "Added for losing all of every wage to tax.")
        .number(contentment.tax, {-10, 10});
    keys.add("comfort", "Added for each improvement of their home.")
        .number(contentment.comfort, {-10, 10});
}

constexpr TableInfo fate_table{"fate", "Deaths, courtship, births, changes of job and migration. "
                                       "Rates are for one person, unless they say otherwise."};

void read_courtship(TableReader& keys, FateTuning& fate) {
    constexpr Range<float> rate{0, 1000};
    read_curve(keys.add("courting_by_age", "Multiplies `courting`, by age."), fate.courting_by_age,
               "years", rate, "factor");
    keys.add("courting", "How often someone single looks for a sweetheart.")
        .number(fate.courting, rate, "times a year");
    keys.add("courting_opinion", "They court only someone of whom they think at least this well.")
        .number(fate.courting_opinion, {0, 100});
    keys.add("age_gap", "They court only someone who is this near to their own age.")
        .number(fate.age_gap_years, {0, 1000}, "years");
    constexpr Range<float> degrees{0, 8};
    if (const Given degree = keys.add("kin_degree", "Nobody courts kin this near: 1 is a parent, 2 "
                                                    "a sibling, 3 an aunt and 4 a cousin.")
                                 .of(types::whole(degrees.low, degrees.high))) {
        fate.kin_degree = degree->as_float(degrees);
    }
    keys.add("marrying", "The rate at which sweethearts marry.")
        .number(fate.marrying, rate, "times a year");
    keys.add("own_sex", "The share of people who court their own sex.")
        .number(fate.own_sex, {0, 1});
    keys.add("other_faction", "The share of pairs from two factions who may court.")
        .number(fate.other_faction, {0, 1});
    keys.add("other_culture", "The share of pairs from two cultures who may court.")
        .number(fate.other_culture, {0, 1});
    keys.add("remarrying", "Multiplies `courting` for someone who has been married.")
        .number(fate.remarrying, {0, 100});
    keys.add("mourning", "Nobody courts so soon after they are bereaved.")
        .number(fate.mourning_years, {0, 1000}, "years");
    keys.add("parting_below", "A couple may part once each thinks less than this of the other.")
        .number(fate.parting_below, {-1000, 1000});
    keys.add("parting", "The rate at which they then do.")
        .number(fate.parting, rate, "times a year");
}

void read_fate(TableReader& keys, FateTuning& fate) {
    constexpr Range<float> rate{0, 1000};
    read_curve(keys.add("deaths_by_age", "The rate of deaths, by age."), fate.deaths_by_age,
               "years", rate, "times a year");
    read_curve(keys.add("births_by_age", "The rate at which a wife conceives, by age, if she has a "
                                         "bed to spare and is not nursing."),
               fate.births_by_age, "years", rate, "times a year");
    read_curve(keys.add("leaving_by_contentment",
                        "The rate at which people leave town, by their contentment."),
               fate.leaving_by_contentment, "contentment", rate, "times a year");
    read_curve(keys.add("settlers_by_contentment",
                        "How many settlers come to the whole town, by its contentment."),
               fate.settlers_by_contentment, "contentment", rate, "families a year");
    keys.add("quiet_days", "For this long a new town stays as it was made.")
        .number(fate.quiet_days, {0, 1e6F}, "days");
    keys.add("starving", "Added to the rate of deaths, for someone with nothing to eat.")
        .number(fate.starving, rate, "times a year");
    read_courtship(keys, fate);
    keys.add("pregnancy", "How long a pregnancy lasts.")
        .number(fate.pregnancy_years, {0, 100}, "years");
    keys.add("nursing", "Nobody conceives while their youngest child is under this age.")
        .number(fate.nursing_years, {0, 100}, "years");
    keys.add("moving_in", "The rate at which those who live alone, and the old who have nobody of "
                          "working age at home, move in with kin or a friend who has room.")
        .number(fate.moving_in, rate, "times a year");
    keys.add("restlessness", "How often someone looks for other work.")
        .number(fate.restlessness, rate, "times a year");
    keys.add("better_pay", "How many times their present pay other work must offer.")
        .number(fate.better_pay, {1, 100});
    keys.add("job_leeway", "A job takes on up to this many times its share of workers.")
        .number(fate.job_leeway, {1, 100});
}

constexpr TableInfo building_table{"building", "How buildings rise, improve and fall down."};

void read_building(TableReader& keys, BuildingTuning& building) {
    keys.add("days_to_build", "How long a building takes to rise.")
        .number(building.days_to_build, {0, 1e6F}, "days");
    keys.add("days_to_abandon", "A building that stands unused for this long is abandoned.")
        .number(building.days_to_abandon, {0, 1e6F}, "days");
    keys.add("days_to_ruin", "An abandoned building is pulled down after this long.")
        .number(building.days_to_ruin, {0, 1e6F}, "days");
    keys.add("spare_homes", "The share of its homes that the town likes to have empty and ready.")
        .number(building.spare_homes, {0, 1});
    keys.add("improvements", "The most improvements that a home can have.")
        .number(building.improvements, {0, 100});
    keys.add("improving", "How often a household that can afford it improves its home.")
        .number(building.improving, {0, 1000}, "times a year");
    keys.add("decay", "How often a poor household lets an improvement go.")
        .number(building.decay, {0, 1000}, "times a year");
}

constexpr TableInfo traffic_table{"traffic", "How the `streets` and `parties` planners treat "
                                             "crowded streets and people who go the same way."};

void read_traffic(TableReader& keys, TrafficTuning& traffic) {
    keys.add("crowded", "A square of 16 m with this many walkers is crowded.")
        .number(traffic.crowded, {1, 1e6F}, "people");
    keys.add("toll", "How many times more a crowded square costs for pathfinding.")
        .number(traffic.toll, {0, 100});
    keys.add("joining", "Two who are going the same way fall in together within this distance.")
        .number(traffic.joining_m, {0, 100}, "metres");
    keys.add("parting", "A member who is further than this from their party is left behind.")
        .number(traffic.parting_m, {1, 1000}, "metres");
    keys.add("largest_party", "The most who fall in together on the way.")
        .number(traffic.largest_party, {2, max_group_size}, "people");
}

constexpr TableInfo detail_table{
    "detail", "Level of detail: where people get bodies and exact routes, round each observer."};

void read_detail(TableReader& keys, DetailTuning& detail) {
    keys.add("enter_margin", "Bodies appear this far outside an observer's radius.")
        .number(detail.enter_margin_m, {0, 100}, "metres");
    keys.add("leave_margin",
             "Bodies go this much further out, so that nobody flickers at the edge.")
        .number(detail.leave_margin_m, {0.5F, 100}, "metres");
    keys.add("tracked_ring",
             "The width of the ring beyond that, in which people have exact routes.")
        .number(detail.tracked_ring_m, {1, 1000}, "metres");
}

constexpr TableInfo choice_table{
    "choice",
    "How people choose their next activity, and how early they leave for an appointment."};

void read_choice(TableReader& keys, ChoiceTuning& choice) {
    keys.add("travel_cost", "Taken from an option's score for each calendar hour of walking.")
        .number(choice.travel_cost_per_hour, {0, 100});
    keys.add("detour", "How many times longer than the straight line people expect a way to be.")
        .number(choice.detour, {1, 10});
    keys.add("whim", "The most that chance adds to a score.").number(choice.whim, {0, 100});
    keys.add("repeat_cost", "Taken from the score of doing the same thing again.")
        .number(choice.repeat_cost, {0, 100});
    keys.add("setting_off_cost", "Taken from the score of going anywhere but to work or home.")
        .number(choice.setting_off_cost, {0, 100});
    keys.add("detour_cost", "Taken for each calendar hour that going somewhere adds to the way "
                            "home. So errands are done on the way.")
        .number(choice.detour_cost_per_hour, {0, 100});
    keys.add("schedule_appeal",
             "Added to the score of what a schedule advises, where it is not strict.")
        .number(choice.schedule_appeal, {0, 100});
    keys.add("spare_share", "People allow this share more than the walk to an appointment takes.")
        .number(choice.spare_share, {0, 10});
    keys.add("spare_time", "People also allow this much more time for it.")
        .number(choice.spare_s, {0, 3600}, "seconds");
    keys.add("shunned", "A stage of life whose `appeal` for an activity is this or less is not "
                        "called to gather for it.")
        .number(choice.shunned_appeal, {-1000, 0});
    keys.add("long_nights", "Where the night is longer than the day, people go to bed earlier by "
                            "this share of what it has over half.")
        .number(choice.long_nights, {0, 1});
    keys.add("clock_spread", "The most by which someone keeps early or late hours.")
        .number(choice.clock_spread_hours, {0, 12}, "calendar hours");
}

constexpr TableInfo budget_table{"budget", "How much work and memory pathfinding may take, and how "
                                           "finely time passes for those whom nobody watches."};

void read_budget(TableReader& keys, BudgetTuning& budget) {
    keys.add("search_steps", "Steps of pathfinding in each 200 ms. When they are spent, people "
                             "wait for their routes.")
        .number(budget.search_steps, {100, 1e9F});
    keys.add("search_steps_per_person", "Added to `search_steps` for each person.")
        .number(budget.search_steps_per_person, {0, 1000});
    keys.add("route_index_mb",
             "The most memory for the index of routes, over all zones. A zone that needs more than "
             "its share is searched instead. 0 turns the index off.")
        .number(budget.route_index_mb, {0, 4000}, "megabytes");
    keys.add("unwatched_step", "Unwatched people's stays, turns at a counter and most walks end on "
                               "a multiple of this, or of less: never over 4 s, and less in a "
                               "large town. With 0 it is 200 ms, as for those who are watched.")
        .number(budget.unwatched_step_minutes, {0, 10}, "calendar minutes");
}

} // namespace

void read_tuning(const TownReader& town, Tuning& tuning) {
    town.table(walking_table, [&](TableReader& keys) { read_walking(keys, tuning.walking); });
    town.table(manners_table, [&](TableReader& keys) { read_manners(keys, tuning.manners); });
    town.table(company_table, [&](TableReader& keys) { read_company(keys, tuning.company); });
    town.table(society_table, [&](TableReader& keys) { read_society(keys, tuning.society); });
    town.table(upbringing_table,
               [&](TableReader& keys) { read_upbringing(keys, tuning.upbringing); });
    town.table(market_table, [&](TableReader& keys) { read_market(keys, tuning.market); });
    town.table(contentment_table,
               [&](TableReader& keys) { read_contentment(keys, tuning.contentment); });
    town.table(fate_table, [&](TableReader& keys) { read_fate(keys, tuning.fate); });
    town.table(building_table, [&](TableReader& keys) { read_building(keys, tuning.building); });
    town.table(traffic_table, [&](TableReader& keys) { read_traffic(keys, tuning.traffic); });
    town.table(detail_table, [&](TableReader& keys) { read_detail(keys, tuning.detail); });
    town.table(choice_table, [&](TableReader& keys) { read_choice(keys, tuning.choice); });
    town.table(budget_table, [&](TableReader& keys) { read_budget(keys, tuning.budget); });
}

} // namespace thorp
