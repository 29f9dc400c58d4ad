#pragma once

#include "sim/life/store/announcer.hpp"
#include "sim/life/store/people.hpp"
#include "sim/protocol/clock.hpp"

namespace thorp {

/// What people think of each other. An opinion is the sum of a person's reasons and their
/// faction's. Each reason is a function of the time since it was last renewed, so nobody has to
/// update them.
class Opinions {
public:
    struct Cause {
        uint32_t reason = 0;
        float amount = 0;
        bool is_everyday = false;
        IncidentId incident = IncidentId::none;
    };

    /// Which of someone's favourites a review has replaced.
    struct NewFavourites {
        bool best_friend = false;
        bool worst_rival = false;
    };

    Opinions(const Content& content, const Clock& clock, People& people, const Announcer& announcer)
        : rules_(content.rules.character), tuning_(content.rules.tuning.society),
          calendar_(content.calendar), clock_(clock), people_(people), announcer_(announcer) {
        shared_.grow_to(count_of(rules_.factions));
    }

    /// Calls `visit(feeling, amount)` for each of these reasons that is about one person. Together,
    /// those of one kind come to no more than its `most`, and good turns to no more than a share of
    /// what is grave.
    void weigh(std::span<const Feeling> feelings, PersonTag about,
               FunctionRef<void(const Feeling&, float)> visit) const;
    [[nodiscard]] float of(uint32_t holder, uint32_t subject) const;
    /// Without what they hold against an office or a faction.
    [[nodiscard]] float personal_opinion(uint32_t holder, uint32_t subject) const;
    /// By their own reasons alone, and roughly: it is quicker than `of`.
    [[nodiscard]] bool counts_as_friend(uint32_t holder, uint32_t subject) const;
    /// Of one everyday reason; 0 if they do not have it.
    [[nodiscard]] float strength_of(uint32_t holder, uint32_t subject, Bond bond) const;
    [[nodiscard]] float strength_now(const Feeling& feeling) const {
        return strength_at(feeling, hour());
    }
    /// Whether they have any tie to that person.
    [[nodiscard]] bool is_tied_to(uint32_t holder, uint32_t subject) const;
    [[nodiscard]] bool is_kin_to(uint32_t holder, uint32_t subject) const;
    /// Whether they have any reason of their own for an opinion of that person.
    [[nodiscard]] bool knows(uint32_t holder, PersonTag subject) const {
        const std::span<const Feeling> feelings = people_.feelings(holder);
        return std::ranges::find(feelings, subject, &Feeling::about) != feelings.end();
    }
    [[nodiscard]] bool is_friend(float opinion) const { return opinion >= tuning_.friend_above; }
    [[nodiscard]] bool is_rival(float opinion) const { return opinion <= tuning_.rival_below; }
    /// The reasons that someone has from their faction.
    [[nodiscard]] std::span<const Feeling> shared_with(const Character& character) const {
        return shared_by(rules_.ages[character.age_stage].understands ? character.faction : no_row);
    }
    /// The reasons that the members of a faction share. `faction` may be `no_row`.
    [[nodiscard]] std::span<const Feeling> shared_by(uint32_t faction) const {
        return faction < rules_.factions.size() ? shared_[faction] : std::span<const Feeling>();
    }
    /// Visits the reasons of everyone who is here or away, and those that factions share.
    void for_all_feelings(FunctionRef<void(Feelings)> visit);
    /// The mean of its members' opinions. It visits everyone.
    [[nodiscard]] float reputation(uint32_t faction, uint32_t subject) const;

    /// One incident counts once, however often it is added. `subject` may be away.
    void add(uint32_t holder, uint32_t subject, const Cause& cause);
    /// Moves an everyday reason a share of the way to `degree` times its amount.
    void draw_towards(uint32_t holder, uint32_t subject, Bond bond, float degree, float share);
    /// Makes a reason come to just so much. Everyday reasons do not push it out.
    void set(uint32_t holder, uint32_t subject, uint32_t reason, float amount);
    void add_shared(uint32_t faction, uint32_t subject, const Cause& cause);
    void drop(uint32_t holder, uint32_t subject, uint32_t reason);
    void drop_shared(uint32_t faction, uint32_t subject, uint32_t reason);
    /// Makes or breaks a tie, and the one that the other has in turn.
    void set_tie(uint32_t holder, uint32_t subject, uint32_t reason, bool holds);
    /// The first living person to whom they have this tie; or `no_index`.
    [[nodiscard]] uint32_t tied_by(uint32_t holder, Bond bond) const;
    /// It counts someone who is away, too.
    [[nodiscard]] bool has_tie(uint32_t holder, Bond bond) const;
    [[nodiscard]] Vector<PersonTag> kin_of(uint32_t holder) const;

    /// Lets go of what has faded, and settles who their best friend, worst rival and companion are.
    void review(uint32_t holder) { announce(holder, reflect(holder)); }
    /// The first half of a review. It changes only the holder, so many can reflect side by side.
    [[nodiscard]] NewFavourites reflect(uint32_t holder);
    void announce(uint32_t holder, NewFavourites changes);

    void describe_state(Archive& archive, const Rules& rules);
    /// Their reasons are then to be translated, like everyone's.
    void take_over(const Opinions& old, const Translation& translation);

private:
    [[nodiscard]] uint32_t hour() const {
        return static_cast<uint32_t>(calendar_.hours_passed_at(clock_.calendar_now())) &
               Feeling::hour_mask;
    }

    [[nodiscard]] float strength_at(const Feeling& feeling, uint32_t now) const {
        const auto hours = static_cast<float>((now - feeling.hour) & Feeling::hour_mask);
        return static_cast<float>(feeling.steps) / Feeling::steps_per_point *
               after_halvings(hours * rules_.reasons[feeling.reason].halvings_per_hour);
    }

    [[nodiscard]] float sum_of(std::span<const Feeling> feelings, PersonTag about) const;
    void add_to(Feelings feelings, uint32_t subject, Cause cause);
    [[nodiscard]] float fold_weakest(Feelings feelings, PersonTag about, uint32_t reason) const;
    [[nodiscard]] Feeling* room_in(Feelings feelings, const Cause& cause, uint32_t now) const;
    [[nodiscard]] bool name_favourite(uint32_t holder, PersonTag& favourite, PersonTag candidate,
                                      Milestone milestone) const;
    void announce_favourite(uint32_t holder, PersonTag favourite, Milestone milestone);

    const CharacterRules& rules_;
    const SocietyTuning& tuning_;
    const Calendar& calendar_;
    const Clock& clock_;
    People& people_;
    const Announcer& announcer_;
    FeelingTable shared_; // By faction.
};

} // namespace thorp
