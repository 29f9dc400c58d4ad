#pragma once

#include "sim/life/store/circumstances.hpp"

namespace thorp {

/// The town's accounts and its market. With people's money and households' purses, the accounts
/// always sum to zero: whatever the town has, the world outside is short of.
class Economy {
public:
    struct Stall {
        float stock = 0;
        float price = 0;
    };

    Economy(const Content& content, const Circumstances& circumstances)
        : funds(content.rules.character.factions.size()), content_(content),
          goods_(content.rules.goods), tuning_(content.rules.tuning.market),
          circumstances_(circumstances), stalls_(goods_.size()) {}

    /// Gives a new town its first stock and coin.
    void open(uint32_t people);
    /// Goods spoil, prices and pay follow, and what lies idle leaves the town.
    void close_day(uint32_t people);

    /// Moves up to `amount`, as far as `from` has it, and says how much that was.
    Money pay(Money& from, Money& to, Money amount);
    /// What pays wages and takes prices. A town without goods has no market.
    [[nodiscard]] Money& till() { return goods_.empty() ? outside : market; }

    /// Gives how many of `units` there were, and `payer` could pay for.
    float sell(uint32_t good, float units, Money& payer);
    void take_in(uint32_t good, float units) { stalls_[good].stock += units; }
    /// Gives how many of `units` there were.
    float take_out(uint32_t good, float units) {
        const float taken = std::min(units, stalls_[good].stock);
        stalls_[good].stock -= taken;
        return taken;
    }
    /// The ship takes what there is too much of, and leaves what there is too little of. Gives the
    /// worth of both.
    float trade(float hold_coins);

    /// Coins an hour at middling skill, before tax.
    [[nodiscard]] float pay_for(const JobRule& job) const;
    [[nodiscard]] const Stall& stall(uint32_t good) const { return stalls_[good]; }
    /// Its stock over the stock that the market aims for.
    [[nodiscard]] float plenty_of(uint32_t good) const {
        return stalls_[good].stock / aim_for(good);
    }
    [[nodiscard]] float dial(const Dial& dial) const { return dial.at(circumstances_.variables); }

    void describe_state(Archive& archive);
    void take_over(const Economy& old, const Translation& translation);

    Money outside = 0;
    Money market = 0;
    Money treasury = 0;
    Vector<Money> funds; ///< By faction.

private:
    [[nodiscard]] float aim_for(uint32_t good) const { return goods_[good].stock * customers_; }

    const Content& content_;
    const Vector<GoodRule>& goods_;
    const MarketTuning& tuning_;
    const Circumstances& circumstances_;
    Vector<Stall> stalls_;
    float customers_ = 1;
    float pay_rate_ = 1;
};

} // namespace thorp
