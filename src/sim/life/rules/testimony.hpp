#pragma once

#include "sim/life/store/incidents.hpp"
#include "sim/life/store/opinions.hpp"

namespace thorp {

/// What people make of what they see and hear, and what they then say of it. Whether someone lies
/// or errs is settled by them and the incident, so asking again is no use.
class Testimony {
public:
    Testimony(const Content& content, const People& people, const Opinions& opinions,
              const Incidents& incidents)
        : content_(content), people_(people), opinions_(opinions), incidents_(incidents) {}

    /// What someone would say of an incident, as the belief that they claim to have. Nothing if
    /// they do not know of it, or deny that they do.
    [[nodiscard]] std::optional<Belief> account_of(uint32_t teller, const Incident& incident,
                                                   uint32_t listener) const;
    /// What a listener has from such an account, if they get all of it.
    [[nodiscard]] Belief as_told(const Belief& account, uint32_t teller, Source source) const;
    /// Takes from that what is lost in the telling.
    void wear_down(Belief& belief, uint32_t listener, const Incident& incident) const;
    /// Someone who is unsure who did it may think of whoever they dislike.
    void bend(Belief& belief, uint32_t holder, const Incident& incident) const;

    /// Whether it is held against its culprit.
    [[nodiscard]] bool is_wrongdoing(const Incident& incident) const;
    [[nodiscard]] bool is_unsure(const Belief& belief) const {
        return belief.certainty() < rules_.unsure_below;
    }
    /// Multiplies the chance that it is told between these two.
    [[nodiscard]] float interest_in(const Incident& incident, const Belief& belief, uint32_t teller,
                                    uint32_t listener) const;

private:
    /// Whom they dislike most, of those who could have done it; or `no_index`.
    [[nodiscard]] uint32_t enemy_of(uint32_t slot, const Incident& incident,
                                    bool goes_by_looks) const;
    [[nodiscard]] bool is_close_to(uint32_t slot, uint32_t other) const;
    [[nodiscard]] std::optional<Belief> own_account(uint32_t culprit, const Incident& incident,
                                                    uint32_t listener) const;
    /// False if they have nobody to lay it on, or would not.
    bool frame(Belief& account, uint32_t teller, const Incident& incident, uint32_t listener,
               float readiness) const;
    [[nodiscard]] Random random_for(uint32_t slot, const Incident& incident, Purpose purpose) const;

    const Content& content_;
    const People& people_;
    const Opinions& opinions_;
    const Incidents& incidents_;
    const BeliefRules& rules_ = content_.beliefs;
};

} // namespace thorp
