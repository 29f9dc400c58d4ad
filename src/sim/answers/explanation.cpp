#include "sim/answers/explanation.hpp"

#include "sim/life/life.hpp"

namespace thorp {
namespace {

class Explainer {
public:
    Explainer(const World& world, ToGameSpace space, uint32_t slot)
        : world_(world), rules_(world.town().content.rules),
          calendar_(world.town().content.calendar), space_(space), slot_(slot),
          person_(world.life().people()[slot]) {}

    String run() {
        constexpr std::array<std::string_view, 3> levels{"abstract", "tracked", "embodied"};
        json_.begin_object();
        json_.text("key", person_.key);
        json_.text("name", world_.life().people().name_of(slot_));
        json_.text("detail", levels[static_cast<size_t>(person_.detail)]);
        write_job(json_, rules_, person_.job);
        write_place(json_, "home", world_, person_.home);
        write_place(json_, "workplace", world_, person_.workplace);
        json_.text("culture", rules_.cultures[person_.culture].key);
        write_labels(json_, person_.labels());
        if (!person_.holds().empty()) {
            json_.text("held_by", person_.holds().back().owner);
        }
        write_doing();
        write_company();
        write_needs();
        write_options();
        write_timeline();
        write_route();
        json_.end_object();
        return json_.take();
    }

private:
    /// Of an order that they gave themselves, for no incident.
    [[nodiscard]] String errand_of(const Order& own) const {
        const People& people = world_.life().people();
        const uint32_t other = people.find(own.target);
        if (other == no_index) {
            return own.reaction == Reaction::leave ? "leaving the town" : "on patrol";
        }
        if (own.reaction == Reaction::talk) {
            return concat("talking with ", people.name_of(other));
        }
        return concat(own.reaction == Reaction::pursue ? "after " : "stopped by ",
                      people.name_of(other));
    }

    [[nodiscard]] String summary() const {
        if (person_.is_avatar) {
            return "moved by a player";
        }
        if (person_.is_down()) {
            return "knocked out";
        }
        if (const Order& own = person_.order();
            own.reaction != Reaction::none && own.incident == IncidentId::none) {
            return errand_of(own);
        }
        if (const Reaction reaction = person_.order().reaction; reaction != Reaction::none) {
            return concat("reacting to an incident: ",
                          spaced(reaction_names[static_cast<size_t>(reaction)]));
        }
        if (person_.order().is_active() && person_.activity == no_index) {
            constexpr std::array<std::string_view, 10> orders{
                "",     "go somewhere", "talk",           "join a talk", "follow someone",
                "flee", "patrol",       "face something", "wait",        "use a thing"};
            return concat("ordered to ", orders[static_cast<size_t>(person_.order().kind)]);
        }
        if (person_.use().slot != no_index && person_.activity == no_index) {
            return concat("using the ", spaced(world_.things().kind_of(person_.use().thing).key));
        }
        if (person_.activity == no_index) {
            return person_.is_held() ? "held, and waiting for an order" : "about to choose";
        }
        const String& activity = rules_.activities[person_.activity].name;
        if (person_.place == no_index) {
            return concat(person_.began_at != never ? "stopping to " : "on the way to ", activity);
        }
        return concat(person_.began_at != never ? "at " : "on the way to ",
                      world_.places().name_of(person_.place), ", to ", activity);
    }

    void write_doing() {
        json_.text("doing", summary());
        if (const Gathering* gathering = world_.life().gatherings().find_for(person_)) {
            json_.text("called_to", gathering->key);
        }
        if (person_.activity != no_index) {
            write_activity(json_, rules_, person_.activity);
            constexpr std::array<std::string_view, 9> occasions{
                "they had finished",
                "the game gave them back",
                "their place was removed",
                "their place was changed",
                "a need was urgent",
                "they heard of danger there",
                "the game set a need",
                "their plans changed",
                "whoever minds them took them along"};
            json_.text("chosen_because",
                       occasions[static_cast<size_t>(person_.situation.occasion)]);
            json_.number("chosen_at_hour", clock_at(person_.situation.time));
        }
        if (person_.chooses_at != never && !person_.membership.is_bound) {
            json_.number("until_hour", clock_at(person_.chooses_at));
        }
    }

    [[nodiscard]] float clock_at(Time calendar_time) const {
        return calendar_.on_the_clock(calendar_.hour_at(calendar_time));
    }

    void write_company() {
        constexpr std::array<std::string_view, 4> kinds{"", "conversation", "party", "queue"};
        if (person_.membership.group == no_index) {
            return;
        }
        const Group& group = world_.life().groups()[person_.membership.group];
        if (group.size() > 1 || group.kind == RoleKind::queue) {
            json_.text("company", kinds[static_cast<size_t>(group.kind)]);
            json_.begin_array("with");
            for (const uint32_t slot : group.members) {
                if (slot != slot_) {
                    json_.text({}, world_.life().people().name_of(slot));
                }
            }
            json_.end_array();
        }
    }

