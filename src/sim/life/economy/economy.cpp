#include "sim/life/economy/economy.hpp"

namespace thorp {

void Economy::open(uint32_t people) {
    customers_ = static_cast<float>(std::max(1U, people));
    for (uint32_t good = 0; good < goods_.size(); ++good) {
        stalls_[good] = {aim_for(good), goods_[good].price};
    }
    if (!goods_.empty()) {
        pay(outside, market, to_money(tuning_.till_coins * customers_));
        pay(outside, treasury, to_money(tuning_.treasury_coins * customers_));
    }
}

Money Economy::pay(Money& from, Money& to, Money amount) {
    const Money paid =
        &from == &outside ? std::min(amount, money_range.high + outside) : std::min(amount, from);
    from -= paid;
    to += paid;
    return paid;
}

void Economy::close_day(uint32_t people) {
    customers_ = static_cast<float>(std::max(1U, people));
    for (uint32_t good = 0; good < goods_.size(); ++good) {
        Stall& stall = stalls_[good];
        stall.stock *= 1 - goods_[good].spoils;
        stall.price =
            mix(stall.price, goods_[good].price * tuning_.price_by_stock.at(plenty_of(good)),
                tuning_.price_speed);
    }
    const float usual_till = tuning_.till_coins * customers_;
    pay_rate_ = goods_.empty() ? 1 : tuning_.pay_by_till.at(to_coins(market) / usual_till);

    const auto send_tribute = [&](Money& account, float kept_coins) {
        pay(account, outside,
            to_money(std::max(0.0F, to_coins(account) - kept_coins) * tuning_.tribute));
    };
    send_tribute(market, usual_till);
    send_tribute(treasury, tuning_.treasury_coins * customers_);
    for (Money& fund : funds) {
        send_tribute(fund, tuning_.treasury_coins * customers_ / static_cast<float>(funds.size()));
    }
}

float Economy::sell(uint32_t good, float units, Money& payer) {
    Stall& stall = stalls_[good];
    const float sold = std::min({units, stall.stock, to_coins(payer) / stall.price});
    if (sold <= 0) {
        return 0;
    }
    stall.stock -= sold;
    pay(payer, market, to_money(sold * stall.price));
    return sold;
}

float Economy::trade(float hold_coins) {
    std::array<float, max_goods> spare_coins{};
    float exports = 0;
    float imports = 0;
    for (uint32_t good = 0; good < goods_.size(); ++good) {
        spare_coins[good] = goods_[good].is_shipped
                                ? (stalls_[good].stock - aim_for(good)) * goods_[good].price
                                : 0;
        (spare_coins[good] > 0 ? exports : imports) += std::abs(spare_coins[good]);
    }
    const float loaded = std::min(exports, hold_coins);
    pay(outside, market, to_money(loaded * (1 - tuning_.margin)));
    // Half of the till is kept for wages.
    const float landed = std::min({imports, hold_coins, to_coins(market) / 2});
    pay(market, outside, to_money(landed * (1 + tuning_.margin)));
    for (uint32_t good = 0; good < goods_.size(); ++good) {
        if (spare_coins[good] != 0) {
            const float share = spare_coins[good] > 0 ? loaded / exports : landed / imports;
            stalls_[good].stock = std::max(0.0F, stalls_[good].stock - spare_coins[good] * share /
                                                                           goods_[good].price);
        }
    }
    return loaded + landed;
}

float Economy::pay_for(const JobRule& job) const {
    float coins = job.wage;
    for (const auto& [good, units] : job.makes) {
        coins += units * stalls_[good].price * (1 - tuning_.margin);
    }
    return job.is_public ? coins : coins * pay_rate_;
}

void Economy::describe_state(Archive& archive) {
    archive.begin_record("economy");
    archive.field("outside", outside, {-money_range.high, 0});
    archive.field("market", market, money_range);
    archive.field("treasury", treasury, money_range);
    archive.field("customers", customers_, {1, max_people});
    archive.field("pay_rate", pay_rate_, {0, 100});
    archive.begin_record("funds");
    for (size_t faction = 0; faction < funds.size(); ++faction) {
        archive.field(content_.rules.character.factions[faction].key, funds[faction], money_range);
    }
    archive.end_record();
    archive.begin_record("goods");
    for (size_t good = 0; good < goods_.size(); ++good) {
        archive.begin_record(goods_[good].key);
        archive.field("stock", stalls_[good].stock, {0, far_away});
        archive.field("price", stalls_[good].price, {1e-6F, 1e9F});
        archive.end_record();
    }
    archive.end_record();
    archive.end_record();
}

void Economy::take_over(const Economy& old, const Translation& translation) {
    open(static_cast<uint32_t>(old.customers_));
    const Economy opened = *this;
    stalls_ = translation.goods.of_values(old.stalls_, stalls_);
    outside = old.outside;
    market = old.market;
    treasury = old.treasury;
    pay_rate_ = old.pay_rate_;
    funds = translation.factions.of_values(old.funds, funds);
    for (uint32_t faction = 0; faction < old.funds.size(); ++faction) {
        treasury += translation.factions.drops(faction) ? old.funds[faction] : 0;
    }
    if (old.goods_.empty()) {
        pay(outside, market, opened.market);
    }
}

} // namespace thorp
