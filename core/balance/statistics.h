#pragma once

#include <cstdint>
#include <span>
#include <vector>

// Each passes over the values that are not finite numbers.
namespace statewick::inline balancing {

/// With no values, none of these is a number. The bounds need two.
struct Summary {
    std::int64_t count = 0;
    double mean;
    /// They bound the true mean with 95% confidence.
    double low;
    double high;
    double min;
    double p5;
    double lowerQuartile;
    double median;
    double upperQuartile;
    double p95;
    double max;
};

/// A share, whose values are 0 and 1, gets Wilson's bounds, and anything else Student's.
Summary summaryOf(std::span<const double> values, bool isShare);

/// Equal ranges with round ends, which the histograms of one measure share.
struct Bins {
    double first = 0;
    double width = 1;
    int count = 1;

    int binOf(double value) const;
    double beginOf(int bin) const { return first + width * bin; }
};

/// The least of 1, 2 or 5 times a power of ten that is at least this.
double roundStepOf(double least);
/// The greatest number that divides `step`, and each value's distance from `origin`.
std::int64_t commonStepOf(std::span<const double> wholeValues, double origin, std::int64_t step);
/// Whole values lie a multiple of `step` apart, as the times of a chart that ticks do. For others it is 0.
Bins binsFor(double min, double max, std::int64_t step);

struct Histogram {
    struct Bar {
        int runs = 0;
        /// The first of them.
        int run = -1;
    };
    struct Outlier {
        int run;
        double value;
    };

    std::vector<Bar> bars;
    /// The farthest few of the runs outside Tukey's fences, with one for each value, in rising order.
    std::vector<Outlier> outliers = {};
};

Histogram histogramOf(std::span<const double> values, const Bins& bins, const Summary& summary);

} // namespace statewick::inline balancing