    void write_needs() {
        const std::array<float, max_needs> needs =
            world_.life().chooser().needs_at(person_, world_.clock().calendar_now());
        json_.begin_object("needs");
        for (size_t need = 0; need < rules_.needs.size(); ++need) {
            json_.number(rules_.needs[need].key, needs[need]);
        }
        json_.end_object();
    }

    static std::string_view why_it_lost(const Option& option, const Option& winner) {
        constexpr std::array<std::string_view, 15> verdicts{
            "",
            "not their job",
            "nowhere offers it",
            "not at that hour",
            "does not meet the urgent need",
            "no time before their next appointment or meal",
            "too young to go out",
            "they did it too lately",
            "a small child cannot be left alone",
            "it is not for the likes of them",
            "they are confined",
            "they cannot pay for it",
            "they are afraid to go there",
            "it was full",
            "there was no way there"};
        if (option.verdict != Verdict::possible) {
            return verdicts[static_cast<size_t>(option.verdict)];
        }
        const std::array<std::pair<float, std::string_view>, 10> shortfalls{{
            {winner.nature - option.nature, "less to their taste"},
            {winner.cost - option.cost, "dearer"},
            {winner.ties - option.ties, "for the sake of who is there"},
            {winner.plan - option.plan, "they are expected elsewhere"},
            {winner.company - option.company, "a friend was going elsewhere"},
            {winner.need - option.need, "less needed"},
            {winner.appeal - option.appeal, "less appealing at that hour"},
            {winner.travel - option.travel, "further to walk"},
            {winner.repeat - option.repeat, "just done"},
            {winner.whim - option.whim, "a near thing, lost on a whim"},
        }};
        return std::max_element(shortfalls.begin(), shortfalls.end())->second;
    }

    /// Nothing is stored for this: the choice is made again from the situation that it was made in.
    void write_options() {
        Vector<Option> options;
        for (uint32_t activity = 0;
             person_.activity != no_index && activity < rules_.activities.size(); ++activity) {
            Option& option = options.emplace_back(world_.life().chooser().weigh(person_, activity));
            if (person_.situation.occasion == Occasion::taken_along &&
                activity != person_.activity && option.verdict == Verdict::possible) {
                option.verdict = Verdict::minding;
            }
        }
        const auto rank = [&](const Option& option) {
            return std::tuple(option.activity != person_.activity, option.verdict, -option.score(),
                              option.activity);
        };
        std::sort(options.begin(), options.end(),
                  [&](const Option& a, const Option& b) { return rank(a) < rank(b); });
        json_.begin_array("options");
        for (const Option& option : options) {
            if (option.verdict != Verdict::not_their_job || option.activity == person_.activity) {
                write_option(option, options.front());
            }
        }
        json_.end_array();
    }

    void write_option(const Option& option, const Option& winner) {
        json_.begin_object();
        write_activity(json_, rules_, option.activity);
        write_place(json_, "place", world_, option.place);
        if (option.verdict == Verdict::possible || option.verdict >= Verdict::full) {
            json_.number("score", option.score());
            json_.begin_object("parts");
            json_.number("need", option.need);
            json_.number("appeal", option.appeal);
            json_.number("travel", option.travel);
            json_.number("repeat", option.repeat);
            json_.number("whim", option.whim);
            json_.number("company", option.company);
            json_.number("plan", option.plan);
            json_.number("nature", option.nature);
            json_.number("cost", option.cost);
            json_.number("ties", option.ties);
            json_.end_object();
        }
        if (option.activity != winner.activity) {
            json_.text("lost_because", why_it_lost(option, winner));
        }
        json_.end_object();
    }

    void write_timeline() {
        const Time now = world_.clock().calendar_now();
        json_.begin_array("timeline");
        const Vector<Timeline::Entry> entries = person_.timeline.entries();
        for (const Timeline::Entry& entry : entries) {
            const bool lasted_into_the_day =
                &entry == &entries.back() || (&entry + 1)->time > now - calendar_.day;
            if (lasted_into_the_day) {
                json_.begin_object();
                json_.number("seconds", static_cast<double>(entry.time) / milliseconds_per_second);
                json_.number("day", calendar_.day_at(entry.time));
                json_.number("hour", clock_at(entry.time));
                write_activity(json_, rules_, entry.activity);
                write_place(json_, "place", world_, entry.place);
                json_.end_object();
            }
        }
        json_.end_array();
    }

    void write_route() {
        json_.begin_array("route");
        for (const Waypoint& point : world_.way_ahead(slot_).points) {
            json_.begin_object();
            json_.number("zone", point.position.zone);
            write_point(json_, "at", space_, point.position);
            json_.end_object();
        }
        json_.end_array();
    }

    const World& world_;
    const Rules& rules_;
    const Calendar& calendar_;
    ToGameSpace space_;
    uint32_t slot_;
    const Person& person_;
    JsonWriter json_;
};

} // namespace

String explanation_of(const World& world, ToGameSpace space, uint32_t slot) {
    return Explainer(world, space, slot).run();
}

} // namespace thorp
