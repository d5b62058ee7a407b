#include "core/balance/statistics.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace statewick::inline balancing {
namespace {

/// Between the two nearest values, as a spreadsheet's PERCENTILE has it.
double percentileOf(const std::vector<double>& sorted, double share) {
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                     place - std::floor(place));
}

void boundShare(Summary& summary) {
    constexpr double normalQuantile = 1.959963984540054;
    const auto count = static_cast<double>(summary.count);
    const double weight = normalQuantile * normalQuantile / count;
    const double centre = (summary.mean + weight / 2) / (1 + weight);
    const double reach =
        std::sqrt(weight * summary.mean * (1 - summary.mean) + weight * weight / 4) / (1 + weight);
    summary.low = summary.max == 0 ? 0 : centre - reach;
    summary.high = summary.min == 1 ? 1 : centre + reach;
}

void boundMean(Summary& summary, const std::vector<double>& values) {
    double squares = 0;
    for (const double value : values) {
        squares += (value - summary.mean) * (value - summary.mean);
    }
    const auto count = static_cast<double>(summary.count);
    // In doubles throughout, so that every platform gets the same digits.
    using Plainly = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    const double reach = quantile(boost::math::students_t_distribution<double, Plainly>(count - 1), 0.975) *
                         std::sqrt(squares / (count - 1) / count);
    summary.low = summary.mean - reach;
    summary.high = summary.mean + reach;
}

} // namespace

Summary summaryOf(std::span<const double> values, bool isShare) {
    std::vector<double> sorted;
    sorted.reserve(values.size());
    std::ranges::copy_if(values, std::back_inserter(sorted),
                         [](double value) { return std::isfinite(value); });
    const double none = std::nan("");
    Summary summary{std::ssize(sorted), none, none, none, none, none, none, none, none, none, none};
    if (sorted.empty()) {
        return summary;
    }
    std::ranges::sort(sorted);
    summary.min = sorted.front();
    summary.p5 = percentileOf(sorted, 0.05);
    summary.lowerQuartile = percentileOf(sorted, 0.25);
    summary.median = percentileOf(sorted, 0.5);
    summary.upperQuartile = percentileOf(sorted, 0.75);
    summary.p95 = percentileOf(sorted, 0.95);
    summary.max = sorted.back();
    summary.mean =
        std::clamp(std::accumulate(sorted.begin(), sorted.end(), 0.0) / static_cast<double>(summary.count),
                   summary.min, summary.max);
    if (isShare) {
        boundShare(summary);
    } else if (summary.count > 1) {
        boundMean(summary, sorted);
    }
    return summary;
}

int Bins::binOf(double value) const {
    return static_cast<int>(std::clamp(std::floor((value - first) / width + 1e-9), 0.0, count - 1.0));
}

double roundStepOf(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

std::int64_t commonStepOf(std::span<const double> wholeValues, double origin, std::int64_t step) {
    for (auto value = wholeValues.begin(); value != wholeValues.end() && step != 1; ++value) {
        step = std::isfinite(*value) ? std::gcd(step, static_cast<std::int64_t>(*value - origin)) : step;
    }
    return step;
}

Bins binsFor(double min, double max, std::int64_t step) {
    constexpr double mostBins = 32;
    const double least = (max / mostBins) - (min / mostBins);
    if (std::isnan(least) || least < 1e-12 * std::max({std::abs(min), std::abs(max), 1e-200})) {
        return {std::isnan(min) ? 0 : min};
    }
    // Bins that held unequal numbers of steps would show gaps and spikes that the runs do not have.
    const auto unit = static_cast<double>(step);
    const double width = step > 0 ? unit * std::max(roundStepOf(least / unit), 1.0) : roundStepOf(least);
    const double first = std::floor(min / width);
    return {first * width, width, static_cast<int>(std::floor(max / width + 1e-9) - first) + 1};
}

Histogram histogramOf(std::span<const double> values, const Bins& bins, const Summary& summary) {
    constexpr std::size_t mostOnASide = 6;
    const double reach = 1.5 * (summary.upperQuartile - summary.lowerQuartile);
    Histogram histogram{std::vector<Histogram::Bar>(bins.count)};
    std::map<double, int> low;
    std::map<double, int> high;
    for (int run = 0; run < std::ssize(values); ++run) {
        const double value = values[run];
        if (!std::isfinite(value)) {
            continue;
        }
        Histogram::Bar& bar = histogram.bars[bins.binOf(value)];
        bar.run = bar.runs++ == 0 ? run : bar.run;
        if (value < summary.lowerQuartile - reach && low.try_emplace(value, run).second &&
            low.size() > mostOnASide) {
            low.erase(std::prev(low.end()));
        }
        if (value > summary.upperQuartile + reach && high.try_emplace(value, run).second &&
            high.size() > mostOnASide) {
            high.erase(high.begin());
        }
    }
    low.merge(high);
    for (const auto& [value, run] : low) {
        histogram.outliers.push_back({run, value});
    }
    return histogram;
}

} // namespace statewick::inline balancing
