// The figures of `lives` as a Markdown table, padded so that it also reads on a terminal.
#include "benchmarks.hpp"

#include <fmt/format.h>

#include <cmath>

namespace bench {
namespace {

using TableRow = std::array<std::string, 6>;

std::string rounded_figure(const Json& figure) {
    if (figure.is_null()) {
        return "none";
    }
    const double value = figure;
    if (value >= 100 || value == std::floor(value)) {
        return fmt::format("{:.0f}", value);
    }
    return fmt::format("{:.{}f}", value, value >= 10 ? 1 : 2);
}

TableRow row_of_figure(const Json& figure) {
    std::string band;
    std::string verdict;
    if (figure.contains("band")) {
        band = fmt::format("{}-{}", figure.at("band").at(0).get<double>(),
                           figure.at("band").at(1).get<double>());
        verdict = figure.at("inside").get<bool>() ? "yes" : "NO";
    }
    return {figure.at("measure").get<std::string>(),
            rounded_figure(figure.at("thorp")),
            band,
            verdict,
            figure.value("seen", ""),
            figure.value("source", "thorp's own measure")};
}

std::string padded_table(std::vector<TableRow> rows) {
    TableRow rule;
    for (const TableRow& row : rows) {
        for (size_t column = 0; column < row.size(); ++column) {
            rule[column].resize(std::max(rule[column].size(), row[column].size()), '-');
        }
    }
    rule.back() = "---"; // The sources are long, and are left ragged.
    rows.insert(rows.begin() + 1, rule);
    std::string text;
    for (const TableRow& row : rows) {
        for (size_t column = 0; column < row.size(); ++column) {
            text += fmt::format("| {:{}} ", row[column], rule[column].size());
        }
        text += "|\n";
    }
    return text;
}

} // namespace

std::string lives_table(const Json& figures) {
    std::vector<TableRow> rows{{"Measure", "thorp", "Band", "Inside", "Real", "Source"}};
    std::string part;
    size_t bands = 0;
    for (const Json& figure : figures.at("figures")) {
        if (figure.at("part").get<std::string>() != part) {
            part = figure.at("part");
            rows.push_back({"**" + part + "**"});
        }
        rows.push_back(row_of_figure(figure));
        bands += figure.contains("band") ? 1 : 0;
    }
    std::vector<std::string> minutes;
    for (const auto& [activity, spent] : figures.at("minutes_a_day").items()) {
        minutes.push_back(fmt::format("{} {:.0f}", activity, spent.get<double>()));
    }
    return fmt::format("{}, seed {}: {} of {} figures are inside their bands.\n\n{}\n"
                       "Minutes a day: {}.\nCounted as work: {}.",
                       figures.at("town").get<std::string>(), figures.at("seed").get<uint64_t>(),
                       bands - figures.at("outside").size(), bands, padded_table(std::move(rows)),
                       fmt::join(minutes, ", "),
                       fmt::join(figures.at("work").get<std::vector<std::string>>(), ", "));
}

} // namespace bench
