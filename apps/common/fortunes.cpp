#include "common/fortunes.hpp"

#include <algorithm>
#include <array>

namespace app {

namespace {

template <class Value> void drop_every_other(std::vector<Value>& values) {
    for (size_t index = 0; 2 * index < values.size(); ++index) {
        values[index] = values[2 * index];
    }
    values.resize((values.size() + 1) / 2);
}

} // namespace

float Chart::highest() const {
    float most = 0;
    for (const Series& line : series) {
        most = std::max(most, *std::max_element(line.values.begin(), line.values.end()));
    }
    return most;
}

void Fortunes::put(std::string_view title, const std::string& name, double value) {
    constexpr std::array<uint32_t, 8> colours{0x4A90C2, 0xEA8420, 0x5FAE6A, 0xC8504A,
                                              0x9A78C8, 0xB09060, 0xD070B0, 0x808890};
    auto chart = std::find_if(charts.begin(), charts.end(),
                              [&](const Chart& known) { return known.title == title; });
    if (chart == charts.end()) {
        chart = charts.insert(chart, {std::string(title), {}});
    }
    std::vector<Series>& all = chart->series;
    auto series = std::find_if(all.begin(), all.end(),
                               [&](const Series& known) { return known.name == name; });
    if (series == all.end()) {
        series = all.insert(series, {name, colours[all.size() % colours.size()]});
    }
    series->values.resize(days.size(), static_cast<float>(value));
}

void Fortunes::add(const Json& ledger) {
    if (!days.empty() && std::abs(ledger.at("day").get<int64_t>() - days.back()) < stride_days_) {
        return;
    }
    if (days.size() == most_samples) {
        stride_days_ = 2 * (days.back() - days.front()) / static_cast<int64_t>(most_samples - 1);
        drop_every_other(days);
        for (Chart& chart : charts) {
            for (Series& series : chart.series) {
                drop_every_other(series.values);
            }
        }
    }
    days.push_back(ledger.at("day"));
    for (const char* name : {"people", "idle", "homeless"}) {
        put("Population", name, ledger.at(name));
    }
    for (const char* name : {"contentment", "hunger"}) {
        put("Well-being, in per cent", name, 100 * ledger.at(name).get<double>());
    }
    const Json& accounts = ledger.at("accounts");
    const double heads = std::max(1.0, ledger.at("people").get<double>());
    put("Wealth, in coins a head", "private",
        (accounts.at("people").get<double>() + accounts.at("households").get<double>()) / heads);
    for (const char* name : {"treasury", "market", "factions"}) {
        put("Wealth, in coins a head", name, accounts.at(name).get<double>() / heads);
    }
    for (const Json& good : ledger.at("goods")) {
        put("Prices, in per cent of those abroad", good.at("key"),
            100 * good.at("price").get<double>() / good.at("usual_price").get<double>());
    }
    put("Houses", "standing", ledger.at("houses"));
    put("Houses", "abandoned", ledger.at("plots").at("abandoned"));
    put("Houses", "improvements", ledger.at("improvements"));
}

} // namespace app
